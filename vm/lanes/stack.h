/* The stack of matrices, with the paint and links that `push` saves beside each. The interpreter
 * and the call-by-call machine both run on it. */
#ifndef MM_LANES_STACK_H
#define MM_LANES_STACK_H

#include "vm/frame/recorder.h"
#include "vm/lanes/kernels.h"

/* The lanes that are running. */
typedef struct mm_active {
    mm_mask mask;
    size_t count;
    size_t span; /* one more than the highest of them */
    const mm_kernels *kernels;
    bool is_alone; /* there are no other lanes, not even waiting ones */
} mm_active;

static inline mm_active mm_active_alone(void) {
    return (mm_active){1, 1, 1, &mm_single_kernels, true};
}

typedef struct mm_lane_paints {
    bool varies;              /* if not, lane 0 stands for all */
    const mm_paint *recorded; /* the frame's copy, or NULL; if it varies, of these lanes: */
    mm_mask recorded_lanes;
    mm_paint paints[MM_MOST_LANES];
} mm_lane_paints;

/* What else `push` saves for a lane. Each is NULL at first, and what it points to never changes. */
typedef struct mm_lane_links {
    const mm_joint *joints[MM_MOST_LANES];
    const struct mm_pose *poses[MM_MOST_LANES];
    const struct mm_hinge_link *hinges[MM_MOST_LANES]; /* in a `reach`, the last that turned it */
} mm_lane_links;

/* A level shares the paints and links of the one below until it changes them. */
typedef struct mm_level {
    mm_matrices matrices;
    mm_mask live; /* the lanes that will use this level again */
    mm_lane_paints *lane_paints;
    const mm_lane_links *links;
    mm_lane_paints own_lane_paints;
    mm_lane_links own_links;
} mm_level;

/* A zeroed stack is empty. */
typedef struct mm_stack {
    mm_level *top;
    size_t depth;
    MM_ARRAY(mm_level *) levels; /* they stay for reuse above the top */
    mm_matrices *spare;
    mm_arena arena;
} mm_stack;

void mm_stack_free(mm_stack *stack);

/* Makes room for one more level. False when memory runs out. */
bool mm_stack_grow(mm_stack *stack);

/* These add a level, and give false when memory runs out. */

MM_INLINE bool mm_stack_add_level(mm_stack *stack, mm_mask lanes) {
    if (!MM_LIKELY(stack->depth < stack->levels.count) && !mm_stack_grow(stack)) {
        return false;
    }
    stack->top = stack->levels.items[stack->depth++];
    stack->top->live = lanes;
    return true;
}

/* With the first paint and no links. The caller sets its matrices. */
bool mm_stack_open(mm_stack *stack, mm_mask lanes);

/* With the paints and links of the top level. The caller sets its matrices. */
MM_INLINE bool mm_stack_start_push(mm_stack *stack, mm_mask lanes) {
    const mm_level *below = stack->top;
    if (!mm_stack_add_level(stack, lanes)) {
        return false;
    }
    stack->top->lane_paints = below->lane_paints;
    stack->top->links = below->links;
    return true;
}

/* A copy of the top level. */
bool mm_stack_push(mm_stack *stack, const mm_active *active);

/* For lanes from 0 up, each a copy of one of `parent`'s, in rising order. */
bool mm_stack_fork(mm_stack *stack, const mm_active *active, const mm_level *parent,
                   bool parent_is_alone, const uint8_t *parent_lanes);

static inline void mm_stack_cut(mm_stack *stack, size_t depth) {
    stack->depth = depth;
    stack->top = depth > 0 ? stack->levels.items[depth - 1] : NULL;
}

static inline mm_affine mm_stack_matrix(const mm_stack *stack, const mm_active *active,
                                        size_t lane) {
    return mm_matrices_get(&stack->top->matrices, active->is_alone, lane);
}

static inline void mm_stack_set_matrix(mm_stack *stack, const mm_active *active, size_t lane,
                                       const mm_affine *matrix) {
    mm_matrices_set(&stack->top->matrices, active->is_alone, lane, matrix);
}

/* Kernels write to every lane, so while some lanes wait, a transform works on a copy: call the
 * first for the matrices to change, and the second when they are changed. */

static inline mm_matrices *mm_stack_start_move(mm_stack *stack, const mm_active *active) {
    if (MM_LIKELY(stack->top->live == active->mask)) {
        return &stack->top->matrices;
    }
    active->kernels->copy(stack->spare, &stack->top->matrices, active->span);
    return stack->spare;
}

static inline void mm_stack_end_move(mm_stack *stack, const mm_active *active) {
    if (!MM_LIKELY(stack->top->live == active->mask)) {
        active->kernels->copy_lanes(&stack->top->matrices, stack->spare, active->mask,
                                    active->span);
    }
}

static inline const mm_paint *mm_stack_paint(const mm_stack *stack, size_t lane) {
    const mm_lane_paints *lane_paints = stack->top->lane_paints;
    return &lane_paints->paints[lane_paints->varies ? lane : 0];
}

/* Readies stack->top->lane_paints for a change, and gives the lanes of it to change. */
mm_mask mm_stack_start_paint(mm_stack *stack, const mm_active *active, bool varies);

/* The top level's links, to be changed. */
mm_lane_links *mm_stack_own_links(mm_stack *stack);

typedef enum mm_drawing {
    MM_DRAWN,
    MM_DRAWING_NO_MEMORY,
    MM_DRAWING_NOT_FINITE
} mm_drawing;

extern const char mm_matrix_not_finite[];

/* Copies the paints of the active lanes into a frame's arena. False when memory runs out. */
bool mm_lane_paints_record(mm_lane_paints *lane_paints, const mm_active *active, mm_arena *arena);

/* Readies a job to draw its sequence's shapes, and gives the first run of them as far as all are
 * alike: in the top level's paint. The recorder has room for the runs, and has not counted them.
 * False when memory runs out. */
MM_INLINE bool mm_stack_start_runs(mm_stack *stack, const mm_active *active, mm_recorder *recorder,
                                   mm_sequence_job *job, mm_draw_run *run) {
    mm_lane_paints *lane_paints = stack->top->lane_paints;
    const bool has_paint = lane_paints->recorded &&
                           (!lane_paints->varies || lane_paints->recorded_lanes == active->mask);
    const size_t shapes = job->sequence->shape_count;
    const size_t size = shapes * active->count * sizeof *job->drawn;
    job->count = active->count;
    job->drawn = active->count == 1 ? mm_arena_take(&recorder->arena, size)
                                    : mm_arena_take_lines(&recorder->arena, size);
    if (!MM_LIKELY(job->drawn &&
                   (has_paint || mm_lane_paints_record(lane_paints, active, &recorder->arena)) &&
                   mm_array_reserve(&recorder->runs, recorder->runs.count + shapes))) {
        return false;
    }
    run->matrices = job->drawn;
    run->paints = lane_paints->recorded;
    run->count = (uint8_t)active->count;
    run->paint_step = lane_paints->varies;
    run->origin.lanes = active->mask;
    return true;
}

/* Records a shape for each active lane, with the top level's matrix and paint. The caller gives
 * `run` its instruction, operands, batch and any meshes or skinnings. If a matrix is not finite,
 * nothing is recorded. */
mm_drawing mm_stack_draw(mm_stack *stack, const mm_active *active, mm_recorder *recorder,
                         const mm_draw_run *run);

#endif
