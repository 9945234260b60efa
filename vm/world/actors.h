/* An actor's life: its handlers, its moves and its end. A handler may spawn, which moves actors in
 * memory, so a pointer to one does not outlast a call that runs any. Each function gives false
 * after reporting a run-time error. */
#ifndef MM_WORLD_ACTORS_H
#define MM_WORLD_ACTORS_H

#include "vm/world/world.h"

/* Runs one of its handlers, if it has it, and keeps the pose that this leaves. */
bool mm_actor_run(mm_world *world, mm_actor *actor, mm_handler handler, uint64_t other);

/* Runs its `on tick`, and measures the move. */
bool mm_actor_tick(mm_world *world, mm_actor *actor);

/* Moves one whose handler is not running, as its velocity does. */
bool mm_actor_shift(mm_world *world, mm_actor *actor, mm_vector by);

/* Moves a live actor at once, whether or not its handler is running. */
bool mm_actor_place(mm_world *world, mm_actor *actor, const mm_affine *pose);

bool mm_actor_remove(mm_world *world, mm_actor *actor);

/* Reports an error at an instruction that is not running, or with MM_NO_INDEX, at none. */
bool mm_world_fail_at(const mm_world *world, uint32_t pc, const char *format, ...) MM_PRINTF(3);

/* Reports that memory ran out, unless `succeeded`, which it returns. */
static inline bool mm_world_check_memory(const mm_world *world, bool succeeded) {
    return succeeded || mm_interpreter_fail(world->simulation.vm, "out of memory");
}

static inline const char *mm_actor_kind_name(const mm_world *world, const mm_actor *actor) {
    return world->program->kinds.items[actor->kind].name;
}

#endif
