/* How a kernel walks its lanes: in blocks of BLOCK, each of which becomes straight vector code.
 * A long calculation is cut into several walks, since a processor overlaps short steps better. */
#ifndef MM_KERNELS_BLOCKS_H
#define MM_KERNELS_BLOCKS_H

#include "vm/lanes/kernels.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the first operand of each is a name being declared */
#if BLOCK == 1
#define EACH_BLOCK(first, span) for (size_t first = ((void)(span), 0); first < 1; first++)
#define ACROSS(i) for (size_t i = 0; i < 1; i++)
#else
#define EACH_BLOCK(first, span) for (size_t first = 0; first < (span); first += BLOCK)
#define ACROSS(i) _Pragma("omp simd") for (size_t i = 0; i < BLOCK; i++)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

/* For a loop that gathers bits from all its lanes: compilers vectorise that best if it is flat. */
MM_INLINE size_t whole_blocks(size_t span) {
    return BLOCK == 1 ? 1 : (span + BLOCK - 1) / BLOCK * BLOCK;
}

MM_INLINE uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Where a kernel reads an operand. One that does not vary is spread over a single block, which is
 * read again and again. */
typedef struct feed {
    const double *numbers;
    size_t moves; /* a mask for the number of the lane: all ones if it varies, else 0 */
} feed;

typedef struct spread {
    alignas(BLOCK * sizeof(float) < sizeof(double) ? sizeof(double)
                                                   : BLOCK * sizeof(float)) double numbers[BLOCK];
} spread;

MM_INLINE feed feed_of(const mm_slot *slot, spread *room) {
    if (BLOCK > 1 && mm_slot_varies(slot)) {
        return (feed){slot->lanes->numbers, SIZE_MAX};
    }
    const double number = slot->number;
    ACROSS (i) {
        room->numbers[i] = number;
    }
    return (feed){room->numbers, 0};
}

MM_INLINE const double *block_of(feed operand, size_t first) {
    return operand.numbers + (first & operand.moves);
}

/* A term, a*b + c, of which usually only one operand varies. */
typedef struct term {
    const double *numbers;
    double factor;
    double addend;
} term;

/* If several vary, it is worked out in `room`, which has a number for each lane. */
MM_INLINE term read_term(const mm_slot *in, double *room, size_t span) {
    if (BLOCK > 1 &&
        mm_slot_varies(&in[0]) + mm_slot_varies(&in[1]) + mm_slot_varies(&in[2]) == 1) {
        return mm_slot_varies(&in[0]) ? (term){in[0].lanes->numbers, in[1].number, in[2].number}
               : mm_slot_varies(&in[1])
                   ? (term){in[1].lanes->numbers, in[0].number, in[2].number}
                   : (term){in[2].lanes->numbers, 1, in[0].number * in[1].number};
    }
    spread spreads[MM_TERM_OPERANDS];
    const feed a = feed_of(&in[0], &spreads[0]);
    const feed b = feed_of(&in[1], &spreads[1]);
    const feed c = feed_of(&in[2], &spreads[2]);
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            room[first + i] = block_of(a, first)[i] * block_of(b, first)[i] + block_of(c, first)[i];
        }
    }
    return (term){room, 1, -0.0};
}

MM_INLINE double term_at(term t, size_t lane) {
    return t.numbers[lane] * t.factor + t.addend;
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

/* From a table, since SSE2 cannot shift each lane by its own count. */
MM_INLINE uint32_t lane_bit(size_t lane) {
    static const uint32_t bits[16] = {0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
                                      0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    return bits[lane];
}

#endif
