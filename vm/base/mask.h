/* Sets of lanes, a bit for each. */
#ifndef MM_BASE_MASK_H
#define MM_BASE_MASK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MM_MOST_LANES = 64
};

typedef uint64_t mm_mask;

/* Lanes 0 to count - 1, for a count from 1. */
static inline mm_mask mm_mask_of_first(size_t count) {
    return ~(mm_mask)0 >> (MM_MOST_LANES - count);
}

static inline mm_mask mm_mask_of_lane(size_t lane) {
    return (mm_mask)1 << lane;
}

static inline size_t mm_mask_count(mm_mask mask) {
    return (size_t)__builtin_popcountll(mask);
}

/* These two need a mask that is not empty. */

static inline size_t mm_mask_lowest(mm_mask mask) {
    return (size_t)__builtin_ctzll(mask);
}

static inline size_t mm_mask_span(mm_mask mask) {
    return MM_MOST_LANES - (size_t)__builtin_clzll(mask);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `lane` is a name being declared */
#define MM_EACH_LANE(lane, mask)                                                                   \
    for (mm_mask lane##s_left = (mask), lane;                                                      \
         lane##s_left && (lane = mm_mask_lowest(lane##s_left), true);                              \
         lane##s_left &= lane##s_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
