/* The `aim` instruction. */
#ifndef MM_MATHS_AIM_H
#define MM_MATHS_AIM_H

#include "vm/maths/affine.h"

/* Turns `m` in place by `weight` of the shortest turn that points `direction`, which is in its own
 * coordinates and 1 long, at a world position. The turn is made in the world, so each axis keeps
 * its length. */
mm_affine mm_affine_aim(const mm_affine *m, mm_vector direction, mm_vector target, double weight);

#endif
