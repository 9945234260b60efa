/* The opcode table as data. */
#ifndef MM_PROGRAM_OPCODES_H
#define MM_PROGRAM_OPCODES_H

#include "vm/program/value.h"

#include <stddef.h>

typedef enum mm_opcode {
#define MM_OPCODE(id, ...) MM_OP_##id,
#include "vm/program/opcode_table.h"
#undef MM_OPCODE
    MM_OPCODE_COUNT
} mm_opcode;

/* How source text spells it. */
typedef enum mm_form {
    MM_FORM_CORE,        /* through syntax of its own */
    MM_FORM_INSTRUCTION, /* NAME operands */
    MM_FORM_FUNCTION,    /* NAME(operands) */
    MM_FORM_VALUE        /* NAME */
} mm_form;

/* What the instruction's own number means. */
typedef enum mm_immediate {
    MM_IMMEDIATE_NONE, /* nothing; it is 0 */
    MM_IMMEDIATE_AXIS,
    MM_IMMEDIATE_COUNT,
    MM_IMMEDIATE_LOCAL,
    MM_IMMEDIATE_CONSTANT,
    MM_IMMEDIATE_VARIABLE,
    MM_IMMEDIATE_FUNCTION,
    MM_IMMEDIATE_KIND,
    MM_IMMEDIATE_STATE,
    MM_IMMEDIATE_FIELD
} mm_immediate;

/* Where code runs. An opcode lists the places that allow it. */
typedef enum mm_places {
    MM_IN_CONSTANT = 1, /* a constant or a terrain's height, while assembling */
    MM_IN_MESH = 2,     /* an inline mesh, while assembling */
    MM_IN_VARIABLE = 4,
    MM_IN_DRAW = 8,
    MM_IN_TICK = 16, /* any other handler, a body, or the first value of state */
    MM_IN_WORLD = MM_IN_DRAW | MM_IN_TICK,
    MM_IN_MODEL = MM_IN_DRAW | MM_IN_MESH,
    MM_IN_TIMED = MM_IN_WORLD | MM_IN_VARIABLE,
    MM_IN_SPATIAL = MM_IN_WORLD | MM_IN_MESH,
    MM_IN_ANYWHERE = MM_IN_TIMED | MM_IN_MESH | MM_IN_CONSTANT
} mm_places;

typedef enum mm_effects {
    MM_EFFECT_MATHS = 1,         /* numbers to a number, and nothing else: see mm_calculate() */
    MM_EFFECT_MOVES = 2,         /* changes the top matrix */
    MM_EFFECT_PAINTS = 4,        /* changes the paint or the current joint */
    MM_EFFECT_SHAPE = 8,         /* adds a draw */
    MM_EFFECT_HOSTED = 16,       /* the interpreter's host carries it out */
    MM_EFFECT_READS_MATRIX = 32, /* and is given the top matrix */
    MM_EFFECT_BLOCK = 64,        /* opens a block, which an END closes */
    MM_EFFECT_BODY = 128         /* and its handler runs that block, as often as it sees fit */
} mm_effects;

typedef struct mm_opcode_info {
    const char *name;
    mm_form form;
    mm_immediate immediate;
    /* A letter for each value taken from the stack: n number, s string, t texture or none, m mesh
     * or terrain, g terrain, a actor or none, r array, b name or number, o none, v any. The list
     * may end at a `|`; after the only `|` of a list, it may end anywhere. `*` repeats the last
     * letter. */
    const char *operands;
    char result; /* the letter of the value left on the stack, or 0 */
    mm_places places;
    mm_effects effects;
    const char *usage; /* the operands, as the manual writes them */
    const char *help;
} mm_opcode_info;

enum {
    MM_MOST_OPERANDS = UINT16_MAX
};

const mm_opcode_info *mm_opcode_describe(mm_opcode op);

/* Whether it may take that many values from the stack. */
bool mm_opcode_takes(mm_opcode op, size_t count);

/* How many letters its operand list has. */
size_t mm_opcode_letter_count(mm_opcode op);

/* The letter of an operand, from 0. */
char mm_opcode_letter(mm_opcode op, size_t operand);

/* Whether its rounds may run in lanes. Such an instruction has an mm_loop. */
static inline bool mm_opcode_is_loop(mm_opcode op) {
    return op == MM_OP_REPEAT || op == MM_OP_SURFACE || op == MM_OP_CURVE;
}

/* How many locals the block that it opens starts with. */
static inline uint32_t mm_opcode_block_locals(mm_opcode op) {
    return op == MM_OP_SURFACE ? 2 : mm_opcode_is_loop(op) || op == MM_OP_EACH;
}

/* The result of an opcode with MM_EFFECT_MATHS, as the interpreter gets it. */
double mm_calculate(mm_opcode op, const double *operands, size_t count);

bool mm_letter_accepts(char letter, mm_kind kind);

/* For messages: "a number", "a texture". */
const char *mm_letter_name(char letter);

#endif
