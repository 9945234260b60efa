/* The pairs of an octree's spheres that overlap, in id order. A pair that only touches, or misses
 * by a float's rounding, may be among them.
 *
 * Spheres in one place make n squared pairs, so the pairs are not kept. One walk of the tree finds
 * the leaders: the spheres that overlap one of a higher id. Each leader's partners are then asked
 * for in turn, and the tree must not change meanwhile. */
#ifndef MM_WORLD_OVERLAPS_H
#define MM_WORLD_OVERLAPS_H

#include "vm/world/box.h"
#include "vm/world/ids.h"
#include "vm/world/octree.h"

enum {
    MM_QUAD = 4
};

/* Spheres side by side, for vector instructions. An unused place has NaNs, and so meets nothing. */
typedef struct mm_quad {
    float centres[3][MM_QUAD];
    float radii[MM_QUAD];
} mm_quad;

/* What the walk has gathered about a node. */
typedef struct mm_reach {
    mm_box box;          /* around its spheres */
    uint32_t first_quad; /* of a leaf */
} mm_reach;

/* A zeroed one is ready, and keeps its memory from one use to the next. */
typedef struct mm_overlaps {
    mm_ids leaders;
    mm_ids partners;
    uint64_t work; /* a unit for each pair, and for each sphere that was tried on a leaf */

    const mm_octree *tree;
    uint64_t settled_id;
    uint64_t most_work;
    MM_ARRAY(mm_quad) quads;    /* each leaf's spheres in turn, so that neighbours lie together */
    MM_ARRAY(mm_reach) reaches; /* for each node */
    mm_ids known; /* for each entry: 0, its only partner, or a sign that it has more */
} mm_overlaps;

/* Sets `leaders` and `work`, leaving out the pairs that have no id above `settled_id`. It gives up
 * once the work is more than `most_work`. False when memory runs out. */
bool mm_overlaps_find(mm_overlaps *overlaps, const mm_octree *tree, uint64_t settled_id,
                      uint64_t most_work);

/* Sets `partners` to those of the leader that has this entry. False when memory runs out. */
bool mm_overlaps_find_partners(mm_overlaps *overlaps, uint32_t entry);

void mm_overlaps_free(mm_overlaps *overlaps);

#endif
