/* The arithmetic of poses. Nothing here allocates, and all of it gives the same bits everywhere. */
#ifndef MM_RIG_POSE_H
#define MM_RIG_POSE_H

#include "vm/base/compiler.h"
#include "vm/maths/quaternion.h"
#include "vm/program/rig.h"

#include <string.h>

/* Where a bone stands inside its parent: scaled, then turned, then moved. */
typedef struct mm_transform {
    mm_vector translation;
    mm_quaternion rotation;
    mm_vector scale;
} mm_transform;

mm_affine mm_transform_matrix(const mm_transform *transform);

/* Any shear is lost, and a mirror becomes a negative scale in x. */
mm_transform mm_transform_of(const mm_affine *matrix);

/* The channels of a pose that is being made. Those that are NULL are not to change. */
typedef struct mm_pose_edit {
    float *channels[MM_CHANNEL_COUNT];
} mm_pose_edit;

mm_transform mm_pose_transform(const mm_pose *pose, uint32_t bone);
void mm_pose_set_transform(const mm_pose_edit *edit, uint32_t bone, const mm_transform *transform);

/* One bone's matrix in the model; for MM_NO_INDEX, the identity. This multiplies all those above
 * it, and counts them in `depth`. */
mm_affine mm_pose_matrix(const mm_pose *pose, uint32_t bone, size_t *depth);

/* Every bone's matrix in the model, in one pass. */
void mm_pose_matrices(const mm_pose *pose, mm_affine *matrices);

/* A row of a matrix, in one vector register. */
typedef float mm_row __attribute__((vector_size(4 * sizeof(float))));

MM_INLINE mm_row mm_row_of(const mm_affine *matrix, size_t row) {
    mm_row numbers;
    memcpy(&numbers, matrix->row[row], sizeof numbers);
    return numbers;
}

/* As mm_affine_multiply(), but in floats. `out` may be either of the others. It gives the sum of
 * the rows, which is finite only if they all are. */
MM_INLINE mm_row mm_affine_product(mm_affine *out, const mm_affine *outer, const mm_affine *local) {
    const mm_row rows[] = {
        mm_row_of(local, 0), mm_row_of(local, 1), mm_row_of(local, 2), {0, 0, 0, 1}};
    mm_row products[3];
#pragma GCC unroll 3
    for (size_t row = 0; row < 3; row++) {
        const mm_row terms = mm_row_of(outer, row);
        products[row] =
            (terms[0] * rows[0] + terms[1] * rows[1]) + (terms[2] * rows[2] + terms[3] * rows[3]);
        memcpy(out->row[row], &products[row], sizeof products[row]);
    }
    return products[0] + products[1] + products[2];
}

/* ---- play.c ---- */

typedef struct mm_playing {
    const mm_rig_clip *clip;
    double time;   /* finite. Outside 0 to the clip's seconds, it wraps */
    float weight;  /* from 0 to 1 */
    uint32_t bone; /* only it and those below it move; MM_NO_INDEX for all */
} mm_playing;

/* Moves a pose towards a clip's. `edit` has each of the channels that the clip has. */
void mm_play(const mm_rig *rig, const mm_playing *playing, const mm_pose_edit *edit);

/* Turns `rotation` that share of the way to `goal`, as mm_play() does. */
void mm_blend_rotation(float rotation[4], const float goal[4], float share);

/* ---- limb.c ---- */

enum {
    MM_LONGEST_LIMB = 32
};

/* Turns the `count` bones above `tip`, which has that many, to bring it to `goal` in the model, or
 * as near as it can get. Each joint keeps the side that it bends to. `rotations` starts as a copy
 * of the pose's, and moves by `weight`. It gives the work done, as a count of bones. */
size_t mm_reach_bone(const mm_pose *pose, uint32_t tip, size_t count, mm_vector goal, float weight,
                     float *rotations);

#endif
