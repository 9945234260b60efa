/* A simulation is what an interpreter runs against: a state, the indexes that are derived from it,
 * and the variables as they were fixed at the time. A world has one for the present, and one for
 * the last tick, which is what picks see. */
#ifndef MM_WORLD_SIMULATION_H
#define MM_WORLD_SIMULATION_H

#include "vm/interpreter/interpreter.h"
#include "vm/spatial/ids.h"
#include "vm/spatial/nearest.h"
#include "vm/world/program_usage.h"
#include "vm/world/state.h"

/* The actors of one kind. */
typedef struct mm_kind_index {
    mm_ids ids; /* in order: twice each id, plus 1 once it is dead */
    size_t live_count;
    mm_octree places; /* if `nearest` seeks the kind */
    mm_neighbours neighbours;
} mm_kind_index;

typedef struct mm_simulation {
    struct mm_world *world;
    const mm_program *program;
    const mm_program_usage *usage;
    mm_interpreter *vm;

    mm_state state;
    mm_kind_index *kind_indexes;
    size_t running_index; /* of the actor whose handler is running: the likeliest to be asked for */

    mm_supply supply;
    double *fixed;
    size_t events_fixed; /* how many events `fixed` has taken in; SIZE_MAX if it must start again */
} mm_simulation;

/* Readies a simulation that has its `world`, `program` and `usage`. False when memory runs out. It
 * is to be freed either way. */
bool mm_simulation_open(mm_simulation *simulation, const mm_limits *limits, const mm_host *host);
void mm_simulation_free(mm_simulation *simulation);

/* Fixes the variables as the first `count` events leave them, starting from `initial`. */
void mm_simulation_fix_variables(mm_simulation *simulation, const double *initial,
                                 const mm_events *events, size_t count);

/* ---- The indexes. Those that return bool give false when memory runs out. ---- */

/* Starts them again, after the state has been replaced. */
bool mm_simulation_index(mm_simulation *simulation);

/* For a new actor, one that has moved, and one that is to die. */
bool mm_simulation_add_actor(mm_simulation *simulation, mm_actor *actor);
bool mm_simulation_track(mm_simulation *simulation, const mm_actor *actor, const mm_affine *pose);
void mm_simulation_remove_actor(mm_simulation *simulation, mm_actor *actor);

/* The first live actor of a kind with an id above `after`, or 0. */
uint64_t mm_simulation_next_of_kind(const mm_simulation *simulation, uint32_t kind, uint64_t after);

/* ---- Reading ---- */

/* As mm_state_find(). */
static inline mm_actor *mm_simulation_find(const mm_simulation *simulation, uint64_t id) {
    const mm_state *state = &simulation->state;
    const size_t index = simulation->running_index;
    const bool guessed = index < state->actors.count && state->actors.items[index].id == id;
    return guessed ? &state->actors.items[index] : mm_state_find(state, id);
}

/* NULL unless it is alive. */
static inline mm_actor *mm_simulation_find_live(const mm_simulation *simulation, uint64_t id) {
    mm_actor *actor = mm_simulation_find(simulation, id);
    return actor && actor->alive ? actor : NULL;
}

/* As its running handler has it, if it has one. */
static inline mm_affine mm_simulation_pose(const mm_simulation *simulation, const mm_actor *actor) {
    return actor->running ? mm_interpreter_matrix(simulation->vm, actor->level) : actor->pose;
}

/* A handle to a dead actor becomes none. */
mm_value mm_simulation_resolve(const mm_simulation *simulation, mm_value value);

/* Where an actor keeps one of the program's fields; NULL if its kind has no such field. */
mm_value *mm_simulation_own_field(const mm_simulation *simulation, const mm_actor *actor,
                                  uint32_t field);

/* A built-in field. */
double mm_simulation_measure(const mm_simulation *simulation, const mm_actor *actor,
                             mm_field field);

static inline mm_sphere mm_sphere_at(const mm_affine *pose, float radius) {
    return (mm_sphere){{pose->row[0][3], pose->row[1][3], pose->row[2][3]}, radius};
}

#endif
