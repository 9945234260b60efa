#include "render/scene/projection.h"

#include <cglm/cglm.h>
#include <string.h>

enum {
    MOST_ITEMS_TO_BOUND = 10000 /* past this, looking costs more than it can save */
};

/* The near plane over the far one. Where the eye is inside a shape's box its surface may be at any
 * distance, and the first keeps a 24-bit depth buffer fine enough for what is far away. */
static const double NEAR_WHEN_INSIDE = 1e-4;
static const double NEAR_AT_LEAST = 5e-7;

static mm_vector from_eye(const mm_eye *eye, const float point[3]) {
    return mm_vector_subtract((mm_vector){point[0], point[1], point[2]}, eye->position);
}

static mm_view_box box_of_line(const mm_eye *eye, const mm_line *line) {
    const mm_vector from = from_eye(eye, line->from);
    const mm_vector to = from_eye(eye, line->to);
    mm_view_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.centre[axis] = (float)((mm_vector_part(from, axis) + mm_vector_part(to, axis)) / 2);
        box.half[axis] = (float)fabs(mm_vector_part(from, axis) - box.centre[axis]);
    }
    mm_view_box_measure(&box);
    return box;
}

static double deepest(const mm_eye *eye, const mm_view_box *box) {
    return mm_view_box_along(box, eye->ahead) + mm_view_box_reach(box, eye->ahead);
}

/* `slant` is the least depth of a point in view that is 1 from the eye. */
static double near_plane_for(const mm_view_box *box, double slant, double far) {
    const double distance = box->distance;
    const double least = far * (distance > 0 ? NEAR_AT_LEAST : NEAR_WHEN_INSIDE);
    return mm_greater(0.9 * distance * slant, mm_lesser(0.02 * box->radius, least));
}

static double far_plane(const mm_draw_list *draw_list, const mm_render_options *options,
                        const mm_eye *eye) {
    double depth = 0;
    for (size_t i = 0; i < draw_list->items.count; i++) {
        const mm_item *item = &draw_list->items.items[i];
        depth = item->seen ? mm_greater(depth, deepest(eye, &item->box)) : depth;
    }
    for (size_t i = 0; i < options->line_count; i++) {
        const mm_view_box box = box_of_line(eye, &options->lines[i]);
        depth = mm_greater(depth, deepest(eye, &box));
    }
    return depth > 0 ? 2 * depth : 1;
}

static double near_plane(const mm_draw_list *draw_list, const mm_render_options *options,
                         const mm_eye *eye, double far) {
    const double slant =
        1 / sqrt(1 + eye->half_width * eye->half_width + eye->half_height * eye->half_height);
    double near = far / 4;
    for (size_t i = 0; i < draw_list->items.count; i++) {
        const mm_item *item = &draw_list->items.items[i];
        near = item->seen ? mm_lesser(near, near_plane_for(&item->box, slant, far)) : near;
    }
    for (size_t i = 0; i < options->line_count; i++) {
        const mm_view_box box = box_of_line(eye, &options->lines[i]);
        near = mm_lesser(near, mm_greater(near_plane_for(&box, slant, far), far * NEAR_AT_LEAST));
    }
    return near;
}

mm_clip mm_clip_fit(const mm_draw_list *draw_list, const mm_render_options *options) {
    const mm_eye eye = mm_eye_of(options);
    mm_clip projection = {.far = far_plane(draw_list, options, &eye)};
    projection.near = near_plane(draw_list, options, &eye, projection.far);

    /* In units of the near plane, so that no product overflows. */
    mat4 perspective;
    glm_frustum((float)-eye.half_width, (float)eye.half_width, (float)-eye.half_height,
                (float)eye.half_height, 1, (float)(projection.far / projection.near), perspective);
    perspective[3][2] *= (float)projection.near;

    mat4 turn;
    mm_affine_to_columns(&options->view.matrix, (float *)turn);
    glm_vec3_zero(turn[3]);
    glm_mat4_transpose(turn);
    mat4 clip;
    glm_mat4_mul(perspective, turn, clip);
    memcpy(projection.clip, clip, sizeof projection.clip);
    return projection;
}

/* The furthest that a box may lie to one side, as a slope. */
static double slope_to(const mm_eye *eye, const mm_view_box *box, mm_vector side) {
    const double depth = mm_view_box_along(box, eye->ahead);
    const double thickness = mm_view_box_reach(box, eye->ahead);
    const double offset = mm_view_box_along(box, side) + mm_view_box_reach(box, side);
    if (depth <= thickness) {
        return INFINITY;
    }
    return offset / (offset > 0 ? depth - thickness : depth + thickness);
}

/* How many pixels from the opposite edge the items reach to one side, with some to spare. */
static int pixels_to(const mm_draw_list *draw_list, const mm_eye *eye, mm_vector side, double edge,
                     int size) {
    double slope = -edge;
    for (size_t i = 0; i < draw_list->items.count && slope < edge; i++) {
        const mm_item *item = &draw_list->items.items[i];
        slope = item->seen ? mm_greater(slope, slope_to(eye, &item->box, side)) : slope;
    }
    return (int)mm_lesser(size, (slope / edge + 1) * size / 2 + 2);
}

mm_region mm_region_of_items(const mm_draw_list *draw_list, const mm_eye *eye, int width,
                             int height) {
    if (draw_list->items.count > MOST_ITEMS_TO_BOUND) {
        return (mm_region){{0, 0}, {width, height}};
    }
    const mm_vector left = mm_vector_scale(eye->right, -1);
    const mm_vector down = mm_vector_scale(eye->up, -1);
    return (mm_region){{width - pixels_to(draw_list, eye, left, eye->half_width, width),
                        height - pixels_to(draw_list, eye, down, eye->half_height, height)},
                       {pixels_to(draw_list, eye, eye->right, eye->half_width, width),
                        pixels_to(draw_list, eye, eye->up, eye->half_height, height)}};
}
