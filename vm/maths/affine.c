#include "vm/maths/affine.h"

#include "vm/maths/formulas.h"

/* Directions closer than this, in radians, are parallel as far as a float matrix can tell. */
#define PARALLEL 1e-6

double mm_vector_length(mm_vector a) {
    return mm_length(a.x, a.y, a.z);
}

bool mm_vector_normalise(mm_vector *a) {
    const double length = mm_vector_length(*a);
    if (!(length > 0 && isfinite(length))) {
        return false;
    }
    *a = (mm_vector){a->x / length, a->y / length, a->z / length};
    return true;
}

mm_vector mm_affine_direction(const mm_affine *m, mm_vector direction) {
    const mm_vector x = mm_vector_scale(mm_affine_column(m, 0), direction.x);
    const mm_vector y = mm_vector_scale(mm_affine_column(m, 1), direction.y);
    const mm_vector z = mm_vector_scale(mm_affine_column(m, 2), direction.z);
    return mm_vector_add(mm_vector_add(x, y), z);
}

mm_vector mm_affine_point(const mm_affine *m, mm_vector point) {
    return mm_vector_add(mm_affine_direction(m, point), mm_affine_origin(m));
}

/* A row of the inverse, times the determinant. */
static mm_vector cofactors(const mm_affine *m, int axis) {
    return mm_vector_cross(mm_affine_column(m, (axis + 1) % 3),
                           mm_affine_column(m, (axis + 2) % 3));
}

double mm_affine_determinant(const mm_affine *m) {
    return mm_vector_dot(mm_affine_column(m, 0), cofactors(m, 0));
}

mm_vector mm_affine_normal(const mm_affine *m, mm_vector normal) {
    mm_vector turned = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        turned = mm_vector_add(turned,
                               mm_vector_scale(cofactors(m, axis), mm_vector_part(normal, axis)));
    }
    if (!mm_vector_normalise(&turned)) {
        return (mm_vector){0, 0, 0};
    }
    return mm_affine_determinant(m) < 0 ? mm_vector_scale(turned, -1) : turned;
}

mm_affine mm_affine_multiply(const mm_affine *outer, const mm_affine *local) {
    mm_affine product;
    for (int axis = 0; axis < 3; axis++) {
        mm_affine_set_column(&product, axis,
                             mm_affine_direction(outer, mm_affine_column(local, axis)));
    }
    mm_affine_set_column(&product, 3, mm_affine_point(outer, mm_affine_origin(local)));
    return product;
}

bool mm_affine_invert(const mm_affine *m, mm_affine *inverse) {
    const double determinant = mm_affine_determinant(m);
    if (determinant == 0) {
        return false;
    }
    mm_affine result;
    for (int axis = 0; axis < 3; axis++) {
        const mm_vector row = mm_vector_scale(cofactors(m, axis), 1 / determinant);
        result.row[axis][0] = (float)row.x;
        result.row[axis][1] = (float)row.y;
        result.row[axis][2] = (float)row.z;
        result.row[axis][3] = (float)-mm_vector_dot(row, mm_affine_origin(m));
    }
    if (!mm_affine_is_finite(&result)) {
        return false;
    }
    *inverse = result;
    return true;
}

/* The unit x axis that goes with a unit z axis and puts y nearest `up`. False if they are
 * parallel. */
static bool side_axis(mm_vector up, mm_vector z, mm_vector *x) {
    *x = mm_vector_cross(up, z);
    return mm_vector_length(*x) > PARALLEL * mm_vector_length(up) && mm_vector_normalise(x);
}

/* Axes about a unit z: y nearest `up`; failing that, x nearest `side`; failing that, any. */
static mm_affine axes_about(mm_vector z, mm_vector up, mm_vector side, mm_vector origin) {
    mm_vector x;
    if (!side_axis(up, z, &x) && !side_axis(mm_vector_cross(z, side), z, &x) &&
        !side_axis((mm_vector){0, 1, 0}, z, &x)) {
        side_axis((mm_vector){0, 0, -z.y}, z, &x);
    }
    mm_affine axes;
    mm_affine_set_column(&axes, 0, x);
    mm_affine_set_column(&axes, 1, mm_vector_cross(z, x));
    mm_affine_set_column(&axes, 2, z);
    mm_affine_set_column(&axes, 3, origin);
    return axes;
}

static mm_vector unit_z(const mm_affine *m) {
    mm_vector z = mm_affine_column(m, 2);
    if (mm_vector_normalise(&z)) {
        return z;
    }
    z = cofactors(m, 2);
    return mm_vector_normalise(&z) ? z : (mm_vector){0, 0, 1};
}

mm_vector mm_affine_ahead(const mm_affine *m) {
    return mm_vector_subtract((mm_vector){0, 0, 0}, unit_z(m));
}

mm_affine mm_affine_rigid(const mm_affine *m) {
    return axes_about(unit_z(m), mm_affine_column(m, 1), mm_affine_column(m, 0),
                      mm_affine_origin(m));
}

mm_vector mm_affine_unit_axis(const mm_affine *m, int axis) {
    mm_vector direction = mm_affine_column(m, axis);
    if (!mm_vector_normalise(&direction)) {
        const mm_affine rigid = mm_affine_rigid(m);
        direction = mm_affine_column(&rigid, axis);
    }
    return direction;
}

mm_affine mm_affine_look_at(const mm_affine *m, mm_vector target) {
    /* The origin is a float, so a target that rounds to it is at no distance. */
    const mm_vector origin = mm_affine_origin(m);
    mm_vector z = mm_vector_subtract(origin, target);
    if (((float)target.x == origin.x && (float)target.y == origin.y &&
         (float)target.z == origin.z) ||
        !mm_vector_normalise(&z)) {
        return *m;
    }
    /* A mirror is a scale too, and is kept on x. */
    const double mirror = mm_affine_determinant(m) < 0 ? -1 : 1;
    const mm_vector side = mm_vector_scale(mm_affine_column(m, 0), mirror);
    mm_affine turned = axes_about(z, (mm_vector){0, 1, 0}, side, origin);
    for (int axis = 0; axis < 3; axis++) {
        const double size = mm_vector_length(mm_affine_column(m, axis)) * (axis == 0 ? mirror : 1);
        mm_affine_set_column(&turned, axis, mm_vector_scale(mm_affine_column(&turned, axis), size));
    }
    return turned;
}

bool mm_affine_is_finite(const mm_affine *m) {
    bool finite = true;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            finite &= isfinite(m->row[row][column]) != 0;
        }
    }
    return finite;
}

void mm_affine_to_columns(const mm_affine *m, float out[16]) {
    for (int column = 0; column < 4; column++) {
        for (int row = 0; row < 3; row++) {
            out[column * 4 + row] = m->row[row][column];
        }
        out[column * 4 + 3] = column == 3 ? 1 : 0;
    }
}
