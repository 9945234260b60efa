#include "cli/marking/snapshot.h"

#include "vm/geometry/drawn.h"
#include "vm/geometry/moving.h"
#include "vm/geometry/skin.h"

#include <math.h>
#include <string.h>

/* Of length 1, and along no row of a grid that someone might draw. */
static const mm_vector KEY_DIRECTION = {0.5377, 0.3188, 0.7805};

/* Of an axis's length. */
static const double AXIS_TOLERANCE = 1e-4;

static double distance(mm_vector a, mm_vector b) {
    return mm_vector_length(mm_vector_subtract(a, b));
}

static void include(mm_bounds *all, const mm_bounds *more) {
    all->low = (mm_vector){fmin(all->low.x, more->low.x), fmin(all->low.y, more->low.y),
                           fmin(all->low.z, more->low.z)};
    all->high = (mm_vector){fmax(all->high.x, more->high.x), fmax(all->high.y, more->high.y),
                            fmax(all->high.z, more->high.z)};
}

static int compare_names(const cli_item *a, const cli_item *b) {
    return a->joint && b->joint ? strcmp(a->joint, b->joint) : 0;
}

static int compare_items(const void *first, const void *second) {
    const cli_item *a = first;
    const cli_item *b = second;
    const int by_name = compare_names(a, b);
    return by_name != 0 ? by_name : (a->key > b->key) - (a->key < b->key);
}

/* False when memory runs out. */
static bool keep_mesh(cli_snapshot *snapshot, const mm_draw *draw, cli_solid *solid) {
    if (draw->mesh) {
        solid->mesh = mm_mesh_copy(&snapshot->arena, &draw->mesh->mesh);
        return solid->mesh;
    }
    if (draw->op == MM_OP_TEXTURED_MODEL) {
        solid->mesh = &solid->program->meshes.items[mm_operand_index(draw->operands->at[0])];
    }
    if (draw->skinning) {
        mm_mesh *posed = mm_mesh_copy(&snapshot->arena, solid->mesh);
        if (!posed) {
            return false;
        }
        mm_skin_vertices(solid->mesh, draw->skinning, posed->vertices.items);
        solid->mesh = posed;
    }
    return true;
}

static bool add_shape(cli_snapshot *snapshot, const mm_frame *frame, size_t index, bool keeps) {
    const mm_draw draw = mm_frame_draw(frame, index);
    const mm_bounds local = mm_draw_bounds(frame->program, &draw);
    const mm_bounds bounds = mm_bounds_transform(&local, draw.matrix);
    if (distance(bounds.low, bounds.high) == 0) {
        return true;
    }
    include(&snapshot->bounds, &bounds);
    if (!keeps) {
        return true;
    }
    cli_item item = {.solid = {frame->program, draw.op, *draw.operands, *draw.matrix, NULL},
                     .centre = mm_vector_scale(mm_vector_add(bounds.low, bounds.high), 0.5),
                     .pc = draw.pc,
                     .order = index};
    if (!keep_mesh(snapshot, &draw, &item.solid)) {
        return false;
    }
    item.key = cli_solid_reach(&item.solid, KEY_DIRECTION);
    return mm_array_push(&snapshot->items, item);
}

static bool add_joint(cli_snapshot *snapshot, const mm_frame *frame, size_t index) {
    const mm_joint *joint = mm_frame_joint(frame, index);
    const mm_vector origin = mm_affine_origin(&joint->matrix);
    const cli_item item = {.joint =
                               mm_arena_copy(&snapshot->arena, joint->name, strlen(joint->name)),
                           .solid = {.program = frame->program, .matrix = joint->matrix},
                           .centre = origin,
                           .pc = joint->pc,
                           .order = index,
                           .key = mm_vector_dot(origin, KEY_DIRECTION)};
    include(&snapshot->bounds, &(mm_bounds){origin, origin});
    return item.joint && mm_array_push(&snapshot->items, item);
}

