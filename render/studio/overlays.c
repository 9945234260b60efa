#include "render/studio/overlays.h"

#include "vm/maths/maths.h"

#include <math.h>

enum {
    MOST_LINES = 500000,
    GRID_LINES = 20, /* on each side of its middle */
    MANY_BODIES = 500
};

static const mm_line BONE = {.color = {0.35F, 0.95F, 1, 1}, .width = 2, .on_top = true};
static const mm_line SPHERE = {.color = {0.3F, 1, 0.45F, 0.9F}};
static const mm_line FRUSTUM = {.color = {1, 0.45F, 0.9F, 1}, .width = 2};

const char *mm_overlay_name(mm_overlay overlay) {
    static const char *const names[MM_OVERLAY_COUNT] = {
        [MM_OVERLAY_GRID] = "Ground grid",   [MM_OVERLAY_AXES] = "Axes",
        [MM_OVERLAY_SKELETON] = "Skeleton",  [MM_OVERLAY_WIREFRAME] = "Wireframe",
        [MM_OVERLAY_NORMALS] = "Normals",    [MM_OVERLAY_SPHERES] = "Collision spheres",
        [MM_OVERLAY_CELLS] = "Octree cells", [MM_OVERLAY_TIMES] = "Frame times"};
    return names[overlay];
}

static void add_line(mm_overlays *overlays, mm_line line, mm_vector from, mm_vector to) {
    for (int axis = 0; axis < 3; axis++) {
        line.from[axis] = (float)mm_vector_part(from, axis);
        line.to[axis] = (float)mm_vector_part(to, axis);
    }
    if (overlays->lines.count < MOST_LINES) {
        (void)mm_array_push(&overlays->lines, line);
    }
}

/* Its spacing is the power of ten that suits the eye's height, and it lies under what is in view.
 */
static void add_grid(mm_overlays *overlays, const mm_view *view) {
    const mm_vector eye = mm_affine_origin(&view->matrix);
    const mm_vector ahead = mm_affine_ahead(&view->matrix);
    const double reach = fmax(fabs(eye.y) / fmax(fabs(ahead.y), 0.25), 1e-3);
    const double spacing = pow(10, floor(log10(reach / 2.5)));
    const double middle_x = round((eye.x + ahead.x * reach) / spacing);
    const double middle_z = round((eye.z + ahead.z * reach) / spacing);
    const double lift = eye.y / 500; /* clear of a ground at 0 */
    for (int i = -GRID_LINES; i <= GRID_LINES; i++) {
        const double x = middle_x + i;
        const double z = middle_z + i;
        mm_line line = {.color = {0.5F, 0.53F, 0.6F, fmod(x, 10) == 0 ? 1 : 0.5F}};
        add_line(overlays, line, (mm_vector){x * spacing, lift, (middle_z - GRID_LINES) * spacing},
                 (mm_vector){x * spacing, lift, (middle_z + GRID_LINES) * spacing});
        line.color[3] = fmod(z, 10) == 0 ? 1 : 0.5F;
        add_line(overlays, line, (mm_vector){(middle_x - GRID_LINES) * spacing, lift, z * spacing},
                 (mm_vector){(middle_x + GRID_LINES) * spacing, lift, z * spacing});
    }
    overlays->grid_spacing = spacing;
}

static void add_skeleton(mm_overlays *overlays, const mm_frame *frame) {
    for (size_t i = 0; i < frame->joint_count; i++) {
        const mm_joint *joint = mm_frame_joint(frame, i);
        if (joint->parent) {
            add_line(overlays, BONE, mm_affine_origin(&joint->parent->matrix),
                     mm_affine_origin(&joint->matrix));
        }
    }
}

/* Three great circles, a little outside the body, since a ball of its very size is often drawn. */
static void add_sphere(mm_overlays *overlays, const mm_actor_view *actor, int sides) {
    const double radius = actor->body.radius * 1.02;
    for (int axis = 0; axis < 3; axis++) {
        const mm_vector across = mm_affine_column(&actor->pose, axis);
        const mm_vector up = mm_affine_column(&actor->pose, (axis + 1) % 3);
        mm_vector last = {0};
        for (int side = 0; side <= sides; side++) {
            const double angle = 2 * MM_PI * side / sides;
            const mm_vector offset = mm_vector_add(mm_vector_scale(across, radius * cos(angle)),
                                                   mm_vector_scale(up, radius * sin(angle)));
            const mm_vector point = mm_vector_add(mm_affine_origin(&actor->pose), offset);
            if (side > 0) {
                add_line(overlays, SPHERE, last, point);
            }
            last = point;
        }
    }
}

