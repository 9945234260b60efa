#include "vm/maths/quaternion.h"

#include "vm/maths/maths.h"

#include <math.h>

static const mm_basis identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

mm_quaternion mm_quaternion_about(mm_vector axis, double angle) {
    return (mm_quaternion){mm_vector_scale(axis, mm_sin(angle / 2)), mm_cos(angle / 2)};
}

mm_quaternion mm_quaternion_multiply(mm_quaternion outer, mm_quaternion inner) {
    const mm_vector scaled =
        mm_vector_add(mm_vector_scale(inner.axis, outer.w), mm_vector_scale(outer.axis, inner.w));
    return (mm_quaternion){mm_vector_add(scaled, mm_vector_cross(outer.axis, inner.axis)),
                           outer.w * inner.w - mm_vector_dot(outer.axis, inner.axis)};
}

static mm_quaternion scaled(mm_quaternion q, double factor) {
    return (mm_quaternion){mm_vector_scale(q.axis, factor), q.w * factor};
}

mm_quaternion mm_quaternion_normalised(mm_quaternion q) {
    return scaled(q, 1 / sqrt(mm_quaternion_dot(q, q)));
}

mm_vector mm_quaternion_apply(mm_quaternion q, mm_vector vector) {
    const mm_vector across = mm_vector_scale(mm_vector_cross(q.axis, vector), 2);
    return mm_vector_add(
        vector, mm_vector_add(mm_vector_scale(across, q.w), mm_vector_cross(q.axis, across)));
}

mm_quaternion mm_quaternion_beside(mm_quaternion q, mm_quaternion near) {
    return mm_quaternion_dot(q, near) < 0 ? scaled(q, -1) : q;
}

mm_quaternion mm_quaternion_of(const mm_basis *rotation) {
    const mm_vector x = rotation->axes[0];
    const mm_vector y = rotation->axes[1];
    const mm_vector z = rotation->axes[2];
    /* Each is the answer times one of its own parts; the largest has lost the fewest digits. */
    const mm_quaternion multiples[4] = {{{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z},
                                        {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y},
                                        {{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z},
                                        {{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x}};
    mm_quaternion largest = multiples[0];
    for (int i = 1; i < 4; i++) {
        if (mm_quaternion_dot(multiples[i], multiples[i]) > mm_quaternion_dot(largest, largest)) {
            largest = multiples[i];
        }
    }
    return mm_quaternion_normalised(largest);
}

mm_basis mm_quaternion_basis(mm_quaternion q) {
    mm_basis basis;
    for (int i = 0; i < 3; i++) {
        basis.axes[i] = mm_quaternion_apply(q, identity.axes[i]);
    }
    return basis;
}

mm_quaternion mm_affine_rotation(const mm_affine *m) {
    const mm_affine rigid = mm_affine_rigid(m);
    const mm_basis basis = {
        {mm_affine_column(&rigid, 0), mm_affine_column(&rigid, 1), mm_affine_column(&rigid, 2)}};
    return mm_quaternion_beside(mm_quaternion_of(&basis), (mm_quaternion){.w = 1});
}
