/* Kernels that multiply each lane's matrix on the right. */
#ifndef MM_KERNELS_TRANSFORMS_H
#define MM_KERNELS_TRANSFORMS_H

#include "vm/lanes/kernels/numbers.h"
#include "vm/maths/formulas.h"

#include <float.h>

MM_INLINE bool fits(const mm_slot *amount, size_t span) {
    return BLOCK > 1 && mm_slot_varies(amount) ? are_within(amount->lanes->numbers, FLT_MAX, span)
                                               : fabs(amount->number) <= FLT_MAX;
}

/* Turns one column towards another. */
MM_INLINE void turn_lane(mm_matrices *m, size_t from, size_t to, size_t lane, mm_turn turn) {
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        const float u = m->at[row][from][lane];
        const float v = m->at[row][to][lane];
        m->at[row][from][lane] = u * turn.cosine + v * turn.sine;
        m->at[row][to][lane] = v * turn.cosine - u * turn.sine;
    }
}

/* Most joints turn by little, and their angles need no reducing. False if these do. */
MM_INLINE bool narrow_small_angles(const double *angles, float *out, size_t span) {
    uint32_t signs = 0;
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        out[lane] = (float)angles[lane];
        signs |= float_bits(MM_SMALL_ANGLE) - float_bits(fabsf(out[lane]));
    }
    return signs >> 31 == 0;
}

MM_INLINE void set_quartered(float *rest, uint32_t *quarter_turns, mm_quartered angle) {
    *rest = angle.rest;
    *quarter_turns = angle.quarter_turns;
}

MM_INLINE bool turn_each(mm_matrices *m, size_t from, size_t to, const double *angles,
                         size_t span) {
    alignas(MM_CACHE_LINE) float rests[MM_MOST_LANES];
    alignas(MM_CACHE_LINE) uint32_t quarters[MM_MOST_LANES];
    if (narrow_small_angles(angles, rests, span)) {
        EACH_BLOCK (first, span) {
            ACROSS (i) {
                turn_lane(m, from, to, first + i, mm_small_turn(rests[first + i]));
            }
        }
        return true;
    }
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            set_quartered(&rests[first + i], &quarters[first + i], mm_quarter(angles[first + i]));
        }
    }
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            turn_lane(m, from, to, first + i,
                      mm_quartered_turn((mm_quartered){rests[first + i], quarters[first + i]}));
        }
    }
    return are_within(angles, FLT_MAX, span);
}

static bool rotate(mm_matrices *m, size_t axis, const mm_slot *angle, size_t span) {
    const size_t from = axis == 2 ? 0 : axis + 1;
    const size_t to = axis == 0 ? 2 : axis - 1;
    if (BLOCK > 1 && mm_slot_varies(angle)) {
        return turn_each(m, from, to, angle->lanes->numbers, span);
    }
    const mm_turn turn = fabs(angle->number) <= MM_SMALL_ANGLE ? mm_small_turn((float)angle->number)
                                                               : mm_turn_of(angle->number);
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            turn_lane(m, from, to, first + i, turn);
        }
    }
    return fits(angle, span);
}

/* Rodrigues: of each row, the part along the axis stays, and the rest goes round it. */
MM_INLINE void turn_lane_about(mm_matrices *m, size_t lane, double ax, double ay, double az,
                               mm_turn turn) {
    const double length = mm_length(ax, ay, az);
    const float x = (float)(ax / length);
    const float y = (float)(ay / length);
    const float z = (float)(az / length);
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        const float u = m->at[row][0][lane];
        const float v = m->at[row][1][lane];
        const float w = m->at[row][2][lane];
        const float along = u * x + v * y + w * z;
        m->at[row][0][lane] =
            along * x + (u - along * x) * turn.cosine + (v * z - w * y) * turn.sine;
        m->at[row][1][lane] =
            along * y + (v - along * y) * turn.cosine + (w * x - u * z) * turn.sine;
        m->at[row][2][lane] =
            along * z + (w - along * z) * turn.cosine + (u * y - v * x) * turn.sine;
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

MM_INLINE void narrow(const mm_slot *slot, float *out, size_t span) {
    if (BLOCK > 1 && mm_slot_varies(slot)) {
        const double *numbers = slot->lanes->numbers;
        EACH_BLOCK (first, span) {
            ACROSS (i) {
                out[first + i] = (float)numbers[first + i];
            }
        }
    } else {
        const float number = (float)slot->number;
        EACH_BLOCK (first, span) {
            ACROSS (i) {
                out[first + i] = number;
            }
        }
    }
}

static bool translate(mm_matrices *m, size_t axis, const mm_slot *distance, size_t span) {
    alignas(MM_CACHE_LINE) float steps[MM_MOST_LANES];
    narrow(distance, steps, span);
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            const float step = steps[first + i];
            m->at[0][3][first + i] += m->at[0][axis][first + i] * step;
            m->at[1][3][first + i] += m->at[1][axis][first + i] * step;
            m->at[2][3][first + i] += m->at[2][axis][first + i] * step;
        }
    }
    return fits(distance, span);
}

static void translate_all(mm_matrices *m, const mm_slot distances[3], size_t span) {
    alignas(MM_CACHE_LINE) float steps[3][MM_MOST_LANES];
    for (size_t axis = 0; axis < 3; axis++) {
        narrow(&distances[axis], steps[axis], span);
    }
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            const size_t lane = first + i;
#pragma GCC unroll 3
            for (size_t row = 0; row < 3; row++) {
                m->at[row][3][lane] += m->at[row][0][lane] * steps[0][lane] +
                                       m->at[row][1][lane] * steps[1][lane] +
                                       m->at[row][2][lane] * steps[2][lane];
            }
        }
    }
}

static bool scale(mm_matrices *m, size_t axis, const mm_slot *factor, size_t span) {
    alignas(MM_CACHE_LINE) float sizes[MM_MOST_LANES];
    narrow(factor, sizes, span);
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            const float size = sizes[first + i];
            m->at[0][axis][first + i] *= size;
            m->at[1][axis][first + i] *= size;
            m->at[2][axis][first + i] *= size;
        }
    }
    return fits(factor, span);
}

#endif
