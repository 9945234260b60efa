/* The op that does most of the work of posing: see vm/lanes/sequence.h. Only optimised routines
 * have it, so it need not say what went wrong. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

/* For a lane alone, a call to the kernel would cost as much as its work, so it is compiled in. */
#define BLOCK 1
#include "vm/lanes/kernels/sequences.h"

MM_INLINE bool find_matrices(mm_interpreter *vm, const mm_active *active, mm_sequence_job *job) {
    mm_stack *stack = &vm->stack;
    const size_t height = job->sequence->height;
    mm_matrices *top = &stack->top->matrices;
    job->matrices[MM_FIRST_MATRIX] = top;
    job->matrices[MM_LEVEL_MATRIX] =
        active->is_alone || stack->top->live == active->mask ? top : stack->spare;
    for (size_t i = 0, depth = stack->depth; i < height; i++, depth++) {
        if (!MM_LIKELY(depth < vm->deepest &&
                       (depth < stack->levels.count || mm_stack_grow(stack)))) {
            return false;
        }
        job->matrices[MM_LEVEL_MATRIX + 1 + i] = &stack->levels.items[depth]->matrices;
    }
    return true;
}

MM_INLINE bool add_runs(mm_interpreter *vm, const mm_active *active, mm_sequence_job *job) {
    mm_recorder *recorder = vm->recorder;
    const size_t count = job->sequence->shape_count;
    mm_draw_run run = {0};
    if (!MM_LIKELY(mm_start_drawing(vm) &&
                   recorder->draw_count + count * active->count <= vm->most_draws &&
                   mm_stack_start_runs(&vm->stack, active, recorder, job, &run))) {
        return false;
    }
    run.origin.batch = vm->group->batch;
    mm_draw_run *runs = recorder->runs.items + recorder->runs.count;
    const mm_sequence_shape *shapes = job->sequence->shapes;
    recorder->runs.count += count;
    recorder->draw_count += count * active->count;
    for (size_t i = 0; i < count; i++, run.matrices += active->count) {
        run.operands = &shapes[i].size;
        run.pc = shapes[i].pc;
        run.op = shapes[i].op;
        runs[i] = run;
    }
    return true;
}

/* Where many lanes wait and the sequence leaves no matrix behind, it is quicker to close the gaps
 * between the others than to run them all. */
static bool gains_from_packing(const mm_sequence *sequence, const mm_active *active) {
    return 4 * active->count <= 3 * active->span && sequence->shape_count > 1 &&
           sequence->rise <= 0 && !sequence->changes_level;
}

static bool run_packed(mm_interpreter *vm, mm_sequence_job *job) {
    uint8_t lanes[MM_MOST_LANES];
    const size_t count = job->count;
    uint8_t *next = lanes;
    MM_EACH_LANE (lane, job->mask) {
        *next++ = (uint8_t)lane;
    }
    vm->active.kernels->gather(vm->stack.spare, job->matrices[MM_FIRST_MATRIX], lanes, count);
    job->matrices[MM_FIRST_MATRIX] = job->matrices[MM_LEVEL_MATRIX] = vm->stack.spare;
    job->mask = mm_mask_of_first(count);
    for (size_t i = 0; i < job->sequence->amount_count; i++) {
        mm_gather_slot(vm, &vm->top[i], &vm->top[i], lanes, count);
    }
    return vm->active.kernels->sequence(job, count);
}

MM_INLINE bool run_job(mm_interpreter *vm, const mm_active *active, mm_sequence_job *job) {
    if (active->is_alone) {
        return run_sequence(job, 1);
    }
    return gains_from_packing(job->sequence, active) ? run_packed(vm, job)
                                                     : active->kernels->sequence(job, active->span);
}

MM_INLINE bool run(mm_interpreter *vm, const mm_active *active, const mm_op *op) {
    const mm_sequence *sequence = op->sequence;
    mm_stack *stack = &vm->stack;
    mm_sequence_job job;
    job.sequence = sequence;
    job.mask = active->mask;
    job.drawn = NULL;
    job.count = active->count;
    mm_slot *operands = vm->top;
    uint32_t tags = 0;
    for (size_t i = 0; i < sequence->amount_count; i++) {
        const mm_slot *input = mm_input_of(vm, op, i);
        tags |= input->tag;
        mm_alias_slot(&operands[i], input);
    }
    job.operands = operands;
    if ((!MM_LIKELY((tags & MM_KIND_BITS) == MM_NUMBER) &&
         !mm_check_operands(vm, operands, MM_ANY_NUMBER)) ||
        !find_matrices(vm, active, &job) ||
        (sequence->shape_count > 0 && !vm->is_muted && !add_runs(vm, active, &job)) ||
        !run_job(vm, active, &job)) {
        return false;
    }
    if (!active->is_alone && sequence->changes_level) {
        mm_stack_end_move(stack, active);
    }
    if (sequence->rise < 0) {
        mm_stack_cut(stack, stack->depth - (size_t)-sequence->rise);
    }
    for (int32_t i = 0; i < sequence->rise; i++) {
        mm_stack_start_push(stack, active->mask); /* it cannot fail, since the level exists */
    }
    return true;
}

__attribute__((noinline)) static bool run_in_lanes(mm_interpreter *vm, const mm_op *op) {
    mm_active active = vm->active;
    active.is_alone = false;
    return run(vm, &active, op) || mm_give_up(vm);
}

bool mm_do_sequence(mm_interpreter *vm, const mm_op *op) {
    static const mm_active alone = {1, 1, 1, &mm_single_kernels, true};
    return mm_is_alone(vm) ? run(vm, &alone, op) || mm_give_up(vm) : run_in_lanes(vm, op);
}
