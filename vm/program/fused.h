/* Opcodes that only the translator makes. Each does the work of several instructions, and gives the
 * very same bits. They are no part of a .mmb, so they may change freely. */
#ifndef MM_PROGRAM_FUSED_H
#define MM_PROGRAM_FUSED_H

#include "vm/program/opcodes.h"

/* A "term" is three operands, a, b and c, that stand for a*b + c. */
enum {
    MM_OP_TERM = MM_OPCODE_COUNT,
    MM_OP_SIN_OF_TERM,
    MM_OP_COS_OF_TERM,
    MM_OP_SEQUENCE,  /* an mm_sequence, with an operand for each of its amounts */
    MM_OP_OWN_FIELD, /* SELF and FIELD */
    MM_ALL_OPCODE_COUNT
};

enum {
    MM_TERM_OPERANDS = 3
};

#endif
