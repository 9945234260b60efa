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

/* The three operands of a term, a*b + c. */
typedef struct term {
    spread room[MM_TERM_OPERANDS];
    feed a, b, c;
} term;

MM_INLINE void read_term(const mm_slot *operands, term *out) {
    out->a = feed_of(&operands[0], &out->room[0]);
    out->b = feed_of(&operands[1], &out->room[1]);
    out->c = feed_of(&operands[2], &out->room[2]);
}

MM_INLINE double term_at(const term *t, size_t first, size_t i) {
    return block_of(t->a, first)[i] * block_of(t->b, first)[i] + block_of(t->c, first)[i];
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
