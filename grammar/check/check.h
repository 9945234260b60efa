/* The stages between parsing and code generation, in the order that they run. Each goes on after
 * an error, so that one run reports many. */
#ifndef MM_CHECK_CHECK_H
#define MM_CHECK_CHECK_H

#include "grammar/tree/assembly.h"

/* Makes a symbol of each declaration and handler, and loads the files that they name. */
void mm_declare(mm_assembly *assembly, mm_node *statements);

/* Binds every name, counts operands, balances push and pop, and records who uses whom. */
void mm_resolve(mm_assembly *assembly);

/* Nothing runs where it may not, through any depth of def and func. */
void mm_check_places(mm_assembly *assembly);

/* Fills `order`, and reports the cycles that are not recursion. */
void mm_order_symbols(mm_assembly *assembly);

/* Checks kinds, folds constants, and drops what constant conditions rule out. It may run again,
 * once more constants are known. */
void mm_fold(mm_assembly *assembly);

/* Warns of what may keep a `reach` from landing. */
void mm_check_reaches(mm_assembly *assembly);

#endif
