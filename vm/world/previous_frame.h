/* The operations that look at the world as it would be drawn at the end of the last tick. */
#ifndef MM_WORLD_PREVIOUS_FRAME_H
#define MM_WORLD_PREVIOUS_FRAME_H

#include "vm/world/world.h"

/* Adds them to a table whose host is a world's present simulation. */
void mm_add_picking(mm_host *host);

/* These two give false when memory runs out. The previous frame is to be freed either way. */
bool mm_previous_frame_open(mm_world *world);

/* Keeps the state, before a tick changes it. */
bool mm_previous_frame_remember(mm_world *world);

void mm_previous_frame_free(mm_previous_frame *previous);

#endif
