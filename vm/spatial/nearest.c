#include "vm/spatial/nearest.h"

#include <float.h>
#include <math.h>

/* Once so many have asked while nothing moved, the rest of a flock is likely to. */
enum {
    FEW_QUESTIONS = 64,
    SHARE_THAT_ASKS = 32
};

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
    const mm_leaf_centres *centres; /* by bucket, or NULL */
    const mm_entry *from;           /* with those, the entry that the point is the centre of */
} search;

static bool outranks(rank a, rank b) {
    return a.squared_distance < b.squared_distance ||
           (a.squared_distance == b.squared_distance && a.id < b.id);
}

/* This and rank_centre() sum in one order, so rounding cannot rank a node behind its contents. */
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

static rank rank_centre(const search *s, const float centre[3], uint64_t id) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double gap = centre[axis] - s->point[axis];
        sum += gap * gap;
    }
    return (rank){id == s->skipped_id ? INFINITY : sum, id};
}

/* More than floats can be wrong by, in a squared distance. */
static float loosened(float squared_distance) {
    return squared_distance * (1 + 16 * FLT_EPSILON) + FLT_MIN;
}

/* Vectors of floats find the few that may be nearest, and only those are ranked exactly. */
static void search_gathered_leaf(search *s, const mm_octree_node *leaf) {
    const mm_leaf_centres *centres = &s->centres[leaf->bucket];
    const float *from = s->from->sphere.centre;
    const int padded = ((int)leaf->count + 3) & ~3;
    const int own_slot = leaf == &s->tree->nodes.items[s->from->leaf] ? s->from->slot : -1;
    float rough[MM_BUCKET_SIZE];
    float least = INFINITY;
#pragma omp simd reduction(min : least)
    for (int slot = 0; slot < padded; slot++) {
        const float x = centres->at[0][slot] - from[0];
        const float y = centres->at[1][slot] - from[1];
        const float z = centres->at[2][slot] - from[2];
        rough[slot] = x * x + y * y + z * z + (slot == own_slot ? INFINITY : 0);
        least = rough[slot] < least ? rough[slot] : least;
    }
    const double best = s->best.squared_distance;
    if (best < FLT_MAX && least > loosened((float)best)) {
        return;
    }
    const float bound = loosened(least);
    for (uint32_t slot = 0; slot < leaf->count; slot++) {
        if (rough[slot] <= bound) {
            const float centre[] = {centres->at[0][slot], centres->at[1][slot],
                                    centres->at[2][slot]};
            const rank found = rank_centre(s, centre, centres->ids[slot]);
            s->best = outranks(found, s->best) ? found : s->best;
        }
    }
}

