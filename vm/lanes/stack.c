#include "vm/lanes/stack.h"

const char mm_matrix_not_finite[] = "the matrix has grown too large for a float";

static const mm_lane_links no_links;

static const mm_paint first_paint = {
    .color = {1, 1, 1, 1}, .roughness = 0.6F, .texture = MM_NO_INDEX, .repeat = 1};

void mm_stack_free(mm_stack *stack) {
    free(stack->levels.items);
    mm_arena_free(&stack->arena);
}

/* Kernels read lanes that nothing has set, so all start as 0. */
static mm_matrices *cleared(mm_matrices *matrices) {
    return matrices ? memset(matrices, 0, sizeof *matrices) : NULL;
}

bool mm_stack_grow(mm_stack *stack) {
    if (!stack->spare) {
        stack->spare = cleared(mm_arena_take_lines(&stack->arena, sizeof *stack->spare));
    }
    mm_level *level = stack->spare ? mm_arena_take_lines(&stack->arena, sizeof *level) : NULL;
    return level && cleared(&level->matrices) && mm_array_push(&stack->levels, level);
}

static mm_paint *start_lane_paints(mm_level *level, bool varies) {
    level->lane_paints = &level->own_lane_paints;
    level->lane_paints->varies = varies;
    level->lane_paints->recorded = NULL;
    return level->lane_paints->paints;
}

bool mm_stack_open(mm_stack *stack, mm_mask lanes) {
    if (!mm_stack_add_level(stack, lanes)) {
        return false;
    }
    *start_lane_paints(stack->top, false) = first_paint;
    stack->top->links = &no_links;
    return true;
}

bool mm_stack_push(mm_stack *stack, const mm_active *active) {
    const mm_level *below = stack->top;
    if (!mm_stack_start_push(stack, active->mask)) {
        return false;
    }
    active->kernels->copy(&stack->top->matrices, &below->matrices, active->span);
    return true;
}

static void fork_matrices(mm_matrices *to, const mm_active *active, const mm_matrices *from,
                          bool parent_is_alone, const uint8_t *parent_lanes) {
    if (parent_lanes[0] == parent_lanes[active->count - 1]) {
        const mm_affine matrix = mm_matrices_get(from, parent_is_alone, parent_lanes[0]);
        active->kernels->fill(to, &matrix, active->span);
    } else {
        active->kernels->gather(to, from, parent_lanes, active->span);
    }
}

static void copy_links(mm_lane_links *to, size_t lane, const mm_lane_links *from, size_t source) {
    to->joints[lane] = from->joints[source];
    to->poses[lane] = from->poses[source];
    to->hinges[lane] = from->hinges[source];
}

/* It shares nothing with `parent`, which may be another thread's. */
bool mm_stack_fork(mm_stack *stack, const mm_active *active, const mm_level *parent,
                   bool parent_is_alone, const uint8_t *parent_lanes) {
    if (!mm_stack_add_level(stack, active->mask)) {
        return false;
    }
    mm_level *level = stack->top;
    fork_matrices(&level->matrices, active, &parent->matrices, parent_is_alone, parent_lanes);

    const mm_lane_paints *lane_paints = parent->lane_paints;
    const bool varies = lane_paints->varies && parent_lanes[0] != parent_lanes[active->count - 1];
    mm_paint *paints = start_lane_paints(level, varies);
    for (size_t lane = 0; lane < (varies ? active->count : 1); lane++) {
        paints[lane] = lane_paints->paints[lane_paints->varies ? parent_lanes[lane] : 0];
    }

    level->links = parent->links == &no_links ? &no_links : &level->own_links;
    for (size_t lane = 0; lane < active->count && level->links != &no_links; lane++) {
        copy_links(&level->own_links, lane, parent->links, parent_lanes[lane]);
    }
    return true;
}

mm_mask mm_stack_start_paint(mm_stack *stack, const mm_active *active, bool varies) {
    mm_level *level = stack->top;
    const mm_lane_paints *before = level->lane_paints;
    const bool varied = before->varies;
    varies = varies || varied || level->live != active->mask;
    mm_paint *paints = start_lane_paints(level, varies);
    if (before != level->lane_paints || varies != varied) {
        const mm_paint shared = varied ? first_paint : before->paints[0];
        MM_EACH_LANE (lane, varies ? level->live : 1) {
            paints[lane] = varied ? before->paints[lane] : shared;
        }
    }
    return varies ? active->mask : 1;
}

mm_lane_links *mm_stack_own_links(mm_stack *stack) {
    mm_level *level = stack->top;
    if (level->links != &level->own_links) {
        MM_EACH_LANE (lane, level->live) {
            copy_links(&level->own_links, lane, level->links, lane);
        }
        level->links = &level->own_links;
    }
    return &level->own_links;
}

bool mm_lane_paints_record(mm_lane_paints *lane_paints, const mm_active *active, mm_arena *arena) {
    mm_paint *next = mm_arena_take(arena, (lane_paints->varies ? active->count : 1) * sizeof *next);
    lane_paints->recorded = next;
    lane_paints->recorded_lanes = active->mask;
    if (!next) {
        return false;
    }
    MM_EACH_LANE (lane, lane_paints->varies ? active->mask : 1) {
        *next++ = lane_paints->paints[lane];
    }
    return true;
}

mm_drawing mm_stack_draw(mm_stack *stack, const mm_active *active, mm_recorder *recorder,
                         const mm_draw_run *run) {
    static const mm_sequence_step steps[] = {{.kind = MM_STEP_CHECK_AND_DRAW},
                                             {.kind = MM_STEP_END}};
    static const mm_sequence one_shape = {steps, .shape_count = 1};
    mm_sequence_job job;
    job.sequence = &one_shape;
    job.mask = active->mask;
    job.matrices[MM_FIRST_MATRIX] = &stack->top->matrices;
    mm_draw_run whole = *run;
    if (!mm_stack_start_runs(stack, active, recorder, &job, &whole)) {
        return MM_DRAWING_NO_MEMORY;
    }
    if (!active->kernels->sequence(&job, active->span)) {
        return MM_DRAWING_NOT_FINITE;
    }
    recorder->runs.items[recorder->runs.count++] = whole;
    recorder->draw_count += active->count;
    return MM_DRAWN;
}
