/* The usual way to place a limb, as one piece of work:
 *
 *   push,  translate,  rotate by a fixed angle,  rotate by any,  scale,  draw a shape,  pop
 *
 * Any of those may be left out, and only the second angle may be unknown until it runs. A kernel
 * does them all while it has a matrix in the processor's registers. */
#ifndef MM_LANES_MOVE_H
#define MM_LANES_MOVE_H

#include "vm/maths/waves.h"
#include "vm/program/program.h"

/* After the axes 0, 1 and 2. */
enum {
    MM_ALL_AXES = 3,
    MM_NO_AXIS = 4
};

typedef struct mm_move {
    bool pushes;
    uint8_t translate_axis; /* along one axis, the distance is distances[0] */
    uint8_t fixed_axis;
    uint8_t rotate_axis; /* its angle is a term */
    bool scales;
    bool draws;
    uint8_t shape; /* an mm_opcode */
    uint32_t pops;
    float distances[3];
    mm_turn fixed_turn;
    float factors[3];
    mm_operands size;
} mm_move;

static inline mm_move mm_empty_move(void) {
    return (mm_move){
        .translate_axis = MM_NO_AXIS, .fixed_axis = MM_NO_AXIS, .rotate_axis = MM_NO_AXIS};
}

static inline bool mm_move_changes_matrix(const mm_move *move) {
    return move->translate_axis != MM_NO_AXIS || move->fixed_axis != MM_NO_AXIS ||
           move->rotate_axis != MM_NO_AXIS || move->scales;
}

#endif
