/* The octree against brute force, as spheres of every size and place come, move and go. */
#include "tests/support/unit.h"
#include "vm/base/compiler.h"
#include "vm/spatial/nearest.h"
#include "vm/spatial/overlaps.h"

#include <float.h>

enum {
    MOST = 900,
    ROUNDS = 12
};

typedef enum layout {
    SPREAD,
    LATTICE,   /* many ties, and centres on the walls of cells */
    ONE_PLACE, /* and a few strays */
    SPECKS,    /* distinct, but closer than the smallest cell */
    ANY_SCALE,
    FAR_WALL, /* as far along x as a float goes */
    LAYOUT_COUNT
} layout;

typedef struct model {
    mm_octree tree;
    mm_neighbours neighbours;
    mm_sphere spheres[MOST]; /* sphere i has id i + 1 */
    uint32_t entries[MOST];
    bool present[MOST];
    layout layout;
    uint64_t seed;
} model;

static float between(model *m, double low, double high) {
    return (float)(low + (high - low) * test_random(&m->seed));
}

static mm_sphere some_sphere(model *m) {
    const float scale = powf(10, between(m, -30, 37));
    const bool stray = between(m, 0, 1) < 0.05;
    mm_sphere sphere = {.radius = between(m, 0, 1)};
    for (int axis = 0; axis < 3; axis++) {
        const float unit = between(m, -1, 1);
        const float places[LAYOUT_COUNT] = {
            [SPREAD] = 12 * unit,           [LATTICE] = roundf(4 * unit),
            [ONE_PLACE] = stray ? unit : 0, [SPECKS] = 1 + 1e-5F * unit,
            [ANY_SCALE] = scale * unit,     [FAR_WALL] = axis == 0 ? -FLT_MAX : 20 * unit};
        sphere.centre[axis] = places[m->layout];
    }
    sphere.radius *= m->layout == ANY_SCALE ? scale : m->layout == SPECKS ? 1e-6F : stray ? 9 : 1;
    return sphere;
}

/* The share that is present swings between most and few. */
static void stir(model *m, int round) {
    const float wanted = round % 4 == 3 ? 0.04F : 0.9F;
    for (size_t i = 0; i < MOST; i++) {
        const bool stays = between(m, 0, 1) < wanted;
        if (m->present[i] && !stays) {
            mm_octree_remove(&m->tree, m->entries[i]);
        } else if (m->present[i]) {
            if (m->layout == SPREAD && i % 4 != 0) {
                m->spheres[i].centre[i % 3] += between(m, -0.5, 0.5);
            } else if (i % 2 == 0) {
                m->spheres[i] = some_sphere(m);
            }
            assert_true(mm_octree_move(&m->tree, m->entries[i], &m->spheres[i]));
        } else if (stays) {
            m->spheres[i] = some_sphere(m);
            assert_true(mm_octree_add(&m->tree, i + 1, &m->spheres[i], &m->entries[i]));
        }
        m->present[i] = stays;
    }
}

static void for_every_round(void (*check)(model *m)) {
    for (layout kind = SPREAD; kind < LAYOUT_COUNT; kind++) {
        model m = {.layout = kind, .seed = kind};
        for (int round = 0; round < ROUNDS; round++) {
            stir(&m, round);
            check(&m);
        }
        mm_neighbours_free(&m.neighbours);
        mm_octree_free(&m.tree);
    }
}

/* ---- Invariants ---- */

typedef struct census {
    size_t nodes;
    size_t leaves;
    size_t spheres;
    uint64_t shape; /* a hash of the cells, in order */
} census;

static void check_ancestors(const mm_octree *tree, uint32_t index, const mm_sphere *sphere,
                            uint64_t id) {
    for (; index != MM_NO_INDEX; index = tree->nodes.items[index].parent) {
        const mm_octree_node *node = &tree->nodes.items[index];
        assert_true(node->lowest_id <= id);
        for (int axis = 0; axis < 3; axis++) {
            const float at = sphere->centre[axis];
            assert_true(at >= node->low[axis]);
            assert_true(at < node->high[axis] ||
                        (mm_octree_node_is_piled(node) && at == node->high[axis]));
        }
    }
}

static void check_leaf(const model *m, const mm_octree *tree, uint32_t index) {
    const mm_octree_node *leaf = &tree->nodes.items[index];
    for (uint32_t slot = 0; slot < leaf->count; slot++) {
        const mm_entry *entry = mm_leaf_entry(tree, leaf, slot);
        assert_true(m->present[entry->id - 1]);
        assert_memory_equal(&entry->sphere, &m->spheres[entry->id - 1], sizeof entry->sphere);
        assert_true(entry->leaf == index && entry->slot == slot && entry->scale == leaf->scale);
        check_ancestors(tree, index, &entry->sphere, entry->id);
    }
}

