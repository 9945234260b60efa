/* The inside of a world.
 *
 *   seek.c            gets to a time: from here, from a snapshot or from the start
 *   tick.c            one tick, which runs handlers (actors.c) and then collisions (collide.c)
 *   queries.c         the instructions that read the world; actions.c, those that change it
 *   previous_frame.c  those that look at the last tick's frame
 *   events.c          takes input in, and forgets the ticks that it changes
 *   edits.c           a host's own changes, which are input too
 *   retention.c       forgets what is older than the host wants kept */
#ifndef MM_WORLD_WORLD_H
#define MM_WORLD_WORLD_H

#include "vm/picking/ray.h"
#include "vm/spatial/overlaps.h"
#include "vm/world/edits.h"
#include "vm/world/history.h"
#include "vm/world/inspect.h"
#include "vm/world/retention.h"
#include "vm/world/simulation.h"

/* The octree of bodies changes only between rounds of collisions, so handlers cannot upset one. */
typedef struct mm_bodies {
    mm_octree tree;
    MM_ARRAY(uint32_t) departed; /* the entries of those despawned since */
    mm_overlaps overlaps;
    uint64_t colliding[2]; /* whose `on collide` is running, or 0 */
    bool has_newcomers;
} mm_bodies;

/* The end of the last tick. It is drawn only if something looks. */
typedef struct mm_previous_frame {
    mm_simulation simulation;
    mm_frame *frame;
    mm_raycaster *raycaster;
    bool has_past;
    bool is_drawn;
    size_t rays; /* cast at this frame */
} mm_previous_frame;

struct mm_world {
    const mm_program *program;
    mm_limits limits;
    uint64_t seed;
    mm_program_usage usage;
    mm_host host;
    mm_tuning tuning;
    mm_print_function *print;
    void *print_user;
    mm_progress progress;
    bool is_muted;
    bool was_interrupted;
    double *initial; /* how each variable is fixed before any event */
    bool *warned;
    mm_events events;
    mm_edits edits;
    bool has_edits; /* now or ever, so it may have actors though its program spawns none */
    mm_retention retention;

    mm_simulation simulation;
    mm_bodies bodies;
    mm_previous_frame previous;
    mm_history history;
    mm_frame *frame;
    double time;           /* that the last seek reached */
    bool is_sound;         /* the state is one that the present input leads to */
    bool history_is_set;   /* the host has chosen its size, or the world has gone back */
    uint64_t unheard_tick; /* the first whose prints the host has not had; the start is tick 0 */

    /* While a tick runs. */
    mm_report *report;
    bool is_repeating; /* so the host has had its prints, or has no use for them */
    uint64_t spawn_depth;
    uintptr_t spawn_base;   /* where the C stack was at the outermost spawn */
    uint64_t mover;         /* the actor whose `on tick` is running, or 0 */
    mm_vector acceleration; /* what it has asked for so far */
    mm_vector move_from;    /* where it started, shifted by any jumps */
};

/* Forgets this tick and all later ones, whose course has changed. */
void mm_world_rewrite(mm_world *world, uint64_t tick);

static inline bool mm_world_runs_ticks(const mm_world *world) {
    return mm_program_is_game(world->program) || world->has_edits;
}

/* False once it has forgotten all of its past. */
static inline bool mm_world_can_replay(const mm_world *world) {
    return !world->retention.has_forgotten || world->retention.has_floor;
}

/* Each gives MM_NO_INDEX for an unknown name. */
uint32_t mm_world_find_state(const mm_world *world, const char *name);
uint32_t mm_world_find_field(const mm_world *world, const mm_actor *actor, const char *name);

/* Fixes a simulation's variables as they are at a tick. */
static inline void mm_world_fix_variables(const mm_world *world, mm_simulation *simulation,
                                          uint64_t tick) {
    mm_simulation_fix_variables(simulation, world->initial, &world->events,
                                mm_events_until_tick(&world->events, tick));
}

#endif
