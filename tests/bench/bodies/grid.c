/* Balls in a uniform grid, which a counting sort fills afresh in each tick. */
#include "tests/bench/bodies/peers.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SIDE = 128, /* cells, with an empty layer all around */
    MOST_PAIRS = 4 * MOST_BALLS
};

static const float CELL = 2.2F; /* about one ball to a cell, and wider than any two reach */

typedef struct placed {
    float x, y, z, radius;
    uint32_t ball;
    int cell;
} placed;

static int side;
static uint32_t starts[MOST_SIDE * MOST_SIDE * MOST_SIDE + 2];
static placed sorted[MOST_BALLS];

static void sort_into_cells(const balls *all) {
    static int cells[MOST_BALLS];
    float half = 0;
    for (size_t i = 0; i < all->count; i++) {
        const float far[3] = {fabsf(all->x[i]), fabsf(all->y[i]), fabsf(all->z[i])};
        for (int axis = 0; axis < 3; axis++) {
            half = far[axis] > half ? far[axis] : half;
        }
    }
    side = (int)(2 * half / CELL) + 4;
    const size_t count = (size_t)side * (size_t)side * (size_t)side;
    memset(starts, 0, (count + 2) * sizeof *starts);
    for (size_t i = 0; i < all->count; i++) {
        const int x = (int)((all->x[i] + half) / CELL) + 1;
        const int y = (int)((all->y[i] + half) / CELL) + 1;
        const int z = (int)((all->z[i] + half) / CELL) + 1;
        cells[i] = (z * side + y) * side + x;
        starts[cells[i] + 2]++;
    }
    for (size_t cell = 2; cell < count + 2; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (uint32_t i = 0; i < all->count; i++) {
        sorted[starts[cells[i] + 1]++] =
            (placed){all->x[i], all->y[i], all->z[i], all->radius[i], i, cells[i]};
    }
}

static float squared_distance(const placed *a, const placed *b) {
    const float dx = b->x - a->x;
    const float dy = b->y - a->y;
    const float dz = b->z - a->z;
    return dx * dx + dy * dy + dz * dz;
}

static int compare_pairs(const void *a, const void *b) {
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Each ball tries the half of its neighbours that come after it: five rows of up to three cells. */
static void collide(balls *all) {
    static uint64_t pairs[MOST_PAIRS];
    const int rows[] = {0, side, side * (side - 1), side * side, side * (side + 1)};
    size_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const placed *a = &sorted[i];
        for (int row = 0; row < 5; row++) {
            const int middle = a->cell + rows[row];
            for (uint32_t k = row ? starts[middle - 1] : i + 1; k < starts[middle + 2]; k++) {
                const placed *b = &sorted[k];
                const float reach = a->radius + b->radius;
                if (squared_distance(a, b) < reach * reach && count < MOST_PAIRS) {
                    pairs[count++] = a->ball < b->ball ? (uint64_t)a->ball << 32 | b->ball
                                                       : (uint64_t)b->ball << 32 | a->ball;
                }
            }
        }
    }
    qsort(pairs, count, sizeof *pairs, compare_pairs); /* rebounds depend on their order */
    for (size_t i = 0; i < count; i++) {
        rebound(all, pairs[i] >> 32, pairs[i] & UINT32_MAX);
    }
}

static int within_grid(int index) {
    return index < 0 ? 0 : index < side ? index : side - 1;
}

/* The least squared distance to another ball within that many cells. */
static float nearest_within(const placed *a, int reach) {
    const int x = a->cell % side;
    const int y = a->cell / side % side;
    const int z = a->cell / side / side;
    float least = INFINITY;
    for (int layer = within_grid(z - reach); layer <= within_grid(z + reach); layer++) {
        for (int line = within_grid(y - reach); line <= within_grid(y + reach); line++) {
            const uint32_t *row = &starts[(size_t)(layer * side + line) * (size_t)side];
            for (uint32_t k = row[within_grid(x - reach)]; k < row[within_grid(x + reach) + 1];
                 k++) {
                const float found = &sorted[k] == a ? INFINITY : squared_distance(a, &sorted[k]);
                least = found < least ? found : least;
            }
        }
    }
    return least;
}

void tick_with_grid(balls *all) {
    move(all);
    sort_into_cells(all);
    collide(all);
}

void tick_and_seek_with_grid(balls *all) {
    tick_with_grid(all);
    for (size_t i = 0; i < all->count; i++) {
        float gap = INFINITY;
        for (int reach = 1; reach < side && gap > (float)(reach - 1) * CELL; reach++) {
            gap = sqrtf(nearest_within(&sorted[i], reach));
        }
        all->gaps += gap;
    }
}
