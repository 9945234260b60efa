#include "render/scene/clusters.h"

enum {
    FEWEST_BOXES = 16,
    MOST_BOXES = 64,
    MIXED = -1 /* in place of a variant */
};

typedef struct cluster {
    float centres[3][MOST_BOXES]; /* measured from the eye */
    mm_float4 low[3];             /* of those */
    mm_float4 high[3];
    mm_float4 reach[3]; /* the most that any box reaches from its centre */
    mm_float4 lowest_top;
    mm_float4 smallest; /* squares of radii */
    mm_float4 largest;
    mm_float4 area;
    mm_int4 upright;
    mm_int4 mirrored;
} cluster;

/* The next run usually follows this one in memory, and so do its instances. It is only a hint. */
MM_INLINE void fetch_ahead(const void *from, size_t bytes) {
    __builtin_prefetch(
        (const void *)((uintptr_t)from + bytes)); /* NOLINT(performance-no-int-to-ptr) */
}

/* A box's own matrix only scales and moves it. */
static void measure(const mm_eye *eye, const mm_affine *own, const mm_affine *matrices,
                    size_t count, cluster *restrict out) {
    mm_float4 centre[3];
    mm_float4 size[3];
    mm_float4 origin[3];
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = mm_splat4(own->row[axis][3]);
        size[axis] = mm_splat4(own->row[axis][axis] / 2);
        origin[axis] = mm_splat4((float)mm_vector_part(eye->position, axis));
        out->low[axis] = mm_splat4(INFINITY);
        out->high[axis] = mm_splat4(-INFINITY);
        out->reach[axis] = mm_splat4(0);
    }
    out->lowest_top = out->smallest = mm_splat4(INFINITY);
    out->largest = out->area = mm_splat4(0);
    out->upright = out->mirrored = ~(mm_int4){0};
    for (size_t next = 0; next < count; next += 4) {
        const size_t i = next + 4 <= count ? next : count - 4; /* the last four may overlap */
        const mm_affine *four[4] = {&matrices[i], &matrices[i + 1], &matrices[i + 2],
                                    &matrices[i + 3]};
        mm_float4 rows[3][4];
        mm_float4 half[3];
        for (int axis = 0; axis < 3; axis++) {
            mm_float4 *row = rows[axis];
            mm_transpose_row(four, axis, row);
            const mm_float4 at = mm_dot4(row, centre) + (row[3] - origin[axis]);
            half[axis] =
                mm_dot4((mm_float4[3]){mm_abs4(row[0]), mm_abs4(row[1]), mm_abs4(row[2])}, size);
            mm_store4(&out->centres[axis][i], at);
            out->low[axis] = mm_min4(out->low[axis], at);
            out->high[axis] = mm_max4(out->high[axis], at);
            out->reach[axis] = mm_max4(out->reach[axis], half[axis]);
        }
        const mm_float4 square = mm_dot4(half, half);
        const mm_float4 volume = mm_determinant4(rows[0], rows[1], rows[2], mm_splat4(1));
        out->lowest_top = mm_min4(out->lowest_top, mm_load4(&out->centres[1][i]) + half[1]);
        out->smallest = mm_min4(out->smallest, square);
        out->largest = mm_max4(out->largest, square);
        out->area += mm_mean_outline4(half);
        out->upright &= volume > 0;
        out->mirrored &= volume < 0;
    }
}

/* The box around them all, the same in each of the four. */
static mm_boxes bounds_of(const cluster *found) {
    mm_float4 centre[3];
    mm_float4 half[3];
    for (int axis = 0; axis < 3; axis++) {
        const float low = mm_least_of4(found->low[axis]);
        const float high = mm_greatest_of4(found->high[axis]);
        centre[axis] = mm_splat4(low / 2 + high / 2);
        half[axis] = mm_splat4(high / 2 - low / 2 + mm_greatest_of4(found->reach[axis]));
    }
    return mm_boxes_of(centre, half);
}

/* What is known of a cluster, once it is measured. */
typedef struct summary {
    mm_boxes bounds;
    float furthest;
    float deepest;
    float smallest; /* radius */
    float largest;
} summary;

static summary summary_of(const mm_culler *culler, const cluster *found) {
    summary out = {.bounds = bounds_of(found),
                   .smallest = sqrtf(mm_least_of4(found->smallest)),
                   .largest = sqrtf(mm_greatest_of4(found->largest))};
    mm_float4 corner[3];
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = mm_abs4(out.bounds.centre[axis]) + out.bounds.half[axis];
    }
    out.furthest = sqrtf(mm_dot4(corner, corner)[0]);
    out.deepest = (mm_boxes_along(&out.bounds, &culler->ahead) +
                   mm_boxes_reach(&out.bounds, &culler->ahead))[0];
    return out;
}

