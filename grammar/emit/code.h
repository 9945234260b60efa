/* Trees to bytecode. A function gets its number when it is first asked for, and only those that
 * are asked for, or called by such, are written. */
#ifndef MM_EMIT_CODE_H
#define MM_EMIT_CODE_H

#include "grammar/tree/assembly.h"

typedef struct mm_coder mm_coder;

/* It lasts for the run, and starts the program's code afresh. */
mm_coder *mm_coder_new(mm_assembly *assembly);

/* The function that runs a symbol's code. */
uint32_t mm_function_of(mm_coder *coder, mm_symbol *symbol);

/* A function of no operands that runs a BLOCK, or gives a value. `name` lasts with the program. */
uint32_t mm_function_for(mm_coder *coder, const char *name, const mm_node *code);

/* Once a `const` has its settings: gives it its value, or stores an array's elements in the
 * program. */
void mm_store_constant(mm_assembly *assembly, mm_symbol *symbol);

/* Writes them all. A constant that is not yet known is read as the STATE of its symbol's id. */
void mm_write_functions(mm_coder *coder);

#endif
