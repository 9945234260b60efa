/* What films and exports need in order to run a world, beyond its public header. They read its
 * frames only as any host does, so nothing here shows the inside of one. */
#ifndef MM_WORLD_CONTROL_H
#define MM_WORLD_CONTROL_H

#include <motionmachine/world.h>

const mm_program *mm_world_program(const mm_world *world);

/* While it is muted, prints are dropped. */
void mm_world_mute(mm_world *world, bool muted);

/* A new world with the seed, limits, threads, eval callback, fixed variables, input and progress of
 * `from`, and no print callback. Its program may be another: what fixes a variable goes to the one
 * of the same name, or is left out. NULL when memory runs out. */
mm_world *mm_world_clone(const mm_world *from, const mm_program *program);

#endif
