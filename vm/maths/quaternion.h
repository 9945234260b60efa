/* Rotations as quaternions. The arithmetic gives the same bits on every processor. */
#ifndef MM_MATHS_QUATERNION_H
#define MM_MATHS_QUATERNION_H

#include "vm/maths/affine.h"

/* A unit quaternion. */
typedef struct mm_quaternion {
    mm_vector axis; /* times the sine of half the angle */
    double w;
} mm_quaternion;

/* The columns of a matrix that has no translation. */
typedef struct mm_basis {
    mm_vector axes[3];
} mm_basis;

static inline mm_quaternion mm_quaternion_inverse(mm_quaternion q) {
    return (mm_quaternion){mm_vector_scale(q.axis, -1), q.w};
}

/* The cosine of half the angle between two turns; negative if they are opposite in sign. */
static inline double mm_quaternion_dot(mm_quaternion a, mm_quaternion b) {
    return mm_vector_dot(a.axis, b.axis) + a.w * b.w;
}

/* `axis` has length 1. */
mm_quaternion mm_quaternion_about(mm_vector axis, double angle);

mm_quaternion mm_quaternion_multiply(mm_quaternion outer, mm_quaternion inner);
mm_quaternion mm_quaternion_normalised(mm_quaternion q);
mm_vector mm_quaternion_apply(mm_quaternion q, mm_vector vector);

/* Of the two quaternions for a turn, the one on the same side as `near`. */
mm_quaternion mm_quaternion_beside(mm_quaternion q, mm_quaternion near);

/* `rotation` is orthonormal and right-handed. */
mm_quaternion mm_quaternion_of(const mm_basis *rotation);

mm_basis mm_quaternion_basis(mm_quaternion q);

/* The rotation of mm_affine_rigid(), with w at 0 or above. */
mm_quaternion mm_affine_rotation(const mm_affine *m);

#endif
