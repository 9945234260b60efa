/* A matrix as turns and a scale, which are all that a glTF node can hold. */
#ifndef MM_FORMATS_EXPORT_DECOMPOSE_H
#define MM_FORMATS_EXPORT_DECOMPOSE_H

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

/* The matrix turn * scale * inner_turn. Without a shear, the inner turn is not needed. */
typedef struct mm_decomposition {
    mm_quaternion turn;
    double scale[3];
    mm_quaternion inner_turn;
} mm_decomposition;

static inline mm_quaternion mm_quaternion_inverse(mm_quaternion q) {
    return (mm_quaternion){mm_vector_scale(q.axis, -1), q.w};
}

/* The cosine of half the angle between two turns; negative if they are opposite in sign. */
static inline double mm_quaternion_dot(mm_quaternion a, mm_quaternion b) {
    return mm_vector_dot(a.axis, b.axis) + a.w * b.w;
}

mm_quaternion mm_quaternion_multiply(mm_quaternion outer, mm_quaternion inner);
mm_quaternion mm_quaternion_normalised(mm_quaternion q);
mm_vector mm_quaternion_apply(mm_quaternion q, mm_vector vector);

/* Of the two quaternions for a turn, the one on the same side as `near`. */
mm_quaternion mm_quaternion_beside(mm_quaternion q, mm_quaternion near);

/* `rotation` is orthonormal and right-handed. */
mm_quaternion mm_quaternion_of(const mm_basis *rotation);

/* A singular value decomposition, with signs in the scale for a mirror. Of the many that are
 * equally right, it gives one close to `before`, so that a player can blend from that to this. A
 * shear below `slack`, as a share of the longest axis, is dropped. */
mm_decomposition mm_decompose(const mm_basis *matrix, const mm_decomposition *before, double slack);

#endif
