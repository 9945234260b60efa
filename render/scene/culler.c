#include "render/scene/culler.h"

enum {
    NOTHING = -1 /* in place of a variant, for an instance of no size or too large for floats */
};

/* What the vector code finds out about each instance in the queue. */
typedef struct measures {
    int32_t variants[MM_CULLER_QUEUE];
    float radii[MM_CULLER_QUEUE];
    float distances[MM_CULLER_QUEUE];
    float coverages[MM_CULLER_QUEUE];
} measures;

void mm_culler_start(mm_culler *culler, mm_draw_list *list, const mm_eye *eye, double detail) {
    const double spread = eye->is_parallel ? 0 : 1;
    const mm_vector wide = mm_vector_scale(eye->ahead, spread * eye->half_width);
    const mm_vector tall = mm_vector_scale(eye->ahead, spread * eye->half_height);
    const float aside = (float)((1 - spread) * eye->half_width);
    const float above = (float)((1 - spread) * eye->half_height);
    const mm_float4 none = mm_splat4(INFINITY);
    *culler = (mm_culler){.list = list,
                          .eye = eye,
                          .detail = detail,
                          .planes = {mm_direction4_of(mm_vector_add(wide, eye->right)),
                                     mm_direction4_of(mm_vector_subtract(wide, eye->right)),
                                     mm_direction4_of(mm_vector_add(tall, eye->up)),
                                     mm_direction4_of(mm_vector_subtract(tall, eye->up))},
                          .ahead = mm_direction4_of(eye->ahead),
                          .plane_offsets = {aside, aside, above, above},
                          .extent = {.nearest = none,
                                     .smallest = none,
                                     .smallest_around_eye = none,
                                     .low = {none, none, none},
                                     .high = {-none, -none, -none},
                                     .lowest_top = none},
                          .last_draw_seen = SIZE_MAX};
}

MM_INLINE mm_int4 are_in_view(const mm_culler *culler, const mm_boxes *boxes, mm_float4 depth) {
    mm_int4 seen = (boxes->radius > 0) & (depth > 0);
    for (int i = 0; i < 4; i++) {
        const mm_direction4 *plane = &culler->planes[i];
        seen &= mm_boxes_along(boxes, plane) + mm_boxes_reach(boxes, plane) >=
                -culler->plane_offsets[i];
    }
    return seen;
}

/* The sign of the determinant. It is divided by the size of one row, lest it overflow. */
MM_INLINE mm_int4 are_mirrors(const mm_affine *const matrices[4]) {
    mm_float4 x[4];
    mm_float4 y[4];
    mm_float4 z[4];
    mm_transpose_row(matrices, 0, x);
    mm_transpose_row(matrices, 1, y);
    mm_transpose_row(matrices, 2, z);
    const mm_float4 unit = 1 / (mm_abs4(x[0]) + mm_abs4(x[1]) + mm_abs4(x[2]));
    return mm_determinant4(x, y, z, unit) < 0;
}

MM_INLINE void extend_by_seen(mm_extent4 *extent, const mm_boxes *boxes, mm_float4 depth,
                              mm_int4 seen) {
    const mm_int4 around_eye = boxes->distance == 0;

    extent->deepest = mm_max4(extent->deepest, mm_select4(seen, depth, 0));
    extent->furthest =
        mm_max4(extent->furthest, mm_select4(seen, boxes->distance + 2 * boxes->radius, 0));
    extent->nearest =
        mm_min4(extent->nearest, mm_select4(seen & ~around_eye, boxes->distance, INFINITY));
    extent->smallest = mm_min4(extent->smallest, mm_select4(seen, boxes->radius, INFINITY));
    extent->smallest_around_eye = mm_min4(extent->smallest_around_eye,
                                          mm_select4(seen & around_eye, boxes->radius, INFINITY));
}

/* Gives the boxes' mean outlines. A NaN comes first in each
 * comparison, and so is passed over. */
MM_INLINE mm_float4 extend_by_all(mm_extent4 *extent, const mm_boxes *boxes) {
    const mm_float4 *half = boxes->half;
    for (int axis = 0; axis < 3; axis++) {
        extent->low[axis] = mm_min4(boxes->centre[axis], extent->low[axis]);
        extent->high[axis] = mm_max4(boxes->centre[axis], extent->high[axis]);
    }
    extent->lowest_top = mm_min4(boxes->centre[1] + half[1], extent->lowest_top);
    extent->largest = mm_max4(boxes->radius, extent->largest);
    return mm_mean_outline4(half);
}

