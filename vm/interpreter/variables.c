/* Variables. Each is evaluated at the frame's time once, when it is first read; only `eval`
 * evaluates again. */
#include "vm/interpreter/handlers.h"

/* In instructions, for each lane. A value that took fewer is not worth a place in the memo. */
enum {
    COSTLY_FORMULA = 256
};

/* A variable that is being read. */
typedef struct reading {
    uint32_t id;
    mm_slot time;
    mm_slot *result;
} reading;

typedef enum answer {
    DECLINED,
    ANSWERED,
    DIVIDED /* in some lanes only */
} answer;

static answer ask_callback(mm_interpreter *vm, const reading *r) {
    const mm_mask lanes = mm_lanes_for(vm, r->time.tag);
    mm_mask answered = 0;
    MM_EACH_LANE (lane, lanes) {
        const double number =
            vm->leader
                ? vm->leader->cache[r->id].answer
                : vm->supply->eval((int)r->id, mm_slot_number(&r->time, lane), vm->supply->user);
        mm_lanes_set(vm->results, lane, mm_number_value(number));
        answered |= (mm_mask)!isnan(number) << lane;
    }
    if (answered != lanes) {
        return answered ? DIVIDED : DECLINED;
    }
    mm_keep_results(vm, r->result, lanes);
    return ANSWERED;
}

static answer ask_host(mm_interpreter *vm, const reading *r) {
    const mm_supply *supply = vm->supply;
    if (supply && supply->fixed && !isnan(supply->fixed[r->id])) {
        *r->result = mm_number_slot(supply->fixed[r->id]);
        return ANSWERED;
    }
    return supply && supply->eval ? ask_callback(vm, r) : DECLINED;
}

static bool warn_unsupplied(mm_interpreter *vm, uint32_t id) {
    if (!vm->supply || !vm->supply->warned || vm->supply->warned[id]) {
        return true;
    }
    if (!mm_is_exact(vm)) {
        return mm_give_up(vm);
    }
    const mm_variable *variable = &vm->program->variables.items[id];
    vm->supply->warned[id] = true;
    mm_report_at(vm->report, MM_SEVERITY_WARNING, mm_program_locate(vm->program, variable->place),
                 "nothing supplies '%s', so it is 0; give it a value with --set %s=VALUE",
                 variable->name, variable->name);
    return true;
}

static void sample_track(mm_interpreter *vm, const mm_track *track, const reading *r) {
    if (track->key_count == 1) {
        *r->result = mm_number_slot(track->values[0]);
    } else if (mm_slot_varies(&r->time)) {
        mm_lanes *out = mm_own_lanes(vm, r->result);
        vm->active.kernels->sample(track, &r->time, out->numbers, vm->active.span);
        *r->result = mm_varying_slot(out, MM_NUMBER);
    } else {
        mm_single_kernels.sample(track, &r->time, &r->result->number, 1);
        r->result->tag = MM_NUMBER;
    }
}

static bool is_eval(const mm_op *op) {
    return op && op->opcode == MM_OP_EVAL;
}

/* Keeps a value if it is the one at the frame's time. */
static void cache_value(mm_interpreter *vm, uint32_t id, const mm_op *reader,
                        const mm_slot *value) {
    if (vm->open_evals == 0 && !is_eval(reader)) {
        vm->cache[id].value = mm_slot_value(value, 0);
        vm->cache[id].epoch = vm->epoch;
    }
}

/* False unless the memo has the value for every lane. */
static bool recall(mm_interpreter *vm, const reading *r) {
    if (vm->open_evals == 0 || vm->cache[r->id].memo_generation != vm->memo.generation) {
        return false;
    }
    const mm_mask lanes = mm_lanes_for(vm, r->time.tag);
    MM_EACH_LANE (lane, lanes) {
        mm_value value;
        if (!mm_memo_find(&vm->memo, r->id, mm_slot_number(&r->time, lane), &value)) {
            return false;
        }
        mm_lanes_set(vm->results, lane, value);
    }
    mm_keep_results(vm, r->result, lanes);
    return true;
}

