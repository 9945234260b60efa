/* An octree of spheres, each filed under its centre, and kept up as they come, move and go.
 *
 * A cell that holds more than a bucket's worth splits into eight, of which only those with
 * something in them exist; it joins up again when it holds no more than that. The root is a cube
 * about the origin that doubles and halves to fit. So the tree depends on where the spheres are,
 * not on how they got there.
 *
 * A cell of the smallest size that is still too full is a pile. It splits by the octal digits of
 * its ids instead, so that even spheres in one place can be searched quickly. */
#ifndef MM_SPATIAL_OCTREE_H
#define MM_SPATIAL_OCTREE_H

#include "vm/base/array.h"
#include "vm/base/names.h"

enum {
    MM_BUCKET_SIZE = 64,
    MM_SMALLEST_SCALE = -16
};

typedef struct mm_sphere {
    float centre[3]; /* finite */
    float radius;
} mm_sphere;

static inline bool mm_sphere_is_at(const mm_sphere *sphere, const float point[3]) {
    const float *centre = sphere->centre;
    return centre[0] == point[0] && centre[1] == point[1] && centre[2] == point[2];
}

/* The entries in a leaf, in no order. */
typedef struct mm_bucket {
    uint32_t entries[MM_BUCKET_SIZE];
} mm_bucket;

typedef struct mm_octree_node {
    double low[3]; /* the cell, up to but without `high`; in a pile, the bounds of the centres */
    double high[3];
    uint32_t bucket; /* MM_NO_INDEX unless it is a leaf */
    uint32_t count;  /* in it, or in the nodes below it */
    uint32_t parent;
    int scale; /* its side is 2 to this power; below MM_SMALLEST_SCALE, it is part of a pile */
    uint32_t children[8];
    uint64_t lowest_id; /* in a pile; otherwise 0 */
} mm_octree_node;

/* A sphere in the tree. Its number lasts for as long as it is there. */
typedef struct mm_entry {
    mm_sphere sphere;
    uint64_t id;
    uint32_t leaf;
    uint16_t slot;
    int16_t scale; /* the leaf's, so that a move within the cell touches nothing else in memory */
} mm_entry;

/* The unused items of a pool, each of which names the next. */
typedef struct mm_spares {
    uint32_t first;
    uint32_t count;
} mm_spares;

/* A zeroed tree is empty. Any other has its root at node 0. */
typedef struct mm_octree {
    MM_ARRAY(mm_octree_node) nodes;
    MM_ARRAY(mm_bucket) buckets;
    MM_ARRAY(mm_entry) entries;
    mm_spares spare_nodes;
    mm_spares spare_buckets;
    mm_spares spare_entries;
    uint64_t revision; /* rises whenever a centre comes, moves or goes */
} mm_octree;

/* Ids are distinct and above 0. These two give false when memory runs out, and then the tree is
 * good only to be looked at, cleared or freed. */
bool mm_octree_add(mm_octree *tree, uint64_t id, const mm_sphere *sphere, uint32_t *entry);
bool mm_octree_move(mm_octree *tree, uint32_t entry, const mm_sphere *sphere);

void mm_octree_remove(mm_octree *tree, uint32_t entry);

/* Empties it, keeping the memory. */
void mm_octree_clear(mm_octree *tree);
void mm_octree_free(mm_octree *tree);

static inline bool mm_octree_is_empty(const mm_octree *tree) {
    return tree->nodes.count == 0;
}

static inline bool mm_octree_node_is_leaf(const mm_octree_node *node) {
    return node->bucket != MM_NO_INDEX;
}

static inline bool mm_octree_node_is_piled(const mm_octree_node *node) {
    return node->scale < MM_SMALLEST_SCALE;
}

static inline double mm_octree_node_middle(const mm_octree_node *node, int axis) {
    return (node->low[axis] + node->high[axis]) / 2;
}

static inline const mm_entry *mm_leaf_entry(const mm_octree *tree, const mm_octree_node *leaf,
                                            size_t slot) {
    return &tree->entries.items[tree->buckets.items[leaf->bucket].entries[slot]];
}

#endif
