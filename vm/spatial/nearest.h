/* The centre in an octree that is nearest to a point. */
#ifndef MM_SPATIAL_NEAREST_H
#define MM_SPATIAL_NEAREST_H

#include "vm/maths/affine.h"
#include "vm/spatial/octree.h"

typedef struct mm_neighbour {
    uint64_t id;     /* the lowest in a tie; 0 if there is none */
    uint64_t leaves; /* how many were searched */
} mm_neighbour;

/* `point` is finite. It only reads the tree, so any number of threads may search at once. */
mm_neighbour mm_octree_nearest(const mm_octree *tree, mm_vector point, uint64_t skipped_id);

/* A copy of a leaf's centres, axis by axis, filled up to a multiple of four with infinity. */
typedef struct mm_leaf_centres {
    float at[3][MM_BUCKET_SIZE];
    uint64_t ids[MM_BUCKET_SIZE];
} mm_leaf_centres;

/* Each centre's nearest other, for as long as none of them moves. A zeroed one knows nothing. */
typedef struct mm_neighbours {
    uint64_t revision; /* the tree's */
    size_t asked;
    MM_ARRAY(mm_neighbour) answers; /* by entry; or none */
    MM_ARRAY(mm_leaf_centres) centres;
} mm_neighbours;

/* What mm_octree_nearest() gives from an entry's own centre, skipping that. When many ask, all are
 * answered at once, cell by cell, while each cell is in the processor's cache. False when memory
 * runs out. */
bool mm_octree_neighbour(const mm_octree *tree, uint32_t entry, mm_neighbours *known,
                         mm_neighbour *found);

void mm_neighbours_free(mm_neighbours *known);

#endif
