/* Variables. Each is evaluated at the frame's time once, when it is first read; only `eval`
 * evaluates again. A read starts with the time on the stack, and leaves the value in its place. */
#include "vm/interpreter/handlers.h"

typedef enum answer {
    DECLINED,
    ANSWERED,
    DIVIDED /* in some lanes only */
} answer;

static answer ask_callback(mm_interpreter *vm, uint32_t id) {
    const mm_slot *when = vm->top - 1;
    const mm_mask lanes = mm_lanes_for(vm, when->tag);
    mm_mask answered = 0;
    MM_EACH_LANE (lane, lanes) {
        const double number =
            vm->leader ? vm->leader->cache[id].answer
                       : vm->supply->eval((int)id, mm_slot_number(when, lane), vm->supply->user);
        mm_lanes_set(vm->results, lane, mm_number_value(number));
        answered |= (mm_mask)!isnan(number) << lane;
    }
    if (answered != lanes) {
        return answered ? DIVIDED : DECLINED;
    }
    vm->top--;
    mm_push_results(vm, lanes);
    return ANSWERED;
}

static answer ask_host(mm_interpreter *vm, uint32_t id) {
    const mm_supply *supply = vm->supply;
    if (supply && supply->fixed && !isnan(supply->fixed[id])) {
        vm->top[-1] = mm_number_slot(supply->fixed[id]);
        return ANSWERED;
    }
    return supply && supply->eval ? ask_callback(vm, id) : DECLINED;
}

static bool warn_unsupplied(mm_interpreter *vm, uint32_t id) {
    if (!vm->supply || !vm->supply->warned || vm->supply->warned[id]) {
        return true;
    }
    if (vm->reordered) {
        return mm_give_up(vm);
    }
    const mm_variable *variable = &vm->program->variables.items[id];
    vm->supply->warned[id] = true;
    mm_report_at(vm->report, MM_WARNING, mm_program_locate(vm->program, variable->place),
                 "nothing supplies '%s', so it is 0; give it a value with --set %s=VALUE",
                 variable->name, variable->name);
    return true;
}

static void sample_track(mm_interpreter *vm, const mm_track *track) {
    mm_slot *slot = vm->top - 1;
    if (track->key_count == 1) {
        *slot = mm_number_slot(track->values[0]);
    } else if (mm_slot_varies(slot)) {
        mm_lanes *out = mm_own_lanes(vm, slot);
        vm->active.kernels->sample(track, slot, out->numbers, vm->active.span);
        *slot = mm_varying_slot(out, MM_NUMBER);
    } else {
        mm_single_kernels.sample(track, slot, &slot->number, 1);
    }
}

static bool is_eval(const mm_instruction *instruction) {
    return instruction && instruction->op == MM_OP_EVAL;
}

static void remember(mm_interpreter *vm, uint32_t id, const mm_instruction *reader) {
    if (vm->open_evals == 0 && !is_eval(reader)) {
        vm->cache[id].value = mm_slot_value(vm->top - 1, 0);
        vm->cache[id].epoch = vm->epoch;
    }
}

static bool start_formula(mm_interpreter *vm, uint32_t id) {
    const mm_variable *variable = &vm->program->variables.items[id];
    if (vm->open_variables == vm->program->variables.count) {
        return mm_interpreter_fail(vm, "the variable '%s' depends on itself", variable->name);
    }
    mm_block *block = mm_start_function(vm, variable->function, MM_BLOCK_VARIABLE);
    if (!block) {
        return false;
    }
    block->index = id;
    block->held = vm->time;
    vm->time = vm->top[-1];
    /* Which call reads it first must not decide whether it passes the limit. */
    block->outer_calls = vm->calls;
    vm->calls = 0;
    vm->open_variables++;
    vm->open_evals += is_eval(block->opener);
    if (vm->open_evals == 0) {
        mm_set_mask(vm, mm_lanes_for(vm, MM_NUMBER)); /* one lane pays for all */
    }
    return true;
}

void mm_finish_variable(mm_interpreter *vm, const mm_block *block) {
    mm_sink(vm, vm->locals - 1);
    mm_set_mask(vm, block->mask);
    vm->time = block->held;
    vm->calls = block->outer_calls;
    vm->open_variables--;
    vm->open_evals -= is_eval(block->opener);
    remember(vm, block->index, block->opener);
}

static bool read_variable(mm_interpreter *vm, uint32_t id) {
    const mm_variable *variable = &vm->program->variables.items[id];
    const answer from_host = ask_host(vm, id);
    if (from_host == DIVIDED) {
        return mm_give_up(vm);
    }
    if (from_host == DECLINED) {
        switch (variable->form) {
        case MM_VARIABLE_FORMULA:
            return start_formula(vm, id);
        case MM_VARIABLE_TRACK:
            sample_track(vm, &variable->track);
            break;
        case MM_VARIABLE_PARAM:
            vm->top[-1] = mm_number_slot(variable->initial);
            break;
        case MM_VARIABLE_SUPPLIED:
            vm->top[-1] = mm_number_slot(0);
            if (!warn_unsupplied(vm, id)) {
                return false;
            }
        }
    }
    remember(vm, id, vm->running);
    return true;
}

static bool read_now(mm_interpreter *vm, uint32_t id) {
    if (vm->cache[id].epoch == vm->epoch && vm->open_evals == 0) {
        *vm->top++ = mm_value_slot(vm->cache[id].value);
        return true;
    }
    *vm->top++ = vm->time;
    return read_variable(vm, id);
}

bool mm_do_variable(mm_interpreter *vm, const mm_instruction *instruction) {
    return read_now(vm, instruction->immediate);
}

bool mm_do_eval(mm_interpreter *vm, const mm_instruction *instruction) {
    if (!mm_pop_numbers(vm, 1, DBL_MAX)) {
        return false;
    }
    vm->top++;
    return read_variable(vm, instruction->immediate);
}

bool mm_interpreter_variable(mm_interpreter *vm, uint32_t var_id, mm_value *value) {
    const mm_instruction *running = vm->running;
    const mm_instruction *next = vm->next;
    vm->running = vm->next = NULL;
    if (vm->failed || !mm_reserve_slots(vm, mm_slot_index(vm, vm->top) + 1) ||
        !read_now(vm, var_id) || (vm->next && !mm_execute(vm))) {
        return false;
    }
    *value = mm_slot_value(--vm->top, 0);
    vm->running = running;
    vm->next = next;
    return true;
}
