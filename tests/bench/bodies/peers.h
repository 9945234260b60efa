/* The ticks of gas.mm and flock.mm, in plain C. */
#ifndef MM_BENCH_PEERS_H
#define MM_BENCH_PEERS_H

#include "vm/maths/affine.h"

#include <stddef.h>

enum {
    MOST_BALLS = 1 << 17
};

typedef struct balls {
    size_t count;
    size_t hits;
    double gaps; /* from each to its nearest, summed over the ticks */
    float x[MOST_BALLS], y[MOST_BALLS], z[MOST_BALLS], radius[MOST_BALLS];
    mm_vector velocity[MOST_BALLS];
    double mass[MOST_BALLS];
} balls;

static inline void move(balls *all) {
    for (size_t i = 0; i < all->count; i++) {
        all->x[i] = (float)(all->x[i] + all->velocity[i].x * (1 / 60.0));
        all->y[i] = (float)(all->y[i] + all->velocity[i].y * (1 / 60.0));
        all->z[i] = (float)(all->z[i] + all->velocity[i].z * (1 / 60.0));
    }
}

static inline void rebound(balls *all, size_t a, size_t b) {
    const mm_vector apart = {(double)all->x[b] - all->x[a], (double)all->y[b] - all->y[a],
                             (double)all->z[b] - all->z[a]};
    const double closing =
        mm_vector_dot(mm_vector_subtract(all->velocity[a], all->velocity[b]), apart);
    if (closing > 0) {
        const double impulse =
            2 * closing / mm_vector_dot(apart, apart) / (all->mass[a] + all->mass[b]);
        all->velocity[a] =
            mm_vector_add(all->velocity[a], mm_vector_scale(apart, -impulse * all->mass[b]));
        all->velocity[b] =
            mm_vector_add(all->velocity[b], mm_vector_scale(apart, impulse * all->mass[a]));
        all->hits++;
    }
}

/* Every pair, as one would first write it. */
void tick_plainly(balls *all);

/* The same, behind a test of 128 pairs at a time that becomes vector instructions. */
void tick_with_vectors(balls *all);

/* A uniform grid, sorted once a tick. It suits balls of one size, spread evenly. */
void tick_with_grid(balls *all);

/* The same, and each ball finds its nearest, in the order of the cells. */
void tick_and_seek_with_grid(balls *all);

#endif
