/* How a call is written, for messages and for an editor's help. */
#ifndef MM_TREE_FORMS_H
#define MM_TREE_FORMS_H

#include "grammar/tree/symbols.h"

/* One shape of a built-in word: "rotate AXIS A", "sin(A)", "here.x .y .z". */
void mm_write_opcode_form(mm_opcode op, mm_buffer *out);

/* Of a def, func or actor: "leg side, phase", "spawn ball size". After `most` operands comes "...".
 */
void mm_write_call_form(const mm_symbol *callee, size_t most, mm_buffer *out);

#endif
