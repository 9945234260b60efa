/* Branches, and loops that run one round after another. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

static mm_block *innermost(const mm_interpreter *vm) {
    return &vm->blocks.items[vm->blocks.count - 1];
}

static void close_block(mm_interpreter *vm) {
    mm_set_mask(vm, vm->blocks.items[--vm->blocks.count].mask);
}

/* A branch has a block only where lanes disagree. */
static bool lanes_disagreed(const mm_interpreter *vm, const mm_op *end) {
    return innermost(vm)->opener == end->jump;
}

__attribute__((noinline)) static bool branch_in_lanes(mm_interpreter *vm, const mm_op *op,
                                                      const mm_slot *condition) {
    mm_mask lanes;
    if (!mm_true_lanes(vm, condition, &lanes)) {
        return false;
    }
    if (lanes == 0) {
        vm->next = op->jump + 1;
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

bool mm_do_if(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *condition = mm_input_of(vm, op, 0);
    if (!MM_LIKELY(condition->tag == MM_NUMBER && isfinite(condition->number))) {
        return branch_in_lanes(vm, op, condition);
    }
    if (condition->number == 0) {
        vm->next = op->jump + 1;
    }
    return true;
}

bool mm_do_else(mm_interpreter *vm, const mm_op *op) {
    const mm_op *end = op->jump;
    if (lanes_disagreed(vm, end)) {
        mm_set_mask(vm, innermost(vm)->mask & ~innermost(vm)->first_arm);
        return true;
    }
    if (end->jump->opcode == MM_OP_SELECT) {
        mm_copy_slot(vm, mm_result_of(vm, end), mm_input_of(vm, end, 0));
    }
    vm->next = end + 1;
    return true;
}

bool mm_do_end_if(mm_interpreter *vm, const mm_op *op) {
    if (lanes_disagreed(vm, op)) {
        close_block(vm);
    }
    return true;
}

bool mm_do_end_select(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *first = mm_input_of(vm, op, 0);
    const mm_slot *second = mm_input_of(vm, op, 1);
    mm_slot *result = mm_result_of(vm, op);
    if (!lanes_disagreed(vm, op)) {
        mm_copy_slot(vm, result, second);
        return true;
    }
    const mm_mask first_arm = innermost(vm)->first_arm;
    close_block(vm);
    mm_blend(vm, result, first, first_arm, second, vm->active.mask & ~first_arm);
    return true;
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

/* Its op's result counts the rounds. */
static mm_block *open_loop(mm_interpreter *vm, mm_block_type type, mm_slot first) {
    mm_block *block = mm_push_block(vm, type);
    if (block) {
        mm_slot *round = mm_result_of(vm, vm->running);
        *round = first;
        block->result = mm_slot_index(vm, round);
    }
    return block;
}

bool mm_do_repeat(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *count = mm_read_numbers(vm, op, DBL_MAX);
    if (!count) {
        return false;
    }
    const mm_mask lanes = lanes_with_round(vm, count, 0);
    bool is_done = lanes == 0;
    if (!is_done && vm->width > 1 && !mm_try_repeat_in_lanes(vm, op, count, &is_done)) {
        return false;
    }
    if (is_done) {
        vm->next = op->jump + 1;
        return true;
    }
    if (!open_loop(vm, MM_BLOCK_REPEAT, mm_number_slot(0))) {
        return false;
    }
    mm_set_mask(vm, lanes);
    return true;
}

bool mm_do_end_repeat(mm_interpreter *vm, const mm_op *op) {
    if (innermost(vm)->type == MM_BLOCK_FORK) {
        close_block(vm);
        return false; /* back to mm_try_repeat_in_lanes() */
    }
    const double round = ++mm_result_of(vm, op->jump)->number;
    const mm_mask lanes = lanes_with_round(vm, mm_input_of(vm, op, 1), round);
    if (lanes == 0) {
        close_block(vm);
    } else {
        mm_set_mask(vm, lanes);
        vm->next = op->jump + 1;
    }
    return true;
}

static void go_to_next_actor(mm_interpreter *vm, const mm_op *each) {
    mm_slot *actor = mm_result_of(vm, each);
    const uint64_t id =
        vm->operations->next_of_kind(vm->host, each->immediate, (uint64_t)actor->number);
    actor->number = (double)id;
    if (id != 0 && id <= innermost(vm)->newest) {
        vm->next = each + 1;
    } else {
        close_block(vm);
        vm->next = each->jump + 1;
    }
}

bool mm_do_each(mm_interpreter *vm, const mm_op *op) {
    if (!vm->operations->next_of_kind) {
        return mm_interpreter_fail(vm, "there are no actors here");
    }
    mm_block *block = open_loop(vm, MM_BLOCK_EACH, mm_value_slot(mm_handle_value(MM_ACTOR, 0)));
    if (block) {
        block->newest = vm->operations->newest_id(vm->host);
        go_to_next_actor(vm, op);
    }
    return block;
}

bool mm_do_end_each(mm_interpreter *vm, const mm_op *op) {
    go_to_next_actor(vm, op->jump);
    return true;
}
