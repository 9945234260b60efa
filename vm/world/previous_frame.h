/* The operations that look at the world as it would be drawn at the end of the last tick. */
#ifndef MM_WORLD_PREVIOUS_FRAME_H
#define MM_WORLD_PREVIOUS_FRAME_H

#include "vm/world/world.h"

/* Adds them to a table whose host is a world's present stage. */
void mm_add_sight(mm_host *host);

/* These two give false when memory runs out. The sight is to be freed either way. */
bool mm_sight_open(mm_world *world);

/* Keeps the state, before a tick changes it. */
bool mm_sight_remember(mm_world *world);

void mm_sight_free(mm_sight *sight);

#endif
