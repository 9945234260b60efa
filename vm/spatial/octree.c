#include "vm/spatial/octree.h"

#include <math.h>

enum {
    ROOT = 0,
    SMALLEST_ROOT_SCALE = 1,
    OPPOSITE = 7 /* flips an octant on every axis */
};

/* ---- Pools ---- */

/* Makes room for the most that one split, or one doubling of the root, can take. */
static bool reserve_step(mm_octree *tree) {
    return mm_array_reserve(&tree->nodes, tree->nodes.count + 8) &&
           mm_array_reserve(&tree->buckets, tree->buckets.count + 8);
}

static uint32_t take_node(mm_octree *tree) {
    if (tree->spare_nodes.count == 0) {
        return (uint32_t)tree->nodes.count++;
    }
    const uint32_t node = tree->spare_nodes.first;
    tree->spare_nodes = (mm_spares){tree->nodes.items[node].parent, tree->spare_nodes.count - 1};
    return node;
}

static uint32_t take_bucket(mm_octree *tree) {
    if (tree->spare_buckets.count == 0) {
        return (uint32_t)tree->buckets.count++;
    }
    const uint32_t bucket = tree->spare_buckets.first;
    tree->spare_buckets =
        (mm_spares){tree->buckets.items[bucket].entries[0], tree->spare_buckets.count - 1};
    return bucket;
}

static uint32_t take_entry(mm_octree *tree) {
    if (tree->spare_entries.count == 0) {
        return (uint32_t)tree->entries.count++;
    }
    const uint32_t entry = tree->spare_entries.first;
    tree->spare_entries =
        (mm_spares){tree->entries.items[entry].leaf, tree->spare_entries.count - 1};
    return entry;
}

/* Returns the spare that `index` now comes before. */
static uint32_t give_back(mm_spares *spares, uint32_t index) {
    const uint32_t next = spares->first;
    *spares = (mm_spares){index, spares->count + 1};
    return next;
}

static void release_node(mm_octree *tree, uint32_t index) {
    tree->nodes.items[index].parent = give_back(&tree->spare_nodes, index);
}

static void release_bucket(mm_octree *tree, uint32_t index) {
    tree->buckets.items[index].entries[0] = give_back(&tree->spare_buckets, index);
}

/* ---- Cells ---- */

static bool holds(const mm_octree_node *node, const float point[3]) {
    bool inside = true;
    for (int axis = 0; axis < 3; axis++) {
        inside &= (point[axis] >= node->low[axis]) & (point[axis] < node->high[axis]);
    }
    return inside;
}

static unsigned octant_of(const mm_octree_node *node, const mm_entry *it) {
    if (node->scale <= MM_SMALLEST_SCALE) {
        return (unsigned)(it->id >> (3 * (MM_SMALLEST_SCALE - node->scale))) & 7;
    }
    unsigned octant = 0;
    for (int axis = 0; axis < 3; axis++) {
        octant |= (unsigned)(it->sphere.centre[axis] >= mm_octree_node_middle(node, axis)) << axis;
    }
    return octant;
}

static mm_octree_node childless(uint32_t parent, int scale, uint32_t bucket) {
    mm_octree_node node = {.bucket = bucket, .parent = parent, .scale = scale};
    for (int octant = 0; octant < 8; octant++) {
        node.children[octant] = MM_NO_INDEX;
    }
    return node;
}

/* The child of a branch that an entry belongs in, made if there is none. */
static uint32_t child_for(mm_octree *tree, uint32_t index, const mm_entry *it) {
    mm_octree_node *node = &tree->nodes.items[index];
    const unsigned octant = octant_of(node, it);
    if (node->children[octant] == MM_NO_INDEX) {
        mm_octree_node child = childless(index, node->scale - 1, take_bucket(tree));
        for (int axis = 0; axis < 3; axis++) {
            const bool upper = octant >> axis & 1;
            child.low[axis] = upper ? mm_octree_node_middle(node, axis) : node->low[axis];
            child.high[axis] = upper ? node->high[axis] : mm_octree_node_middle(node, axis);
        }
        node->children[octant] = take_node(tree);
        tree->nodes.items[node->children[octant]] = child;
    }
    return node->children[octant];
}

