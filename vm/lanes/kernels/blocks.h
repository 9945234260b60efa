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

/* An operand, block by block. One that does not vary is spread over a single block, which is read
 * again and again. */
typedef struct feed {
    const double *numbers;
    size_t moves; /* all ones, or 0 */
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

/* From a table, since SSE2 cannot shift each lane by its own count. */
MM_INLINE uint32_t lane_bit(size_t lane) {
    static const uint32_t bits[16] = {0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
                                      0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    return bits[lane];
}

#endif
