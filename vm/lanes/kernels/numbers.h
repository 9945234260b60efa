/* Kernels from numbers to numbers. */
#ifndef MM_KERNELS_NUMBERS_H
#define MM_KERNELS_NUMBERS_H

#include "vm/lanes/kernels/blocks.h"
#include "vm/maths/formulas.h"

MM_INLINE feed feed_or_zero(const mm_slot *operands, size_t count, size_t index, spread *room) {
    static const spread zeros;
    return index < count ? feed_of(&operands[index], &room[index]) : (feed){zeros.numbers, 0};
}

/* mm_wave() of one operand, or of a term, in two walks. */
MM_INLINE void waves(const mm_slot *operands, bool is_term, bool is_cosine, double *out,
                     size_t span) {
    alignas(MM_CACHE_LINE) double rounded[MM_MOST_LANES];
    const term angles =
        is_term ? read_term(operands, out, span)
                : (term){.numbers = BLOCK > 1 ? operands->lanes->numbers : &operands->number};
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            const double angle = is_term ? term_at(angles, first + i) : angles.numbers[first + i];
            rounded[first + i] = mm_half_turns(angle, is_cosine);
            out[first + i] = mm_less_half_turns(angle, rounded[first + i], is_cosine);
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
        const int op = MM_OP_##id;                                                                 \
        const bool is_cosine = op == MM_OP_COS || op == MM_OP_COS_OF_TERM;                         \
        if (is_cosine || op == MM_OP_SIN || op == MM_OP_SIN_OF_TERM) {                             \
            waves(operands, (most) == MM_TERM_OPERANDS, is_cosine, out, span);                     \
            return;                                                                                \
        }                                                                                          \
        spread room[3];                                                                            \
        count = (most) < 3 ? (most) : count;                                                       \
        const feed a = feed_or_zero(operands, count, 0, room);                                     \
        const feed b = feed_or_zero(operands, count, 1, room);                                     \
        const feed c = feed_or_zero(operands, count, 2, room);                                     \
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
MM_FUSED_FORMULAS(X)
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
