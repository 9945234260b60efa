/* Instructions that only work out a value. */
#include "vm/geometry/terrain.h"
#include "vm/interpreter/handlers.h"

/* For operands that vary, or are of the wrong kind. */
static bool run_formula_in_lanes(mm_interpreter *vm, const mm_op *op, const mm_slot *a,
                                 const mm_slot *b, const mm_slot *c) {
    mm_slot operands[3];
    mm_alias_slot(&operands[0], a);
    mm_alias_slot(&operands[1], b);
    mm_alias_slot(&operands[2], c);
    if (!MM_LIKELY((a->tag | b->tag | c->tag) == MM_VARIES) &&
        !mm_check_operands(vm, operands, MM_ANY_NUMBER)) {
        return false;
    }
    mm_slot *result = mm_result_of(vm, op);
    mm_lanes *out = mm_own_lanes(vm, result);
    vm->active.kernels->formulas[op->opcode](operands, op->count, out->numbers, vm->active.span);
    *result = mm_varying_slot(out, MM_NUMBER);
    return true;
}

/* One test of the tags shows that the operands are numbers, and the same in every lane. */
#define X(id, most, formula)                                                                       \
    bool mm_do_##id(mm_interpreter *vm, const mm_op *op) {                                         \
        static const mm_slot zero = {.tag = MM_NUMBER};                                            \
        const size_t count =                                                                       \
            (most) < 3 || MM_OP_##id >= (int)MM_OPCODE_COUNT ? (most) : op->count;                 \
        const mm_slot *a = mm_input_of(vm, op, 0);                                                 \
        const mm_slot *b = count > 1 ? mm_input_of(vm, op, 1) : &zero;                             \
        const mm_slot *c = count > 2 ? mm_input_of(vm, op, 2) : &zero;                             \
        if (!MM_LIKELY((a->tag | b->tag | c->tag) == MM_NUMBER)) {                                 \
            return run_formula_in_lanes(vm, op, a, b, c);                                          \
        }                                                                                          \
        *mm_result_of(vm, op) = mm_number_slot(mm_formula_##id(a->number, b->number, c->number));  \
        return true;                                                                               \
    }
MM_FORMULAS(X)
MM_FUSED_FORMULAS(X)
#undef X

bool mm_do_time(mm_interpreter *vm, const mm_op *op) {
    *mm_result_of(vm, op) = vm->time;
    return true;
}

bool mm_do_nothing(mm_interpreter *vm, const mm_op *op) {
    (void)vm, (void)op;
    return true;
}

bool mm_do_copy(mm_interpreter *vm, const mm_op *op) {
    mm_copy_slot(vm, mm_result_of(vm, op), mm_input_of(vm, op, 0));
    return true;
}

void mm_blend(mm_interpreter *vm, mm_slot *result, const mm_slot *first, mm_mask first_lanes,
              const mm_slot *second, mm_mask second_lanes) {
    const mm_mask lanes = first_lanes | second_lanes;
    const uint32_t kind = mm_slot_kind(second);
    if (kind != MM_MIXED && kind == mm_slot_kind(first)) {
        mm_lanes *out = mm_own_lanes(vm, result);
        vm->active.kernels->select(first_lanes, first, second, out->numbers, mm_mask_span(lanes));
        *result = mm_varying_slot(out, kind);
        return;
    }
    MM_EACH_LANE (lane, lanes) {
        mm_lanes_set(vm->results, lane,
                     mm_slot_value(first_lanes >> lane & 1 ? first : second, lane));
    }
    mm_keep_results(vm, result, lanes);
}

/* Its second input is the local. Lanes that are waiting keep the value that they had. */
bool mm_do_set_local(mm_interpreter *vm, const mm_op *op) {
    mm_slot *local = &vm->locals[op->inputs[1].place];
    const mm_mask waiting = mm_mask_of_first(vm->group->count) & ~vm->active.mask;
    if (waiting) {
        mm_blend(vm, local, mm_input_of(vm, op, 0), vm->active.mask, local, waiting);
    } else {
        mm_copy_slot(vm, local, mm_input_of(vm, op, 0));
    }
    return true;
}

bool mm_do_choose(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *index = mm_read_numbers(vm, op, DBL_MAX);
    if (!index) {
        return false;
    }
    const mm_mask lanes = mm_lanes_for(vm, index->tag);
    MM_EACH_LANE (lane, lanes) {
        const double choice = mm_modulo(mm_floor(mm_slot_number(index, lane)), op->immediate);
        mm_lanes_set(vm->results, lane, mm_number_value(choice));
    }
    mm_keep_results(vm, mm_result_of(vm, op), lanes);
    return true;
}

