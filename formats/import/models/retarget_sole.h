/* Keeps a foot above the floor, when its motion comes from a figure with shorter feet. */
#ifndef MM_FORMATS_IMPORT_MODELS_RETARGET_SOLE_H
#define MM_FORMATS_IMPORT_MODELS_RETARGET_SOLE_H

#include "vm/maths/quaternion.h"
#include "vm/program/rig.h"

/* The bottom of the box around a foot at rest, in the model's axes. */
typedef struct mm_sole {
    bool exists;          /* false if no vertex follows the foot */
    mm_vector corners[4]; /* from the ankle */
    double floor;         /* the height at which they rest */
} mm_sole;

/* `rest` has each bone's matrix in the model. With `is_rigid`, the bones below the foot never bend,
 * and count as a part of it. */
mm_sole mm_find_sole(const mm_rig *rig, const mm_affine *rest, uint32_t foot, bool is_rigid);

/* `turn` takes the foot from its rest, in the model's axes. The result is that turn, tipped towards
 * level just far enough for the sole to clear the floor, with the ankle at that height. */
mm_quaternion mm_level_foot(const mm_sole *sole, mm_quaternion turn, double ankle_height);

#endif
