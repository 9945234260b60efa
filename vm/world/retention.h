/* How much of its past a world keeps, once its host has limited that.
 *
 * A replay must start from a whole state, so two are kept, and they leapfrog. The `floor` is the
 * oldest that is needed. When the `candidate` is old enough to serve instead, it becomes the floor,
 * the input before it is forgotten, and the present is the next candidate. */
#ifndef MM_WORLD_RETENTION_H
#define MM_WORLD_RETENTION_H

#include "vm/world/state.h"

#include <motionmachine/world.h>

/* A zeroed one keeps everything. */
typedef struct mm_retention {
    bool is_limited;
    uint64_t span;      /* in ticks */
    uint64_t earliest;  /* the first tick that a seek may go to */
    bool has_forgotten; /* so no replay can begin at the start */
    bool has_floor;
    bool has_candidate;
    mm_state floor;
    mm_state candidate;
} mm_retention;

/* After each tick, before the host's edits. */
void mm_world_retain(mm_world *world);

void mm_retention_free(mm_retention *retention);

#endif
