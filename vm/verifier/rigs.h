/* The check of a mesh's rig, and what it shares with that of the other assets. */
#ifndef MM_VERIFIER_RIGS_H
#define MM_VERIFIER_RIGS_H

#include "vm/verifier/verifier.h"

bool mm_are_finite(const float *numbers, size_t count);

/* For the mesh with that index, which has a rig. It also fills in what is derived. */
bool mm_verify_rig(const mm_verifier *verifier, size_t index);

#endif
