/* The start of a run, and its ticks. After a run-time error, the state is good only to be read. */
#ifndef MM_WORLD_TICK_H
#define MM_WORLD_TICK_H

#include "vm/world/world.h"

bool mm_world_start(mm_world *world, mm_report *report);
bool mm_world_tick(mm_world *world, mm_report *report);

/* Goes on from a snapshot. */
bool mm_world_resume(mm_world *world, const mm_state *snapshot, mm_report *report);

/* Runs one of the operations that change the world. Its handlers see no last frame to pick from,
 * since a world that has resumed from a snapshot has none. A replay prints nothing. */
bool mm_world_run_between_ticks(mm_world *world, mm_call *call, bool is_replay, mm_report *report);

#endif
