/* A loop whose rounds are independent. The rounds of all active lanes are laid end to end and cut
 * into lane groups, so a short loop inside a short loop still fills its lanes. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

enum {
    FEWEST_ROUNDS = 4,      /* fewer are quicker one by one, unless an inner loop multiplies them */
    ENOUGH_LANES = 48,      /* with this many already busy, a new lane group gains nothing */
    FORK_COST = 50,         /* of making a lane group, in instructions */
    DEEPEST_LANE_GROUP = 32 /* each takes a little of C's stack */
};

static double rounds_in_lane(const mm_slot *count, size_t lane) {
    const double number = mm_slot_number(count, lane);
    return number >= 1 ? mm_floor(number) : 0;
}

bool mm_gains_from_lanes(const mm_interpreter *vm, const mm_op *op, double total, bool is_uneven) {
    const mm_loop *loop = &vm->program->loops.items[op->immediate];
    return vm->width > 1 && loop->obstacle == MM_NO_INDEX && vm->open_variables == 0 &&
           vm->group->depth < DEEPEST_LANE_GROUP &&
           (is_uneven || (total > (double)vm->active.count && vm->active.count < ENOUGH_LANES)) &&
           (mm_is_alone(vm) || op->live_places >> MM_HIGH_PLACES == 0) &&
           (total >= FEWEST_ROUNDS || loop->nests) && total <= (double)vm->budget &&
           mm_slot_index(vm, vm->top) + vm->routine->slot_count < MM_MOST_WIDE_SLOTS / 2;
}

/* Gives the lane group a frame of its own, with each lane's values from its parent lane. */
static void inherit_values(mm_interpreter *vm, uint64_t places) {
    const mm_lane_group *group = vm->group;
    const mm_slot *parent = vm->locals;
    vm->locals = vm->top;
    vm->top += vm->routine->place_count;
    MM_EACH_LANE (place, places) {
        mm_gather_slot(vm, &vm->locals[place], &parent[place], group->parent_lanes, group->count);
    }
}

static bool run_lane_group(mm_interpreter *vm, const mm_rounds *all, mm_lane_group *group,
                           const double *numbers) {
    group->has_actors = vm->group->has_actors;
    for (size_t lane = 0; group->has_actors && lane < group->count; lane++) {
        group->actors[lane] = vm->group->actors[group->parent_lanes[lane]];
    }
    const mm_waiting waiting = mm_enter_lane_group(vm, group);
    vm->running = all->op;
    bool ran = (mm_stack_fork(&vm->stack, &vm->active, vm->stack.top, waiting.active.is_alone,
                              group->parent_lanes) ||
                mm_fail_no_memory(vm)) &&
               mm_reserve_slots(vm, waiting.top + vm->routine->slot_count);
    if (ran) {
        /* A lone parent's values suit every lane, so its frame can be used as it is. */
        if (!waiting.active.is_alone) {
            inherit_values(vm, all->op->live_places);
        }
        ran = all->run(vm, all, numbers);
    }
    mm_leave_lane_group(vm, &waiting);
    return ran;
}

/* Only a loop that starts from one lane is shared, so `first` counts within the first lane. */
static bool run_rounds(mm_interpreter *vm, const void *task, uint64_t first, uint64_t count) {
    const mm_rounds *all = task;
    mm_mask lanes = all->lanes;
    uint64_t round = first;
    while (count > 0) {
        mm_lane_group group;
        double numbers[MM_MOST_LANES];
        group.count = count < vm->width ? (size_t)count : vm->width;
        for (size_t lane = 0; lane < group.count;) {
            if (round == all->counts[mm_mask_lowest(lanes)]) {
                lanes &= lanes - 1;
                round = 0;
            }
            const size_t parent = mm_mask_lowest(lanes);
            const uint64_t left = all->counts[parent] - round;
            const int taken = (int)(left < group.count - lane ? left : group.count - lane);
            memset(&group.parent_lanes[lane], (int)parent, (size_t)taken);
            for (int i = 0; i < taken; i++) {
                (numbers + lane)[i] = (double)round + i;
            }
            lane += (size_t)taken;
            round += (uint64_t)taken;
        }
        count -= group.count;
        if (!run_lane_group(vm, all, &group, numbers)) {
            return false;
        }
    }
    return true;
}

bool mm_run_rounds_in_lanes(mm_interpreter *vm, const mm_rounds *rounds) {
    const mm_loop *loop = &vm->program->loops.items[rounds->op->immediate];
    mm_work work = {run_rounds, rounds, .cost = loop->cost, .evaluates = loop->evaluates};
    MM_EACH_LANE (lane, rounds->lanes) {
        work.count += rounds->counts[lane];
    }
    return mm_share(vm, &work);
}

static bool run_repeat_body(mm_interpreter *vm, const mm_rounds *rounds, const double *numbers) {
    mm_set_numbers(vm, mm_result_of(vm, rounds->op), numbers);
    vm->next = rounds->op + 1;
    return mm_push_block(vm, MM_BLOCK_FORK) && mm_execute(vm);
}

bool mm_try_repeat_in_lanes(mm_interpreter *vm, const mm_op *op, const mm_slot *count,
                            bool *has_run) {
    double total = mm_slot_varies(count) ? 0 : rounds_in_lane(count, 0) * (double)vm->active.count;
    double most = 0;
    MM_EACH_LANE (lane, mm_slot_varies(count) ? vm->active.mask : 0) {
        const double rounds = rounds_in_lane(count, lane);
        total += rounds;
        most = rounds > most ? rounds : most;
    }
    /* In the lanes that are running, all would wait for the one with the most rounds. */
    const double cost = vm->program->loops.items[op->immediate].cost;
    const bool is_uneven = most * (double)vm->active.count * cost > total * (cost + FORK_COST);
    *has_run = mm_gains_from_lanes(vm, op, total, is_uneven);
    if (!*has_run) {
        return true;
    }
    mm_rounds rounds = {op, run_repeat_body, .lanes = 0};
    MM_EACH_LANE (lane, vm->active.mask) {
        rounds.counts[lane] = (uint64_t)rounds_in_lane(count, lane);
        rounds.lanes |= (mm_mask)(rounds.counts[lane] > 0) << lane;
    }
    return mm_run_rounds_in_lanes(vm, &rounds);
}
