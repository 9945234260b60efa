/* The op that does most of the work of posing: see vm/lanes/move.h. Only optimised routines have
 * it, so it need not say what went wrong. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

/* For a lane alone, a call to the kernel would cost as much as its work, so it is compiled in. */
#define BLOCK 1
#include "vm/lanes/kernels/moves.h"

/* Pushes if the move does, and says where its result is to go. */
MM_INLINE bool choose_target(mm_interpreter *vm, const mm_active *active, mm_move_job *job) {
    mm_stack *stack = &vm->stack;
    const mm_move *move = job->move;
    if (move->pushes &&
        !MM_LIKELY(stack->depth < vm->deepest && mm_stack_start_push(stack, active->mask))) {
        return false;
    }
    if (move->pops == 0 && (move->pushes || mm_move_changes_matrix(move))) {
        job->to = active->is_alone || stack->top->live == active->mask ? &stack->top->matrices
                                                                       : stack->spare;
    }
    return true;
}

MM_INLINE bool add_draws(mm_interpreter *vm, const mm_active *active, const mm_op *op,
                         mm_move_job *job) {
    if (!MM_LIKELY(mm_start_drawing(vm) &&
                   vm->recorder->draw_count + active->count <= vm->most_draws)) {
        return false;
    }
    const mm_draw_run run = {.operands = &job->move->size,
                             .pc = op->pc,
                             .op = job->move->shape,
                             .origin.batch = vm->group->batch};
    job->drawn = mm_stack_add_run(&vm->stack, active, vm->recorder, &run);
    return job->drawn;
}

MM_INLINE bool run(mm_interpreter *vm, const mm_active *active, const mm_op *op) {
    const mm_move *move = op->move;
    mm_stack *stack = &vm->stack;
    mm_move_job job = {move, .from = &stack->top->matrices, .mask = active->mask};
    mm_slot angle[MM_TERM_OPERANDS];
    if (move->rotate_axis != MM_NO_AXIS) {
        for (size_t i = 0; i < MM_TERM_OPERANDS; i++) {
            mm_alias_slot(&angle[i], mm_input_of(vm, op, i));
        }
        if (!MM_LIKELY((mm_slots_tags(angle, MM_TERM_OPERANDS) & MM_KIND_BITS) == MM_NUMBER) &&
            (active->is_alone || !mm_check_operands(vm, angle, MM_ANY_NUMBER))) {
            return false;
        }
        job.angle = angle;
    }
    if (!choose_target(vm, active, &job) ||
        (move->draws && !vm->is_muted && !add_draws(vm, active, op, &job)) ||
        !(active->is_alone ? run_move(&job, 1) : active->kernels->move(&job, active->span))) {
        return false;
    }
    if (move->pops > 0) {
        mm_stack_cut(stack, stack->depth - move->pops);
    } else if (!active->is_alone && job.to) {
        mm_stack_end_move(stack, active);
    }
    return true;
}

__attribute__((noinline)) static bool run_in_lanes(mm_interpreter *vm, const mm_op *op) {
    mm_active active = vm->active;
    active.is_alone = false;
    return run(vm, &active, op) || mm_give_up(vm);
}

bool mm_do_move(mm_interpreter *vm, const mm_op *op) {
    static const mm_active alone = {1, 1, 1, &mm_single_kernels, true};
    return mm_is_alone(vm) ? run(vm, &alone, op) || mm_give_up(vm) : run_in_lanes(vm, op);
}
