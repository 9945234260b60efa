#include "vm/spatial/overlaps.h"

#include "vm/base/compiler.h"
#include "vm/base/mask.h"

#include <float.h>

enum {
    LISTED_PAIRS = 8 /* at most, for each sphere */
};

/* Covers the rounding of a squared distance in floats. */
#define SLACK 1.00001F

/* Unrolled early, a loop over a quad would not become vector instructions. */
#if defined(__GNUC__) && !defined(__clang__)
#define KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define KEEP_LOOP
#endif

/* A mask of a leaf's slots has a run of bits for each place in a quad, as vectors make them. */
enum {
    RUN = 16
};

_Static_assert(MM_BUCKET_SIZE <= RUN * MM_QUAD, "a leaf's slots must fit a mask");

static mm_mask join_runs(const uint32_t runs[MM_QUAD]) {
    return runs[0] | runs[1] << RUN | (mm_mask)(runs[2] | runs[3] << RUN) << 2 * RUN;
}

static size_t slot_of_bit(size_t bit) {
    return bit % RUN * MM_QUAD + bit / RUN;
}

static mm_mask mask_of_slot(size_t slot) {
    return (mm_mask)1 << (slot % MM_QUAD * RUN + slot / MM_QUAD);
}

static const mm_octree_node *node_at(const mm_overlaps *o, uint32_t index) {
    return &o->tree->nodes.items[index];
}

static const mm_box *reach_of(const mm_overlaps *o, uint32_t index) {
    return &o->reaches.items[index].box;
}

static const mm_quad *quads_of(const mm_overlaps *o, uint32_t leaf) {
    return &o->quads.items[o->reaches.items[leaf].first_quad];
}

static size_t quad_count(const mm_octree_node *leaf) {
    return (leaf->count + MM_QUAD - 1) / MM_QUAD;
}

static mm_sphere sphere_at(const mm_quad *quads, size_t slot) {
    const mm_quad *quad = &quads[slot / MM_QUAD];
    const size_t i = slot % MM_QUAD;
    return (mm_sphere){{quad->centres[0][i], quad->centres[1][i], quad->centres[2][i]},
                       quad->radii[i]};
}

static mm_box box_around(const mm_sphere *sphere) {
    mm_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = sphere->centre[axis] - sphere->radius;
        box.high[axis] = sphere->centre[axis] + sphere->radius;
    }
    return box;
}

static bool is_near(const mm_sphere *sphere, const mm_quad *quad, size_t i) {
    const float dx = quad->centres[0][i] - sphere->centre[0];
    const float dy = quad->centres[1][i] - sphere->centre[1];
    const float dz = quad->centres[2][i] - sphere->centre[2];
    const float reach = quad->radii[i] + sphere->radius;
    return dx * dx + dy * dy + dz * dz <= reach * reach * SLACK + FLT_MIN;
}

/* A bit for each of a leaf's spheres that is near this one. */
MM_INLINE mm_mask near_slots(const mm_overlaps *o, const mm_sphere *sphere, uint32_t leaf) {
    const mm_quad *quads = quads_of(o, leaf);
    uint32_t runs[MM_QUAD] = {0};
    for (size_t q = 0, count = quad_count(node_at(o, leaf)); q < count; q++) {
        KEEP_LOOP
        for (size_t i = 0; i < MM_QUAD; i++) {
            runs[i] |= (is_near(sphere, &quads[q], i) ? UINT32_MAX : 0) & 1U << q;
        }
    }
    return join_runs(runs);
}

/* A bit for each of a leaf's spheres that reaches into a box. */
static mm_mask slots_in_box(const mm_overlaps *o, const mm_box *box, uint32_t leaf) {
    const mm_quad *quads = quads_of(o, leaf);
    uint32_t runs[MM_QUAD] = {0};
    for (size_t q = 0, count = quad_count(node_at(o, leaf)); q < count; q++) {
        KEEP_LOOP
        for (size_t i = 0; i < MM_QUAD; i++) {
            uint32_t bit = 1U << q;
            for (int axis = 0; axis < 3; axis++) {
                const float centre = quads[q].centres[axis][i];
                bit &= centre - quads[q].radii[i] <= box->high[axis] ? UINT32_MAX : 0;
                bit &= centre + quads[q].radii[i] >= box->low[axis] ? UINT32_MAX : 0;
            }
            runs[i] |= bit;
        }
    }
    return join_runs(runs);
}