static void put(mm_octree *tree, uint32_t leaf, uint32_t slot, uint32_t entry) {
    const mm_octree_node *node = &tree->nodes.items[leaf];
    mm_entry *it = &tree->entries.items[entry];
    tree->buckets.items[node->bucket].entries[slot] = entry;
    it->leaf = leaf;
    it->slot = (uint16_t)slot;
    it->scale = (int16_t)node->scale;
}

/* ---- Piles ---- */

static void include(mm_octree_node *node, const double low[3], const double high[3], uint64_t id) {
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis] = low[axis] < node->low[axis] ? low[axis] : node->low[axis];
        node->high[axis] = high[axis] > node->high[axis] ? high[axis] : node->high[axis];
    }
    node->lowest_id = id < node->lowest_id ? id : node->lowest_id;
}

/* Sets the bounds and lowest id of a part of a pile from what is directly in it. */
static void fit(const mm_octree *tree, mm_octree_node *node) {
    node->lowest_id = UINT64_MAX;
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis] = INFINITY;
        node->high[axis] = -INFINITY;
    }
    for (uint32_t slot = 0; mm_octree_node_is_leaf(node) && slot < node->count; slot++) {
        const mm_entry *it = mm_leaf_entry(tree, node, slot);
        const double centre[3] = {it->sphere.centre[0], it->sphere.centre[1], it->sphere.centre[2]};
        include(node, centre, centre, it->id);
    }
    for (int octant = 0; octant < 8; octant++) {
        if (node->children[octant] != MM_NO_INDEX) {
            const mm_octree_node *child = &tree->nodes.items[node->children[octant]];
            include(node, child->low, child->high, child->lowest_id);
        }
    }
}

static void fit_upwards(const mm_octree *tree, uint32_t index) {
    for (mm_octree_node *node = &tree->nodes.items[index]; mm_octree_node_is_piled(node);
         node = &tree->nodes.items[node->parent]) {
        fit(tree, node);
    }
}

/* ---- Splitting and joining ---- */

static void split(mm_octree *tree, uint32_t index) {
    mm_octree_node *node = &tree->nodes.items[index];
    const uint32_t bucket = node->bucket;
    node->bucket = MM_NO_INDEX;
    for (uint32_t slot = 0; slot < node->count; slot++) {
        const uint32_t entry = tree->buckets.items[bucket].entries[slot];
        const uint32_t child = child_for(tree, index, &tree->entries.items[entry]);
        put(tree, child, tree->nodes.items[child].count++, entry);
    }
    release_bucket(tree, bucket);
    for (int octant = 0; octant < 8 && node->scale <= MM_SMALLEST_SCALE; octant++) {
        if (node->children[octant] != MM_NO_INDEX) {
            fit(tree, &tree->nodes.items[node->children[octant]]);
        }
    }
}

/* Makes a leaf of a branch whose children are leaves, in the bucket of the first. */
static void join(mm_octree *tree, uint32_t index) {
    mm_octree_node *node = &tree->nodes.items[index];
    uint32_t filled = 0;
    for (int octant = 0; octant < 8; octant++) {
        if (node->children[octant] == MM_NO_INDEX) {
            continue;
        }
        const mm_octree_node *child = &tree->nodes.items[node->children[octant]];
        node->bucket = mm_octree_node_is_leaf(node) ? node->bucket : child->bucket;
        for (uint32_t slot = 0; slot < child->count; slot++) {
            put(tree, index, filled++, tree->buckets.items[child->bucket].entries[slot]);
        }
        if (child->bucket != node->bucket) {
            release_bucket(tree, child->bucket);
        }
        release_node(tree, node->children[octant]);
        node->children[octant] = MM_NO_INDEX;
    }
}

static void prune(mm_octree *tree, uint32_t leaf) {
    mm_octree_node *parent = &tree->nodes.items[tree->nodes.items[leaf].parent];
    for (int octant = 0; octant < 8; octant++) {
        if (parent->children[octant] == leaf) {
            parent->children[octant] = MM_NO_INDEX;
        }
    }
    release_bucket(tree, tree->nodes.items[leaf].bucket);
    release_node(tree, leaf);
}

/* ---- The root ---- */

/* Doubles or halves a cell that has a corner, or its centre, at the origin. */
static void rescale(mm_octree_node *node, int by) {
    for (int axis = 0; axis < 3; axis++) {
        node->low[axis] *= by > 0 ? 2 : 0.5;
        node->high[axis] *= by > 0 ? 2 : 0.5;
    }
    node->scale += by;
}

