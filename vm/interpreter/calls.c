/* Calls. A function's frame starts where its caller's ends. */
#include "vm/interpreter/handlers.h"

MM_INLINE const mm_routine *find_routine(mm_interpreter *vm, uint32_t function, mm_mode mode) {
    const mm_routine *routine = vm->routines[function];
    while (routine && routine->mode != mode) {
        routine = routine->next;
    }
    return MM_LIKELY(routine) ? routine : mm_make_routine(vm, function, mode);
}

MM_INLINE mm_block *start_function(mm_interpreter *vm, mm_block_type type, uint32_t function,
                                   mm_mode mode, uint64_t calls, size_t result) {
    const mm_routine *routine = find_routine(vm, function, mode);
    if (!routine) {
        return NULL;
    }
    if (!MM_LIKELY(calls + routine->inlined_depth <= vm->limits.most[MM_LIMIT_CALLS] &&
                   vm->blocks.count <= vm->most_blocks)) {
        mm_interpreter_fail_limit(vm, MM_LIMIT_CALLS);
        return NULL;
    }
    mm_block *block = mm_reserve_slots(vm, mm_slot_index(vm, vm->top) + routine->slot_count)
                          ? mm_push_block(vm, type)
                          : NULL;
    if (block) {
        block->index = function;
        block->result = result;
        block->caller =
            (mm_caller){vm->routine, vm->next, mm_slot_index(vm, vm->locals), vm->calls};
        vm->routine = routine;
        vm->next = routine->ops;
        vm->locals = vm->top;
        vm->top += routine->place_count;
        vm->calls = calls;
    }
    return block;
}

mm_block *mm_start_function(mm_interpreter *vm, mm_block_type type, uint32_t function, mm_mode mode,
                            uint64_t calls, size_t result) {
    return start_function(vm, type, function, mode, calls, result);
}

bool mm_do_call(mm_interpreter *vm, const mm_op *op) {
    mm_gather_inputs(vm, op);
    return start_function(vm, MM_BLOCK_CALL, op->immediate, op->call.mode,
                          vm->calls + op->call.inlined_depth + 1,
                          mm_slot_index(vm, mm_result_of(vm, op)));
}

bool mm_do_return(mm_interpreter *vm, const mm_op *op) {
    const mm_block *block = &vm->blocks.items[--vm->blocks.count];
    if (op->count > 0) {
        const mm_slot *value = mm_input_of(vm, op, 0);
        if (block->type == MM_BLOCK_VARIABLE && !mm_finish_variable(vm, block, value)) {
            return false;
        }
        mm_copy_slot(vm, &vm->values.items[block->result], value);
    }
    vm->routine = block->caller.routine;
    vm->next = block->caller.next;
    vm->top = vm->locals;
    vm->locals = vm->values.items + block->caller.locals;
    vm->calls = block->caller.calls;
    return vm->next;
}