static void measure(mm_culler *culler, measures *out) {
    const mm_eye *eye = culler->eye;
    const float distant = (float)(MM_DISTANT_RADIUS * eye->pixel / eye->half_height);
    /* Half of the screen's height spans near + spread * distance. */
    const float near = eye->is_parallel ? (float)eye->half_height : 0;
    const float spread = eye->is_parallel ? 0 : (float)eye->half_height;
    mm_float4 area = {0};
    for (size_t i = 0; i < culler->count; i += 4) {
        const mm_queued_instance *q = &culler->queue[i];
        const mm_boxes boxes =
            mm_boxes_around((const mm_local_box *[4]){q[0].box, q[1].box, q[2].box, q[3].box},
                            (const mm_affine *[4]){&q[0].instance.matrix, &q[1].instance.matrix,
                                                   &q[2].instance.matrix, &q[3].instance.matrix});
        const mm_float4 depth =
            mm_boxes_along(&boxes, &culler->ahead) + mm_boxes_reach(&boxes, &culler->ahead);
        const mm_float4 share =
            mm_min4(boxes.radius / (near + spread * boxes.distance), mm_splat4(1));
        const mm_int4 seen = are_in_view(culler, &boxes, depth);
        const mm_int4 mirrored = are_mirrors((const mm_affine *[4]){
            q[0].drawn_with, q[1].drawn_with, q[2].drawn_with, q[3].drawn_with});
        const mm_int4 variants = (~seen & MM_VARIANT_UNSEEN) | (mirrored & MM_VARIANT_MIRRORED) |
                                 ((share < distant) & MM_VARIANT_DISTANT);
        extend_by_seen(&culler->extent, &boxes, depth, seen);
        area += extend_by_all(&culler->extent, &boxes);

        memcpy(&out->variants[i], &variants, sizeof variants);
        mm_store4(&out->radii[i], boxes.radius);
        mm_store4(&out->distances[i], boxes.distance);
        mm_store4(&out->coverages[i], share * share);
    }
    culler->area += mm_sum_of4(area);
}

static double column_length(const mm_affine *matrix, int column) {
    const mm_vector axis = mm_affine_column(matrix, column);
    return sqrt(mm_vector_dot(axis, axis));
}

/* The finest that any piece of its shape needs. */
static mm_detail detail_of(const mm_culler *culler, const measures *found, size_t index) {
    const size_t draw = culler->queue[index].draw;
    while (index > 0 && culler->queue[index - 1].draw == draw) {
        index--;
    }
    double size = 0;
    for (; index < culler->count && culler->queue[index].draw == draw; index++) {
        const mm_affine *matrix = &culler->queue[index].instance.matrix;
        const bool is_sphere = culler->queue[index].info->key.mesh.kind == MM_UNIT_SPHERE;
        const double radius = fmax(fmax(column_length(matrix, 0), column_length(matrix, 2)),
                                   is_sphere ? column_length(matrix, 1) : 0);
        size = fmax(size,
                    radius / mm_eye_pixel_at(culler->eye, fmax(found->distances[index], radius)));
    }
    return mm_detail_for((float)(size * culler->detail));
}

/* For a closed shape or a terrain whose box the eye may be in. */
static bool shows_its_back(const mm_queued_instance *queued) {
    const mm_batch_key_info *info = queued->info;
    const bool is_terrain = info->sides == MM_SIDES_TERRAIN;
    mm_affine inverse;
    if (!mm_affine_invert(&queued->instance.matrix, &inverse)) {
        return is_terrain;
    }
    const mm_vector eye = mm_affine_origin(&inverse);
    bool within[3];
    for (int axis = 0; axis < 3; axis++) {
        within[axis] =
            fabs(mm_vector_part(eye, axis) - queued->box->centre[axis]) <= queued->box->half[axis];
    }
    if (is_terrain) {
        return !(within[0] && within[2] &&
                 eye.y > mm_mesh_terrain_height(info->model, eye.x, eye.z));
    }
    return within[0] && within[1] && within[2];
}

