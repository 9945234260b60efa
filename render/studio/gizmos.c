#include "render/studio/gizmos.h"

#include "render/studio/describe.h"
#include "vm/base/number.h"

enum {
    MOST_LEVELS = 64,
    MOST_JOINT_DOTS = 500
};

static const double FURTHEST_OFF = 20; /* screens; floats could not place a line's end beyond */

typedef struct gizmos {
    mm_rect box;
    mm_view view;
    double aspect;
    float em;
    mm_gizmo_painter *paint;
    void *user;
} gizmos;

static bool project(const gizmos *self, mm_vector point, mm_pixel *pixel) {
    double x = 0;
    double y = 0;
    if (!mm_view_project(&self->view, self->aspect, point, &x, &y) ||
        !(fabs(x) < FURTHEST_OFF && fabs(y) < FURTHEST_OFF)) {
        return false;
    }
    *pixel = mm_rect_pixel(self->box, (float)x, (float)y);
    return true;
}

static void paint_line(const gizmos *self, mm_pixel from, mm_pixel to, mm_rgba color,
                       float thickness) {
    self->paint(
        &(mm_gizmo){.kind = MM_GIZMO_LINE, .points = {from, to}, .color = color, .size = thickness},
        self->user);
}

static void paint_label(const gizmos *self, mm_pixel at, float across, mm_rgba color,
                        const char *text) {
    self->paint(
        &(mm_gizmo){
            .kind = MM_GIZMO_LABEL, .points = {at}, .color = color, .text = text, .across = across},
        self->user);
}

static void paint_dot(const gizmos *self, mm_pixel centre, float radius, mm_rgba color) {
    mm_gizmo disc = {.kind = MM_GIZMO_DISC,
                     .points = {centre},
                     .color = MM_COLOR_OUTLINE,
                     .size = radius * 1.4F};
    self->paint(&disc, self->user);
    disc.color = color;
    disc.size = radius;
    self->paint(&disc, self->user);
}

/* ---- Axes ---- */

typedef struct axes_style {
    float length; /* in ems, as is the thickness */
    float thickness;
    float opacity;
    bool is_named;
} axes_style;

static const axes_style BOLD = {4.5F, 0.17F, 1, true};
static const axes_style PLAIN = {2.6F, 0.11F, 0.8F, false};
static const axes_style FADED = {4.5F, 0.08F, 0.45F, false};

static void paint_arrow(const gizmos *self, mm_pixel from, mm_pixel to, int axis,
                        axes_style style) {
    const float length = hypotf(to.x - from.x, to.y - from.y);
    if (length < 1) {
        return;
    }
    const mm_rgba color = mm_color_faded(mm_color_of_column(axis), style.opacity);
    const float thickness = style.thickness * self->em;
    const float head = fminf(4 * thickness, length);
    const mm_pixel along = {(to.x - from.x) / length, (to.y - from.y) / length};
    const mm_pixel neck = mm_pixel_moved(to, -along.x * head, -along.y * head);
    paint_line(self, from, neck, mm_color_faded(MM_COLOR_OUTLINE, 0.5F * style.opacity),
               1.8F * thickness);
    paint_line(self, from, neck, color, thickness);
    const mm_gizmo tip = {.kind = MM_GIZMO_TRIANGLE,
                          .points = {to,
                                     mm_pixel_moved(neck, along.y * head / 2, -along.x * head / 2),
                                     mm_pixel_moved(neck, -along.y * head / 2, along.x * head / 2)},
                          .color = color};
    self->paint(&tip, self->user);
    if (style.is_named) {
        const mm_pixel beyond =
            mm_pixel_moved(to, along.x * self->em * 0.7F, along.y * self->em * 0.7F);
        paint_label(self, beyond, 0.5F, color, (const char[]){"xyz"[axis], '\0'});
    }
}

/* The longest axis has one length on the screen at any scale or distance, and the others keep their
 * proportion to it, so stretch and shear show. */
static void paint_axes(const gizmos *self, const mm_affine *matrix, axes_style style) {
    const mm_vector origin = mm_affine_origin(matrix);
    mm_pixel from;
    if (!project(self, origin, &from)) {
        return;
    }
    double longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        longest = fmax(longest, mm_vector_length(mm_affine_column(matrix, axis)));
    }
    const mm_vector offset = mm_vector_subtract(origin, mm_affine_origin(&self->view.matrix));
    const double depth = mm_vector_dot(offset, mm_affine_ahead(&self->view.matrix));
    const double pixel = mm_projection_height(self->view.projection, depth) / self->box.height;
    for (int axis = 0; axis < 3 && longest > 0; axis++) {
        const mm_vector arm = mm_vector_scale(mm_affine_column(matrix, axis),
                                              style.length * self->em * pixel / longest);
        mm_pixel to;
        if (project(self, mm_vector_add(origin, arm), &to)) {
            paint_arrow(self, from, to, axis, style);
        }
    }
    paint_dot(self, from, style.thickness * self->em, mm_color_faded(MM_COLOR_TEXT, style.opacity));
}

static void paint_level_number(const gizmos *self, const mm_stepper *stepper, size_t level) {
    const bool is_top = level + 1 == stepper->levels.count;
    mm_pixel pixel;
    mm_pixel above;
    if (!project(self, mm_affine_origin(&stepper->levels.items[level].matrix), &pixel)) {
        return;
    }
    const bool is_hidden =
        !is_top &&
        project(self, mm_affine_origin(&stepper->levels.items[level + 1].matrix), &above) &&
        hypotf(above.x - pixel.x, above.y - pixel.y) < self->em;
    if (!is_hidden) {
        paint_label(self, mm_pixel_moved(pixel, -0.9F * self->em, 0.9F * self->em), 0.5F,
                    is_top ? MM_COLOR_HIGHLIGHT : MM_COLOR_TEXT, mm_phrase_of("%zu", level).text);
    }
}

