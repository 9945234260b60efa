/* From an angle or distance in each lane to the floats that a matrix is multiplied by. */
#ifndef MM_KERNELS_TURNS_H
#define MM_KERNELS_TURNS_H

#include "vm/lanes/kernels/blocks.h"

#include <float.h>

/* A float for each lane. */
typedef struct amounts {
    alignas(BLOCK == 1 ? sizeof(float) : MM_CACHE_LINE) float of[BLOCK == 1 ? 1 : MM_MOST_LANES];
} amounts;

MM_INLINE void spread_amount(amounts *out, float number, size_t span) {
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            out->of[first + i] = number;
        }
    }
}

/* True if all are nearer to 0 than `bound`. As whole numbers, the bits of sizes are in order, with
 * NaN above all, and a difference keeps the answer in its sign. */
MM_INLINE bool narrow_lanes(amounts *restrict out, term numbers, float bound, size_t span) {
    uint32_t signs = ~0U;
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        out->of[lane] = (float)term_at(numbers, lane);
        signs &= float_bits(fabsf(out->of[lane])) - float_bits(bound);
    }
    return signs >> 31;
}

MM_INLINE bool lanes_fit(term numbers, mm_mask mask) {
    bool fit = true;
    MM_EACH_LANE (lane, mask) {
        fit &= fabs(term_at(numbers, lane)) <= FLT_MAX;
    }
    return fit;
}

/* A turn is two rows: cosines, then sines. */
MM_INLINE void set_turn(amounts out[2], size_t lane, mm_turn turn) {
    out[0].of[lane] = turn.cosine;
    out[1].of[lane] = turn.sine;
}

MM_INLINE void set_quartered(float *rest, uint32_t *quarter_turns, mm_quartered angle) {
    *rest = angle.rest;
    *quarter_turns = angle.quarter_turns;
}

MM_INLINE bool find_lane_turns(amounts out[2], term angles, mm_mask mask, size_t span) {
    amounts rests;
    /* Most joints turn by little, and their angles need no reducing. */
    if (narrow_lanes(&rests, angles, MM_SMALL_ANGLE, span)) {
        EACH_BLOCK (first, span) {
            ACROSS (i) {
                set_turn(out, first + i, mm_small_turn(rests.of[first + i]));
            }
        }
        return true;
    }
    uint32_t signs = ~0U;
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        signs &= float_bits(fabsf(rests.of[lane])) - float_bits(FLT_MAX);
    }
    alignas(MM_CACHE_LINE) uint32_t quarters[MM_MOST_LANES];
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            set_quartered(&rests.of[first + i], &quarters[first + i],
                          mm_quarter(term_at(angles, first + i)));
        }
    }
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            set_turn(out, first + i,
                     mm_quartered_turn((mm_quartered){rests.of[first + i], quarters[first + i]}));
        }
    }
    return signs >> 31 || lanes_fit(angles, mask);
}

/* Fills one row, or two for an angle. False if it does not fit in a float, in a lane of `mask`. */
MM_INLINE bool find_amount(amounts *out, const mm_slot *operand, mm_amount amount, mm_mask mask,
                           size_t span) {
    if (BLOCK > 1 && mm_slot_varies(operand)) {
        const term numbers = {operand->lanes->numbers, amount.factor, amount.addend};
        return amount.is_angle
                   ? find_lane_turns(out, numbers, mask, span)
                   : narrow_lanes(out, numbers, FLT_MAX, span) || lanes_fit(numbers, mask);
    }
    const double number = operand->number * amount.factor + amount.addend;
    if (amount.is_angle) {
        const mm_turn turn = mm_turn_of_one(number);
        spread_amount(&out[0], turn.cosine, span);
        spread_amount(&out[1], turn.sine, span);
    } else {
        spread_amount(out, (float)number, span);
    }
    return fabs(number) <= FLT_MAX;
}

#endif