static void keep_truth(mm_interpreter *vm, mm_slot *result, mm_mask lanes) {
    const mm_slot yes = mm_number_slot(1);
    const mm_slot no = mm_number_slot(0);
    if (lanes == 0 || lanes == vm->active.mask) {
        *result = lanes ? yes : no;
        return;
    }
    mm_lanes *out = mm_own_lanes(vm, result);
    vm->active.kernels->select(lanes, &yes, &no, out->numbers, vm->active.span);
    *result = mm_varying_slot(out, MM_NUMBER);
}

bool mm_do_compare(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_gather_inputs(vm, op);
    const uint32_t tags = mm_slots_tags(operands, 2);
    mm_mask equal = 0;
    MM_EACH_LANE (lane, mm_lanes_for(vm, tags)) {
        const mm_value a = mm_living(vm, mm_slot_value(&operands[0], lane));
        const mm_value b = mm_living(vm, mm_slot_value(&operands[1], lane));
        equal |= (mm_mask)(a.kind == b.kind && a.number == b.number) << lane;
    }
    equal = equal && !(tags & MM_VARIES) ? vm->active.mask : equal;
    keep_truth(vm, mm_result_of(vm, op),
               op->opcode == MM_OP_EQUAL ? equal : vm->active.mask & ~equal);
    return true;
}

bool mm_true_lanes(mm_interpreter *vm, const mm_slot *condition, mm_mask *lanes) {
    const mm_active *active = &vm->active;
    if (condition->tag == MM_NUMBER && isfinite(condition->number)) {
        *lanes = condition->number != 0 ? active->mask : 0;
        return true;
    }
    if (condition->tag == (MM_NUMBER | MM_VARIES)) {
        const double *numbers = condition->lanes->numbers;
        *lanes = active->kernels->beyond(numbers, 0, active->span) & active->mask;
        return !(active->kernels->beyond(numbers, DBL_MAX, active->span) & active->mask) ||
               mm_check_operands(vm, condition, DBL_MAX);
    }
    *lanes = 0;
    MM_EACH_LANE (lane, mm_lanes_for(vm, condition->tag)) {
        const mm_value value = mm_living(vm, mm_slot_value(condition, lane));
        *lanes |= (mm_mask)(value.kind == MM_NUMBER ? value.number != 0 : value.kind != MM_NONE)
                  << lane;
    }
    *lanes = *lanes && !mm_slot_varies(condition) ? active->mask : *lanes;
    return mm_check_operands(vm, condition, DBL_MAX);
}

bool mm_do_not(mm_interpreter *vm, const mm_op *op) {
    mm_mask lanes;
    if (!mm_true_lanes(vm, mm_input_of(vm, op, 0), &lanes)) {
        return false;
    }
    keep_truth(vm, mm_result_of(vm, op), vm->active.mask & ~lanes);
    return true;
}

bool mm_do_height(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, MM_ANY_NUMBER);
    if (!operands) {
        return false;
    }
    const mm_mask lanes = mm_lanes_for(vm, mm_slots_tags(operands, op->count));
    MM_EACH_LANE (lane, lanes) {
        const mm_mesh *terrain =
            &vm->program->meshes.items[mm_handle_index(mm_slot_value(&operands[0], lane))];
        const double height = mm_terrain_height(terrain, mm_slot_number(&operands[1], lane),
                                                mm_slot_number(&operands[2], lane));
        mm_lanes_set(vm->results, lane, mm_number_value(height));
    }
    mm_keep_results(vm, mm_result_of(vm, op), lanes);
    return true;
}

bool mm_do_place(mm_interpreter *vm, const mm_op *op) {
    MM_EACH_LANE (lane, vm->active.mask) {
        const mm_affine matrix = mm_stack_matrix(&vm->stack, &vm->active, lane);
        double part = matrix.row[op->immediate][3];
        if (op->opcode != MM_OP_HERE) {
            const mm_vector direction = op->opcode == MM_OP_AHEAD
                                            ? mm_affine_ahead(&matrix)
                                            : mm_affine_unit_axis(&matrix, op->opcode == MM_OP_UP);
            part = mm_vector_part(direction, (int)op->immediate);
        }
        mm_lanes_set(vm->results, lane, mm_number_value(part));
    }
    mm_keep_results(vm, mm_result_of(vm, op), vm->active.mask);
    return true;
}
