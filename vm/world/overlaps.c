#include "vm/world/overlaps.h"

#include <string.h>

#define SEVERAL UINT64_MAX

/* Covers the rounding of a squared distance in floats. */
#define SLACK 1.00001F

static const mm_node *node_at(const mm_overlaps *o, uint32_t index) {
    return &o->tree->nodes.items[index];
}

static const mm_bucket *bucket_of(const mm_overlaps *o, const mm_node *leaf) {
    return &o->tree->buckets.items[leaf->bucket];
}

static mm_box box_around(const mm_sphere *sphere) {
    mm_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = sphere->centre[axis] - sphere->radius;
        box.high[axis] = sphere->centre[axis] + sphere->radius;
    }
    return box;
}

static bool is_near(const mm_sphere *sphere, const mm_bucket *bucket, size_t slot) {
    const float dx = bucket->centres[0][slot] - sphere->centre[0];
    const float dy = bucket->centres[1][slot] - sphere->centre[1];
    const float dz = bucket->centres[2][slot] - sphere->centre[2];
    const float reach = bucket->radii[slot] + sphere->radius;
    return dx * dx + dy * dy + dz * dz <= reach * reach * SLACK + 0x1p-126F;
}

/* ---- Leaders ---- */

static void note_pair(mm_overlaps *o, const mm_bucket *lower, uint32_t slot, uint64_t higher_id) {
    if (higher_id <= o->settled_id) {
        return;
    }
    uint64_t *known = &o->known.items[lower->entries[slot]];
    if (*known == 0) {
        o->leaders.items[o->leaders.count++] = lower->ids[slot];
    }
    *known = *known == 0 ? higher_id : SEVERAL;
}

/* One sphere against the first `count` of a bucket. */
static void try_sphere(mm_overlaps *o, const mm_bucket *home, uint32_t slot, const mm_bucket *other,
                       uint32_t count) {
    const mm_sphere sphere = mm_bucket_sphere(home, slot);
    /* Most meet nothing, and a loop that only counts becomes vector instructions. */
    uint32_t near = 0;
    for (size_t i = 0; i < count; i++) {
        near += is_near(&sphere, other, i);
    }
    o->work += 1 + near;
    for (uint32_t i = 0; near > 0 && i < count; i++) {
        if (!is_near(&sphere, other, i)) {
            continue;
        }
        near--;
        if (home->ids[slot] < other->ids[i]) {
            note_pair(o, home, slot, other->ids[i]);
        } else {
            note_pair(o, other, i, home->ids[slot]);
        }
    }
}

static void try_leaves(mm_overlaps *o, uint32_t a, uint32_t b) {
    const mm_bucket *home = bucket_of(o, node_at(o, a));
    const mm_node *other = node_at(o, b);
    for (uint32_t slot = 0; slot < node_at(o, a)->count; slot++) {
        const mm_sphere sphere = mm_bucket_sphere(home, slot);
        const mm_box box = box_around(&sphere);
        if (mm_boxes_touch(&box, &o->reaches.items[b])) {
            try_sphere(o, home, slot, bucket_of(o, other), other->count);
        }
    }
}

/* The pairs with a sphere in each of two nodes whose reaches touch. */
static void find_between(mm_overlaps *o, uint32_t a, uint32_t b) {
    const mm_node *first = node_at(o, a);
    const mm_node *second = node_at(o, b);
    if (o->work > o->most_work) {
        return;
    }
    if (mm_node_is_leaf(first) && mm_node_is_leaf(second)) {
        try_leaves(o, a, b);
        return;
    }
    /* Any branch holds more than any leaf. */
    const mm_node *opened = first->count >= second->count ? first : second;
    const uint32_t kept = opened == first ? b : a;
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t child = opened->children[octant];
        if (child != MM_NO_INDEX &&
            mm_boxes_touch(&o->reaches.items[child], &o->reaches.items[kept])) {
            find_between(o, child, kept);
        }
    }
}

static mm_box find_in_leaf(mm_overlaps *o, const mm_node *leaf) {
    const mm_bucket *bucket = bucket_of(o, leaf);
    mm_box reach = mm_box_empty();
    for (uint32_t slot = 0; slot < leaf->count; slot++) {
        const mm_sphere sphere = mm_bucket_sphere(bucket, slot);
        const mm_box box = box_around(&sphere);
        mm_box_include(&reach, box.low, box.high);
        try_sphere(o, bucket, slot, bucket, slot);
    }
    return reach;
}

