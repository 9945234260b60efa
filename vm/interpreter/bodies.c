#include "vm/interpreter/bodies.h"

#include "vm/interpreter/handlers.h"

enum {
    SLOTS_FOR_AN_INSTRUCTION = 8, /* copying so many costs as much as one */
    DEEPEST_BODY = 24             /* each takes some of C's stack */
};

bool mm_run_body(mm_interpreter *vm, const mm_op *op, mm_listener *listener) {
    vm->running = op;
    if (vm->open_bodies == DEEPEST_BODY) {
        return mm_interpreter_fail(vm, "blocks such as '%s' can lie only %d deep",
                                   mm_opcode_describe((mm_opcode)op->opcode)->name, DEEPEST_BODY);
    }
    if (!mm_push_block(vm, MM_BLOCK_BODY)) {
        return false;
    }
    mm_listener *outer = vm->listener;
    const size_t width = vm->width;
    if (listener) {
        listener->outer = outer;
        vm->listener = listener;
        vm->width = 1;
    }
    vm->open_bodies++;
    vm->next = op + 1;
    const bool ran = mm_execute(vm);
    vm->open_bodies--;
    vm->width = width;
    vm->listener = outer;
    vm->running = ran ? op : vm->running;
    return ran;
}

bool mm_do_end_body(mm_interpreter *vm, const mm_op *op) {
    (void)op;
    vm->blocks.count--;
    return false; /* back to mm_run_body() */
}

bool mm_run_pushed_body(mm_interpreter *vm, const mm_op *op, mm_listener *listener) {
    if (!mm_stack_push(&vm->stack, &vm->active)) {
        return mm_fail_no_memory(vm);
    }
    vm->deepest++;
    const bool ran = mm_run_body(vm, op, listener);
    vm->deepest--;
    return ran;
}

bool mm_try_body(mm_interpreter *vm, const mm_op *op, mm_listener *listener) {
    const size_t locals = mm_slot_index(vm, vm->locals);
    const size_t places = vm->routine->place_count;
    if (!mm_interpreter_spend(vm, places / SLOTS_FOR_AN_INSTRUCTION) ||
        !mm_reserve_slots(vm, locals + places + vm->routine->slot_count)) {
        return false;
    }
    vm->locals = memcpy(vm->top, vm->locals, places * sizeof *vm->top);
    vm->top += places;
    const bool was_muted = vm->is_muted;
    vm->is_muted = true;
    if (!mm_run_pushed_body(vm, op, listener)) {
        return false;
    }
    vm->is_muted = was_muted;
    vm->top = vm->locals;
    vm->locals = vm->values.items + locals;
    mm_stack_cut(&vm->stack, vm->stack.depth - 1);
    return true;
}

bool mm_tell_reset(mm_interpreter *vm) {
    MM_EACH_LANE (lane, vm->listener && vm->listener->reset ? vm->active.mask : 0) {
        if (!vm->listener->reset(vm, vm->listener, lane)) {
            return false;
        }
    }
    return true;
}

void *mm_scratch(mm_interpreter *vm, size_t size) {
    void *memory = mm_arena_take(mm_scratch_arena(vm), size);
    if (!memory) {
        mm_fail_no_memory(vm);
    }
    return memory;
}
