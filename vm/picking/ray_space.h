/* The space in which a ray starts at the origin and runs along +z. Shapes are brought into it, not
 * the ray into theirs, because a shape that is scaled flat has no inverse and can still be hit. */
#ifndef MM_PICKING_RAY_SPACE_H
#define MM_PICKING_RAY_SPACE_H

#include "vm/maths/affine.h"
#include "vm/spatial/box.h"

/* Where a shape's axes and origin lie in that space. */
typedef struct mm_ray_space {
    mm_vector axes[3];
    mm_vector origin;
} mm_ray_space;

/* For shapes in world coordinates. `direction` has length 1. */
mm_ray_space mm_ray_space_of(mm_vector origin, mm_vector direction);

/* For shapes in the coordinates of `matrix`, itself in those of `outer`. */
mm_ray_space mm_ray_space_inside(const mm_ray_space *outer, const mm_affine *matrix);

mm_vector mm_ray_space_point(const mm_ray_space *space, mm_vector point);

/* A distance that is no more than the ray goes before it is in the box; infinite if it misses. */
double mm_ray_space_box(const mm_ray_space *space, const mm_box *box);

/* How far the ray goes to a triangle whose corners are already in its space; infinite if it misses.
 * No ray slips between two triangles that share an edge. */
double mm_ray_space_triangle(const mm_vector corners[3]);

#endif
