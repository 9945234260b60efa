/* Bodies and their collisions. */
#ifndef MM_WORLD_COLLIDE_H
#define MM_WORLD_COLLIDE_H

#include "vm/world/world.h"

/* The last step of a tick. False after a run-time error. */
bool mm_world_collide(mm_world *world);

/* Starts the octree of bodies again, after the actors have been replaced. False when memory runs
 * out. */
bool mm_world_index_bodies(mm_world *world);

void mm_bodies_free(mm_bodies *bodies);

#endif
