/* Instructions that only work out a value. */
#include "vm/geometry/terrain.h"
#include "vm/interpreter/handlers.h"
#include "vm/maths/formulas.h"

/* It has one to three operands. The loop has dealt with those that do not vary. */
bool mm_do_formula(mm_interpreter *vm, const mm_instruction *instruction) {
    const size_t count = instruction->count;
    mm_slot *operands = vm->top -= count;
    const uint32_t tags = operands[0].tag | operands[count / 2].tag | operands[count - 1].tag;
    if (tags != (MM_NUMBER | MM_VARIES) && !mm_check_operands(vm, operands, MM_ANY_NUMBER)) {
        return false;
    }
    mm_lanes *out = mm_own_lanes(vm, operands);
    vm->active.kernels->formulas[instruction->op](operands, count, out->numbers, vm->active.span);
    *vm->top++ = mm_varying_slot(out, MM_NUMBER);
    return true;
}

bool mm_do_nip(mm_interpreter *vm, const mm_instruction *instruction) {
    mm_sink(vm, vm->top - instruction->count);
    return true;
}

bool mm_do_choose(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_slot *index = mm_pop_numbers(vm, 1, DBL_MAX);
    if (!index) {
        return false;
    }
    const mm_mask lanes = mm_lanes_for(vm, index->tag);
    MM_EACH_LANE (lane, lanes) {
        const double choice =
            mm_modulo(mm_floor(mm_slot_number(index, lane)), instruction->immediate);
        mm_lanes_set(vm->results, lane, mm_number_value(choice));
    }
    mm_push_results(vm, lanes);
    return true;
}

static void push_truth(mm_interpreter *vm, mm_mask lanes) {
    const mm_slot yes = mm_number_slot(1);
    const mm_slot no = mm_number_slot(0);
    if (lanes == 0 || lanes == vm->active.mask) {
        *vm->top++ = lanes ? yes : no;
        return;
    }
    mm_lanes *out = mm_own_lanes(vm, vm->top);
    vm->active.kernels->select(lanes, &yes, &no, out->numbers, vm->active.span);
    *vm->top++ = mm_varying_slot(out, MM_NUMBER);
}

bool mm_do_compare(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_slot *operands = vm->top -= 2;
    const uint32_t tags = mm_slots_tags(operands, 2);
    mm_mask equal = 0;
    MM_EACH_LANE (lane, mm_lanes_for(vm, tags)) {
        const mm_value a = mm_living(vm, mm_slot_value(&operands[0], lane));
        const mm_value b = mm_living(vm, mm_slot_value(&operands[1], lane));
        equal |= (mm_mask)(a.kind == b.kind && a.number == b.number) << lane;
    }
    equal = equal && !(tags & MM_VARIES) ? vm->active.mask : equal;
    push_truth(vm, instruction->op == MM_OP_EQUAL ? equal : vm->active.mask & ~equal);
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

bool mm_do_not(mm_interpreter *vm, const mm_instruction *instruction) {
    (void)instruction;
    mm_mask lanes;
    if (!mm_true_lanes(vm, --vm->top, &lanes)) {
        return false;
    }
    push_truth(vm, vm->active.mask & ~lanes);
    return true;
}

bool mm_do_height(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_slot *operands = mm_pop_operands(vm, instruction, MM_ANY_NUMBER);
    if (!operands) {
        return false;
    }
    const mm_mask lanes = mm_lanes_for(vm, mm_slots_tags(operands, instruction->count));
    MM_EACH_LANE (lane, lanes) {
        const mm_mesh *terrain =
            &vm->program->meshes.items[mm_handle_index(mm_slot_value(&operands[0], lane))];
        const double height = mm_terrain_height(terrain, mm_slot_number(&operands[1], lane),
                                                mm_slot_number(&operands[2], lane));
        mm_lanes_set(vm->results, lane, mm_number_value(height));
    }
    mm_push_results(vm, lanes);
    return true;
}

bool mm_do_place(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_matrices *matrices = &vm->stack.top->matrices;
    MM_EACH_LANE (lane, vm->active.mask) {
        double part = matrices->at[instruction->immediate][3][lane];
        if (instruction->op == MM_OP_AHEAD) {
            const mm_affine matrix = mm_matrices_get(matrices, lane);
            part = mm_vector_part(mm_affine_ahead(&matrix), (int)instruction->immediate);
        }
        mm_lanes_set(vm->results, lane, mm_number_value(part));
    }
    mm_push_results(vm, vm->active.mask);
    return true;
}