/* Finishes what the vector code began. */
static unsigned variant_of(const mm_culler *culler, const measures *found, size_t index) {
    const mm_queued_instance *queued = &culler->queue[index];
    const mm_batch_key_info *info = queued->info;
    unsigned variant = (unsigned)found->variants[index] & ~(unsigned)MM_VARIANT_DISTANT;
    if (info->key.mesh.kind == MM_UNIT_SPRITE) {
        return variant & MM_VARIANT_UNSEEN;
    }
    const bool may_be_behind = info->sides == MM_SIDES_TERRAIN ||
                               (info->sides == MM_SIDES_CLOSED && found->distances[index] == 0);
    if (info->sides == MM_SIDES_BOTH || (may_be_behind && culler->eye->is_parallel) ||
        (may_be_behind && shows_its_back(queued))) {
        variant |= MM_VARIANT_TWO_SIDED;
    }
    return variant | (info->is_round ? detail_of(culler, found, index) : 0U);
}

/* Files the instances from `first` up to `end`, which have one key and one variant. */
static bool file_alike(mm_culler *culler, const measures *found, size_t first, size_t end) {
    mm_draw_list *list = culler->list;
    mm_batch_key_info *info = culler->queue[first].info;
    const unsigned variant = (unsigned)found->variants[first];
    const bool seen = !(variant & MM_VARIANT_UNSEEN);
    size_t last_draw = culler->last_draw_seen;
    size_t draws = 0;
    float largest = 0;
    float coverage = 0;
    for (size_t i = first; i < end; i++) {
        draws += culler->queue[i].draw != last_draw;
        last_draw = culler->queue[i].draw;
        largest = found->radii[i] > largest ? found->radii[i] : largest;
        coverage += found->coverages[i];
    }
    list->shapes_seen += seen ? draws : 0;
    culler->last_draw_seen = seen ? last_draw : culler->last_draw_seen;
    for (size_t i = first; seen && (info->key.traits & MM_TRAIT_SEE_THROUGH) && i < end; i++) {
        const mm_queued_instance *queued = &culler->queue[i];
        if (!mm_see_through_add(&list->see_through, culler->eye, &queued->instance, info, variant,
                                queued->draw, found->coverages[i])) {
            return false;
        }
    }
    if (!(info->key.traits & MM_TRAIT_SOLID)) {
        return true;
    }
    mm_instance_batch *batch = mm_batch_list_find(&list->solids, info, variant);
    if (!batch) {
        return false;
    }
    batch->largest = largest > batch->largest ? largest : batch->largest;
    batch->coverage += coverage;
    return mm_instance_batch_add(batch, &list->arena, &culler->queue[first].instance, end - first,
                                 sizeof *culler->queue);
}

static bool file_instances(mm_culler *culler, measures *found) {
    const mm_queued_instance *queue = culler->queue;
    const size_t count = culler->count;
    for (size_t i = 0; i < count; i++) {
        if (!(found->radii[i] > 0)) {
            found->variants[i] = NOTHING;
        } else if (!queue[i].info->is_plain_box || found->distances[i] == 0) {
            found->variants[i] = (int32_t)variant_of(culler, found, i);
        }
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && queue[end].info == queue[first].info &&
               found->variants[end] == found->variants[first]) {
            end++;
        }
        if (found->variants[first] != NOTHING && !file_alike(culler, found, first, end)) {
            return false;
        }
    }
    return true;
}

bool mm_culler_flush(mm_culler *culler) {
    for (size_t i = culler->count; i % 4 != 0; i++) {
        culler->queue[i] = culler->queue[i - 1];
    }
    measures found;
    measure(culler, &found);
    const bool filed = file_instances(culler, &found);
    culler->count = 0;
    return filed;
}

bool mm_culler_finish(mm_culler *culler) {
    if (!mm_culler_flush(culler)) {
        return false;
    }
    const mm_extent4 *extent = &culler->extent;
    double size[3];
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = (double)mm_greatest_of4(extent->high[axis]) - mm_least_of4(extent->low[axis]);
    }
    culler->list->extent =
        (mm_extent){.deepest = mm_greatest_of4(extent->deepest),
                    .furthest = mm_greatest_of4(extent->furthest),
                    .nearest = mm_least_of4(extent->nearest),
                    .smallest = mm_least_of4(extent->smallest),
                    .smallest_around_eye = mm_least_of4(extent->smallest_around_eye),
                    .size = {size[0], size[1], size[2]},
                    .lowest_top = mm_least_of4(extent->lowest_top),
                    .largest = mm_greatest_of4(extent->largest),
                    .area = culler->area};
    return true;
}
