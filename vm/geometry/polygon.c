/* Ear clipping. A k-d tree of the corners and a queue of those worth trying keep a large outline
 * from costing the square of its size. */
#include "vm/geometry/polygon.h"

#include <math.h>

enum {
    MOST_ON_STACK = 64, /* so that a mesh that is made in every frame need not allocate */
    MOST_PASSES = 8     /* one is enough unless the outline touches or crosses itself */
};

typedef struct point {
    double at[2];
} point;

typedef struct corner {
    point place;
    struct corner *previous;
    struct corner *next; /* NULL once it is cut off */
    struct corner *queued_next;
    bool queued;
} corner;

typedef struct outline {
    corner *corners;
    corner **tree; /* the middle of each range splits it, along the two axes in turn */
    uint32_t count;
    uint32_t left;
    corner *remaining; /* any that is not cut off */
    corner *queue_first;
    corner *queue_last;
    uint32_t *indices; /* where the next triangle goes */
} outline;

mm_vector mm_polygon_normal(const mm_vertex *corners, uint32_t count) {
    const mm_vector first = mm_vertex_position(&corners[0]);
    mm_vector sum = {0, 0, 0};
    for (uint32_t i = 2; i < count; i++) {
        const mm_vector a = mm_vector_subtract(mm_vertex_position(&corners[i - 1]), first);
        const mm_vector b = mm_vector_subtract(mm_vertex_position(&corners[i]), first);
        sum = mm_vector_add(sum, mm_vector_cross(a, b));
    }
    return mm_vector_normalise(&sum) ? sum : (mm_vector){0, 1, 0};
}

/* The two axes that show the polygon best, and counter-clockwise. */
typedef struct view {
    int axes[2];
} view;

static view view_along(mm_vector normal) {
    const double x = fabs(normal.x);
    const double y = fabs(normal.y);
    const double z = fabs(normal.z);
    const int axis = x > y && x > z ? 0 : y > z ? 1 : 2;
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    return mm_vector_part(normal, axis) > 0 ? (view){{first, second}} : (view){{second, first}};
}

static point flatten(view from, const mm_vertex *vertex) {
    return (point){{vertex->position[from.axes[0]], vertex->position[from.axes[1]]}};
}

/* Above 0 for a left turn. */
static double turn(point a, point b, point c) {
    return (b.at[0] - a.at[0]) * (c.at[1] - a.at[1]) - (b.at[1] - a.at[1]) * (c.at[0] - a.at[0]);
}

static bool is_convex(view from, const mm_vertex *corners, uint32_t count) {
    point a = flatten(from, &corners[count - 2]);
    point b = flatten(from, &corners[count - 1]);
    for (uint32_t i = 0; i < count; i++) {
        const point c = flatten(from, &corners[i]);
        if (turn(a, b, c) <= 0) {
            return false;
        }
        a = b;
        b = c;
    }
    return true;
}

static int compare_along(const void *a, const void *b, int axis) {
    const double first = (*(corner *const *)a)->place.at[axis];
    const double second = (*(corner *const *)b)->place.at[axis];
    return (first > second) - (first < second);
}

static int compare_across(const void *a, const void *b) {
    return compare_along(a, b, 0);
}

static int compare_up(const void *a, const void *b) {
    return compare_along(a, b, 1);
}

static void plant(corner **tree, size_t count, int axis) {
    if (count > 1) {
        qsort(tree, count, sizeof *tree, axis == 0 ? compare_across : compare_up);
        plant(tree, count / 2, !axis);
        plant(tree + count / 2 + 1, (count - 1) / 2, !axis);
    }
}

static bool coincide(point a, point b) {
    return a.at[0] == b.at[0] && a.at[1] == b.at[1];
}

/* A slit visits its ends twice, so a corner in the same place as one of the ear's is no obstacle.
 */
static bool obstructs(point p, const point ear[3]) {
    for (int i = 0; i < 3; i++) {
        if (turn(ear[i], ear[(i + 1) % 3], p) < 0 || coincide(ear[i], p)) {
            return false;
        }
    }
    return true;
}

