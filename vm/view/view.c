#include "vm/view/view.h"

#include "vm/maths/maths.h"

#include <math.h>

static const double STEEPEST_PITCH = MM_PI / 2 - 0.01;
static const double NEAREST_ORBIT = 1e-12;
static const double FURTHEST_ORBIT = 1e18;

mm_view mm_view_of_frame(const mm_frame *frame, const mm_orbit *otherwise) {
    float matrix[16];
    double fov = 0;
    if (!mm_frame_camera(frame, matrix, NULL, &fov)) {
        return mm_orbit_view(otherwise);
    }
    return (mm_view){mm_affine_of_columns(matrix), {fov, mm_frame_camera_height(frame)}};
}

bool mm_view_project(const mm_view *view, double aspect, mm_vector point, double *x, double *y) {
    const mm_vector offset = mm_vector_subtract(point, mm_affine_origin(&view->matrix));
    const double depth = -mm_vector_dot(offset, mm_affine_column(&view->matrix, 2));
    if (!(depth > 0)) {
        return false;
    }
    const double height = mm_projection_height(view->projection, depth);
    *x = 0.5 + mm_vector_dot(offset, mm_affine_column(&view->matrix, 0)) / (height * aspect);
    *y = 0.5 - mm_vector_dot(offset, mm_affine_column(&view->matrix, 1)) / height;
    return true;
}

mm_view mm_orbit_view(const mm_orbit *orbit) {
    const double level = mm_cos(orbit->pitch);
    const mm_vector right = {mm_cos(orbit->yaw), 0, -mm_sin(orbit->yaw)};
    const mm_vector back = {-right.z * level, mm_sin(orbit->pitch), right.x * level};
    mm_view view = {.projection = orbit->projection};
    mm_affine_set_column(&view.matrix, 0, right);
    mm_affine_set_column(&view.matrix, 1, mm_vector_cross(back, right));
    mm_affine_set_column(&view.matrix, 2, back);
    mm_affine_set_column(&view.matrix, 3,
                         mm_vector_add(orbit->target, mm_vector_scale(back, orbit->distance)));
    return view;
}

mm_orbit mm_orbit_from_view(const mm_view *view, double distance) {
    const mm_vector back = mm_affine_column(&view->matrix, 2);
    const mm_vector eye = mm_affine_origin(&view->matrix);
    mm_orbit orbit = {.target = mm_vector_subtract(eye, mm_vector_scale(back, distance)),
                      .distance = distance,
                      .projection = view->projection};
    mm_orbit_turn(&orbit, mm_atan2(back.x, back.z), mm_asin(fmax(-1, fmin(back.y, 1))));
    return orbit;
}

void mm_orbit_turn(mm_orbit *orbit, double yaw, double pitch) {
    orbit->yaw += yaw;
    orbit->pitch = fmax(-STEEPEST_PITCH, fmin(orbit->pitch + pitch, STEEPEST_PITCH));
}

void mm_orbit_zoom(mm_orbit *orbit, double factor) {
    const double distance = fmax(NEAREST_ORBIT, fmin(orbit->distance * factor, FURTHEST_ORBIT));
    orbit->projection.height *= orbit->distance > 0 ? distance / orbit->distance : 1;
    orbit->distance = distance;
}

void mm_orbit_pan(mm_orbit *orbit, double right, double down) {
    const mm_view view = mm_orbit_view(orbit);
    const double height = mm_projection_height(orbit->projection, orbit->distance);
    const mm_vector shift = {-right * height, down * height, 0};
    orbit->target = mm_vector_add(orbit->target, mm_affine_direction(&view.matrix, shift));
}
