/* Instructions about the world, which the host carries out a lane at a time. */
#include "vm/interpreter/bodies.h"
#include "vm/interpreter/handlers.h"

static bool call_host(mm_interpreter *vm, const mm_op *op, const mm_slot *operands, size_t lane) {
    const mm_opcode opcode = (mm_opcode)op->opcode;
    const mm_effects effects = mm_opcode_describe(opcode)->effects;
    static const mm_affine zeros;
    const bool reads_matrix = vm->stack.top && (effects & MM_EFFECT_READS_MATRIX);
    /* With any field left out, the compiler would first clear them all, which is slow. */
    mm_call call = {.interpreter = vm,
                    .host = vm->host,
                    .op = opcode,
                    .immediate = op->immediate,
                    .count = op->count,
                    .operands = mm_lane_operands(vm, operands, op->count, lane),
                    .self = mm_self(vm, lane),
                    .pc = op->pc,
                    .color = vm->stack.top ? mm_stack_paint(&vm->stack, lane)->color : NULL,
                    .mesh = NULL,
                    .matrix = reads_matrix ? mm_stack_matrix(&vm->stack, &vm->active, lane) : zeros,
                    .result = mm_number_value(0)};
    if (!call.operands || !vm->operations->operations[opcode](&call)) {
        vm->failed = true;
        return false;
    }
    if (effects & MM_EFFECT_MOVES) {
        mm_stack_set_matrix(&vm->stack, &vm->active, lane, &call.matrix);
    }
    mm_lanes_set(vm->results, lane, call.result);
    return true;
}

bool mm_do_hosted(mm_interpreter *vm, const mm_op *op) {
    const mm_opcode_info *info = mm_opcode_describe((mm_opcode)op->opcode);
    if (!vm->operations->operations[op->opcode]) {
        return mm_interpreter_fail(vm, "'%s' cannot be used here", info->name);
    }
    const mm_slot *operands = mm_read_operands(vm, op, info->result ? MM_ANY_NUMBER : DBL_MAX);
    if (!operands) {
        return false;
    }
    /* Lanes only draw, and drawing is pure, so the same question has the same answer in each. */
    const bool spatial = info->effects & (MM_EFFECT_MOVES | MM_EFFECT_READS_MATRIX);
    const mm_mask lanes =
        mm_lanes_for(vm, spatial ? MM_VARIES : mm_slots_tags(operands, op->count));
    MM_EACH_LANE (lane, lanes) {
        if (!call_host(vm, op, operands, lane)) {
            return false;
        }
    }
    if (info->result) {
        mm_keep_results(vm, mm_result_of(vm, op), lanes);
    }
    return !(info->effects & MM_EFFECT_MOVES) || mm_tell_reset(vm);
}

static mm_value actor_or_none(uint64_t id) {
    return id != 0 ? mm_handle_value(MM_ACTOR, id) : mm_none_value();
}

bool mm_do_self(mm_interpreter *vm, const mm_op *op) {
    const mm_mask lanes = mm_lanes_for(vm, vm->group->has_actors ? MM_VARIES : MM_ACTOR);
    MM_EACH_LANE (lane, lanes) {
        mm_lanes_set(vm->results, lane, actor_or_none(mm_self(vm, lane)));
    }
    mm_keep_results(vm, mm_result_of(vm, op), lanes);
    return true;
}

bool mm_do_other(mm_interpreter *vm, const mm_op *op) {
    *mm_result_of(vm, op) = mm_value_slot(actor_or_none(vm->other));
    return true;
}

/* As the two instructions that it stands for. */
static bool ask_host_for_own_field(mm_interpreter *vm, const mm_op *op) {
    const mm_input self = {.place = op->result};
    mm_op field = *op;
    field.opcode = MM_OP_FIELD;
    field.count = 1;
    field.inputs = &self;
    vm->running = &field;
    const bool answered = mm_do_self(vm, op) && mm_do_hosted(vm, &field);
    vm->running = op;
    return answered;
}

/* Actors that are being drawn bring the program's own fields with them. */
bool mm_do_own_field(mm_interpreter *vm, const mm_op *op) {
    const mm_lane_group *group = vm->group;
    const uint32_t slot =
        group->has_actors
            ? mm_kind_field_slot(&vm->program->kinds.items[group->actors[0]->kind], op->immediate)
            : MM_NO_INDEX;
    if (slot == MM_NO_INDEX) {
        return ask_host_for_own_field(vm, op);
    }
    MM_EACH_LANE (lane, vm->active.mask) {
        mm_lanes_set(vm->results, lane, group->actors[lane]->fields[slot]);
    }
    mm_keep_results(vm, mm_result_of(vm, op), vm->active.mask);
    return true;
}
