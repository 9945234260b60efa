#include "vm/spatial/box_tree.h"

enum {
    LEAF_SIZE = 4,
    DEEPEST_CUT = 48 /* below this, items are halved as they lie, which bounds the depth */
};

static float centre_of(const mm_box *box, int axis) {
    return box->low[axis] / 2 + box->high[axis] / 2;
}

static int longest_axis(const mm_box *box) {
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (box->high[axis] - box->low[axis] > box->high[longest] - box->low[longest]) {
            longest = axis;
        }
    }
    return longest;
}

/* Moves those on the low side of the middle to the front, and returns how many they are. */
static uint32_t cut(mm_boxed *items, uint32_t count) {
    mm_box centres = mm_box_empty();
    for (uint32_t i = 0; i < count; i++) {
        const mm_box *box = &items[i].box;
        const float centre[3] = {centre_of(box, 0), centre_of(box, 1), centre_of(box, 2)};
        mm_box_include(&centres, centre, centre);
    }
    const int axis = longest_axis(&centres);
    const float middle = centre_of(&centres, axis);
    uint32_t low_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (centre_of(&items[i].box, axis) < middle) {
            const mm_boxed item = items[i];
            items[i] = items[low_count];
            items[low_count++] = item;
        }
    }
    return low_count;
}

/* Gives a leaf its box, making it a branch if it holds too much. */
static void build_node(mm_box_tree *tree, mm_box_node *node, int depth) {
    mm_boxed *items = &tree->items.items[node->first];
    node->box = mm_box_empty();
    if (node->count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < node->count; i++) {
            mm_box_include(&node->box, items[i].box.low, items[i].box.high);
        }
        return;
    }
    uint32_t low_count = depth < DEEPEST_CUT ? cut(items, node->count) : 0;
    low_count = low_count > 0 && low_count < node->count ? low_count : node->count / 2;
    mm_box_node *halves = &tree->nodes.items[tree->nodes.count];
    halves[0] = (mm_box_node){.first = node->first, .count = low_count};
    halves[1] = (mm_box_node){.first = node->first + low_count, .count = node->count - low_count};
    node->first = (uint32_t)tree->nodes.count;
    node->count = 0;
    tree->nodes.count += 2;
    for (int i = 0; i < 2; i++) {
        build_node(tree, &halves[i], depth + 1);
        mm_box_include(&node->box, halves[i].box.low, halves[i].box.high);
    }
}

bool mm_box_tree_build(mm_box_tree *tree) {
    tree->nodes.count = 0;
    if (!mm_array_reserve(&tree->nodes, 2 * tree->items.count)) {
        return false;
    }
    if (tree->items.count > 0) {
        tree->nodes.items[tree->nodes.count++] =
            (mm_box_node){.count = (uint32_t)tree->items.count};
        build_node(tree, tree->nodes.items, 0);
    }
    return true;
}

void mm_box_tree_free(mm_box_tree *tree) {
    free(tree->items.items);
    free(tree->nodes.items);
    *tree = (mm_box_tree){0};
}