/* The pairs inside a node. It sets the reaches on its way back up. */
static void find_within(mm_overlaps *o, uint32_t index) {
    const mm_node *node = node_at(o, index);
    if (mm_node_is_leaf(node)) {
        o->reaches.items[index] = find_in_leaf(o, node);
        return;
    }
    mm_box reach = mm_box_empty();
    uint32_t earlier[8];
    int count = 0;
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t child = node->children[octant];
        if (child == MM_NO_INDEX) {
            continue;
        }
        find_within(o, child);
        const mm_box *box = &o->reaches.items[child];
        for (int i = 0; i < count; i++) {
            if (mm_boxes_touch(box, &o->reaches.items[earlier[i]])) {
                find_between(o, child, earlier[i]);
            }
        }
        earlier[count++] = child;
        mm_box_include(&reach, box->low, box->high);
    }
    o->reaches.items[index] = reach;
}

bool mm_overlaps_find(mm_overlaps *overlaps, const mm_octree *tree, uint64_t settled_id,
                      uint64_t most_work) {
    overlaps->tree = tree;
    overlaps->settled_id = settled_id;
    overlaps->most_work = most_work;
    overlaps->work = 0;
    overlaps->leaders.count = 0;
    if (mm_octree_is_empty(tree)) {
        return true;
    }
    /* Room for every sphere to lead, so that nothing grows during the walk, or from tick to tick.
     */
    const size_t most = tree->entries.count;
    if (!mm_array_reserve(&overlaps->reaches, tree->nodes.capacity) ||
        !mm_array_reserve(&overlaps->known, most) || !mm_array_reserve(&overlaps->partners, most) ||
        !mm_array_reserve(&overlaps->leaders, 2 * most)) {
        return false;
    }
    memset(overlaps->known.items, 0, most * sizeof *overlaps->known.items);
    find_within(overlaps, 0);
    return mm_ids_sort(&overlaps->leaders);
}

/* ---- Partners ---- */

typedef struct leader {
    mm_sphere sphere;
    mm_box box;
    uint64_t floor_id; /* its partners are above this */
} leader;

static void gather_partners(mm_overlaps *o, const leader *l, const mm_node *node) {
    if (mm_node_is_leaf(node)) {
        const mm_bucket *bucket = bucket_of(o, node);
        for (uint32_t slot = 0; slot < node->count; slot++) {
            if (is_near(&l->sphere, bucket, slot) && bucket->ids[slot] > l->floor_id) {
                o->partners.items[o->partners.count++] = bucket->ids[slot];
            }
        }
        return;
    }
    for (int octant = 0; octant < 8; octant++) {
        const uint32_t child = node->children[octant];
        if (child != MM_NO_INDEX && mm_boxes_touch(&l->box, &o->reaches.items[child])) {
            gather_partners(o, l, node_at(o, child));
        }
    }
}

bool mm_overlaps_find_partners(mm_overlaps *overlaps, uint32_t entry) {
    overlaps->partners.count = 0;
    if (overlaps->known.items[entry] != SEVERAL) {
        return mm_array_push(&overlaps->partners, overlaps->known.items[entry]);
    }
    const mm_entry place = overlaps->tree->entries.items[entry];
    const mm_bucket *bucket = bucket_of(overlaps, node_at(overlaps, place.leaf));
    const uint64_t id = bucket->ids[place.slot];
    const mm_sphere sphere = mm_bucket_sphere(bucket, place.slot);
    const leader l = {sphere, box_around(&sphere),
                      id > overlaps->settled_id ? id : overlaps->settled_id};
    gather_partners(overlaps, &l, node_at(overlaps, 0));
    return mm_ids_sort(&overlaps->partners);
}

void mm_overlaps_free(mm_overlaps *overlaps) {
    free(overlaps->leaders.items);
    free(overlaps->partners.items);
    free(overlaps->reaches.items);
    free(overlaps->known.items);
    *overlaps = (mm_overlaps){0};
}
