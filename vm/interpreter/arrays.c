/* Arrays. The elements of a constant one are among the program's constants, and those of a state
 * array are states, which the host keeps. */
#include "vm/base/number.h"
#include "vm/interpreter/handlers.h"

#include <inttypes.h>

/* So that an index such as 0.1*30 is not taken for the one below it. */
static const double leeway = 1e-9;

/* Gives the element's place among the constants or states. */
static bool find_element(mm_interpreter *vm, mm_array_span array, double index, uint32_t *element) {
    const double whole = mm_floor(index + leeway);
    if (!(whole >= 0 && whole < array.count)) {
        return mm_interpreter_fail(vm,
                                   "the index %s is outside this array of size %" PRIu32
                                   ", whose indexes count from 0",
                                   mm_number_short(index).text, array.count);
    }
    *element = array.first + (uint32_t)whole;
    return true;
}

static bool ask_host(mm_interpreter *vm, mm_call *call) {
    /* The assembler has no supply, and its states are not a world's. */
    if (!vm->supply || vm->open_variables > 0 || !vm->operations->operations[call->op]) {
        return mm_interpreter_fail(vm, "a state array cannot be used in a constant or a variable");
    }
    call->interpreter = vm;
    call->host = vm->host;
    call->pc = vm->running->pc;
    vm->failed |= !vm->operations->operations[call->op](call);
    return !vm->failed;
}

bool mm_do_element(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, MM_ANY_NUMBER);
    if (!operands) {
        return false;
    }
    const mm_mask lanes = mm_lanes_for(vm, mm_slots_tags(operands, op->count));
    MM_EACH_LANE (lane, lanes) {
        const mm_array_span array = mm_array_span_of(mm_slot_value(&operands[0], lane));
        uint32_t element = 0;
        if (!find_element(vm, array, mm_slot_number(&operands[1], lane), &element)) {
            return false;
        }
        if (!array.is_state) {
            mm_lanes_set(vm->results, lane, vm->program->constants.items[element]);
            continue;
        }
        mm_call call = {.op = MM_OP_STATE, .immediate = element};
        if (!ask_host(vm, &call)) {
            return false;
        }
        mm_lanes_set(vm->results, lane, call.result);
    }
    mm_keep_results(vm, mm_result_of(vm, op), lanes);
    return true;
}

/* Only ticks do this, and they have one lane. */
bool mm_do_set_element(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, DBL_MAX);
    if (!operands) {
        return false;
    }
    const mm_array_span array = mm_array_span_of(mm_slot_value(&operands[0], 0));
    if (!array.is_state) {
        return mm_interpreter_fail(vm, "this array is a constant; only a state array can be set");
    }
    const mm_value value = mm_slot_value(&operands[2], 0);
    mm_call call = {.op = MM_OP_SET_STATE, .count = 1, .operands = &value};
    return find_element(vm, array, operands[1].number, &call.immediate) && ask_host(vm, &call);
}

bool mm_do_size(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *array = mm_read_operands(vm, op, MM_ANY_NUMBER);
    if (!array) {
        return false;
    }
    const mm_mask lanes = mm_lanes_for(vm, array->tag);
    MM_EACH_LANE (lane, lanes) {
        const uint32_t count = mm_array_span_of(mm_slot_value(array, lane)).count;
        mm_lanes_set(vm->results, lane, mm_number_value(count));
    }
    mm_keep_results(vm, mm_result_of(vm, op), lanes);
    return true;
}