static void check_node(const model *m, const mm_octree *tree, uint32_t index, census *seen) {
    const mm_octree_node *node = &tree->nodes.items[index];
    assert_true(node->count > 0);
    assert_int_equal(mm_octree_node_is_leaf(node), node->count <= MM_BUCKET_SIZE);
    seen->nodes++;
    seen->shape =
        seen->shape * 1000003 + (uint64_t)node->scale * 1009 + node->count + node->lowest_id;
    size_t below = 0;
    for (int octant = 0; octant < 8; octant++) {
        if (node->children[octant] != MM_NO_INDEX) {
            const mm_octree_node *child = &tree->nodes.items[node->children[octant]];
            assert_int_equal(child->parent, index);
            assert_int_equal(child->scale, node->scale - 1);
            below += child->count;
            check_node(m, tree, node->children[octant], seen);
        }
    }
    assert_int_equal(below, mm_octree_node_is_leaf(node) ? 0 : node->count);
    if (mm_octree_node_is_leaf(node)) {
        check_leaf(m, tree, index);
        seen->leaves++;
        seen->spheres += node->count;
    }
}

/* Whatever is not in the tree is back in its pool. */
static census check_tree(const model *m, const mm_octree *tree) {
    census seen = {0};
    check_node(m, tree, 0, &seen);
    assert_int_equal(seen.nodes + tree->spare_nodes.count, tree->nodes.count);
    assert_int_equal(seen.leaves + tree->spare_buckets.count, tree->buckets.count);
    assert_int_equal(seen.spheres + tree->spare_entries.count, tree->entries.count);
    return seen;
}

static void check_against_a_fresh_tree(model *m) {
    mm_octree fresh = {0};
    size_t count = 0;
    for (size_t i = 0; i < MOST; i++) {
        uint32_t entry;
        assert_true(!m->present[i] || mm_octree_add(&fresh, i + 1, &m->spheres[i], &entry));
        count += m->present[i];
    }
    const census kept = check_tree(m, &m->tree);
    assert_int_equal(kept.spheres, count);
    assert_int_equal(kept.shape, check_tree(m, &fresh).shape);
    mm_octree_free(&fresh);
}

static void a_tree_that_is_kept_up_is_sound_and_as_good_as_new(void **state) {
    (void)state;
    for_every_round(check_against_a_fresh_tree);
}

static void the_last_sphere_takes_the_tree_with_it(void **state) {
    (void)state;
    model m = {.layout = ANY_SCALE};
    stir(&m, 0);
    for (size_t i = 0; i < MOST; i++) {
        if (m.present[i]) {
            assert_false(mm_octree_is_empty(&m.tree));
            mm_octree_remove(&m.tree, m.entries[i]);
        }
    }
    assert_true(mm_octree_is_empty(&m.tree));
    assert_int_equal(mm_octree_nearest(&m.tree, (mm_vector){0, 0, 0}, 0).id, 0);
    mm_octree_free(&m.tree);
}

/* ---- Pairs ---- */

static double squared_distance(const mm_sphere *sphere, const float point[3]) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double gap = (double)sphere->centre[axis] - point[axis];
        sum += gap * gap;
    }
    return sum;
}

static bool found[MOST][MOST];

static void take_pairs(const mm_overlaps *overlaps, uint64_t settled_id, mm_pair *last) {
    for (size_t i = 0; i < overlaps->pairs.count; i++) {
        const mm_pair pair = mm_overlaps_pair(overlaps, i);
        assert_true(pair.higher > pair.lower && pair.higher > settled_id);
        assert_true(pair.lower > last->lower ||
                    (pair.lower == last->lower && pair.higher > last->higher));
        found[pair.lower - 1][pair.higher - 1] = true;
        *last = pair;
    }
}