static void rescale_in_place(mm_octree *tree, uint32_t index, int by) {
    mm_octree_node *node = &tree->nodes.items[index];
    rescale(node, by);
    for (uint32_t slot = 0; mm_octree_node_is_leaf(node) && slot < node->count; slot++) {
        put(tree, index, slot, tree->buckets.items[node->bucket].entries[slot]);
    }
}

static void plant(mm_octree *tree) {
    mm_octree_node root = childless(MM_NO_INDEX, SMALLEST_ROOT_SCALE, take_bucket(tree));
    for (int axis = 0; axis < 3; axis++) {
        root.high[axis] = 1 << (SMALLEST_ROOT_SCALE - 1);
        root.low[axis] = -root.high[axis];
    }
    tree->nodes.items[take_node(tree)] = root;
}

/* Each of the root's children grows outwards. A branch does so by getting a new parent. */
static void double_root(mm_octree *tree) {
    mm_octree_node *root = &tree->nodes.items[ROOT];
    rescale_in_place(tree, ROOT, 1);
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t inner = root->children[octant];
        if (inner == MM_NO_INDEX) {
            continue;
        }
        mm_octree_node *child = &tree->nodes.items[inner];
        if (!mm_octree_node_is_leaf(child)) {
            mm_octree_node outer = *child;
            for (int i = 0; i < 8; i++) {
                outer.children[i] = i == (octant ^ OPPOSITE) ? inner : MM_NO_INDEX;
            }
            root->children[octant] = child->parent = take_node(tree);
            tree->nodes.items[child->parent] = outer;
        }
        rescale_in_place(tree, root->children[octant], 1);
    }
}

static bool leaf_fits_half(const mm_octree *tree, const mm_octree_node *leaf) {
    mm_octree_node half = *leaf;
    rescale(&half, -1);
    for (uint32_t slot = 0; slot < leaf->count; slot++) {
        if (!holds(&half, mm_leaf_entry(tree, leaf, slot)->sphere.centre)) {
            return false;
        }
    }
    return true;
}

static bool root_fits_half(const mm_octree *tree) {
    const mm_octree_node *root = &tree->nodes.items[ROOT];
    bool fits = root->scale > SMALLEST_ROOT_SCALE &&
                (!mm_octree_node_is_leaf(root) || leaf_fits_half(tree, root));
    for (int octant = 0; fits && octant < 8; octant++) {
        if (root->children[octant] != MM_NO_INDEX) {
            const mm_octree_node *child = &tree->nodes.items[root->children[octant]];
            const uint32_t inner = child->children[octant ^ OPPOSITE];
            fits = mm_octree_node_is_leaf(child)
                       ? leaf_fits_half(tree, child)
                       : inner != MM_NO_INDEX && tree->nodes.items[inner].count == child->count;
        }
    }
    return fits;
}

static void halve_root(mm_octree *tree) {
    mm_octree_node *root = &tree->nodes.items[ROOT];
    rescale_in_place(tree, ROOT, -1);
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t outer = root->children[octant];
        if (outer == MM_NO_INDEX) {
            continue;
        }
        mm_octree_node *child = &tree->nodes.items[outer];
        if (mm_octree_node_is_leaf(child)) {
            rescale_in_place(tree, outer, -1);
        } else {
            root->children[octant] = child->children[octant ^ OPPOSITE];
            tree->nodes.items[root->children[octant]].parent = ROOT;
            release_node(tree, outer);
        }
    }
}

static void tighten_root(mm_octree *tree) {
    while (root_fits_half(tree)) {
        halve_root(tree);
    }
}

/* ---- Coming, moving and going ---- */

static bool insert(mm_octree *tree, uint32_t entry) {
    const mm_entry *it = &tree->entries.items[entry];
    while (!holds(&tree->nodes.items[ROOT], it->sphere.centre)) {
        if (!reserve_step(tree)) {
            return false;
        }
        double_root(tree);
    }
    uint32_t leaf = ROOT;
    for (;;) {
        if (!reserve_step(tree)) {
            return false;
        }
        const mm_octree_node *node = &tree->nodes.items[leaf];
        if (!mm_octree_node_is_leaf(node)) {
            leaf = child_for(tree, leaf, it);
        } else if (node->count == MM_BUCKET_SIZE) {
            split(tree, leaf);
        } else {
            break;
        }
    }
    put(tree, leaf, tree->nodes.items[leaf].count, entry);
    for (uint32_t at = leaf; at != MM_NO_INDEX; at = tree->nodes.items[at].parent) {
        tree->nodes.items[at].count++;
    }
    fit_upwards(tree, leaf);
    return true;
}

