/* Kernels from numbers to numbers. */
#ifndef MM_KERNELS_NUMBERS_H
#define MM_KERNELS_NUMBERS_H

#include "vm/lanes/kernels/blocks.h"
#include "vm/maths/formulas.h"

MM_INLINE feed feed_or_zero(const mm_slot *operands, size_t count, size_t index, spread *room) {
    static const spread zeros;
    return index < count ? feed_of(&operands[index], &room[index]) : (feed){zeros.numbers, 0};
}

/* mm_wave(), in two walks. */
MM_INLINE void waves(feed angles, bool is_cosine, double *out, size_t span) {
    alignas(MM_CACHE_LINE) double rounded[MM_MOST_LANES];
    EACH_BLOCK (first, span) {
        const double *block = block_of(angles, first);
        ACROSS (i) {
            rounded[first + i] = mm_half_turns(block[i], is_cosine);
            out[first + i] = mm_less_half_turns(block[i], rounded[first + i], is_cosine);
        }
    }
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            out[first + i] = mm_reduced_sine(out[first + i], mm_bits_of(rounded[first + i]));
        }
    }
}

#define X(id, most, formula)                                                                       \
    static void lanes_##id(const mm_slot *operands, size_t count, double *out, size_t span) {      \
        spread room[3];                                                                            \
        count = (most) < 3 ? (most) : count;                                                       \
        const feed a = feed_or_zero(operands, count, 0, room);                                     \
        const feed b = feed_or_zero(operands, count, 1, room);                                     \
        const feed c = feed_or_zero(operands, count, 2, room);                                     \
        if (MM_OP_##id == MM_OP_SIN || MM_OP_##id == MM_OP_COS) {                                  \
            waves(a, MM_OP_##id == MM_OP_COS, out, span);                                          \
            return;                                                                                \
        }                                                                                          \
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

/* As whole numbers, the bits of sizes are in order, with NaN above all, and a difference keeps the
 * answer in its sign. */
MM_INLINE bool are_within(const double *numbers, double bound, size_t span) {
    uint64_t signs = 0;
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        signs |= mm_bits_of(bound) - mm_bits_of(fabs(numbers[lane]));
    }
    return signs >> 63 == 0;
}

static mm_mask beyond(const double *numbers, double bound, size_t span) {
    if (are_within(numbers, bound, span)) {
        return 0;
    }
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