static void search_leaf(search *s, const mm_octree_node *leaf) {
    s->leaves++;
    if (s->centres) {
        search_gathered_leaf(s, leaf);
        return;
    }
    rank ranks[MM_BUCKET_SIZE];
    double least = INFINITY;
    for (size_t slot = 0; slot < leaf->count; slot++) {
        const mm_entry *entry = mm_leaf_entry(s->tree, leaf, slot);
        ranks[slot] = rank_centre(s, entry->sphere.centre, entry->id);
        least = ranks[slot].squared_distance < least ? ranks[slot].squared_distance : least;
    }
    for (size_t slot = 0; least <= s->best.squared_distance && slot < leaf->count; slot++) {
        if (ranks[slot].squared_distance == least && outranks(ranks[slot], s->best)) {
            s->best = ranks[slot];
        }
    }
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

/* The octant of a branch that the point is in, or beyond. */
static unsigned own_octant(const search *s, const mm_octree_node *node) {
    unsigned own = 0;
    for (int axis = 0; axis < 3; axis++) {
        own |= (unsigned)(s->point[axis] >= mm_octree_node_middle(node, axis)) << axis;
    }
    return own;
}

/* Searches the rest of a branch. What the point's own octant held is usually nearer than the walls
 * of most of the others. */
static void search_beside(search *s, const mm_octree_node *node, unsigned own) {
    static const unsigned upper_octants[3] = {0xaa, 0xcc, 0xf0};
    unsigned octants = 0xff & ~(1U << own);
    for (int axis = 0; axis < 3; axis++) {
        const double offset = s->point[axis] - mm_octree_node_middle(node, axis);
        const unsigned side = own >> axis & 1 ? upper_octants[axis] : ~upper_octants[axis];
        octants &= offset * offset > s->best.squared_distance ? side : 0xff;
    }
    search_children(s, node, octants);
}

static void search_node(search *s, const mm_octree_node *node) {
    if (mm_octree_node_is_leaf(node)) {
        search_leaf(s, node);
    } else if (node->scale <= MM_SMALLEST_SCALE) {
        search_children(s, node, 0xff);
    } else {
        const unsigned own = own_octant(s, node);
        if (node->children[own] != MM_NO_INDEX) {
            search_node(s, &s->tree->nodes.items[node->children[own]]);
        }
        search_beside(s, node, own);
    }
}

mm_neighbour mm_octree_nearest(const mm_octree *tree, mm_vector point, uint64_t skipped_id) {
    search s = {tree, {point.x, point.y, point.z}, skipped_id, {INFINITY, 0}, 0, NULL, NULL};
    if (!mm_octree_is_empty(tree)) {
        search_node(&s, tree->nodes.items);
    }
    return (mm_neighbour){s.best.id, s.leaves};
}

/* ---- From one of the tree's own centres ---- */

/* Whether all that is outside the cell is further than the best so far. */
static bool is_settled_in(const search *s, const mm_octree_node *cell) {
    bool is_settled = true;
    for (int axis = 0; axis < 3; axis++) {
        const double below = s->point[axis] - cell->low[axis];
        const double above = cell->high[axis] - s->point[axis];
        const double wall = below < above ? below : above;
        is_settled &= wall * wall > s->best.squared_distance;
    }
    return is_settled;
}

/* It searches the leaves that mm_octree_nearest() would, but climbs from the entry's own, and so
 * seldom visits the top of the tree. */
static mm_neighbour search_from(const mm_octree *tree, const mm_entry *it,
                                const mm_leaf_centres *centres) {
    const float *centre = it->sphere.centre;
    search s = {tree, {centre[0], centre[1], centre[2]}, it->id, {INFINITY, 0}, 0, centres, it};
    const mm_octree_node *node = &tree->nodes.items[it->leaf];
    while (mm_octree_node_is_piled(node)) {
        node = &tree->nodes.items[node->parent];
    }
    search_node(&s, node);
    while (node->parent != MM_NO_INDEX && !is_settled_in(&s, node)) {
        node = &tree->nodes.items[node->parent];
        search_beside(&s, node, own_octant(&s, node));
    }
    return (mm_neighbour){s.best.id, s.leaves};
}

typedef void leaf_job(mm_neighbours *known, const mm_octree *tree, const mm_octree_node *leaf);

static void gather(mm_neighbours *known, const mm_octree *tree, const mm_octree_node *leaf) {
    mm_leaf_centres *centres = &known->centres.items[leaf->bucket];
    for (uint32_t slot = 0; slot < leaf->count || slot % 4 != 0; slot++) {
        static const mm_entry nowhere = {.sphere.centre = {INFINITY, INFINITY, INFINITY}};
        const mm_entry *entry = slot < leaf->count ? mm_leaf_entry(tree, leaf, slot) : &nowhere;
        for (int axis = 0; axis < 3; axis++) {
            centres->at[axis][slot] = entry->sphere.centre[axis];
        }
        centres->ids[slot] = entry->id;
    }
}

static void answer(mm_neighbours *known, const mm_octree *tree, const mm_octree_node *leaf) {
    /* A leaf's entries lie all over memory, and are quicker to fetch together. */
    for (uint32_t slot = 0; slot < leaf->count; slot++) {
        __builtin_prefetch(mm_leaf_entry(tree, leaf, slot));
    }
    for (uint32_t slot = 0; slot < leaf->count; slot++) {
        const mm_entry *it = mm_leaf_entry(tree, leaf, slot);
        known->answers.items[it - tree->entries.items] =
            search_from(tree, it, known->centres.items);
    }
}

static void for_each_leaf(mm_neighbours *known, const mm_octree *tree, const mm_octree_node *node,
                          leaf_job *job) {
    if (mm_octree_node_is_leaf(node)) {
        job(known, tree, node);
    }
    for (int octant = 0; octant < 8; octant++) {
        if (node->children[octant] != MM_NO_INDEX) {
            for_each_leaf(known, tree, &tree->nodes.items[node->children[octant]], job);
        }
    }
}

static bool answer_all(mm_neighbours *known, const mm_octree *tree) {
    if (!mm_array_reserve(&known->answers, tree->entries.count) ||
        !mm_array_reserve(&known->centres, tree->buckets.count)) {
        return false;
    }
    known->answers.count = tree->entries.count;
    memset(known->answers.items, 0, known->answers.count * sizeof *known->answers.items);
    for_each_leaf(known, tree, tree->nodes.items, gather);
    for_each_leaf(known, tree, tree->nodes.items, answer);
    return true;
}

bool mm_octree_neighbour(const mm_octree *tree, uint32_t entry, mm_neighbours *known,
                         mm_neighbour *found) {
    if (known->revision != tree->revision) {
        known->revision = tree->revision;
        known->asked = known->answers.count = 0;
    }
    const size_t count = tree->nodes.items[0].count;
    if (known->answers.count == 0 && ++known->asked > FEW_QUESTIONS + count / SHARE_THAT_ASKS &&
        !answer_all(known, tree)) {
        return false;
    }
    *found = known->answers.count > 0 ? known->answers.items[entry]
                                      : search_from(tree, &tree->entries.items[entry], NULL);
    return true;
}

void mm_neighbours_free(mm_neighbours *known) {
    free(known->answers.items);
    free(known->centres.items);
}