/* ---- All pairs ---- */

static void list_pair(mm_overlaps *o, uint64_t a, uint64_t b) {
    const mm_pair pair = a < b ? (mm_pair){a, b} : (mm_pair){b, a};
    if (pair.higher > o->request.settled_id) {
        o->is_listed = o->is_listed && o->pairs.count < LISTED_PAIRS * o->tree->entries.count &&
                       mm_array_push(&o->pairs, pair.lower << o->higher_bits | pair.higher);
    }
}

/* One sphere of the leaf `home`, against some slots of the leaf `other`. */
static void try_sphere(mm_overlaps *o, uint32_t home, size_t slot, uint32_t other, mm_mask slots) {
    const mm_sphere sphere = sphere_at(quads_of(o, home), slot);
    const mm_mask met = slots & near_slots(o, &sphere, other);
    o->work += met ? 1 + mm_mask_count(met) : 1;
    MM_EACH_LANE (bit, o->is_listed ? met : 0) {
        list_pair(o, mm_leaf_entry(o->tree, node_at(o, home), slot)->id,
                  mm_leaf_entry(o->tree, node_at(o, other), slot_of_bit(bit))->id);
    }
}

static void try_leaves(mm_overlaps *o, uint32_t a, uint32_t b) {
    MM_EACH_LANE (bit, slots_in_box(o, reach_of(o, b), a)) {
        try_sphere(o, a, slot_of_bit(bit), b, UINT64_MAX);
    }
}

/* A bit for each child of a branch whose spheres may reach into a box. */
static mm_mask children_in_box(const mm_overlaps *o, const mm_octree_node *branch,
                               const mm_box *box) {
    mm_mask octants = 0;
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t child = branch->children[octant];
        if (child != MM_NO_INDEX) {
            octants |= (mm_mask)mm_boxes_touch(reach_of(o, child), box) << octant;
        }
    }
    return octants;
}

/* The pairs with a sphere in each of two nodes whose reaches touch. */
static void find_between(mm_overlaps *o, uint32_t a, uint32_t b) {
    const mm_octree_node *first = node_at(o, a);
    const mm_octree_node *second = node_at(o, b);
    if (o->work > o->request.most_work) {
        return;
    }
    if (mm_octree_node_is_leaf(first) && mm_octree_node_is_leaf(second)) {
        try_leaves(o, a, b);
        return;
    }
    /* Any branch holds more than any leaf. */
    const mm_octree_node *opened = first->count >= second->count ? first : second;
    const uint32_t kept = opened == first ? b : a;
    MM_EACH_LANE (octant, children_in_box(o, opened, reach_of(o, kept))) {
        find_between(o, opened->children[octant], kept);
    }
}

static mm_box gather_leaf(mm_overlaps *o, uint32_t index) {
    static const mm_sphere nowhere = {{NAN, NAN, NAN}, NAN};
    const mm_octree_node *leaf = node_at(o, index);
    mm_quad *quads = &o->quads.items[o->quads.count];
    o->reaches.items[index].first_quad = (uint32_t)o->quads.count;
    o->quads.count += quad_count(leaf);
    mm_box reach = mm_box_empty();
    for (size_t slot = 0; slot < quad_count(leaf) * MM_QUAD; slot++) {
        const mm_sphere *sphere =
            slot < leaf->count ? &mm_leaf_entry(o->tree, leaf, slot)->sphere : &nowhere;
        for (int axis = 0; axis < 3; axis++) {
            quads[slot / MM_QUAD].centres[axis][slot % MM_QUAD] = sphere->centre[axis];
        }
        quads[slot / MM_QUAD].radii[slot % MM_QUAD] = sphere->radius;
        const mm_box box = box_around(sphere);
        mm_box_include(&reach, box.low, box.high);
    }
    return reach;
}

