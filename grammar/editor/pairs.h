/* `push` and `pop` make no block, but a reader sees one between them. */
#ifndef MM_EDITOR_PAIRS_H
#define MM_EDITOR_PAIRS_H

#include "grammar/tree/assembly.h"

/* Whether a statement is that built-in instruction, and not a call of a def that hides it. */
bool mm_statement_is(const mm_text_file *file, const mm_statement *statement, mm_opcode op);

/* Makes partners of each `push` and the `pop` that undoes it in the same block. */
void mm_pair_pushes(mm_assembly *assembly, const mm_text_file *file);

#endif