static void add_spheres(mm_overlays *overlays, const mm_world *world) {
    const size_t count = mm_world_actor_count(world);
    for (size_t i = 0; i < count; i++) {
        const mm_actor_view actor = mm_world_actor_at(world, i);
        if (actor.has_body) {
            add_sphere(overlays, &actor, count > MANY_BODIES ? 8 : 32);
        }
    }
}

/* Bits 0 to 2 choose the high side in x, y and z. */
static mm_vector cell_corner(const mm_cell *cell, int corner) {
    return (mm_vector){corner & 1 ? cell->high[0] : cell->low[0],
                       corner & 2 ? cell->high[1] : cell->low[1],
                       corner & 4 ? cell->high[2] : cell->low[2]};
}

static void add_cell(const mm_cell *cell, void *user) {
    const float hue = (float)cell->depth;
    const mm_line line = {.color = {0.65F + 0.35F * cosf(hue), 0.65F + 0.35F * cosf(hue + 2.1F),
                                    0.65F + 0.35F * cosf(hue + 4.2F), 0.7F}};
    for (int corner = 0; corner < 8; corner++) {
        for (int bit = 1; bit < 8; bit *= 2) {
            if (!(corner & bit)) {
                add_line(user, line, cell_corner(cell, corner), cell_corner(cell, corner | bit));
            }
        }
    }
}

/* A pyramid from the program's eye, or a box if its rays are parallel, with a peak on the side that
 * is up. */
static void add_frustum(mm_overlays *overlays, const mm_scene_command *camera, double aspect,
                        double depth) {
    const double half = mm_projection_height(camera->view.projection, depth) / 2;
    const mm_vector outline[] = {{-aspect, 1, 0}, {-aspect, -1, 0}, {aspect, -1, 0}, {aspect, 1, 0},
                                 {-aspect, 1, 0}, {-0.3, 1, 0},     {0, 1.35, 0},    {0.3, 1, 0}};
    mm_vector last = {0};
    for (size_t i = 0; i < MM_COUNT_OF(outline); i++) {
        const mm_vector local = {outline[i].x * half, outline[i].y * half, -depth};
        const mm_vector point = mm_affine_point(&camera->view.matrix, local);
        if (i > 0) {
            add_line(overlays, FRUSTUM, last, point);
        }
        if (i < 4) {
            const mm_vector start = mm_view_ray_start(
                &camera->view, aspect, (outline[i].x / aspect + 1) / 2, (1 - outline[i].y) / 2);
            add_line(overlays, FRUSTUM, start, point);
        }
        last = point;
    }
}

void mm_overlays_add(mm_overlays *overlays, const mm_session *session, const mm_camera *camera,
                     mm_render_options *options) {
    overlays->lines.count = 0;
    if (camera->is_free && session->frame->camera) {
        const double aspect = (double)options->width / options->height;
        add_frustum(overlays, session->frame->camera, aspect, camera->depth / 3);
    }
    if (overlays->shows[MM_OVERLAY_GRID]) {
        add_grid(overlays, &options->view);
    }
    if (overlays->shows[MM_OVERLAY_SKELETON]) {
        add_skeleton(overlays, session->frame);
    }
    if (overlays->shows[MM_OVERLAY_SPHERES] && session->world) {
        add_spheres(overlays, session->world);
    }
    if (overlays->shows[MM_OVERLAY_CELLS] && session->world) {
        mm_world_cells(session->world, add_cell, overlays);
    }
    options->wireframe = overlays->shows[MM_OVERLAY_WIREFRAME];
    options->normals = overlays->shows[MM_OVERLAY_NORMALS];
    options->lines = overlays->lines.items;
    options->line_count = overlays->lines.count;
}