static bool is_obstructed(const point ear[3], corner *const *tree, size_t count, int axis) {
    if (count == 0) {
        return false;
    }
    const corner *middle = tree[count / 2];
    const double split = middle->place.at[axis];
    const bool below =
        ear[0].at[axis] <= split || ear[1].at[axis] <= split || ear[2].at[axis] <= split;
    const bool above =
        ear[0].at[axis] >= split || ear[1].at[axis] >= split || ear[2].at[axis] >= split;
    return (middle->next && obstructs(middle->place, ear)) ||
           (below && is_obstructed(ear, tree, count / 2, !axis)) ||
           (above && is_obstructed(ear, tree + count / 2 + 1, (count - 1) / 2, !axis));
}

static bool is_ear(const outline *shape, const corner *tip) {
    const point ear[3] = {tip->previous->place, tip->place, tip->next->place};
    const double area = turn(ear[0], ear[1], ear[2]);
    return area == 0 || (area > 0 && !is_obstructed(ear, shape->tree, shape->count, 0));
}

static void enqueue(outline *shape, corner *candidate) {
    if (candidate->queued) {
        return;
    }
    candidate->queued = true;
    candidate->queued_next = NULL;
    *(shape->queue_first ? &shape->queue_last->queued_next : &shape->queue_first) = candidate;
    shape->queue_last = candidate;
}

static corner *dequeue(outline *shape) {
    corner *first = shape->queue_first;
    shape->queue_first = first->queued_next;
    first->queued = false;
    return first;
}

static void cut_off(outline *shape, corner *tip) {
    *shape->indices++ = (uint32_t)(tip->previous - shape->corners);
    *shape->indices++ = (uint32_t)(tip - shape->corners);
    *shape->indices++ = (uint32_t)(tip->next - shape->corners);
    tip->previous->next = tip->next;
    tip->next->previous = tip->previous;
    shape->remaining = tip->next;
    shape->left--;
    tip->next = NULL;
}

static void cut_ears(outline *shape) {
    for (corner *each = shape->remaining; !each->queued; each = each->next) {
        enqueue(shape, each);
    }
    while (shape->queue_first && shape->left > 3) {
        corner *tip = dequeue(shape);
        if (!is_ear(shape, tip)) {
            continue;
        }
        /* The next corner waits its turn again, or the cuts would fan out in long slivers. */
        if (shape->queue_first == tip->next) {
            dequeue(shape);
        }
        enqueue(shape, tip->previous);
        enqueue(shape, tip->next);
        cut_off(shape, tip);
    }
}

static void split_outline(outline *shape, view from, const mm_vertex *vertices) {
    const uint32_t count = shape->count;
    for (uint32_t i = 0; i < count; i++) {
        shape->corners[i] = (corner){.place = flatten(from, &vertices[i]),
                                     .previous = &shape->corners[(i == 0 ? count : i) - 1],
                                     .next = &shape->corners[i + 1 == count ? 0 : i + 1]};
        shape->tree[i] = &shape->corners[i];
    }
    plant(shape->tree, count, 0);
    shape->remaining = shape->corners;
    for (int pass = 0; pass < MOST_PASSES && shape->left > 3; pass++) {
        cut_ears(shape);
    }
    while (shape->left > 2) {
        cut_off(shape, shape->remaining);
    }
}

bool mm_polygon_split(const mm_vertex *corners, uint32_t count, uint32_t *indices) {
    const view from = view_along(mm_polygon_normal(corners, count));
    if (count <= 3 || is_convex(from, corners, count)) {
        for (uint32_t i = 2; i < count; i++) {
            *indices++ = 0;
            *indices++ = i - 1;
            *indices++ = i;
        }
        return true;
    }
    corner few_corners[MOST_ON_STACK];
    corner *small_tree[MOST_ON_STACK];
    const bool is_small = count <= MOST_ON_STACK;
    outline shape = {.corners = is_small ? few_corners : calloc(count, sizeof(corner)),
                     .tree = is_small ? small_tree : calloc(count, sizeof(corner *)),
                     .count = count,
                     .left = count,
                     .indices = indices};
    const bool has_room = shape.corners && shape.tree;
    if (has_room) {
        split_outline(&shape, from, corners);
    }
    if (!is_small) {
        free(shape.corners);
        free(shape.tree);
    }
    return has_room;
}
