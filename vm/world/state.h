/* All that one tick hands to the next. Nothing in it points at anything, so it copies as it is:
 * for `pick()` to look at the last tick, and for going back. */
#ifndef MM_WORLD_STATE_H
#define MM_WORLD_STATE_H

#include "vm/maths/affine.h"
#include "vm/program/program.h"
#include "vm/world/input.h"

typedef struct mm_body {
    double radius;
    double mass; /* infinite if it is immovable */
    double drag;
} mm_body;

typedef struct mm_actor {
    uint64_t id;
    uint32_t kind;
    bool alive;
    bool running;       /* a handler has its pose, at `level` in the stack of matrices */
    bool doomed;        /* it goes when its collision is over */
    bool body_is_stale; /* a field has changed since `body` was read */
    mm_affine pose;
    mm_vector velocity;
    double damping;      /* what drag leaves of the velocity in one tick */
    uint32_t body_entry; /* in the octree of bodies, and in that of its kind; or MM_NO_INDEX */
    uint32_t kind_entry;
    mm_body body;
    mm_vector move;        /* what its own `on tick` last did */
    float acceleration[3]; /* and what that asked of `accelerate` */
    uint32_t level;
    uint64_t birth_tick;
    size_t first_field;
    uint32_t velocity_pc; /* the last instruction to set its velocity, or MM_NO_INDEX */
} mm_actor;

/* A zeroed state is empty. */
typedef struct mm_state {
    uint64_t tick;
    uint64_t random;
    uint64_t newest_id;
    bool restarting;
    mm_controls controls;
    MM_ARRAY(mm_value) globals;
    MM_ARRAY(mm_actor) actors; /* in spawn order. During a tick, the dead are among them */
    MM_ARRAY(mm_value) fields; /* those of each actor in turn */
    size_t live_count;
} mm_state;

/* As before anything has run. False when memory runs out. */
bool mm_state_reset(mm_state *state, const mm_program *program, uint64_t seed);

/* False, changing nothing, when memory runs out. */
bool mm_state_copy(mm_state *state, const mm_state *from);

/* What a copy of it takes. */
size_t mm_state_bytes(const mm_state *state);

void mm_state_free(mm_state *state);

/* A live actor at rest, whose fields are 0. Other actors may move in memory. NULL when memory runs
 * out. */
mm_actor *mm_state_add(mm_state *state, const mm_program *program, uint32_t kind,
                       const mm_affine *pose);

/* Closes the gaps that the dead leave, but for those whose handlers are still running. */
void mm_state_sweep(mm_state *state, const mm_program *program);

/* The index of the first actor with this id or a higher one. */
size_t mm_state_search(const mm_state *state, uint64_t id);

/* Alive or not. NULL if it has been swept away, or never was. */
static inline mm_actor *mm_state_find(const mm_state *state, uint64_t id) {
    const size_t index = mm_state_search(state, id);
    const bool found = index < state->actors.count && state->actors.items[index].id == id;
    return found ? &state->actors.items[index] : NULL;
}

/* A place among the actors that outlasts whatever handlers do. A zeroed one is before the first. */
typedef struct mm_cursor {
    size_t index;
    uint64_t id;
} mm_cursor;

/* The next live actor, or NULL. */
static inline mm_actor *mm_state_next(const mm_state *state, mm_cursor *cursor) {
    const size_t count = state->actors.count;
    mm_actor *actors = state->actors.items;
    const bool unmoved = cursor->index < count && actors[cursor->index].id == cursor->id;
    size_t index = unmoved ? cursor->index + 1 : mm_state_search(state, cursor->id + 1);
    while (index < count && !actors[index].alive) {
        index++;
    }
    if (index == count) {
        return NULL;
    }
    *cursor = (mm_cursor){index, actors[index].id};
    return &actors[index];
}

#endif
