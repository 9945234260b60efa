/* The stack of matrices, with the paint and joint that `push` saves beside each. The interpreter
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
} mm_active;

static inline mm_active mm_active_alone(void) {
    return (mm_active){1, 1, 1, &mm_single_kernels};
}

typedef struct mm_lane_paints {
    bool varies;              /* if not, lane 0 stands for all */
    const mm_paint *recorded; /* the frame's copy, or NULL; if it varies, of these lanes: */
    mm_mask recorded_lanes;
    mm_paint paints[MM_MOST_LANES];
} mm_lane_paints;

/* A level shares the paints and joints of the one below until it changes them. */
typedef struct mm_level {
    mm_matrices matrices;
    mm_mask live; /* the lanes that will use this level again */
    mm_lane_paints *lane_paints;
    const mm_joint *const *joints;
    mm_lane_paints own_lane_paints;
    const mm_joint *own_joints[MM_MOST_LANES];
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

/* These three add a level, and give false when memory runs out. */

/* With the first paint and no joint. The caller sets its matrices. */
bool mm_stack_open(mm_stack *stack, mm_mask lanes);

/* A copy of the top level. */
bool mm_stack_push(mm_stack *stack, const mm_active *active);

/* For lanes from 0 up, each a copy of one of `parent`'s, in rising order. */
bool mm_stack_fork(mm_stack *stack, const mm_active *active, const mm_level *parent,
                   const uint8_t *parent_lanes);

static inline void mm_stack_cut(mm_stack *stack, size_t depth) {
    stack->depth = depth;
    stack->top = depth > 0 ? stack->levels.items[depth - 1] : NULL;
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

/* Readies stack->top->paints for a change, and gives the lanes of it to change. */
mm_mask mm_stack_start_paint(mm_stack *stack, const mm_active *active, bool varies);

/* The top level's joints, to be changed. */
const mm_joint **mm_stack_own_joints(mm_stack *stack);

typedef enum mm_drawing {
    MM_DRAWN,
    MM_DRAWING_NO_MEMORY,
    MM_DRAWING_NOT_FINITE
} mm_drawing;

extern const char mm_matrix_not_finite[];

/* Records a shape for each active lane. The caller gives `run` its instruction, operands and batch,
 * and this fills in the rest. */
mm_drawing mm_stack_draw(mm_stack *stack, const mm_active *active, mm_recorder *recorder,
                         const mm_draw_run *run);

#endif
