#include "tests/bench/bodies/peers.h"

enum {
    BLOCK = 128
};

static bool is_near(const balls *all, size_t a, size_t b) {
    const float dx = all->x[b] - all->x[a];
    const float dy = all->y[b] - all->y[a];
    const float dz = all->z[b] - all->z[a];
    const float reach = all->radius[a] + all->radius[b];
    return dx * dx + dy * dy + dz * dz < reach * reach;
}

static void collide(balls *all, size_t a, size_t first, size_t end) {
    for (size_t b = first; b < end; b++) {
        if (is_near(all, a, b)) {
            rebound(all, a, b);
        }
    }
}

void tick_plainly(balls *all) {
    move(all);
    for (size_t a = 0; a < all->count; a++) {
        collide(all, a, a + 1, all->count);
    }
}

void tick_with_vectors(balls *all) {
    move(all);
    for (size_t a = 0; a < all->count; a++) {
        size_t first = a + 1;
        for (; first + BLOCK <= all->count; first += BLOCK) {
            int near = 0;
            for (size_t i = 0; i < BLOCK; i++) {
                near |= is_near(all, a, first + i);
            }
            collide(all, a, first, near ? first + BLOCK : first);
        }
        collide(all, a, first, all->count);
    }
}