static int variant_of(const mm_culler *culler, const cluster *found, const summary *all) {
    const mm_boxes *bounds = &all->bounds;
    const bool mirrored = mm_count4(found->mirrored) == 4;
    if (!(bounds->radius[0] > 0 && bounds->distance[0] > 0 && all->smallest > 0) ||
        !(mirrored || mm_count4(found->upright) == 4)) {
        return MIXED;
    }
    bool inside = 2 * mm_boxes_along(bounds, &culler->ahead)[0] > all->deepest;
    bool outside = all->deepest <= 0;
    for (int i = 0; i < 4; i++) {
        const float along =
            mm_boxes_along(bounds, &culler->planes[i])[0] + culler->plane_offsets[i];
        const float reach = mm_boxes_reach(bounds, &culler->planes[i])[0];
        inside = inside && along >= reach;
        outside = outside || along < -reach;
    }
    const int handedness = mirrored ? MM_VARIANT_MIRRORED : 0;
    if (!inside) {
        return outside ? handedness | MM_VARIANT_UNSEEN : MIXED;
    }
    if (all->largest < MM_DISTANT_RADIUS * mm_eye_pixel_at(culler->eye, bounds->distance[0])) {
        return handedness | MM_VARIANT_DISTANT;
    }
    return all->smallest >= MM_DISTANT_RADIUS * mm_eye_pixel_at(culler->eye, all->furthest)
               ? handedness
               : MIXED;
}

static void extend(mm_extent4 *extent, const cluster *found, const summary *all, bool seen) {
    for (int axis = 0; axis < 3; axis++) {
        extent->low[axis] = mm_min4(extent->low[axis], found->low[axis]);
        extent->high[axis] = mm_max4(extent->high[axis], found->high[axis]);
    }
    extent->lowest_top = mm_min4(extent->lowest_top, found->lowest_top);
    extent->largest = mm_max4(extent->largest, mm_splat4(all->largest));
    if (seen) {
        extent->deepest = mm_max4(extent->deepest, mm_splat4(all->deepest));
        extent->furthest = mm_max4(extent->furthest, mm_splat4(all->furthest));
        extent->nearest = mm_min4(extent->nearest, all->bounds.distance);
        extent->smallest = mm_min4(extent->smallest, mm_splat4(all->smallest));
    }
}

static bool place(mm_instance_batch *batch, mm_arena *arena, const mm_instance *own,
                  const mm_affine *matrices, const cluster *found, size_t count) {
    const float(*local)[4] = own->matrix.row;
    const mm_float4 sizes = {local[0][0], local[1][1], local[2][2], 0};
    const mm_instance_paint paint = own->paint;
    for (size_t i = 0; i < count;) {
        size_t room = count - i;
        unsigned char *to = mm_instance_batch_extend(batch, arena, &room);
        if (!to) {
            return false;
        }
        for (const size_t end = i + room; i < end; i++, to += MM_PLAIN_INSTANCE) {
            mm_affine *matrix = (void *)to;
            fetch_ahead(to, count * MM_PLAIN_INSTANCE);
            fetch_ahead(&matrices[i], count * sizeof *matrices);
            for (int row = 0; row < 3; row++) {
                mm_store4(matrix->row[row], mm_load4(matrices[i].row[row]) * sizes);
                matrix->row[row][3] = found->centres[row][i];
            }
            memcpy(to + offsetof(mm_instance, paint), &paint, sizeof paint);
        }
    }
    return true;
}

bool mm_cull_as_cluster(mm_culler *culler, mm_batch_key_info *info, const mm_instance *own,
                        const mm_affine *matrices, size_t count, bool *taken) {
    *taken = false;
    if (!info->is_plain_box || count < FEWEST_BOXES || count > MOST_BOXES) {
        return true;
    }
    cluster found;
    measure(culler->eye, &own->matrix, matrices, count, &found);
    const summary all = summary_of(culler, &found);
    const int variant = variant_of(culler, &found, &all);
    if (variant == MIXED) {
        return true;
    }
    /* Those in the queue were drawn first, and must stay so in case they are equally deep. */
    mm_draw_list *list = culler->list;
    mm_instance_batch *batch =
        mm_culler_flush(culler) ? mm_batch_list_find(&list->solids, info, (unsigned)variant) : NULL;
    if (!batch) {
        return false;
    }
    const bool seen = !(variant & MM_VARIANT_UNSEEN);
    const double half_picture = culler->eye->half_height / culler->eye->pixel;
    const double share =
        fmin(1, all.largest / half_picture / mm_eye_pixel_at(culler->eye, all.bounds.distance[0]));
    extend(&culler->extent, &found, &all, seen);
    culler->area += mm_sum_of4(found.area);
    list->shapes_seen += seen ? count : 0;
    batch->largest = fmaxf(batch->largest, all.largest);
    batch->coverage += (float)(share * share * (double)count);
    *taken = true;
    return place(batch, &list->arena, own, matrices, &found, count);
}