static void check_pairs_after(model *m, uint64_t newest_id, uint64_t settled_id) {
    memset(found, 0, sizeof found);
    mm_overlaps overlaps = {0};
    mm_pair last = {0, 0};
    const mm_overlap_request request = {newest_id, settled_id, UINT64_MAX};
    assert_true(mm_overlaps_find(&overlaps, &m->tree, request));
    if (overlaps.is_listed) {
        take_pairs(&overlaps, settled_id, &last);
    }
    for (size_t i = 0; !overlaps.is_listed && i < MOST; i++) {
        if (m->present[i]) {
            assert_true(mm_overlaps_list_one(&overlaps, m->entries[i]));
            take_pairs(&overlaps, settled_id, &last);
        }
    }
    for (size_t b = settled_id; b < MOST; b++) {
        for (size_t a = 0; a < b && m->present[b]; a++) {
            const double distance = sqrt(squared_distance(&m->spheres[a], m->spheres[b].centre));
            const double reach = (double)m->spheres[a].radius + m->spheres[b].radius;
            const bool squares_fit_floats = reach < 1e18 && distance > 1e-16;
            assert_true(found[a][b] ? distance < reach * 1.0001 || !squares_fit_floats
                                    : distance >= reach || !m->present[a]);
        }
    }
    mm_overlaps_free(&overlaps);
}

static void check_pairs(model *m) {
    check_pairs_after(m, MOST, 0);
    check_pairs_after(m, MOST, MOST - 50);
    check_pairs_after(m, UINT64_C(1) << 40, 0); /* two such ids do not pack into a list */
}

static void pairs_are_those_of_all_pairs_in_id_order(void **state) {
    (void)state;
    for_every_round(check_pairs);
}

/* ---- The nearest ---- */

static void check_nearest(model *m) {
    for (size_t i = 0; i < MOST; i += 5) {
        const mm_sphere from = i % 2 == 0 ? m->spheres[i] : some_sphere(m);
        uint64_t nearest = 0;
        double least = INFINITY;
        for (size_t j = 0; j < MOST; j++) {
            const double distance = squared_distance(&m->spheres[j], from.centre);
            if (m->present[j] && j != i && distance < least) {
                least = distance;
                nearest = j + 1;
            }
        }
        const mm_vector point = {from.centre[0], from.centre[1], from.centre[2]};
        assert_int_equal(mm_octree_nearest(&m->tree, point, i + 1).id, nearest);
    }
}

static void the_nearest_is_that_of_a_full_search(void **state) {
    (void)state;
    for_every_round(check_nearest);
}

/* What is remembered from one round must not serve the next. */
static void check_neighbours(model *m) {
    for (size_t i = 0; i < MOST; i++) {
        const float *centre = m->spheres[i].centre;
        mm_neighbour quick;
        if (m->present[i]) {
            const mm_vector point = {centre[0], centre[1], centre[2]};
            const mm_neighbour plain = mm_octree_nearest(&m->tree, point, i + 1);
            assert_true(mm_octree_neighbour(&m->tree, m->entries[i], &m->neighbours, &quick));
            assert_int_equal(quick.id, plain.id);
            assert_int_equal(quick.leaves, plain.leaves);
        }
    }
}

static void a_flock_gets_the_answers_that_each_would_alone(void **state) {
    (void)state;
    for_every_round(check_neighbours);
}

/* The leaves that are searched when each of `count` spheres seeks its neighbour. */
static uint64_t work_of_seeking(layout kind, size_t count) {
    model m = {.layout = kind};
    uint32_t entry;
    for (size_t i = 0; i < count; i++) {
        const mm_sphere sphere = some_sphere(&m);
        assert_true(mm_octree_add(&m.tree, i + 1, &sphere, &entry));
    }
    uint64_t leaves = 0;
    m.seed = 0;
    for (size_t i = 0; i < count; i++) {
        const mm_sphere at = some_sphere(&m);
        const mm_vector point = {at.centre[0], at.centre[1], at.centre[2]};
        leaves += mm_octree_nearest(&m.tree, point, i + 1).leaves;
    }
    mm_octree_free(&m.tree);
    return leaves;
}

static void seeking_searches_few_leaves_however_many_there_are(void **state) {
    (void)state;
    const layout layouts[] = {SPREAD, LATTICE, ONE_PLACE};
    for (size_t i = 0; i < MM_COUNT_OF(layouts); i++) {
        assert_in_range(work_of_seeking(layouts[i], 20000), 20000, 12 * 20000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_that_is_kept_up_is_sound_and_as_good_as_new),
        cmocka_unit_test(the_last_sphere_takes_the_tree_with_it),
        cmocka_unit_test(pairs_are_those_of_all_pairs_in_id_order),
        cmocka_unit_test(the_nearest_is_that_of_a_full_search),
        cmocka_unit_test(a_flock_gets_the_answers_that_each_would_alone),
        cmocka_unit_test(seeking_searches_few_leaves_however_many_there_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
