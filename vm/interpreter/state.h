/* The inside of an interpreter.
 *
 * One stream of ops runs a lane group of 1 to 64 lanes. The frames of routines lie on a stack of
 * slots, and open calls and blocks on a stack of their own, so a program's recursion uses none of
 * C's. */
#ifndef MM_INTERPRETER_STATE_H
#define MM_INTERPRETER_STATE_H

#include "vm/base/pool.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/memo.h"
#include "vm/lanes/stack.h"
#include "vm/translator/translator.h"

#include <stdatomic.h>

/* Lanes that run together: the rounds of a loop, or actors of one kind. Its parent waits until it
 * is done. */
typedef struct mm_lane_group {
    struct mm_lane_group *parent; /* NULL for the single lane that starts a run */
    size_t count;
    size_t depth;
    mm_batch *batch; /* made when it first draws */
    bool has_actors;
    uint8_t parent_lanes[MM_MOST_LANES];
    const mm_drawn_actor *actors[MM_MOST_LANES];
} mm_lane_group;

typedef enum mm_block_type {
    MM_BLOCK_ENTRY, /* a function that the host runs */
    MM_BLOCK_CALL,
    MM_BLOCK_VARIABLE,
    MM_BLOCK_BRANCH, /* only where lanes disagree */
    MM_BLOCK_REPEAT,
    MM_BLOCK_EACH,
    MM_BLOCK_BODY, /* see bodies.h */
    MM_BLOCK_FORK  /* a repeat whose rounds are lanes */
} mm_block_type;

/* What a function goes back to. */
typedef struct mm_caller {
    const mm_routine *routine;
    const mm_op *next; /* NULL goes back to the host */
    size_t locals;
    uint64_t calls;
} mm_caller;

typedef struct mm_block {
    mm_block_type type;
    uint32_t index;      /* of the function or variable */
    const mm_op *opener; /* NULL if no op did */
    mm_mask mask;        /* the lanes that were active before it */
    size_t result;       /* the slot of a function's result, or of a loop's round */
    mm_caller caller;
    union {
        mm_mask first_arm; /* of a branch */
        uint64_t newest;   /* of `each`: the last actor that it may visit */
        uint64_t self;     /* of an entry */
        struct {
            mm_slot time;
            int64_t budget;
        } outer; /* of a variable: as they were when it was read */
    };
} mm_block;

typedef struct mm_cached {
    mm_value value; /* at the frame's time */
    uint64_t epoch; /* that holds while this is the interpreter's */
    uint64_t
        memo_generation; /* while this is the memo's, it may have the variable at other times */
    double answer;       /* the eval callback's, asked ahead for threads that may not call it */
} mm_cached;

typedef MM_ARRAY(mm_lanes *) mm_lanes_list;

enum {
    MM_DISTINCT_OPERANDS = 8 /* later operands have the letter of the last of these */
};

struct mm_interpreter {
    const mm_op *running;
    const mm_op *next;
    const mm_routine *routine;
    mm_slot *locals;    /* its frame */
    mm_slot *top;       /* one past that; an op's inputs are gathered here */
    int64_t budget;     /* instructions left; each active lane pays for each */
    int64_t checkpoint; /* below this budget, it is time for mm_pass_checkpoint() */
    mm_active active;

    MM_ARRAY(mm_slot) values; /* `top` says how many */
    MM_ARRAY(mm_block) blocks;
    mm_stack stack;
    size_t deepest; /* that the stack of matrices may go */
    uint64_t calls;
    uint64_t most_blocks;
    mm_lane_group *group;
    mm_lane_group first_lane_group;
    uint64_t self; /* unless the lane group has actors */
    uint64_t other;

    /* Slot i writes its lanes to buffer i, and may read those of any in the frames below its own.
     */
    mm_lanes_list buffers;
    mm_lanes *results; /* what an instruction has worked out lane by lane */
    mm_arena arena;    /* holds them */

    double frame_time;
    mm_slot time;
    uint64_t epoch;
    mm_cached *cache;      /* one for each variable */
    size_t open_variables; /* being evaluated, one inside another */
    size_t open_evals;     /* those of them that are at another time */
    mm_memo memo;          /* cleared as each outermost `eval` starts */
    int64_t print_budget;  /* the budget at the last `print` */

