#include "vm/lanes/stack.h"

/* About as many matrices as a processor keeps close. */
enum {
    CACHED_DRAWS = 8192
};

const char mm_matrix_not_finite[] = "the matrix has grown too large for a float";

static const mm_joint *const no_joints[MM_MOST_LANES];

static const mm_paint first_paint = {
    .color = {1, 1, 1, 1}, .roughness = 0.6F, .texture = MM_NO_INDEX, .repeat = 1};

void mm_stack_free(mm_stack *stack) {
    free(stack->levels.items);
    mm_arena_free(&stack->arena);
}

/* Kernels read lanes that nothing has set, so all start as 0. */
static void *take_matrices(mm_stack *stack, size_t size) {
    void *matrices = mm_arena_take_lines(&stack->arena, size);
    return matrices ? memset(matrices, 0, sizeof(mm_matrices)) : NULL;
}

static bool grow(mm_stack *stack) {
    if (!stack->spare) {
        stack->spare = take_matrices(stack, sizeof(mm_matrices));
    }
    mm_level *level = stack->spare ? take_matrices(stack, sizeof *level) : NULL;
    return level && mm_array_push(&stack->levels, level);
}

MM_INLINE mm_level *add_level(mm_stack *stack, mm_mask lanes) {
    if (stack->depth == stack->levels.count && !grow(stack)) {
        return NULL;
    }
    stack->top = stack->levels.items[stack->depth++];
    stack->top->live = lanes;
    return stack->top;
}

static mm_paint *start_lane_paints(mm_level *level, bool varies) {
    level->lane_paints = &level->own_lane_paints;
    level->lane_paints->varies = varies;
    level->lane_paints->recorded = NULL;
    return level->lane_paints->paints;
}

bool mm_stack_open(mm_stack *stack, mm_mask lanes) {
    mm_level *level = add_level(stack, lanes);
    if (level) {
        *start_lane_paints(level, false) = first_paint;
        level->joints = no_joints;
    }
    return level;
}

bool mm_stack_push(mm_stack *stack, const mm_active *active) {
    const mm_level *below = stack->top;
    mm_level *level = add_level(stack, active->mask);
    if (!level) {
        return false;
    }
    level->lane_paints = below->lane_paints;
    level->joints = below->joints;
    active->kernels->copy(&level->matrices, &below->matrices, active->span);
    return true;
}

static void fork_matrices(mm_matrices *to, const mm_matrices *from, const mm_active *active,
                          const uint8_t *parent_lanes) {
    if (parent_lanes[0] == parent_lanes[active->count - 1]) {
        const mm_affine matrix = mm_matrices_get(from, parent_lanes[0]);
        active->kernels->fill(to, &matrix, active->span);
        return;
    }
    for (size_t lane = 0; lane < active->count; lane++) {
        const mm_affine matrix = mm_matrices_get(from, parent_lanes[lane]);
        mm_matrices_set(to, lane, &matrix);
    }
}

/* It shares nothing with `parent`, which may be another thread's. */
bool mm_stack_fork(mm_stack *stack, const mm_active *active, const mm_level *parent,
                   const uint8_t *parent_lanes) {
    mm_level *level = add_level(stack, active->mask);
    if (!level) {
        return false;
    }
    fork_matrices(&level->matrices, &parent->matrices, active, parent_lanes);

    const mm_lane_paints *lane_paints = parent->lane_paints;
    const bool varies = lane_paints->varies && parent_lanes[0] != parent_lanes[active->count - 1];
    mm_paint *paints = start_lane_paints(level, varies);
    for (size_t lane = 0; lane < (varies ? active->count : 1); lane++) {
        paints[lane] = lane_paints->paints[lane_paints->varies ? parent_lanes[lane] : 0];
    }

    level->joints = parent->joints == no_joints ? no_joints : level->own_joints;
    for (size_t lane = 0; lane < active->count && level->joints != no_joints; lane++) {
        level->own_joints[lane] = parent->joints[parent_lanes[lane]];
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

const mm_joint **mm_stack_own_joints(mm_stack *stack) {
    mm_level *level = stack->top;
    if (level->joints != level->own_joints) {
        MM_EACH_LANE (lane, level->live) {
            level->own_joints[lane] = level->joints[lane];
        }
        level->joints = level->own_joints;
    }
    return level->own_joints;
}

static bool record_lane_paints(mm_lane_paints *lane_paints, const mm_active *active,
                               mm_arena *arena) {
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

static bool are_finite(const mm_affine *matrices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!mm_affine_is_finite(&matrices[i])) {
            return false;
        }
    }
    return true;
}

mm_drawing mm_stack_draw(mm_stack *stack, const mm_active *active, mm_recorder *recorder,
                         const mm_draw_run *run) {
    mm_lane_paints *lane_paints = stack->top->lane_paints;
    const bool has_paint = lane_paints->recorded &&
                           (!lane_paints->varies || lane_paints->recorded_lanes == active->mask);
    const size_t size = active->count * sizeof(mm_affine);
    mm_affine *matrices = active->count == 1 ? mm_arena_take(&recorder->arena, size)
                                             : mm_arena_take_lines(&recorder->arena, size);
    if (!matrices || !(has_paint || record_lane_paints(lane_paints, active, &recorder->arena)) ||
        !mm_array_reserve(&recorder->runs, recorder->runs.count + 1)) {
        return MM_DRAWING_NO_MEMORY;
    }
    if (!active->kernels->store(matrices, &stack->top->matrices, active->mask, active->span,
                                recorder->draw_count >= CACHED_DRAWS) &&
        !are_finite(matrices, active->count)) {
        return MM_DRAWING_NOT_FINITE;
    }
    recorder->runs.items[recorder->runs.count++] = (mm_draw_run){
        .matrices = matrices,
        .operands = run->operands,
        .paints = lane_paints->recorded,
        .pc = run->pc,
        .op = run->op,
        .count = (uint8_t)active->count,
        .operand_step = run->operand_step,
        .paint_step = lane_paints->varies,
        .origin = {run->origin.batch, active->mask},
    };
    recorder->draw_count += active->count;
    return MM_DRAWN;
}
