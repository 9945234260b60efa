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

#endif
