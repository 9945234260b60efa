/* Where a scene is seen from, and the rays that reach the screen. */
#ifndef MM_MATHS_PROJECTION_H
#define MM_MATHS_PROJECTION_H

#include "vm/maths/affine.h"

/* How a view spreads out from the eye. Code that needs to know asks mm_projection_height(). */
typedef struct mm_projection {
    double fov;    /* the angle from the top of the screen to its bottom; 0 for parallel rays */
    double height; /* with parallel rays, how much of the scene fills the screen; otherwise 0 */
} mm_projection;

typedef struct mm_view {
    mm_affine matrix; /* rigid; it looks along -z */
    mm_projection projection;
} mm_view;

/* How much of the scene the screen's height spans, that far ahead of the eye. */
double mm_projection_height(mm_projection projection, double depth);

/* The ray through a place on the screen, from (0, 0) at its top left to (1, 1): where it starts,
 * which is the eye unless rays are parallel; and its unit direction. */
mm_vector mm_view_ray_start(const mm_view *view, double aspect, double x, double y);
mm_vector mm_view_ray(const mm_view *view, double aspect, double x, double y);

#endif
