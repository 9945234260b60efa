#include "vm/maths/aim.h"

#include "vm/maths/maths.h"

#include <math.h>

/* Unit vectors whose cross product is shorter than this are parallel, as far as floats can tell. */
static const double parallel = 1e-6;

/* Any axis across `from` would do for a half turn. This is the matrix's own axis after the largest
 * part of the direction, or failing that one of the world's. */
static mm_vector half_turn_axis(const mm_affine *m, mm_vector direction, mm_vector from) {
    int largest = fabs(direction.y) > fabs(direction.x);
    largest = fabs(direction.z) > fabs(mm_vector_part(direction, largest)) ? 2 : largest;
    const mm_vector choices[] = {mm_affine_unit_axis(m, (largest + 1) % 3), {1, 0, 0}, {0, 1, 0}};
    mm_vector axis = {0};
    for (int i = 0; i < 3 && !(mm_vector_length(axis) > parallel); i++) {
        axis =
            mm_vector_subtract(choices[i], mm_vector_scale(from, mm_vector_dot(choices[i], from)));
    }
    return axis;
}

mm_affine mm_affine_aim(const mm_affine *m, mm_vector direction, mm_vector target, double weight) {
    /* The origin is a float, so a target that rounds to it is at no distance. */
    const mm_vector origin = mm_affine_origin(m);
    const bool is_there =
        (float)target.x == origin.x && (float)target.y == origin.y && (float)target.z == origin.z;
    mm_vector from = mm_affine_direction(m, direction);
    mm_vector to = mm_vector_subtract(target, origin);
    if (is_there || !mm_vector_normalise(&from) || !mm_vector_normalise(&to)) {
        return *m;
    }
    mm_vector axis = mm_vector_cross(from, to);
    const double across = mm_vector_length(axis);
    const double along = mm_vector_dot(from, to);
    if (across < parallel && along < 0) {
        axis = half_turn_axis(m, direction, from);
    }
    if (!mm_vector_normalise(&axis)) {
        return *m;
    }
    const double angle = weight * mm_atan2(across, along);
    const double cosine = mm_cos(angle);
    const double sine = mm_sin(angle);
    mm_affine turned = *m;
    for (int column = 0; column < 3; column++) {
        /* Rodrigues: the part along the axis stays, and the rest goes round it. */
        const mm_vector v = mm_affine_column(m, column);
        const mm_vector kept = mm_vector_scale(axis, mm_vector_dot(axis, v));
        const mm_vector round = mm_vector_add(mm_vector_scale(mm_vector_subtract(v, kept), cosine),
                                              mm_vector_scale(mm_vector_cross(axis, v), sine));
        mm_affine_set_column(&turned, column, mm_vector_add(kept, round));
    }
    return turned;
}
