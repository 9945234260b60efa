/* A tree of boxes over things that stay put: a mesh's triangles, or a frame's draws. */
#ifndef MM_SPATIAL_BOX_TREE_H
#define MM_SPATIAL_BOX_TREE_H

#include "vm/base/array.h"
#include "vm/spatial/box.h"

#include <stdint.h>

typedef struct mm_boxed {
    mm_box box;     /* finite */
    uint32_t group; /* these two say what is in it */
    uint32_t index;
} mm_boxed;

typedef struct mm_box_node {
    mm_box box;
    uint32_t first; /* of a leaf's items, or of a branch's two nodes */
    uint32_t count; /* 0 for a branch */
} mm_box_node;

/* A zeroed tree is empty. Any other has its root at node 0. */
typedef struct mm_box_tree {
    MM_ARRAY(mm_boxed) items;
    MM_ARRAY(mm_box_node) nodes;
} mm_box_tree;

/* Sorts the items that the caller has put in. False, leaving no nodes, when memory runs out. */
bool mm_box_tree_build(mm_box_tree *tree);

void mm_box_tree_free(mm_box_tree *tree);

#endif
