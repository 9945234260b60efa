#include "vm/picking/ray_space.h"

/* Boxes grow by this share of their size and distance, so that rounding loses no hit. */
#define MARGIN 1e-9

mm_ray_space mm_ray_space_of(mm_vector origin, mm_vector direction) {
    const mm_vector aside = fabs(direction.y) < 0.5 ? (mm_vector){0, 1, 0} : (mm_vector){1, 0, 0};
    mm_vector x = mm_vector_cross(aside, direction);
    mm_vector_normalise(&x);
    const mm_vector y = mm_vector_cross(direction, x);
    return (mm_ray_space){
        {{x.x, y.x, direction.x}, {x.y, y.y, direction.y}, {x.z, y.z, direction.z}},
        {-mm_vector_dot(x, origin), -mm_vector_dot(y, origin), -mm_vector_dot(direction, origin)}};
}

static mm_vector turn(const mm_ray_space *space, mm_vector v) {
    return mm_vector_add(
        mm_vector_add(mm_vector_scale(space->axes[0], v.x), mm_vector_scale(space->axes[1], v.y)),
        mm_vector_scale(space->axes[2], v.z));
}

mm_vector mm_ray_space_point(const mm_ray_space *space, mm_vector point) {
    return mm_vector_add(turn(space, point), space->origin);
}

mm_ray_space mm_ray_space_inside(const mm_ray_space *outer, const mm_affine *matrix) {
    return (mm_ray_space){{turn(outer, mm_affine_column(matrix, 0)),
                           turn(outer, mm_affine_column(matrix, 1)),
                           turn(outer, mm_affine_column(matrix, 2))},
                          mm_ray_space_point(outer, mm_affine_origin(matrix))};
}

/* Twice the signed area of the triangle that two points make with the ray, seen along it. */
static double area(mm_vector a, mm_vector b) {
    return a.x * b.y - a.y * b.x;
}

static mm_vector sizes(mm_vector v) {
    return (mm_vector){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static double sum_of_sizes(mm_vector v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

double mm_ray_space_box(const mm_ray_space *space, const mm_box *box) {
    mm_vector centre = space->origin;
    mm_vector halves[3];
    mm_vector extent = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const double low = box->low[axis];
        const double high = box->high[axis];
        centre = mm_vector_add(centre, mm_vector_scale(space->axes[axis], (low + high) / 2));
        halves[axis] = mm_vector_scale(space->axes[axis], (high - low) / 2);
        extent = mm_vector_add(extent, sizes(halves[axis]));
    }
    const double margin = MARGIN * (sum_of_sizes(extent) + sum_of_sizes(centre));
    if (!(fabs(centre.x) <= extent.x + margin && fabs(centre.y) <= extent.y + margin &&
          centre.z + extent.z + margin >= 0)) {
        return INFINITY;
    }
    /* Seen along the ray, a box is a hexagon, with a pair of sides along each of its axes. */
    for (int axis = 0; axis < 3; axis++) {
        const mm_vector side = halves[axis];
        const double width = fabs(area(halves[(axis + 1) % 3], side)) +
                             fabs(area(halves[(axis + 2) % 3], side)) + margin * sum_of_sizes(side);
        if (fabs(area(centre, side)) > width) {
            return INFINITY;
        }
    }
    return centre.z - extent.z - margin;
}

double mm_ray_space_triangle(const mm_vector corners[3]) {
    const double a = area(corners[1], corners[2]);
    const double b = area(corners[2], corners[0]);
    const double c = area(corners[0], corners[1]);
    if ((a < 0 || b < 0 || c < 0) && (a > 0 || b > 0 || c > 0)) {
        return INFINITY;
    }
    /* Edge on, what is left of the area is rounding, and would give any distance at all. */
    const double spread = sum_of_sizes(mm_vector_subtract(corners[1], corners[0])) *
                          sum_of_sizes(mm_vector_subtract(corners[2], corners[0]));
    if (!(fabs(a + b + c) > 1e-12 * spread)) {
        return INFINITY;
    }
    const double distance =
        corners[0].z +
        (b * (corners[1].z - corners[0].z) + c * (corners[2].z - corners[0].z)) / (a + b + c);
    return distance >= 0 ? distance : INFINITY;
}
