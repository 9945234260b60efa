/* What the assembler can tell of operands once they are folded: their kinds, and likely slips. */
#ifndef MM_CHECK_KINDS_H
#define MM_CHECK_KINDS_H

#include "grammar/tree/assembly.h"

/* The kinds that a letter of the opcode table stands for. */
mm_kinds mm_letter_kinds(char letter);

mm_demand mm_operand_demand(mm_opcode op, size_t operand);

/* An error, if an operand of those kinds cannot be what `taker` needs. */
void mm_check_kind(mm_assembly *assembly, const mm_node *operand, mm_kinds kinds, char letter,
                   const char *taker);

/* A warning, and true, if a constant is unlikely in that role. */
bool mm_check_role(mm_assembly *assembly, const mm_node *operand, mm_role role);

/* Checks what particular opcodes ask of constants: templates, the names of keys, and degrees. */
void mm_check_constants(mm_assembly *assembly, const mm_node *operation);

#endif
