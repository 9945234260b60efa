/* Makes routines from verified bytecode, in time that is linear in its size. */
#ifndef MM_TRANSLATOR_TRANSLATOR_H
#define MM_TRANSLATOR_TRANSLATOR_H

#include "vm/translator/routine.h"

typedef struct mm_translator mm_translator;

/* `program` is verified, and must outlive the translator. NULL when memory runs out. */
mm_translator *mm_translator_new(const mm_program *program);
void mm_translator_free(mm_translator *translator);

/* A new routine, which lasts as long as the translator. NULL when memory runs out. */
mm_routine *mm_translate_function(mm_translator *translator, uint32_t function, mm_mode mode);

#endif
