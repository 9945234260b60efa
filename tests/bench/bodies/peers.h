/* Bodies with no octree: each tick tries every pair. */
#ifndef MM_BENCH_ALL_PAIRS_H
#define MM_BENCH_ALL_PAIRS_H

#include "vm/maths/affine.h"

#include <stddef.h>

enum {
    MOST_BALLS = 1 << 14
};

typedef struct balls {
    size_t count;
    size_t hits;
    float x[MOST_BALLS], y[MOST_BALLS], z[MOST_BALLS], radius[MOST_BALLS];
    mm_vector velocity[MOST_BALLS];
    double mass[MOST_BALLS];
} balls;

/* The loop as one would first write it. */
void tick_plainly(balls *all);

/* The same, behind a test of 128 pairs at a time that becomes vector instructions. */
void tick_with_vectors(balls *all);

#endif
