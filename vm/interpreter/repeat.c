/* A repeat whose rounds are independent. The rounds of all active lanes are laid end to end and cut
 * into lane groups, so a short loop inside a short loop still fills its lanes. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

enum {
    FEWEST_ROUNDS = 4, /* fewer are quicker one by one, unless an inner loop multiplies them */
    ENOUGH_LANES = 48, /* with this many already busy, a new lane group gains nothing */
    DEEPEST_LANE_GROUP = 32, /* each takes a little of C's stack */
    MOST_INHERITED = 64      /* values that an inner lane group would copy */
};

typedef struct rounds {
    const mm_loop *loop;
    size_t most_values; /* of its function */
    mm_mask lanes;      /* those with a round or more */
    uint64_t counts[MM_MOST_LANES];
} rounds;

static size_t most_values(const mm_interpreter *vm, const mm_loop *loop) {
    return mm_program_function_at(vm->program, loop->start)->most_values;
}

static double rounds_in_lane(const mm_slot *count, size_t lane) {
    const double number = mm_slot_number(count, lane);
    return number >= 1 ? floor(number) : 0;
}

bool mm_gains_from_lanes(const mm_interpreter *vm, const mm_loop *loop, const mm_slot *count) {
    if (loop->obstacle != MM_NO_INDEX || vm->open_variables > 0 ||
        vm->group->depth >= DEEPEST_LANE_GROUP ||
        (!mm_slot_varies(count) && (count->number < 2 || vm->active.count >= ENOUGH_LANES)) ||
        (!mm_is_alone(vm) && vm->top - vm->locals > MOST_INHERITED)) {
        return false;
    }
    double total = 0;
    MM_EACH_LANE (lane, vm->active.mask) {
        total += rounds_in_lane(count, lane);
    }
    return (total >= FEWEST_ROUNDS || loop->nests) && total <= (double)vm->budget &&
           mm_slot_index(vm, vm->top) + most_values(vm, loop) < MM_MOST_WIDE_SLOTS / 2;
}

/* Gives the lane group its own copy of the function's values, each lane's from its parent lane. */
static void inherit_values(mm_interpreter *vm) {
    const mm_lane_group *group = vm->group;
    const mm_slot *end = vm->top;
    const mm_slot *slot = vm->locals;
    for (vm->locals = vm->top; slot < end; slot++) {
        if (!mm_slot_varies(slot)) {
            *vm->top++ = *slot;
            continue;
        }
        for (size_t lane = 0; lane < group->count; lane++) {
            mm_lanes_set(vm->results, lane, mm_slot_value(slot, group->parent_lanes[lane]));
        }
        mm_push_results(vm, vm->active.mask);
    }
}

static void push_round(mm_interpreter *vm, const double *numbers) {
    mm_slot *slot = vm->top++;
    *slot =
        mm_is_alone(vm) ? mm_number_slot(0) : mm_varying_slot(mm_own_lanes(vm, slot), MM_NUMBER);
    memcpy(mm_is_alone(vm) ? &slot->number : slot->lanes->numbers, numbers,
           vm->group->count * sizeof *numbers);
}

static bool run_lane_group(mm_interpreter *vm, const rounds *all, mm_lane_group *group,
                           const double *numbers) {
    const bool inherits = !mm_is_alone(vm);
    group->has_actors = vm->group->has_actors;
    for (size_t lane = 0; group->has_actors && lane < group->count; lane++) {
        group->actors[lane] = vm->group->actors[group->parent_lanes[lane]];
    }
    const mm_waiting waiting = mm_enter_lane_group(vm, group);
    vm->running = &vm->program->code.items[all->loop->start];
    vm->next = vm->running + 1;
    bool ran = (mm_stack_fork(&vm->stack, &vm->active, vm->stack.top, group->parent_lanes) ||
                mm_fail_no_memory(vm)) &&
               mm_reserve_slots(vm, waiting.top + all->most_values + 1) &&
               mm_push_block(vm, MM_BLOCK_FORK);
    if (ran) {
        if (inherits) {
            inherit_values(vm);
        }
        vm->blocks.items[vm->blocks.count - 1].base = mm_slot_index(vm, vm->top);
        push_round(vm, numbers);
        ran = mm_execute(vm);
    }
    mm_leave_lane_group(vm, &waiting);
    return ran;
}

/* Only a loop that starts from one lane is shared, so `first` counts within the first lane. */
static bool run_rounds(mm_interpreter *vm, const void *task, uint64_t first, uint64_t count) {
    const rounds *all = task;
    mm_mask lanes = all->lanes;
    uint64_t round = first;
    while (count > 0) {
        mm_lane_group group;
        double numbers[MM_MOST_LANES];
        group.count = count < vm->width ? (size_t)count : vm->width;
        for (size_t lane = 0; lane < group.count; lane++) {
            if (round == all->counts[mm_mask_lowest(lanes)]) {
                lanes &= lanes - 1;
                round = 0;
            }
            group.parent_lanes[lane] = (uint8_t)mm_mask_lowest(lanes);
            numbers[lane] = (double)(int64_t)round++;
        }
        count -= group.count;
        if (!run_lane_group(vm, all, &group, numbers)) {
            return false;
        }
    }
    return true;
}

bool mm_repeat_in_lanes(mm_interpreter *vm, const mm_loop *loop, const mm_slot *count) {
    rounds all = {loop, most_values(vm, loop), .lanes = 0};
    mm_work work = {run_rounds, &all, .cost = loop->cost, .evaluates = loop->evaluates};
    MM_EACH_LANE (lane, vm->active.mask) {
        all.counts[lane] = (uint64_t)rounds_in_lane(count, lane);
        all.lanes |= (mm_mask)(all.counts[lane] > 0) << lane;
        work.count += all.counts[lane];
    }
    return mm_share(vm, &work);
}
