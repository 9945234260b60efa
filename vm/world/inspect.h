/* What the trace and the viewer need of a world, beyond its public header. Whatever reads
 * the world sees it as the last seek or draw left it. */
#ifndef MM_WORLD_INSPECT_H
#define MM_WORLD_INSPECT_H

#include "vm/interpreter/interpreter.h"
#include "vm/world/control.h"
#include "vm/world/state.h"

/* ---- Programs ---- */

/* Whether it runs ticks. Any frame of a program that does not is as quick to reach as the first. */
bool mm_program_is_game(const mm_program *program);

/* Whether it has the instruction anywhere. It reads all of the code, so keep the answer. */
bool mm_program_uses(const mm_program *program, mm_opcode op);

/* The input that a program's reachable code reads. */
typedef struct mm_reads {
    mm_keys keys; /* an intent reads its arrow, Ctrl and Alt */
    bool motion;  /* mouseDx or mouseDy */
    bool pointer; /* mouseX, mouseY or atPointer */
    bool aspect;  /* atPointer */
} mm_reads;

mm_reads mm_program_reads(const mm_program *program);

/* ---- State and actors. A handle to a dead actor reads as none. ---- */

/* How many ticks have run. */
uint64_t mm_world_ticks(const mm_world *world);

/* The states from one on that make one array; 0 if it is no array's element. */
uint32_t mm_program_array_size(const mm_program *program, uint32_t state);

/* `state` indexes the program's states. */
mm_value mm_world_state_at(const mm_world *world, uint32_t state);

typedef struct mm_actor_view {
    uint64_t id;
    const mm_actor_kind *kind;
    mm_affine pose;
    mm_vector velocity;
    bool has_body;
    mm_body body;
} mm_actor_view;

/* In spawn order; `index` is below mm_world_actor_count(), and `slot` below the kind's count of
 * fields. The field's name is mm_program_field_name(program, kind->fields[slot]). */
mm_actor_view mm_world_actor_at(const mm_world *world, size_t index);
mm_value mm_world_field_at(const mm_world *world, size_t index, uint32_t slot);

/* A cube of the octree. The root's depth is 0. */
typedef struct mm_cell {
    float low[3];
    float high[3];
    int depth;
    size_t actors; /* in it, or in the cells inside it */
    bool is_leaf;
} mm_cell;

typedef void mm_cell_visitor(const mm_cell *cell, void *user);

/* Visits every cell, each before those inside it: first the octree of bodies, then that of each
 * kind without a body that `nearest` seeks. */
void mm_world_cells(const mm_world *world, mm_cell_visitor *visit, void *user);

/* A variable at any time, with whatever fixes it then. It runs no ticks, prints nothing and leaves
 * the frame alone. False, with the cause in `report`, on a run-time error. */
bool mm_world_variable_at(mm_world *world, uint32_t var_id, double time, mm_value *value,
                          mm_report *report);

/* How mm_world_draw() draws. The observer sees neither ticks nor the frames that picks draw. */
void mm_world_tune(mm_world *world, const mm_tuning *tuning);
mm_tuning mm_world_tuning(const mm_world *world);

/* Seeks to just before a tick, and runs that one under `observer`, without its prints. Tick 0 is
 * the start. False after a run-time error, which is not reported. */
bool mm_world_observe_tick(mm_world *world, uint64_t tick, mm_observer *observer, void *user);

/* Lets long work be stopped. A seek tells `progress` how many of its ticks have run, before each;
 * stopping there loses nothing, and the next seek goes on. Inside a slow tick or frame it is asked
 * every few milliseconds, with a total of 0; a tick that is stopped there must be replayed from a
 * snapshot or the start. A call that is stopped fails, and reports nothing. */
void mm_world_set_progress(mm_world *world, mm_progress progress);
mm_progress mm_world_progress(const mm_world *world);

/* Whether that is why the last seek, draw or mm_world_variable_at() failed. */
bool mm_world_was_interrupted(const mm_world *world);

/* ---- Input. Those that return bool give false when memory runs out. ---- */

/* An event at or before a tick that has run rewrites the past, and the next seek replays it. This
 * is the earliest time, from the last seek's on, that does not: give it to live input. */
double mm_world_live_time(const mm_world *world);

/* A `set` event: it fixes the variable from `time` on, or releases it with NaN, and outranks what
 * mm_world_set_variable() fixed earlier. The frame at the last seek's time shows one that is given
 * mm_world_live_time(), so a slider works while paused. Also false for an unknown id, or an
 * infinite value. */
bool mm_world_input_set(mm_world *world, double time, int var_id, double value);

/* An `up` event for each key that is held at `time`, as when a window loses the focus. */
bool mm_world_release_keys(mm_world *world, double time);

/* Forgets the events after `time`, so that live play can go on from there. */
void mm_world_drop_input(mm_world *world, double time);

/* The time of the last event; 0 if there is none. */
double mm_world_input_end(const mm_world *world);

/* Appends the events as an input file that gives the same run. */
void mm_world_write_input(const mm_world *world, mm_buffer *out);

/* ---- Going back ---- */

/* Keeps snapshots from now on, in about this many bytes at most, so that going back replays only
 * from the nearest. A world starts on 64 MB of them by itself the first time that it goes back. */
void mm_world_keep_snapshots(mm_world *world, size_t bytes);

#endif
