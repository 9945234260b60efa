/* Kernels from numbers to numbers. */
#ifndef MM_KERNELS_NUMBERS_H
#define MM_KERNELS_NUMBERS_H

#include "vm/lanes/kernels/blocks.h"
#include "vm/maths/formulas.h"

#define X(id, operand_count, formula)                                                              \
    static void lanes_##id(const mm_slot *operands, size_t count, double *out, size_t span) {      \
        const mm_slot zero = mm_number_slot(0);                                                    \
        spread room[3];                                                                            \
        const feed a = feed_of(&operands[0], &room[0]);                                            \
        const feed b = feed_of((operand_count) > 1 && count > 1 ? &operands[1] : &zero, &room[1]); \
        const feed c = feed_of((operand_count) > 2 && count > 2 ? &operands[2] : &zero, &room[2]); \
        EACH_BLOCK (first, span) {                                                                 \
            const double *as = block_of(a, first);                                                 \
            const double *bs = block_of(b, first);                                                 \
            const double *cs = block_of(c, first);                                                 \
            ACROSS (i) {                                                                           \
                out[first + i] = mm_formula_##id(as[i], bs[i], cs[i]);                             \
            }                                                                                      \
        }                                                                                          \
    }
MM_FORMULAS(X)
#undef X

static void select_numbers(mm_mask mask, const mm_slot *inside, const mm_slot *outside, double *out,
                           size_t span) {
    spread room[2];
    const feed a = feed_of(inside, &room[0]);
    const feed b = feed_of(outside, &room[1]);
    EACH_BLOCK (first, span) {
        const uint32_t bits = (uint32_t)(mask >> first);
        const double *as = block_of(a, first);
        const double *bs = block_of(b, first);
        ACROSS (i) {
            const double if_inside = as[i];
            const double if_outside = bs[i];
            out[first + i] = bits & lane_bit(i) ? if_inside : if_outside;
        }
    }
}

static mm_mask beyond(const double *numbers, double bound, size_t span) {
    mm_mask mask = 0;
    EACH_BLOCK (first, span) {
        uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
        for (size_t i = 0; i < BLOCK; i++) {
            const uint32_t bit = lane_bit(i);
            bits |= fabs(numbers[first + i]) <= bound ? 0 : bit;
        }
        mask |= (mm_mask)bits << first;
    }
    return mask;
}

#endif