/* Entries lie in the order in which they came, so a leaf's are all over memory. */
static void prefetch_leaves(const mm_overlaps *o, const mm_octree_node *branch) {
    for (int octant = 0; octant < 8; octant++) {
        if (branch->children[octant] != MM_NO_INDEX) {
            const mm_octree_node *child = node_at(o, branch->children[octant]);
            for (size_t slot = 0; mm_octree_node_is_leaf(child) && slot < child->count; slot++) {
                __builtin_prefetch(mm_leaf_entry(o->tree, child, slot));
            }
        }
    }
}

/* The pairs inside a node. It sets the reaches on its way back up. */
static void find_within(mm_overlaps *o, uint32_t index) {
    const mm_octree_node *node = node_at(o, index);
    if (mm_octree_node_is_leaf(node)) {
        o->reaches.items[index].box = gather_leaf(o, index);
        for (size_t slot = 1; slot < node->count; slot++) {
            try_sphere(o, index, slot, index, mask_of_slot(slot) - 1);
        }
        return;
    }
    prefetch_leaves(o, node);
    mm_box reach = mm_box_empty();
    uint32_t earlier[8];
    int count = 0;
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t child = node->children[octant];
        if (child == MM_NO_INDEX) {
            continue;
        }
        find_within(o, child);
        const mm_box *box = reach_of(o, child);
        for (int i = 0; i < count; i++) {
            if (mm_boxes_touch(box, reach_of(o, earlier[i]))) {
                find_between(o, child, earlier[i]);
            }
        }
        earlier[count++] = child;
        mm_box_include(&reach, box->low, box->high);
    }
    o->reaches.items[index].box = reach;
}

bool mm_overlaps_find(mm_overlaps *overlaps, const mm_octree *tree, mm_overlap_request request) {
    overlaps->tree = tree;
    overlaps->request = request;
    overlaps->work = overlaps->lower_base = 0;
    overlaps->pairs.count = overlaps->quads.count = 0;
    overlaps->higher_bits = (int)mm_mask_span(request.newest_id | 1);
    overlaps->is_listed = overlaps->higher_bits <= 32;
    if (mm_octree_is_empty(tree)) {
        return true;
    }
    /* Generous, so that a tick seldom needs more than the one before. */
    const size_t spheres = tree->entries.capacity;
    if (!mm_array_reserve(&overlaps->reaches, tree->nodes.capacity) ||
        !mm_array_reserve(&overlaps->quads, spheres / MM_QUAD + tree->buckets.capacity) ||
        !mm_array_reserve(&overlaps->pairs, 2 * spheres)) {
        return false;
    }
    find_within(overlaps, 0);
    return !overlaps->is_listed || mm_ids_sort(&overlaps->pairs);
}

/* ---- One sphere's pairs ---- */

typedef struct leader {
    mm_sphere sphere;
    mm_box box;
    uint64_t floor_id; /* its partners are above this */
} leader;

static void gather_partners(mm_overlaps *o, const leader *l, uint32_t index) {
    const mm_octree_node *node = node_at(o, index);
    if (!mm_octree_node_is_leaf(node)) {
        MM_EACH_LANE (octant, children_in_box(o, node, &l->box)) {
            gather_partners(o, l, node->children[octant]);
        }
        return;
    }
    MM_EACH_LANE (bit, near_slots(o, &l->sphere, index)) {
        const uint64_t id = mm_leaf_entry(o->tree, node, slot_of_bit(bit))->id;
        if (id > l->floor_id) {
            o->pairs.items[o->pairs.count++] = id;
        }
    }
}

bool mm_overlaps_list_one(mm_overlaps *overlaps, uint32_t entry) {
    const mm_entry *it = &overlaps->tree->entries.items[entry];
    const uint64_t settled_id = overlaps->request.settled_id;
    const leader l = {it->sphere, box_around(&it->sphere),
                      it->id > settled_id ? it->id : settled_id};
    overlaps->pairs.count = 0;
    overlaps->lower_base = it->id;
    gather_partners(overlaps, &l, 0);
    return mm_ids_sort(&overlaps->pairs);
}

void mm_overlaps_free(mm_overlaps *overlaps) {
    free(overlaps->pairs.items);
    free(overlaps->reaches.items);
    free(overlaps->quads.items);
    *overlaps = (mm_overlaps){0};
}
