/* A repeat whose rounds are independent. The rounds of all active lanes are laid end to end and cut
 * into lane groups, so a short loop inside a short loop still fills its lanes. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

enum {
    FEWEST_ROUNDS = 4,      /* fewer are quicker one by one, unless an inner loop multiplies them */
    ENOUGH_LANES = 48,      /* with this many already busy, a new lane group gains nothing */
    DEEPEST_LANE_GROUP = 32 /* each takes a little of C's stack */
};

typedef struct rounds {
    const mm_op *op;
    mm_mask lanes; /* those with a round or more */
    uint64_t counts[MM_MOST_LANES];
} rounds;

static double rounds_in_lane(const mm_slot *count, size_t lane) {
    const double number = mm_slot_number(count, lane);
    return number >= 1 ? floor(number) : 0;
}

bool mm_gains_from_lanes(const mm_interpreter *vm, const mm_op *op, const mm_slot *count) {
    const mm_loop *loop = &vm->program->loops.items[op->immediate];
    if (loop->obstacle != MM_NO_INDEX || vm->open_variables > 0 ||
        vm->group->depth >= DEEPEST_LANE_GROUP ||
        (!mm_slot_varies(count) && (count->number < 2 || vm->active.count >= ENOUGH_LANES)) ||
        (!mm_is_alone(vm) && op->live_places >> MM_HIGH_PLACES)) {
        return false;
    }
    double total = 0;
    MM_EACH_LANE (lane, vm->active.mask) {
        total += rounds_in_lane(count, lane);
    }
    return (total >= FEWEST_ROUNDS || loop->nests) && total <= (double)vm->budget &&
           mm_slot_index(vm, vm->top) + vm->routine->slot_count < MM_MOST_WIDE_SLOTS / 2;
}

/* Gives the lane group a frame of its own, with each lane's values from its parent lane. */
static void inherit_values(mm_interpreter *vm, uint64_t places) {
    const mm_lane_group *group = vm->group;
    const mm_slot *parent = vm->locals;
    vm->locals = vm->top;
    vm->top += vm->routine->place_count;
    MM_EACH_LANE (place, places) {
        if (!mm_slot_varies(&parent[place])) {
            vm->locals[place] = parent[place];
            continue;
        }
        for (size_t lane = 0; lane < group->count; lane++) {
            mm_lanes_set(vm->results, lane,
                         mm_slot_value(&parent[place], group->parent_lanes[lane]));
        }
        mm_keep_results(vm, &vm->locals[place], vm->active.mask);
    }
}

static void set_round(mm_interpreter *vm, mm_slot *slot, const double *numbers) {
    *slot =
        mm_is_alone(vm) ? mm_number_slot(0) : mm_varying_slot(mm_own_lanes(vm, slot), MM_NUMBER);
    memcpy(mm_is_alone(vm) ? &slot->number : slot->lanes->numbers, numbers,
           vm->group->count * sizeof *numbers);
}

static bool run_lane_group(mm_interpreter *vm, const rounds *all, mm_lane_group *group,
                           const double *numbers) {
    group->has_actors = vm->group->has_actors;
    for (size_t lane = 0; group->has_actors && lane < group->count; lane++) {
        group->actors[lane] = vm->group->actors[group->parent_lanes[lane]];
    }
    const mm_waiting waiting = mm_enter_lane_group(vm, group);
    vm->running = all->op;
    vm->next = all->op + 1;
    bool ran = (mm_stack_fork(&vm->stack, &vm->active, vm->stack.top, waiting.active.is_alone,
                              group->parent_lanes) ||
                mm_fail_no_memory(vm)) &&
               mm_reserve_slots(vm, waiting.top + vm->routine->slot_count) &&
               mm_push_block(vm, MM_BLOCK_FORK);
    if (ran) {
        /* A lone parent's values suit every lane, so its frame can be used as it is. */
        if (!waiting.active.is_alone) {
            inherit_values(vm, all->op->live_places);
        }
        set_round(vm, mm_result_of(vm, all->op), numbers);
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

bool mm_repeat_in_lanes(mm_interpreter *vm, const mm_op *op, const mm_slot *count) {
    const mm_loop *loop = &vm->program->loops.items[op->immediate];
    rounds all = {op, .lanes = 0};
    mm_work work = {run_rounds, &all, .cost = loop->cost, .evaluates = loop->evaluates};
    MM_EACH_LANE (lane, vm->active.mask) {
        all.counts[lane] = (uint64_t)rounds_in_lane(count, lane);
        all.lanes |= (mm_mask)(all.counts[lane] > 0) << lane;
        work.count += all.counts[lane];
    }
    return mm_share(vm, &work);
}
