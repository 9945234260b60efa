/* The start of a run, and its ticks. After a run-time error, the state is good only to be read. */
#ifndef MM_WORLD_TICK_H
#define MM_WORLD_TICK_H

#include "vm/world/world.h"

bool mm_world_start(mm_world *world, mm_report *report);
bool mm_world_tick(mm_world *world, mm_report *report);

/* Goes on from a snapshot. */
bool mm_world_resume(mm_world *world, const mm_state *snapshot, mm_report *report);

#endif
