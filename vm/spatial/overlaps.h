/* The pairs of an octree's spheres that overlap, in id order. A pair that only touches, or misses
 * by a float's rounding, may be among them.
 *
 * One walk of the tree counts them and lists them. Spheres in one place make n squared pairs, too
 * many to list, and then they come one sphere's at a time. The tree must not change meanwhile. */
#ifndef MM_SPATIAL_OVERLAPS_H
#define MM_SPATIAL_OVERLAPS_H

#include "vm/spatial/box.h"
#include "vm/spatial/ids.h"
#include "vm/spatial/octree.h"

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

typedef struct mm_pair {
    uint64_t lower;
    uint64_t higher;
} mm_pair;

typedef struct mm_overlap_request {
    uint64_t newest_id;  /* no sphere has a higher */
    uint64_t settled_id; /* pairs that have no id above this are left out */
    uint64_t most_work;  /* the walk gives up beyond this */
} mm_overlap_request;

/* A zeroed one is ready, and keeps its memory from one use to the next. */
typedef struct mm_overlaps {
    uint64_t work;  /* a unit for each pair, and for each sphere that was tried on a leaf */
    bool is_listed; /* `pairs` has them all */
    mm_ids pairs;   /* packed: see mm_overlaps_pair() */

    const mm_octree *tree;
    mm_overlap_request request;
    uint64_t lower_base;        /* what a packed pair's lower id counts from */
    int higher_bits;            /* how many of its bits hold the higher id */
    MM_ARRAY(mm_quad) quads;    /* each leaf's spheres in turn, so that neighbours lie together */
    MM_ARRAY(mm_reach) reaches; /* for each node */
} mm_overlaps;

/* These two give false when memory runs out. */
bool mm_overlaps_find(mm_overlaps *overlaps, const mm_octree *tree, mm_overlap_request request);

/* If they are not all listed: lists those in which the sphere of this entry has the lower id. */
bool mm_overlaps_list_one(mm_overlaps *overlaps, uint32_t entry);

static inline mm_pair mm_overlaps_pair(const mm_overlaps *overlaps, size_t index) {
    const uint64_t packed = overlaps->pairs.items[index];
    return (mm_pair){overlaps->lower_base + (packed >> overlaps->higher_bits),
                     packed & (((uint64_t)1 << overlaps->higher_bits) - 1)};
}

void mm_overlaps_free(mm_overlaps *overlaps);

#endif
