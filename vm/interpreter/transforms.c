/* Instructions that change the stack of matrices. */
#include "vm/interpreter/handlers.h"

enum {
    LOOK_AT_COST = 8 /* in instructions, which are far quicker */
};

bool mm_do_push(mm_interpreter *vm, const mm_op *op) {
    (void)op;
    if (vm->stack.depth >= vm->deepest) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_STACK);
    }
    return mm_stack_push(&vm->stack, &vm->active) || mm_fail_no_memory(vm);
}

bool mm_do_pop(mm_interpreter *vm, const mm_op *op) {
    (void)op;
    mm_stack_cut(&vm->stack, vm->stack.depth - 1);
    return true;
}

/* Applies a kernel to `axes` axes, from the op's own on. A single operand serves them all. */
MM_INLINE bool move(mm_interpreter *vm, const mm_op *op, mm_axis_kernel *kernel, size_t axes) {
    const mm_slot *operands = mm_read_numbers(vm, op, MM_ANY_NUMBER);
    if (!operands) {
        return false;
    }
    mm_matrices *matrices = mm_stack_start_move(&vm->stack, &vm->active);
    bool fit = true;
    for (size_t i = 0; i < axes; i++) {
        fit &=
            kernel(matrices, op->immediate + i, &operands[op->count > 1 ? i : 0], vm->active.span);
    }
    mm_stack_end_move(&vm->stack, &vm->active);
    return fit || mm_check_operands(vm, operands, FLT_MAX);
}

bool mm_do_rotate_axis(mm_interpreter *vm, const mm_op *op) {
    return move(vm, op, vm->active.kernels->rotate, 1);
}

bool mm_do_translate_axis(mm_interpreter *vm, const mm_op *op) {
    return move(vm, op, vm->active.kernels->translate, 1);
}

bool mm_do_translate(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    if (operands) {
        vm->active.kernels->translate_all(mm_stack_start_move(&vm->stack, &vm->active), operands,
                                          vm->active.span);
        mm_stack_end_move(&vm->stack, &vm->active);
    }
    return operands;
}

bool mm_do_scale_axis(mm_interpreter *vm, const mm_op *op) {
    return move(vm, op, vm->active.kernels->scale, 1);
}

bool mm_do_scale_evenly(mm_interpreter *vm, const mm_op *op) {
    return move(vm, op, vm->active.kernels->scale, 3);
}

bool mm_do_scale(mm_interpreter *vm, const mm_op *op) {
    return move(vm, op, vm->active.kernels->scale, 3);
}

static mm_vector vector_in_lane(const mm_slot *operands, size_t lane) {
    return (mm_vector){mm_slot_number(&operands[0], lane), mm_slot_number(&operands[1], lane),
                       mm_slot_number(&operands[2], lane)};
}

bool mm_do_rotate(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    if (!operands) {
        return false;
    }
    MM_EACH_LANE (lane, mm_lanes_for(vm, mm_slots_tags(operands, 3))) {
        const mm_vector axis = vector_in_lane(operands, lane);
        if (axis.x == 0 && axis.y == 0 && axis.z == 0) {
            return mm_interpreter_fail(vm, "'rotate' cannot turn about a vector of zero length");
        }
    }
    vm->active.kernels->rotate_about(mm_stack_start_move(&vm->stack, &vm->active), operands,
                                     vm->active.span);
    mm_stack_end_move(&vm->stack, &vm->active);
    return true;
}

bool mm_do_look_at(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    if (!operands || !mm_interpreter_spend(vm, LOOK_AT_COST * vm->active.count)) {
        return false;
    }
    MM_EACH_LANE (lane, vm->active.mask) {
        const mm_affine before = mm_stack_matrix(&vm->stack, &vm->active, lane);
        const mm_affine after = mm_affine_look_at(&before, vector_in_lane(operands, lane));
        mm_stack_set_matrix(&vm->stack, &vm->active, lane, &after);
    }
    return true;
}

bool mm_do_identity(mm_interpreter *vm, const mm_op *op) {
    (void)op;
    const mm_affine identity = mm_affine_identity();
    vm->active.kernels->fill(mm_stack_start_move(&vm->stack, &vm->active), &identity,
                             vm->active.span);
    mm_stack_end_move(&vm->stack, &vm->active);
    return true;
}
