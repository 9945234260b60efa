/* Calls, branches and loops that run one round after another. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

/* With the size of the code, this bounds the memory that deep calls in deep blocks take. */
enum {
    BLOCKS_FOR_EACH_CALL = 1024
};

static const mm_instruction *at(const mm_interpreter *vm, uint32_t pc) {
    return &vm->program->code.items[pc];
}

static mm_block *innermost(const mm_interpreter *vm) {
    return &vm->blocks.items[vm->blocks.count - 1];
}

mm_block *mm_start_function(mm_interpreter *vm, uint32_t function, mm_block_type type) {
    const mm_function *callee = &vm->program->functions.items[function];
    const size_t base = mm_slot_index(vm, vm->top) - callee->operand_count;
    if (vm->blocks.count >
        vm->limits.most[MM_LIMIT_CALLS] * BLOCKS_FOR_EACH_CALL + vm->program->code.count) {
        mm_interpreter_fail_limit(vm, MM_LIMIT_CALLS);
        return NULL;
    }
    /* The slot to spare is for the time at which a variable is read. */
    mm_block *block =
        mm_reserve_slots(vm, base + callee->most_values + 1) ? mm_push_block(vm, type) : NULL;
    if (block) {
        block->index = function;
        block->resume = vm->next;
        block->base = mm_slot_index(vm, vm->locals);
        vm->locals = vm->values.items + base;
        vm->next = at(vm, callee->first);
    }
    return block;
}

bool mm_do_call(mm_interpreter *vm, const mm_instruction *instruction) {
    if (vm->calls++ == vm->limits.most[MM_LIMIT_CALLS]) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_CALLS);
    }
    return mm_start_function(vm, instruction->immediate, MM_BLOCK_CALL);
}

bool mm_do_return(mm_interpreter *vm, const mm_instruction *instruction) {
    (void)instruction;
    const mm_block *block = &vm->blocks.items[--vm->blocks.count];
    if (block->type == MM_BLOCK_VARIABLE) {
        mm_finish_variable(vm, block);
    } else if (vm->program->functions.items[block->index].has_result) {
        mm_sink(vm, vm->locals);
    } else {
        vm->top = vm->locals;
    }
    vm->calls -= block->type == MM_BLOCK_CALL;
    vm->locals = vm->values.items + block->base;
    vm->next = block->resume;
    return vm->next;
}

bool mm_do_if(mm_interpreter *vm, const mm_instruction *instruction) {
    mm_mask lanes;
    if (!mm_true_lanes(vm, --vm->top, &lanes)) {
        return false;
    }
    if (lanes == 0) {
        vm->next = at(vm, instruction->link + 1);
    } else if (lanes != vm->active.mask) {
        mm_block *block = mm_push_block(vm, MM_BLOCK_BRANCH);
        if (!block) {
            return false;
        }
        block->first_arm = lanes;
        mm_set_mask(vm, lanes);
    }
    return true;
}

bool mm_do_else(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_instruction *end = at(vm, instruction->link);
    mm_block *block = innermost(vm);
    if (block->type != MM_BLOCK_BRANCH || block->opener != at(vm, end->link)) {
        vm->next = end + 1;
        return true;
    }
    mm_set_mask(vm, block->mask & ~block->first_arm);
    return block->opener->op != MM_OP_SELECT || mm_hold(vm, block);
}

static void join_arms(mm_interpreter *vm, const mm_block *block) {
    mm_slot *second = vm->top - 1;
    const uint32_t kind = mm_slot_kind(second);
    if (kind != MM_MIXED && kind == mm_slot_kind(&block->held)) {
        mm_lanes *lanes = mm_own_lanes(vm, second);
        vm->active.kernels->select(block->first_arm, &block->held, second, lanes->numbers,
                                   vm->active.span);
        *second = mm_varying_slot(lanes, kind);
    } else {
        MM_EACH_LANE (lane, block->mask) {
            const mm_slot *arm = block->first_arm >> lane & 1 ? &block->held : second;
            mm_lanes_set(vm->results, lane, mm_slot_value(arm, lane));
        }
        vm->top--;
        mm_push_results(vm, block->mask);
    }
    mm_release(vm, block);
}

/* The active lanes that have that round to run. */
static mm_mask lanes_with_round(const mm_interpreter *vm, const mm_slot *count, double round) {
    if (!mm_slot_varies(count)) {
        return count->number >= round + 1 ? vm->active.mask : 0;
    }
    mm_mask lanes = 0;
    MM_EACH_LANE (lane, vm->active.mask) {
        lanes |= (mm_mask)(count->lanes->numbers[lane] >= round + 1) << lane;
    }
    return lanes;
}

bool mm_do_repeat(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_loop *loop = &vm->program->loops.items[instruction->link];
    const mm_slot *count = mm_pop_numbers(vm, 1, DBL_MAX);
    if (!count) {
        return false;
    }
    const mm_mask lanes = lanes_with_round(vm, count, 0);
    if (lanes == 0 || (vm->width > 1 && mm_gains_from_lanes(vm, loop, count))) {
        const bool ran = lanes == 0 || mm_repeat_in_lanes(vm, loop, count);
        vm->next = at(vm, loop->end + 1);
        return ran;
    }
    vm->top++;
    mm_block *block = mm_push_block(vm, MM_BLOCK_REPEAT);
    if (!block || !mm_hold(vm, block)) {
        return false;
    }
    block->base = mm_slot_index(vm, vm->top);
    *vm->top++ = mm_number_slot(0);
    mm_set_mask(vm, lanes);
    return true;
}

static bool next_round(mm_interpreter *vm, const mm_block *block) {
    const mm_mask lanes = lanes_with_round(vm, &block->held, ++vm->top[-1].number);
    if (lanes == 0) {
        mm_release(vm, block);
        return false;
    }
    mm_set_mask(vm, lanes);
    return true;
}

static bool next_actor(mm_interpreter *vm, const mm_block *block) {
    mm_slot *actor = vm->top - 1;
    const uint64_t id =
        vm->operations->next_of_kind(vm->host, block->opener->immediate, (uint64_t)actor->number);
    actor->number = (double)id;
    return id != 0 && id <= block->newest;
}

bool mm_do_each(mm_interpreter *vm, const mm_instruction *instruction) {
    if (!vm->operations->next_of_kind) {
        return mm_interpreter_fail(vm, "there are no actors here");
    }
    mm_block *block = mm_push_block(vm, MM_BLOCK_EACH);
    if (!block) {
        return false;
    }
    block->newest = vm->operations->newest_id(vm->host);
    block->base = mm_slot_index(vm, vm->top);
    *vm->top++ = mm_value_slot(mm_handle_value(MM_ACTOR, 0));
    /* Its END finds the first actor, as it does the rest. */
    vm->next = at(vm, instruction->link);
    return true;
}

bool mm_do_end(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_instruction *opener = at(vm, instruction->link);
    const mm_block *block = innermost(vm);
    if (block->opener != opener) {
        return true; /* a branch on which all lanes agreed */
    }
    if (block->type != MM_BLOCK_BRANCH && block->type != MM_BLOCK_FORK &&
        (block->type == MM_BLOCK_REPEAT ? next_round(vm, block) : next_actor(vm, block))) {
        vm->next = opener + 1;
        return true;
    }
    vm->blocks.count--;
    mm_set_mask(vm, block->mask);
    if (opener->op == MM_OP_SELECT) {
        join_arms(vm, block);
    }
    vm->top -= block->type != MM_BLOCK_BRANCH;
    return block->type != MM_BLOCK_FORK;
}