/* A formula that printed must run again, to print again. */
static bool memorise(mm_interpreter *vm, const mm_block *block, const mm_slot *value) {
    if (vm->open_evals == 0 || vm->print_budget < block->outer.budget ||
        block->outer.budget - vm->budget < COSTLY_FORMULA * (int64_t)vm->active.count) {
        return true;
    }
    MM_EACH_LANE (lane, mm_lanes_for(vm, vm->time.tag)) {
        if (!mm_memo_add(&vm->memo, block->index, mm_slot_number(&vm->time, lane),
                         mm_slot_value(value, lane))) {
            return mm_fail_no_memory(vm);
        }
    }
    vm->cache[block->index].memo_generation = vm->memo.generation;
    return true;
}

static bool start_formula(mm_interpreter *vm, const reading *r) {
    const mm_variable *variable = &vm->program->variables.items[r->id];
    if (vm->open_variables == vm->program->variables.count) {
        return mm_interpreter_fail(vm, "the variable '%s' depends on itself", variable->name);
    }
    const mm_mode mode =
        vm->mode & MM_MODE_OPTIMISED ? (mm_mode)(vm->mode | MM_MODE_IN_VARIABLE) : MM_MODE_EXACT;
    /* Calls count from 0, since which of them reads it first must not decide if it passes the
     * limit. */
    mm_block *block = mm_start_function(vm, MM_BLOCK_VARIABLE, variable->function, mode, 0,
                                        mm_slot_index(vm, r->result));
    if (!block) {
        return false;
    }
    block->index = r->id;
    block->outer.time = vm->time;
    block->outer.budget = vm->budget;
    vm->time = r->time;
    vm->open_variables++;
    if (is_eval(block->opener) && vm->open_evals++ == 0) {
        mm_memo_clear(&vm->memo);
    }
    if (vm->open_evals == 0) {
        mm_set_mask(vm, mm_lanes_for(vm, MM_NUMBER)); /* one lane pays for all */
    }
    return true;
}

bool mm_finish_variable(mm_interpreter *vm, const mm_block *block, const mm_slot *value) {
    vm->open_variables--;
    vm->open_evals -= is_eval(block->opener);
    cache_value(vm, block->index, block->opener, value);
    const bool finished = memorise(vm, block, value);
    mm_set_mask(vm, block->mask);
    vm->time = block->outer.time;
    return finished;
}

static bool read_variable(mm_interpreter *vm, const reading *r) {
    const mm_variable *variable = &vm->program->variables.items[r->id];
    const answer from_host = ask_host(vm, r);
    if (from_host == DIVIDED) {
        return mm_give_up(vm);
    }
    if (from_host == DECLINED) {
        switch (variable->form) {
        case MM_VARIABLE_FORMULA:
            return recall(vm, r) || start_formula(vm, r);
        case MM_VARIABLE_TRACK:
            sample_track(vm, &variable->track, r);
            break;
        case MM_VARIABLE_PARAM:
            *r->result = mm_number_slot(variable->initial);
            break;
        case MM_VARIABLE_SUPPLIED:
            *r->result = mm_number_slot(0);
            if (!warn_unsupplied(vm, r->id)) {
                return false;
            }
        }
    }
    cache_value(vm, r->id, vm->running, r->result);
    return true;
}

static bool read_now(mm_interpreter *vm, uint32_t id, mm_slot *result) {
    if (vm->cache[id].epoch == vm->epoch && vm->open_evals == 0) {
        *result = mm_value_slot(vm->cache[id].value);
        return true;
    }
    return read_variable(vm, &(reading){id, vm->time, result});
}

bool mm_do_variable(mm_interpreter *vm, const mm_op *op) {
    return read_now(vm, op->immediate, mm_result_of(vm, op));
}

bool mm_do_eval(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *time = mm_read_numbers(vm, op, DBL_MAX);
    return time && read_variable(vm, &(reading){op->immediate, *time, mm_result_of(vm, op)});
}

bool mm_interpreter_variable(mm_interpreter *vm, uint32_t var_id, mm_value *value) {
    const mm_op *running = vm->running;
    const mm_op *next = vm->next;
    vm->running = vm->next = NULL;
    if (vm->failed || !mm_reserve_slots(vm, mm_slot_index(vm, vm->top) + 1) ||
        !read_now(vm, var_id, vm->top) || (vm->next && !mm_execute(vm))) {
        return false;
    }
    *value = mm_slot_value(vm->top, 0);
    vm->running = running;
    vm->next = next;
    return true;
}
