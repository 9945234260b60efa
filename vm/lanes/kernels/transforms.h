/* Kernels that multiply each lane's matrix on the right. */
#ifndef MM_KERNELS_TRANSFORMS_H
#define MM_KERNELS_TRANSFORMS_H

#include "vm/lanes/kernels/moves.h"
#include "vm/maths/formulas.h"

static bool apply_move(const mm_move_job *job, size_t span) {
    return run_move(job, span);
}

static bool rotate(mm_matrices *m, size_t axis, const mm_slot *angle, size_t span) {
    const mm_slot as_term[] = {*angle, mm_number_slot(1), mm_number_slot(-0.0)};
    mm_move move = mm_empty_move();
    move.rotate_axis = (uint8_t)axis;
    return apply_move(&(mm_move_job){&move, as_term, m, m, .mask = mm_mask_of_first(span)}, span);
}

/* Rodrigues: of each row, the part along the axis stays, and the rest goes round it. */
MM_INLINE void turn_row_about(float *us, float *vs, float *ws, float x, float y, float z,
                              mm_turn turn) {
    const float u = *us;
    const float v = *vs;
    const float w = *ws;
    const float along = u * x + v * y + w * z;
    *us = along * x + (u - along * x) * turn.cosine + (v * z - w * y) * turn.sine;
    *vs = along * y + (v - along * y) * turn.cosine + (w * x - u * z) * turn.sine;
    *ws = along * z + (w - along * z) * turn.cosine + (u * y - v * x) * turn.sine;
}

MM_INLINE float *number_in(mm_matrices *m, size_t row, size_t column, size_t lane) {
    return BLOCK == 1 ? &m->alone[column][row] : &m->wide[row][column][lane];
}

MM_INLINE void turn_lane_about(mm_matrices *m, size_t lane, double x, double y, double z,
                               mm_turn turn) {
    const double length = mm_length(x, y, z);
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        turn_row_about(number_in(m, row, 0, lane), number_in(m, row, 1, lane),
                       number_in(m, row, 2, lane), (float)(x / length), (float)(y / length),
                       (float)(z / length), turn);
    }
}

static void rotate_about(mm_matrices *m, const mm_slot vector_and_angle[4], size_t span) {
    spread room[4];
    feed operands[4];
    for (size_t i = 0; i < 4; i++) {
        operands[i] = feed_of(&vector_and_angle[i], &room[i]);
    }
    EACH_BLOCK (first, span) {
        const double *x = block_of(operands[0], first);
        const double *y = block_of(operands[1], first);
        const double *z = block_of(operands[2], first);
        const double *angles = block_of(operands[3], first);
        ACROSS (i) {
            turn_lane_about(m, first + i, x[i], y[i], z[i], mm_turn_of(angles[i]));
        }
    }
}

/* An operand as a float for each lane. */
typedef struct amounts {
    alignas(MM_CACHE_LINE) float numbers[BLOCK == 1 ? 1 : MM_MOST_LANES];
} amounts;

MM_INLINE void narrow(const mm_slot *slot, amounts *out, size_t span) {
    spread room;
    const feed numbers = feed_of(slot, &room);
    EACH_BLOCK (first, span) {
        const double *block = block_of(numbers, first);
        ACROSS (i) {
            out->numbers[first + i] = (float)block[i];
        }
    }
}

MM_INLINE bool fits(const mm_slot *amount, size_t span) {
    return BLOCK > 1 && mm_slot_varies(amount) ? are_within(amount->lanes->numbers, FLT_MAX, span)
                                               : fabs(amount->number) <= FLT_MAX;
}

static bool translate(mm_matrices *m, size_t axis, const mm_slot *distance, size_t span) {
    amounts steps;
    narrow(distance, &steps, span);
    EACH_VECTOR (lane, span) {
        EACH_ROW (row) {
            *cell(m, row, 3, lane) += *cell(m, row, axis, lane) * lanes_of(steps.numbers, lane);
        }
    }
    return fits(distance, span);
}

static void translate_all(mm_matrices *m, const mm_slot distances[3], size_t span) {
    amounts steps[3];
    for (size_t axis = 0; axis < 3; axis++) {
        narrow(&distances[axis], &steps[axis], span);
    }
    EACH_VECTOR (lane, span) {
        cells moved;
        load_cells(&moved, m, lane);
        EACH_ROW (row) {
            translate_row(moved.at[row], lanes_of(steps[0].numbers, lane),
                          lanes_of(steps[1].numbers, lane), lanes_of(steps[2].numbers, lane));
            *cell(m, row, 3, lane) = moved.at[row][3];
        }
    }
}

static bool scale(mm_matrices *m, size_t axis, const mm_slot *factor, size_t span) {
    amounts sizes;
    narrow(factor, &sizes, span);
    EACH_VECTOR (lane, span) {
        EACH_ROW (row) {
            *cell(m, row, axis, lane) *= lanes_of(sizes.numbers, lane);
        }
    }
    return fits(factor, span);
}

#endif
