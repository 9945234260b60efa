/* Where a picture is taken from. Places on the screen run from (0, 0) at the top left to (1, 1) at
 * the bottom right, and an aspect is a width over a height. */
#ifndef MM_VIEW_VIEW_H
#define MM_VIEW_VIEW_H

#include "vm/maths/projection.h"

#include <math.h>
#include <motionmachine/frame.h>

/* A view that circles a target, upright. */
typedef struct mm_orbit {
    mm_vector target;
    double distance;
    double yaw;   /* about y; at 0 the eye is on the +z side, and at pi / 2 on the +x side */
    double pitch; /* how far the eye is above the target's level, as an angle */
    mm_projection projection;
} mm_orbit;

/* The frame's `camera` if one ran, and otherwise the orbit's view. */
mm_view mm_view_of_frame(const mm_frame *frame, const mm_orbit *otherwise);

/* A point's place on the screen. False if it is not in front of the eye. */
bool mm_view_project(const mm_view *view, double aspect, mm_vector point, double *x, double *y);

/* Turns a sprite's matrix to the view's axes. It keeps its origin, width and height. */
static inline void mm_view_turn_sprite(const mm_view *view, mm_affine *matrix) {
    const mm_vector across = mm_affine_column(matrix, 0);
    const mm_vector up = mm_affine_column(matrix, 1);
    const double sizes[2] = {sqrt(mm_vector_dot(across, across)), sqrt(mm_vector_dot(up, up))};
    for (int axis = 0; axis < 3; axis++) {
        const mm_vector direction = mm_affine_column(&view->matrix, axis);
        mm_affine_set_column(matrix, axis, mm_vector_scale(direction, sizes[axis % 2]));
    }
}

mm_view mm_orbit_view(const mm_orbit *orbit);

/* The orbit that starts at a view's eye, with its target that far ahead. Any roll is lost. */
mm_orbit mm_orbit_from_view(const mm_view *view, double distance);

/* Adds to the angles, stopping short of the poles. */
void mm_orbit_turn(mm_orbit *orbit, double yaw, double pitch);

/* Multiplies the distance, and the height of a view with parallel rays. */
void mm_orbit_zoom(mm_orbit *orbit, double factor);

/* Drags the scene right and down, by shares of the screen's height. */
void mm_orbit_pan(mm_orbit *orbit, double right, double down);

#endif
