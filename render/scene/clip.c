#include "render/scene/clip.h"

#include <cglm/cglm.h>

enum {
    MOST_SHAPES_TO_BOUND = 2000 /* past this, looking costs more than it can save */
};

/* The near plane over the far one. Where the eye is inside a shape's box its surface may be at any
 * distance, and the first keeps a 24-bit depth buffer fine enough for what is far away. */
static const double NEAR_WHEN_INSIDE = 1e-4;
static const double NEAR_AT_LEAST = 5e-7;
static const double NEAR_OF_RADIUS = 0.02; /* but a small shape is never cut deeper than this */
static const float SKY_FOV = 0.6F;

/* Counts a line as one more shape in view. */
static void extend_by_line(mm_extent *extent, const mm_eye *eye, const mm_stroke *line) {
    double gaps = 0;
    double halves = 0;
    double depth = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double half = fabs((double)line->to[axis] - line->from[axis]) / 2;
        const double centre = ((double)line->to[axis] + line->from[axis]) / 2;
        const double ahead = mm_vector_part(eye->ahead, axis);
        const double gap = fmax(0, fabs(centre) - half);
        gaps += gap * gap;
        halves += half * half;
        depth += centre * ahead + half * fabs(ahead);
    }
    extent->deepest = fmax(extent->deepest, depth);
    if (gaps > 0) {
        extent->nearest = fmin(extent->nearest, sqrt(gaps));
    } else if (halves > 0) {
        extent->smallest_around_eye = fmin(extent->smallest_around_eye, sqrt(halves));
    }
}

static double near_plane(const mm_extent *extent, const mm_eye *eye, double far) {
    /* The least depth of a point in view that is 1 from the eye. */
    const double slant =
        1 / sqrt(1 + eye->half_width * eye->half_width + eye->half_height * eye->half_height);
    const double least = fmin(NEAR_OF_RADIUS * extent->smallest, far * NEAR_AT_LEAST);
    const double near = fmin(far / 4, fmax(0.9 * extent->nearest * slant, least));
    if (isinf(extent->smallest_around_eye)) {
        return near;
    }
    const double inside =
        fmin(NEAR_OF_RADIUS * extent->smallest_around_eye, far * NEAR_WHEN_INSIDE);
    return fmin(near, fmax(inside, least));
}

/* The product of a projection and the turn to the view's axes. */
static void turn_and_project(const mm_eye *eye, mat4 projection, float out[16]) {
    mat4 turn;
    mm_affine_to_columns(&eye->view.matrix, (float *)turn);
    glm_vec3_zero(turn[3]);
    glm_mat4_transpose(turn);
    mat4 product;
    glm_mat4_mul(projection, turn, product);
    memcpy(out, product, sizeof product);
}

mm_clip mm_clip_fit(const mm_extent *extent, const mm_eye *eye, const mm_strokes *strokes) {
    mm_extent all = *extent;
    for (size_t i = 0; i < strokes->list.count; i++) {
        extend_by_line(&all, eye, &strokes->list.items[i]);
    }
    mm_clip clip = {.far = all.deepest > 0 ? 2 * all.deepest : 1};
    const float wide = (float)eye->half_width;
    const float tall = (float)eye->half_height;
    mat4 projection;
    if (eye->is_parallel) {
        glm_ortho(-wide, wide, -tall, tall, 0, (float)clip.far, projection);
        turn_and_project(eye, projection, clip.matrix);
        glm_perspective(SKY_FOV, wide / tall, 1, 2, projection);
        turn_and_project(eye, projection, clip.sky);
        return clip;
    }
    /* In units of the near plane, so that no product overflows. */
    clip.near = near_plane(&all, eye, clip.far);
    glm_frustum(-wide, wide, -tall, tall, 1, (float)(clip.far / clip.near), projection);
    projection[3][2] *= (float)clip.near;
    turn_and_project(eye, projection, clip.matrix);
    memcpy(clip.sky, clip.matrix, sizeof clip.sky);
    return clip;
}

/* How far an instance reaches from the eye along a direction, by its own axes. */
static double reach_of(const mm_batch_key_info *info, const mm_affine *matrix,
                       mm_vector direction) {
    const mm_local_box *box = mm_instance_box(matrix, info);
    double centre = mm_vector_dot(mm_affine_origin(matrix), direction);
    double halves[3];
    for (int axis = 0; axis < 3; axis++) {
        const double along = mm_vector_dot(mm_affine_column(matrix, axis), direction);
        centre += along * box->centre[axis];
        halves[axis] = fabs(along * box->half[axis]);
    }
    const double around = halves[0] * halves[0] + halves[2] * halves[2];
    return centre + halves[1] + (info->is_round ? sqrt(around) : halves[0] + halves[2]);
}

/* Widens the slope of a plane through the eye until an instance is within it. The first step
 * overshoots, and the second comes back no further than is safe. */
static double slope_past(const mm_batch_key_info *info, const mm_affine *matrix, const mm_eye *eye,
                         mm_vector side, double slope) {
    const double outside =
        reach_of(info, matrix, mm_vector_subtract(side, mm_vector_scale(eye->ahead, slope)));
    if (outside <= 0) {
        return slope;
    }
    const double nearest = -reach_of(info, matrix, mm_vector_scale(eye->ahead, -1));
    if (nearest <= 0) {
        return INFINITY;
    }
    slope += outside / nearest;
    const double inside =
        reach_of(info, matrix, mm_vector_subtract(side, mm_vector_scale(eye->ahead, slope)));
    return slope + inside / reach_of(info, matrix, eye->ahead);
}

/* The slopes are to the right, the top, the left and the bottom. */
static void widen_slopes(const mm_batch_list *batches, const mm_eye *eye, double slopes[4]) {
    const mm_vector sides[4] = {eye->right, eye->up, mm_vector_scale(eye->right, -1),
                                mm_vector_scale(eye->up, -1)};
    for (size_t i = 0; i < batches->count; i++) {
        mm_batch_walk walk = {.batch = &batches->items[i]};
        while (!(walk.batch->variant & MM_VARIANT_UNSEEN) && mm_batch_walk_step(&walk)) {
            for (size_t k = 0; k < 4 * walk.count; k++) {
                double *slope = &slopes[k % 4];
                *slope = isinf(*slope) ? *slope
                                       : slope_past(walk.batch->info, walk.matrices[k / 4], eye,
                                                    sides[k % 4], *slope);
            }
        }
    }
}

/* How many pixels from the opposite edge a slope reaches, with some to spare. */
static int pixels_to(double slope, double edge, int size) {
    return (int)fmin(size, (slope / edge + 1) * size / 2 + 2);
}

mm_region mm_region_of_shapes(const mm_draw_list *list, const mm_eye *eye, int width, int height) {
    if (eye->is_parallel || list->shapes_seen > MOST_SHAPES_TO_BOUND) {
        return (mm_region){{0, 0}, {width, height}};
    }
    double slopes[4] = {-eye->half_width, -eye->half_height, -eye->half_width, -eye->half_height};
    widen_slopes(&list->solids, eye, slopes);
    widen_slopes(&list->see_through.batches, eye, slopes);
    return (mm_region){{width - pixels_to(slopes[2], eye->half_width, width),
                        height - pixels_to(slopes[3], eye->half_height, height)},
                       {pixels_to(slopes[0], eye->half_width, width),
                        pixels_to(slopes[1], eye->half_height, height)}};
}
