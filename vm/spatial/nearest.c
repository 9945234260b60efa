#include "vm/spatial/nearest.h"

#include <math.h>

/* Of a centre; or for a node, the best that any centre in it could have. */
typedef struct rank {
    double squared_distance;
    uint64_t id;
} rank;

typedef struct search {
    const mm_octree *tree;
    double point[3];
    uint64_t skipped_id;
    rank best;
    uint64_t leaves;
} search;

static bool outranks(rank a, rank b) {
    return a.squared_distance < b.squared_distance ||
           (a.squared_distance == b.squared_distance && a.id < b.id);
}

/* This and search_leaf() sum in one order, so rounding cannot rank a node behind its contents. */
static rank rank_node(const search *s, const mm_octree_node *node) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double at = s->point[axis];
        const double above_low = at > node->low[axis] ? at : node->low[axis];
        const double gap = (above_low < node->high[axis] ? above_low : node->high[axis]) - at;
        sum += gap * gap;
    }
    return (rank){sum, node->lowest_id};
}

static void search_leaf(search *s, const mm_octree_node *leaf) {
    rank ranks[MM_BUCKET_SIZE];
    double least = INFINITY;
    for (size_t slot = 0; slot < leaf->count; slot++) {
        const mm_entry *entry = mm_leaf_entry(s->tree, leaf, slot);
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            const double gap = entry->sphere.centre[axis] - s->point[axis];
            sum += gap * gap;
        }
        sum = entry->id == s->skipped_id ? INFINITY : sum;
        least = sum < least ? sum : least;
        ranks[slot] = (rank){sum, entry->id};
    }
    for (size_t slot = 0; least <= s->best.squared_distance && slot < leaf->count; slot++) {
        if (ranks[slot].squared_distance == least && outranks(ranks[slot], s->best)) {
            s->best = ranks[slot];
        }
    }
    s->leaves++;
}

static void search_node(search *s, const mm_octree_node *node);

/* Searches the children whose bits are set, the most promising first. */
static void search_children(search *s, const mm_octree_node *node, unsigned octants) {
    const mm_octree_node *children[8];
    rank ranks[8];
    int count = 0;
    for (int octant = 0; octants >> octant != 0; octant++) {
        if ((octants >> octant & 1) && node->children[octant] != MM_NO_INDEX) {
            children[count] = &s->tree->nodes.items[node->children[octant]];
            ranks[count] = rank_node(s, children[count]);
            count += outranks(ranks[count], s->best);
        }
    }
    while (count > 0) {
        int first = 0;
        for (int i = 1; i < count; i++) {
            first = outranks(ranks[i], ranks[first]) ? i : first;
        }
        if (!outranks(ranks[first], s->best)) {
            return;
        }
        search_node(s, children[first]);
        count--;
        children[first] = children[count];
        ranks[first] = ranks[count];
    }
}

static void search_node(search *s, const mm_octree_node *node) {
    static const unsigned upper_octants[3] = {0xaa, 0xcc, 0xf0};
    if (mm_octree_node_is_leaf(node)) {
        search_leaf(s, node);
        return;
    }
    unsigned octants = 0xff;
    if (node->scale > MM_SMALLEST_SCALE) {
        /* What the point's own octant holds is usually nearer than the walls of the others. */
        double offsets[3];
        unsigned own = 0;
        for (int axis = 0; axis < 3; axis++) {
            offsets[axis] = s->point[axis] - mm_octree_node_middle(node, axis);
            own |= (unsigned)(offsets[axis] >= 0) << axis;
        }
        if (node->children[own] != MM_NO_INDEX) {
            search_node(s, &s->tree->nodes.items[node->children[own]]);
        }
        octants &= ~(1U << own);
        for (int axis = 0; axis < 3; axis++) {
            const unsigned side = own >> axis & 1 ? upper_octants[axis] : ~upper_octants[axis];
            octants &= offsets[axis] * offsets[axis] > s->best.squared_distance ? side : 0xff;
        }
    }
    search_children(s, node, octants);
}

mm_neighbour mm_octree_nearest(const mm_octree *tree, mm_vector point, uint64_t skipped_id) {
    search s = {tree, {point.x, point.y, point.z}, skipped_id, {INFINITY, 0}, 0};
    if (!mm_octree_is_empty(tree)) {
        search_node(&s, tree->nodes.items);
    }
    return (mm_neighbour){s.best.id, s.leaves};
}
