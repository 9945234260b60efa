#include "render/scene/casters.h"

static const float FLAT = 0.1F; /* a floor's height over its width, at most */
static const double NEARLY_ALL = 0.9;

static bool may_cast(const mm_casters *casters, const mm_instance_batch *batch) {
    return batch->info->casts && (casters->with_terrain || !batch->info->is_terrain);
}

/* Which of a step's instances cast. A floor has nothing below to shade, and would only stretch the
 * maps. */
MM_INLINE mm_int4 are_casters(const mm_batch_walk *walk, const mm_extent *extent) {
    const mm_boxes *boxes = &walk->boxes;
    const mm_float4 width = mm_min4(boxes->half[0], boxes->half[2]);
    const mm_int4 floors =
        (boxes->half[1] < FLAT * width) &
        (boxes->centre[1] + boxes->half[1] <= (float)extent->lowest_top + 1e-4F * width);
    return ~floors & ((mm_int4){0, 1, 2, 3} < (int32_t)walk->count);
}

mm_casters mm_casters_facing(mm_vector toward_light, bool with_terrain) {
    mm_casters casters = {.with_terrain = with_terrain};
    const mm_vector upward =
        fabs(toward_light.y) < 0.99 ? (mm_vector){0, 1, 0} : (mm_vector){0, 0, -1};
    casters.axes[0] = mm_vector_cross(upward, toward_light);
    mm_vector_normalise(&casters.axes[0]);
    casters.axes[1] = mm_vector_cross(toward_light, casters.axes[0]);
    casters.axes[2] = toward_light;
    return casters;
}

/* A float's bits, read as a whole number, rise with its logarithm. So their mean, read as a float
 * again, is within a few percent of the geometric mean. */
static double geometric_mean(uint64_t sum_of_bits, size_t count) {
    const uint32_t bits = count > 0 ? (uint32_t)(sum_of_bits / count) : 0;
    float mean;
    memcpy(&mean, &bits, sizeof mean);
    return mean;
}

/* Of the casters that are in view, or of those that are not. */
typedef struct tally {
    mm_float4 low[3];
    mm_float4 high[3];
    mm_float4 nearest;
    uint64_t radius_bits;
    size_t count;
} tally;

static void count_batch(const mm_casters *casters, const mm_draw_list *list,
                        const mm_instance_batch *batch, tally *sum) {
    const mm_direction4 axes[3] = {mm_direction4_of(casters->axes[0]),
                                   mm_direction4_of(casters->axes[1]),
                                   mm_direction4_of(casters->axes[2])};
    mm_batch_walk walk = {.batch = batch};
    while (mm_batch_walk_step(&walk)) {
        const mm_int4 cast = are_casters(&walk, &list->extent);
        for (int axis = 0; axis < 3; axis++) {
            const mm_float4 centre = mm_boxes_along(&walk.boxes, &axes[axis]);
            const mm_float4 reach = mm_boxes_reach(&walk.boxes, &axes[axis]);
            sum->low[axis] = mm_min4(sum->low[axis], mm_select4(cast, centre - reach, INFINITY));
            sum->high[axis] = mm_max4(sum->high[axis], mm_select4(cast, centre + reach, -INFINITY));
        }
        sum->nearest = mm_min4(sum->nearest, mm_select4(cast, walk.boxes.distance, INFINITY));
        for (int lane = 0; lane < 4; lane++) {
            sum->radius_bits += (uint32_t)(cast & (mm_int4)walk.boxes.radius)[lane];
        }
        sum->count += mm_count4(cast);
    }
}

void mm_casters_survey(mm_casters *casters, const mm_draw_list *list) {
    const mm_float4 none = mm_splat4(INFINITY);
    tally seen = {{none, none, none}, {-none, -none, -none}, none, 0, 0};
    tally unseen = seen;
    for (size_t i = 0; i < list->solids.count; i++) {
        const mm_instance_batch *batch = &list->solids.items[i];
        if (may_cast(casters, batch)) {
            count_batch(casters, list, batch, batch->variant & MM_VARIANT_UNSEEN ? &unseen : &seen);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        casters->low[axis] = mm_least_of4(mm_min4(seen.low[axis], unseen.low[axis]));
        casters->high[axis] = mm_greatest_of4(mm_max4(seen.high[axis], unseen.high[axis]));
    }
    for (int axis = 0; axis < 2; axis++) {
        casters->seen_low[axis] = mm_least_of4(seen.low[axis]);
        casters->seen_high[axis] = mm_greatest_of4(seen.high[axis]);
    }
    casters->count = seen.count + unseen.count;
    casters->nearest = mm_least_of4(seen.nearest);
    casters->typical_radius = geometric_mean(seen.radius_bits + unseen.radius_bits, casters->count);
}

/* The light sees round shapes less finely, and is taken to be outside every closed shape. */
static unsigned variant_for_light(const mm_casters *casters, const mm_instance_batch *batch) {
    const mm_batch_key_info *info = batch->info;
    const unsigned detail = batch->variant & MM_VARIANT_DETAIL;
    const bool two_sided = info->sides == MM_SIDES_TERRAIN ? batch->variant & MM_VARIANT_TWO_SIDED
                                                           : info->sides == MM_SIDES_BOTH;
    return (detail < MM_DETAIL_MEDIUM ? detail : MM_DETAIL_MEDIUM) |
           (batch->variant & MM_VARIANT_MIRRORED) | (two_sided ? MM_VARIANT_TWO_SIDED : 0U) |
           (info->is_plain_box && !casters->is_spot ? MM_VARIANT_DISTANT : 0U);
}

/* Counts those that reach into the cascade, and copies them too if given somewhere to. False when
 * memory runs out. */
static bool sift(const mm_casters *casters, mm_draw_list *list, const mm_instance_batch *batch,
                 const mm_cascade *cascade, mm_instance_batch *copy, size_t *count) {
    const mm_direction4 axes[2] = {mm_direction4_of(casters->axes[0]),
                                   mm_direction4_of(casters->axes[1])};
    mm_batch_walk walk = {.batch = batch};
    *count = 0;
    while (mm_batch_walk_step(&walk)) {
        mm_int4 taken = are_casters(&walk, &list->extent);
        for (int axis = 0; axis < 2; axis++) {
            const mm_float4 offset =
                mm_boxes_along(&walk.boxes, &axes[axis]) - (float)cascade->centre[axis];
            taken &=
                mm_abs4(offset) <= (float)cascade->half + mm_boxes_reach(&walk.boxes, &axes[axis]);
        }
        *count += mm_count4(taken);
        for (int lane = 0; copy && lane < 4; lane++) {
            if (taken[lane] &&
                !mm_instance_batch_add(copy, &list->arena, walk.matrices[lane], 1, 0)) {
                return false;
            }
        }
    }
    return true;
}

bool mm_casters_choose(const mm_casters *casters, mm_draw_list *list,
                       const mm_instance_batch *batch, const mm_cascade *cascade,
                       mm_batch_list *chosen) {
    size_t count = 0;
    if (!may_cast(casters, batch) || !sift(casters, list, batch, cascade, NULL, &count) ||
        count == 0) {
        return true;
    }
    mm_instance_batch *copy =
        mm_batch_list_add(chosen, batch->info, variant_for_light(casters, batch));
    if (!copy) {
        return false;
    }
    copy->coverage = batch->coverage;
    if ((double)count >= NEARLY_ALL * (double)batch->count) {
        copy->count = batch->count;
        return true;
    }
    return sift(casters, list, batch, cascade, copy, &count);
}
