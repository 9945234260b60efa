/* Instructions about the world, which the host carries out a lane at a time. */
#include "vm/interpreter/handlers.h"

static bool call_host(mm_interpreter *vm, const mm_instruction *instruction,
                      const mm_slot *operands, size_t lane) {
    const mm_opcode op = (mm_opcode)instruction->op;
    const mm_effects effects = mm_opcode_describe(op)->effects;
    mm_call call = {vm,
                    vm->host,
                    op,
                    instruction->immediate,
                    instruction->count,
                    mm_lane_operands(vm, operands, instruction->count, lane),
                    .self = mm_self(vm, lane),
                    .pc = mm_pc(vm, instruction)};
    if (effects & MM_EFFECT_READS_MATRIX) {
        call.matrix = mm_matrices_get(&vm->stack.top->matrices, lane);
    }
    if (!call.operands || !vm->operations->operations[op](&call)) {
        vm->failed = true;
        return false;
    }
    if (effects & MM_EFFECT_MOVES) {
        mm_matrices_set(&vm->stack.top->matrices, lane, &call.matrix);
    }
    mm_lanes_set(vm->results, lane, call.result);
    return true;
}

bool mm_do_hosted(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_opcode_info *info = mm_opcode_describe((mm_opcode)instruction->op);
    if (!vm->operations->operations[instruction->op]) {
        return mm_interpreter_fail(vm, "'%s' cannot be used here", info->name);
    }
    const mm_slot *operands =
        mm_pop_operands(vm, instruction, info->result ? MM_ANY_NUMBER : DBL_MAX);
    if (!operands) {
        return false;
    }
    /* Lanes only draw, and drawing is pure, so the same question has the same answer in each. */
    const bool spatial = info->effects & (MM_EFFECT_MOVES | MM_EFFECT_READS_MATRIX);
    const mm_mask lanes =
        mm_lanes_for(vm, spatial ? MM_VARIES : mm_slots_tags(operands, instruction->count));
    MM_EACH_LANE (lane, lanes) {
        if (!call_host(vm, instruction, operands, lane)) {
            return false;
        }
    }
    if (info->result) {
        mm_push_results(vm, lanes);
    }
    return true;
}

static mm_value actor_or_none(uint64_t id) {
    return id != 0 ? mm_handle_value(MM_ACTOR, id) : mm_none_value();
}

/* Actors that are being drawn bring their fields with them. False if the host must be asked. */
static bool push_own_field(mm_interpreter *vm, const mm_instruction *reader) {
    const mm_lane_group *group = vm->group;
    if (reader->op != MM_OP_FIELD || !group->has_actors) {
        return false;
    }
    const uint32_t slot =
        mm_kind_field_slot(&vm->program->kinds.items[group->actors[0]->kind], reader->immediate);
    if (slot == MM_NO_INDEX) {
        return false;
    }
    MM_EACH_LANE (lane, vm->active.mask) {
        mm_lanes_set(vm->results, lane, group->actors[lane]->fields[slot]);
    }
    mm_push_results(vm, vm->active.mask);
    return true;
}

bool mm_do_self(mm_interpreter *vm, const mm_instruction *instruction) {
    if (push_own_field(vm, instruction + 1)) {
        vm->next++;
        vm->budget -= (int64_t)vm->active.count;
    } else if (mm_is_alone(vm)) {
        *vm->top++ = mm_value_slot(actor_or_none(mm_self(vm, 0)));
    } else {
        MM_EACH_LANE (lane, vm->active.mask) {
            mm_lanes_set(vm->results, lane, actor_or_none(mm_self(vm, lane)));
        }
        mm_push_results(vm, vm->active.mask);
    }
    return true;
}

bool mm_do_other(mm_interpreter *vm, const mm_instruction *instruction) {
    (void)instruction;
    *vm->top++ = mm_value_slot(actor_or_none(vm->other));
    return true;
}