static void extract(mm_octree *tree, uint32_t entry) {
    const mm_entry place = tree->entries.items[entry];
    const mm_octree_node *leaf = &tree->nodes.items[place.leaf];
    put(tree, place.leaf, place.slot, tree->buckets.items[leaf->bucket].entries[leaf->count - 1]);
    for (uint32_t at = place.leaf; at != MM_NO_INDEX;) {
        mm_octree_node *node = &tree->nodes.items[at];
        const uint32_t parent = node->parent;
        node->count--;
        if (node->count == 0 && at != ROOT) {
            prune(tree, at);
        } else if (node->count == MM_BUCKET_SIZE) {
            join(tree, at);
        }
        if (node->count > 0 && mm_octree_node_is_piled(node)) {
            fit(tree, node);
        }
        at = parent;
    }
}

bool mm_octree_add(mm_octree *tree, uint64_t id, const mm_sphere *sphere, uint32_t *entry) {
    if (!reserve_step(tree) || !mm_array_reserve(&tree->entries, tree->entries.count + 1)) {
        return false;
    }
    if (mm_octree_is_empty(tree)) {
        plant(tree);
    }
    tree->revision++;
    *entry = take_entry(tree);
    tree->entries.items[*entry] = (mm_entry){.sphere = *sphere, .id = id};
    return insert(tree, *entry);
}

/* Beyond an integer's range, each float has a cell to itself. Not floor(), which may be a call. */
static bool share_a_cell(float a, float b, double cells_a_unit) {
    const double from = a * cells_a_unit;
    const double to = b * cells_a_unit;
    if (!(fabs(from) < 0x1p62 && fabs(to) < 0x1p62)) {
        return a == b;
    }
    const int64_t from_whole = (int64_t)from;
    const int64_t to_whole = (int64_t)to;
    return from_whole - (from < (double)from_whole) == to_whole - (to < (double)to_whole);
}

/* 2 to this power, without the cost of ldexp(). */
static double power_of_two(int power) {
    const uint64_t bits = (uint64_t)(1023 + power) << 52;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Cells lie on a grid of their own size, but for the root, which is centred on a corner of its
 * children's. */
static bool stays_in_leaf(const mm_entry *it, const float to[3]) {
    const float *from = it->sphere.centre;
    const double cells_a_unit = power_of_two(-it->scale + (it->leaf == ROOT));
    bool stays = true;
    for (int axis = 0; axis < 3; axis++) {
        stays &= it->scale < MM_SMALLEST_SCALE ? from[axis] == to[axis]
                                               : share_a_cell(from[axis], to[axis], cells_a_unit);
    }
    return stays;
}

bool mm_octree_move(mm_octree *tree, uint32_t entry, const mm_sphere *sphere) {
    mm_entry *it = &tree->entries.items[entry];
    const bool stays = stays_in_leaf(it, sphere->centre);
    tree->revision += !mm_sphere_is_at(&it->sphere, sphere->centre);
    it->sphere = *sphere;
    if (!stays) {
        extract(tree, entry);
        if (!insert(tree, entry)) {
            return false;
        }
    }
    if (!stays || it->scale >= tree->nodes.items[ROOT].scale - 1) {
        tighten_root(tree);
    }
    return true;
}

void mm_octree_remove(mm_octree *tree, uint32_t entry) {
    if (tree->nodes.items[ROOT].count == 1) {
        mm_octree_clear(tree);
        return;
    }
    tree->revision++;
    extract(tree, entry);
    tree->entries.items[entry].leaf = give_back(&tree->spare_entries, entry);
    tighten_root(tree);
}

void mm_octree_clear(mm_octree *tree) {
    tree->revision++;
    tree->nodes.count = tree->buckets.count = tree->entries.count = 0;
    tree->spare_nodes = tree->spare_buckets = tree->spare_entries = (mm_spares){0};
}

void mm_octree_free(mm_octree *tree) {
    free(tree->nodes.items);
    free(tree->buckets.items);
    free(tree->entries.items);
    *tree = (mm_octree){0};
}
