/* Going into lanes, and onto threads. What gives false has failed the run. */
#ifndef MM_INTERPRETER_LANE_GROUPS_H
#define MM_INTERPRETER_LANE_GROUPS_H

#include "vm/interpreter/state.h"

/* ---- lane_groups.c ---- */

/* What was running before a lane group. */
typedef struct mm_waiting {
    mm_active active;
    size_t depth;
    size_t locals;
    size_t top;
} mm_waiting;

/* Makes `group`, whose count, parent lanes and actors are set, the one that runs. The caller then
 * gives it a level on the stack of matrices, which does not count against the limit. */
mm_waiting mm_enter_lane_group(mm_interpreter *vm, mm_lane_group *group);
void mm_leave_lane_group(mm_interpreter *vm, const mm_waiting *waiting);

bool mm_make_batch(mm_interpreter *vm, mm_lane_group *group);

/* Before anything is recorded: the lane group has its batch, unless it is the first lane group. */
static inline bool mm_start_drawing(mm_interpreter *vm) {
    return vm->recorder ? vm->group->batch || !vm->group->parent || mm_make_batch(vm, vm->group)
                        : mm_interpreter_fail(vm, "nothing can be drawn here");
}

/* ---- repeat.c ---- */

/* The rounds of a loop, for each of the active lanes. */
typedef struct mm_rounds mm_rounds;
struct mm_rounds {
    const mm_op *op;
    /* Runs the body once, in a new lane group. Each lane has the round of that number. */
    bool (*run)(mm_interpreter *vm, const mm_rounds *rounds, const double *numbers);
    mm_mask lanes; /* those with a round or more */
    uint64_t counts[MM_MOST_LANES];
};

/* Whether new lane groups may run that many rounds in all, and would be quicker. The rounds are
 * uneven if some lanes have many more than others. */
bool mm_gains_from_lanes(const mm_interpreter *vm, const mm_op *op, double total, bool is_uneven);

bool mm_run_rounds_in_lanes(mm_interpreter *vm, const mm_rounds *rounds);

/* Runs a REPEAT's rounds in lanes, if that is worth while; `has_run` says whether it was. */
bool mm_try_repeat_in_lanes(mm_interpreter *vm, const mm_op *op, const mm_slot *count,
                            bool *has_run);

/* ---- workers.c ---- */

/* Independent rounds, or actors. */
typedef struct mm_work {
    bool (*run)(mm_interpreter *vm, const void *task, uint64_t first, uint64_t count);
    const void *task;
    uint64_t count;
    uint64_t cost;  /* a guess at the instructions in each */
    bool evaluates; /* it may run `eval` */
} mm_work;

/* The interpreter of one thread, and its share of some work. */
typedef struct mm_worker {
    mm_interpreter *vm;
    const mm_work *work;
    uint64_t first;
    uint64_t count;
    bool done;
} mm_worker;

/* Runs all of it, shared among threads if that is worth while. */
bool mm_share(mm_interpreter *vm, const mm_work *work);

/* Their interpreters stay, since the last frame may point into them. */
void mm_stop_threads(mm_interpreter *vm);

#endif
