/* A matrix as turns and a scale, which are all that a glTF node can hold. */
#ifndef MM_FORMATS_EXPORT_DECOMPOSE_H
#define MM_FORMATS_EXPORT_DECOMPOSE_H

#include "vm/maths/quaternion.h"

/* The matrix turn * scale * inner_turn. Without a shear, the inner turn is not needed. */
typedef struct mm_decomposition {
    mm_quaternion turn;
    double scale[3];
    mm_quaternion inner_turn;
} mm_decomposition;

/* A singular value decomposition, with signs in the scale for a mirror. Of the many that are
 * equally right, it gives one close to `before`, so that a player can blend from that to this. A
 * shear below `slack`, as a share of the longest axis, is dropped. */
mm_decomposition mm_decompose(const mm_basis *matrix, const mm_decomposition *before, double slack);

#endif