bool cli_snapshot_take(cli_snapshot *snapshot, const mm_frame *frame, cli_criterion by) {
    snapshot->time = frame->time;
    snapshot->bounds =
        (mm_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    bool whole = true;
    for (size_t i = 0; whole && i < frame->draw_count; i++) {
        whole = add_shape(snapshot, frame, i, by == CLI_BY_SHAPES);
    }
    for (size_t i = 0; whole && by == CLI_BY_JOINTS && i < frame->joint_count; i++) {
        whole = add_joint(snapshot, frame, i);
    }
    if (snapshot->items.count > 0) {
        qsort(snapshot->items.items, snapshot->items.count, sizeof(cli_item), compare_items);
    }
    return whole;
}

void cli_snapshot_free(cli_snapshot *snapshot) {
    free(snapshot->items.items);
    mm_arena_free(&snapshot->arena);
    *snapshot = (cli_snapshot){0};
}

static bool joints_match(const mm_affine *a, const mm_affine *b, double tolerance) {
    bool same = distance(mm_affine_origin(a), mm_affine_origin(b)) <= tolerance;
    for (int axis = 0; axis < 3; axis++) {
        const mm_vector first = mm_affine_column(a, axis);
        same &=
            distance(first, mm_affine_column(b, axis)) <= AXIS_TOLERANCE * mm_vector_length(first);
    }
    return same;
}

/* The index of the first item that does not sort before `probe`. */
static size_t search(const cli_snapshot *snapshot, const cli_item *probe) {
    size_t low = 0;
    size_t high = snapshot->items.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_items(&snapshot->items.items[middle], probe) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool matches_at(const cli_snapshot *snapshot, size_t index, const cli_item *item,
                       double tolerance, bool *is_near) {
    const cli_item *other = index < snapshot->items.count ? &snapshot->items.items[index] : NULL;
    if (!other || compare_names(item, other) != 0 || !(fabs(item->key - other->key) <= tolerance)) {
        return false;
    }
    *is_near = true;
    return item->joint ? joints_match(&item->solid.matrix, &other->solid.matrix, tolerance)
                       : cli_solids_match(&item->solid, &other->solid, tolerance);
}

/* It looks outwards from the item's own key, since a match is nearly always next to that. */
static bool has_match(const cli_snapshot *snapshot, const cli_item *item, double tolerance) {
    const size_t middle = search(snapshot, item);
    bool is_near = true;
    for (size_t step = 0; is_near; step++) {
        is_near = false;
        if (matches_at(snapshot, middle + step, item, tolerance, &is_near) ||
            (step < middle && matches_at(snapshot, middle - step - 1, item, tolerance, &is_near))) {
            return true;
        }
    }
    return false;
}

const cli_item *cli_first_unmatched(const cli_snapshot *snapshot, const cli_snapshot *other,
                                    double tolerance) {
    const cli_item *first = NULL;
    for (size_t i = 0; i < snapshot->items.count; i++) {
        const cli_item *item = &snapshot->items.items[i];
        if ((!first || item->order < first->order) && !has_match(other, item, tolerance)) {
            first = item;
        }
    }
    return first;
}

const cli_item *cli_nearest_unmatched(const cli_snapshot *snapshot, const cli_snapshot *other,
                                      const cli_item *item, double tolerance) {
    const mm_vector centre = item->centre;
    const cli_item *best = NULL;
    bool best_is_alike = false;
    double best_gap = INFINITY;
    for (size_t i = 0; i < snapshot->items.count; i++) {
        const cli_item *candidate = &snapshot->items.items[i];
        const bool is_alike = candidate->solid.op == item->solid.op;
        const double gap = distance(candidate->centre, centre);
        const bool is_better = is_alike != best_is_alike ? is_alike : gap < best_gap;
        if (is_better && compare_names(candidate, item) == 0 &&
            !has_match(other, candidate, tolerance)) {
            best = candidate;
            best_is_alike = is_alike;
            best_gap = gap;
        }
    }
    return best;
}
