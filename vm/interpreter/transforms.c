/* Instructions that change the stack of matrices. */
#include "vm/interpreter/bodies.h"
#include "vm/interpreter/handlers.h"
#include "vm/maths/aim.h"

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

static bool has_axes(mm_interpreter *vm, const mm_slot *vector) {
    MM_EACH_LANE (lane, mm_lanes_for(vm, mm_slots_tags(vector, 3))) {
        const mm_vector axis = mm_slots_vector(vector, lane);
        if (axis.x == 0 && axis.y == 0 && axis.z == 0) {
            return mm_interpreter_fail(vm, "'%s' cannot turn about a vector of zero length",
                                       mm_opcode_describe((mm_opcode)vm->running->opcode)->name);
        }
    }
    return true;
}

bool mm_do_rotate(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    if (!operands || !has_axes(vm, operands)) {
        return false;
    }
    vm->active.kernels->rotate_about(mm_stack_start_move(&vm->stack, &vm->active), operands,
                                     vm->active.span);
    mm_stack_end_move(&vm->stack, &vm->active);
    return true;
}

static mm_vector unit_axis(uint32_t axis) {
    return (mm_vector){axis == 0, axis == 1, axis == 2};
}

/* Puts each lane's angle in vm->results: held within its limits, and as any `reach` would have it.
 */
static bool find_hinge_angles(mm_interpreter *vm, const mm_op *op, const mm_slot *operands) {
    const size_t first = op->opcode == MM_OP_HINGE ? 3 : 0;
    const bool has_limits = op->count > first + 1;
    MM_EACH_LANE (lane, vm->active.mask) {
        mm_hinge hinge = {first > 0 ? mm_slots_vector(operands, lane) : unit_axis(op->immediate),
                          mm_slot_number(&operands[first], lane),
                          has_limits ? mm_slot_number(&operands[first + 1], lane) : -INFINITY,
                          has_limits ? mm_slot_number(&operands[first + 2], lane) : INFINITY};
        if (hinge.low > hinge.high) {
            return mm_interpreter_fail(vm, "a hinge's lower limit must not be above its upper");
        }
        hinge.angle = mm_clamp(hinge.angle, hinge.low, hinge.high);
        if (vm->listener && vm->listener->hinge &&
            !vm->listener->hinge(vm, vm->listener, lane, &hinge)) {
            return false;
        }
        vm->results->numbers[lane] = hinge.angle;
    }
    return true;
}

bool mm_do_hinge(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    const bool has_vector = op->opcode == MM_OP_HINGE;
    if (!operands || (has_vector && !has_axes(vm, operands)) ||
        !find_hinge_angles(vm, op, operands)) {
        return false;
    }
    const mm_slot angle = mm_is_alone(vm) ? mm_number_slot(vm->results->numbers[0])
                                          : mm_varying_slot(vm->results, MM_NUMBER);
    mm_matrices *matrices = mm_stack_start_move(&vm->stack, &vm->active);
    if (has_vector) {
        const mm_slot turn[] = {operands[0], operands[1], operands[2], angle};
        vm->active.kernels->rotate_about(matrices, turn, vm->active.span);
    } else {
        vm->active.kernels->rotate(matrices, op->immediate, &angle, vm->active.span);
    }
    mm_stack_end_move(&vm->stack, &vm->active);
    return true;
}

bool mm_do_transform(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    MM_EACH_LANE (lane, operands ? vm->active.mask : 0) {
        mm_affine local;
        for (size_t i = 0; i < op->count; i++) {
            local.row[i / 4][i % 4] = (float)mm_slot_number(&operands[i], lane);
        }
        const mm_affine before = mm_stack_matrix(&vm->stack, &vm->active, lane);
        const mm_affine after = mm_affine_multiply(&before, &local);
        mm_stack_set_matrix(&vm->stack, &vm->active, lane, &after);
    }
    return operands;
}

bool mm_do_aim(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    const size_t target = op->opcode == MM_OP_AIM ? 3 : 0;
    if (!operands || !mm_interpreter_spend(vm, LOOK_AT_COST * vm->active.count)) {
        return false;
    }
    MM_EACH_LANE (lane, vm->active.mask) {
        mm_vector direction =
            target > 0 ? mm_slots_vector(operands, lane) : unit_axis(op->immediate);
        if (!mm_vector_normalise(&direction)) {
            return mm_interpreter_fail(vm, "'aim' cannot point a direction of zero length");
        }
        const double weight =
            op->count > target + 3 ? mm_slot_number(&operands[target + 3], lane) : 1;
        const mm_affine before = mm_stack_matrix(&vm->stack, &vm->active, lane);
        const mm_affine after =
            mm_affine_aim(&before, direction, mm_slots_vector(operands + target, lane), weight);
        mm_stack_set_matrix(&vm->stack, &vm->active, lane, &after);
    }
    return true;
}

bool mm_do_look_at(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_numbers(vm, op, FLT_MAX);
    if (!operands || !mm_interpreter_spend(vm, LOOK_AT_COST * vm->active.count)) {
        return false;
    }
    MM_EACH_LANE (lane, vm->active.mask) {
        const mm_affine before = mm_stack_matrix(&vm->stack, &vm->active, lane);
        const mm_affine after = mm_affine_look_at(&before, mm_slots_vector(operands, lane));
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
    return mm_tell_reset(vm);
}