    mm_frame *frame; /* these two are NULL unless it is drawing */
    mm_recorder *recorder;
    uint64_t most_draws;
    uint64_t most_records; /* joints and scene commands */
    size_t width;
    bool is_muted; /* in a body whose shapes, joints, lights and prints go nowhere */
    struct mm_listener *listener;
    struct mm_hinge_link *spare_hinge_links; /* for `reach` to use again; in `arena` */
    size_t open_bodies;
    uint64_t vertices_left; /* for moving meshes */
    bool is_in_mesh;        /* the innermost block that makes a shape is a `mesh` */
    MM_ARRAY(struct mm_mesh_step) mesh_steps; /* the faces and points of those that are open */
    mm_mode mode;                             /* in which the host's functions run */
    bool reordered; /* lanes have run, so things may not have happened in program order */
    bool failed;
    mm_report *report;
    mm_progress progress;
    atomic_bool interrupted; /* worker threads watch their leader's */

    const mm_program *program;
    mm_translator *translator;
    mm_routine **routines; /* for each function, a list of those that it has so far */
    mm_limits limits;
    const mm_host *operations;
    void *host;
    const mm_supply *supply;
    mm_tuning tuning;
    const mm_kernels *wide_kernels;

    mm_pool *pool;
    MM_ARRAY(struct mm_worker) workers; /* the threads that share a frame; this one is the first */
    bool sharing;                       /* it is doing a share of a loop now */
    const mm_interpreter *leader;       /* NULL on the caller's thread */

    MM_ARRAY(mm_value) operands; /* one lane's, for a host or a template */
    mm_buffer text;
    uint16_t kinds_taken[MM_OPCODE_COUNT][MM_DISTINCT_OPERANDS]; /* sets; filled in on first use */
};

static inline bool mm_is_alone(const mm_interpreter *vm) {
    return vm->active.is_alone;
}

static inline mm_mode mm_exact_mode(const mm_interpreter *vm) {
    return vm->tuning.observer && vm->tuning.sees_locals ? MM_MODE_WATCHED : MM_MODE_EXACT;
}

/* If not, a fault is not reported, and the frame is drawn again to find out what it was. */
static inline bool mm_is_exact(const mm_interpreter *vm) {
    return !(vm->mode & MM_MODE_OPTIMISED) && !vm->reordered;
}

static inline uint64_t mm_self(const mm_interpreter *vm, size_t lane) {
    return vm->group->has_actors ? vm->group->actors[lane]->id : vm->self;
}

static inline void mm_set_mask(mm_interpreter *vm, mm_mask mask) {
    if (mask != vm->active.mask) {
        vm->active.mask = mask;
        vm->active.count = mm_mask_count(mask);
        vm->active.span = mm_mask_span(mask);
    }
}

/* The lanes to work through, one by one, for operands with these tags. */
static inline mm_mask mm_lanes_for(const mm_interpreter *vm, uint32_t tags) {
    return tags & MM_VARIES ? vm->active.mask : mm_mask_of_lane(mm_mask_lowest(vm->active.mask));
}

/* ---- interpreter.c ---- */

/* Back to one lane and empty stacks, with no variable evaluated. */
void mm_reset(mm_interpreter *vm);

/* Runs a function of the host's choosing, whose operands are at vm->top, to its end. */
bool mm_enter(mm_interpreter *vm, uint32_t function);

void mm_set_budget(mm_interpreter *vm, int64_t budget);

/* False if the budget is spent, or the host wants the run to stop. */
bool mm_pass_checkpoint(mm_interpreter *vm);

/* ---- execute.c ---- */

/* Runs from vm->next until an op stops it. False after a fault. */
bool mm_execute(mm_interpreter *vm);

/* ---- faults.c. Each gives false. ---- */

bool mm_fail_no_memory(mm_interpreter *vm);

/* For what cannot be done out of order: the frame is drawn again, exactly. */
bool mm_give_up(mm_interpreter *vm);

#endif
