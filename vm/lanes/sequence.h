/* A straight stretch of pushes, pops, transforms and shapes, such as a whole limb, as one piece of
 * work. A kernel takes a matrix into the processor's registers and keeps it there from step to
 * step. A `push` or `pop` is at most a store or a load. */
#ifndef MM_LANES_SEQUENCE_H
#define MM_LANES_SEQUENCE_H

#include "vm/program/program.h"

enum {
    MM_MOST_SEQUENCE_ROWS = 48, /* see mm_amount */
    MM_MOST_SEQUENCE_SHAPES = 24,
    MM_MOST_SEQUENCE_PUSHES = 8 /* one inside another */
};

/* The matrices that a sequence loads and stores. */
enum {
    MM_FIRST_MATRIX = 0, /* the top of the stack when it starts. It is only loaded */
    MM_LEVEL_MATRIX = 1, /* where that level's result goes; then one for each level above it */
    MM_SEQUENCE_MATRICES = MM_LEVEL_MATRIX + 1 + MM_MOST_SEQUENCE_PUSHES
};

typedef enum mm_step_kind {
    MM_STEP_TRANSLATE_X, /* one number */
    MM_STEP_TRANSLATE_Y,
    MM_STEP_TRANSLATE_Z,
    MM_STEP_ROTATE_X, /* a cosine and a sine */
    MM_STEP_ROTATE_Y,
    MM_STEP_ROTATE_Z,
    MM_STEP_TRANSLATE, /* three numbers */
    MM_STEP_SCALE,
    MM_STEP_DRAW,
    /* A matrix that is not finite stays so, whatever transforms follow. So it is enough to check
     * the last that is drawn before each load. */
    MM_STEP_CHECK_AND_DRAW,
    MM_STEP_LOAD,
    MM_STEP_STORE,
    MM_STEP_END
} mm_step_kind;

typedef struct mm_sequence_step {
    uint8_t kind;   /* an mm_step_kind */
    uint8_t matrix; /* of a load or store */
    bool is_fixed;  /* a transform's numbers are those below, or else in the rows from `row` */
    uint8_t row;
    float numbers[3];
} mm_sequence_step;

/* A distance, factor or angle that is not known until it runs: an operand, times `factor`, plus
 * `addend`. Each is worked out first, into a row with a float for each lane. An angle fills two. */
typedef struct mm_amount {
    double factor;
    double addend;
    bool is_angle;
} mm_amount;

/* What a step that draws is recorded as. */
typedef struct mm_sequence_shape {
    mm_operands size;
    uint32_t pc;
    uint8_t op; /* an mm_opcode */
} mm_sequence_shape;

typedef struct mm_sequence {
    const mm_sequence_step *steps; /* they start with MM_FIRST_MATRIX loaded */
    const mm_amount *amounts;      /* one for each operand */
    const mm_sequence_shape *shapes;
    uint32_t amount_count;
    uint32_t shape_count;
    uint32_t height; /* the most levels that it has pushed at any time */
    int32_t rise;    /* the levels that it leaves pushed, or, below 0, that it pops at its end */
    bool
        changes_level; /* it leaves a result in MM_LEVEL_MATRIX, for a level that it does not pop */
} mm_sequence;

#endif