/* Where a transform started from shows faintly. */
static void paint_stack(const gizmos *self, const mm_studio *studio) {
    const mm_stepper *stepper = &studio->debugger.stepper;
    const mm_affine *top = &mm_stepper_top(stepper)->matrix;
    const mm_opcode op = studio->session.program->code.items[stepper->pc].op;
    const size_t count = stepper->levels.count;
    const size_t lowest = count > MOST_LEVELS ? count - MOST_LEVELS : 0;
    for (size_t level = lowest; level + 1 < count; level++) {
        paint_axes(self, &stepper->levels.items[level].matrix, PLAIN);
    }
    mm_pixel from;
    mm_pixel to;
    if (mm_opcode_describe(op)->effects & MM_EFFECT_MOVES) {
        paint_axes(self, &stepper->before, FADED);
        if (project(self, mm_affine_origin(&stepper->before), &from) &&
            project(self, mm_affine_origin(top), &to)) {
            paint_line(self, from, to, MM_COLOR_HIGHLIGHT, self->em / 8);
        }
    }
    paint_axes(self, top, BOLD);
    for (size_t level = lowest; level < count; level++) {
        paint_level_number(self, stepper, level);
    }
    const bool shows_point = studio->debugger.has_hit || studio->debugger.page == MM_PAGE_PIPELINE;
    if (shows_point && project(self, studio->debugger.hit, &to)) {
        paint_dot(self, to, self->em / 5, MM_COLOR_HIGHLIGHT);
    }
}

/* ---- Joints ---- */

static void paint_joint_dots(const gizmos *self, const mm_frame *frame) {
    for (size_t i = 0; frame->joint_count <= MOST_JOINT_DOTS && i < frame->joint_count; i++) {
        mm_pixel pixel;
        if (project(self, mm_affine_origin(&mm_frame_joint(frame, i)->matrix), &pixel)) {
            paint_dot(self, pixel, self->em / 6, MM_COLOR_TEXT);
        }
    }
}

/* A game in play leaves short gaps, which are bridged. The past is bright, and the future faint. */
static void paint_path(const gizmos *self, const mm_trail *trail, double now, mm_rgba color,
                       float thickness) {
    const size_t longest_gap = MM_TIMELINE_RATE / 3;
    size_t last = SIZE_MAX;
    mm_pixel from = {0};
    for (size_t i = 0; i < trail->count; i++) {
        if (trail->points[i].state == MM_POINT_UNKNOWN) {
            continue;
        }
        mm_pixel to = {0};
        const bool is_seen =
            trail->points[i].state == MM_POINT_FOUND && project(self, trail->points[i].place, &to);
        if (is_seen && last != SIZE_MAX && i - last <= longest_gap) {
            const float opacity = mm_trail_time(trail, i) <= now ? 1 : 0.5F;
            paint_line(self, from, to, mm_color_faded(color, opacity), thickness * self->em);
        }
        last = is_seen ? i : SIZE_MAX;
        from = to;
    }
}

static void paint_chosen(const gizmos *self, const mm_studio *studio) {
    const mm_joint *joint = mm_trail_joint(&studio->trail, studio->session.frame);
    paint_path(self, &studio->trail, studio->session.time, MM_COLOR_OUTLINE, 0.3F);
    paint_path(self, &studio->trail, studio->session.time, MM_COLOR_HIGHLIGHT, 0.17F);
    mm_pixel pixel;
    if (joint && !mm_studio_has_step(studio) &&
        project(self, mm_affine_origin(&joint->matrix), &pixel)) {
        paint_axes(self, &joint->matrix, PLAIN);
        paint_label(self, mm_pixel_moved(pixel, self->em, self->em), 0, MM_COLOR_HIGHLIGHT,
                    joint->name);
    }
}

void mm_studio_gizmos(const mm_studio *studio, mm_gizmo_painter *paint, void *user) {
    const gizmos self = {mm_studio_rect(studio),
                         studio->picture.view,
                         mm_studio_aspect(studio),
                         studio->em,
                         paint,
                         user};
    const bool *shows = studio->overlays.shows;
    if (shows[MM_OVERLAY_GRID]) {
        const mm_phrase text =
            mm_phrase_of("squares of %s", mm_number_short(studio->overlays.grid_spacing).text);
        paint_label(&self, mm_pixel_moved(mm_rect_pixel(self.box, 1, 1), -self.em / 2, -self.em), 1,
                    MM_COLOR_TEXT, text.text);
    }
    if (shows[MM_OVERLAY_AXES]) {
        const mm_affine world = mm_affine_identity();
        paint_axes(&self, &world, BOLD);
    }
    if (shows[MM_OVERLAY_SKELETON]) {
        paint_joint_dots(&self, studio->session.frame);
    }
    paint_chosen(&self, studio);
    if (mm_studio_has_step(studio)) {
        paint_stack(&self, studio);
    } else {
        const mm_highlight *highlight = &studio->highlight;
        for (size_t i = 0; i < highlight->axes_count; i++) {
            paint_axes(&self, &highlight->axes[i], highlight->axes_count == 1 ? BOLD : PLAIN);
        }
    }
}
