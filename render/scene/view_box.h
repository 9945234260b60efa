/* Boxes along the axes, measured from the eye. These run several times for every shape. */
#ifndef MM_RENDER_SCENE_VIEW_BOX_H
#define MM_RENDER_SCENE_VIEW_BOX_H

#include "vm/maths/affine.h"

#include <math.h>

typedef struct mm_view_box {
    float centre[3];
    float half[3];
    float radius;   /* from its centre to a corner */
    float distance; /* from the eye; 0 if the eye is inside */
} mm_view_box;

/* Unlike fmin() and fmax(), these compile to one instruction. A NaN in `b` is passed over. */
static inline double mm_lesser(double a, double b) {
    return b < a ? b : a;
}

static inline double mm_greater(double a, double b) {
    return b > a ? b : a;
}

/* Sets the radius and the distance from the rest. */
static inline void mm_view_box_measure(mm_view_box *box) {
    double halves = 0;
    double gaps = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double half = box->half[axis];
        const double gap = mm_greater(0, fabsf(box->centre[axis]) - half);
        halves += half * half;
        gaps += gap * gap;
    }
    box->radius = (float)sqrt(halves);
    box->distance = (float)sqrt(gaps);
}

/* How far along a direction its centre is. */
static inline double mm_view_box_along(const mm_view_box *box, mm_vector direction) {
    return mm_vector_dot((mm_vector){box->centre[0], box->centre[1], box->centre[2]}, direction);
}

/* How far it reaches from its centre along a direction. */
static inline double mm_view_box_reach(const mm_view_box *box, mm_vector direction) {
    return box->half[0] * fabs(direction.x) + box->half[1] * fabs(direction.y) +
           box->half[2] * fabs(direction.z);
}

#endif
