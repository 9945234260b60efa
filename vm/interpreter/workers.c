/* Sharing a loop among threads. Each has an interpreter and a recorder of its own, and takes one
 * stretch of whole lane groups, so the frame has the same runs for any count of threads. */
#include "vm/interpreter/lane_groups.h"
#include "vm/interpreter/slots.h"

enum {
    MOST_THREADS = 256,
    LEAST_SHARE = 100000 /* instructions; fewer are done before a thread has woken */
};

typedef struct mm_worker {
    mm_interpreter *vm;
    const mm_work *work;
    uint64_t first;
    uint64_t count;
    bool done;
} mm_worker;

void mm_dismiss_workers(mm_interpreter *vm) {
    mm_pool_free(vm->pool);
    vm->pool = NULL;
    for (size_t i = 1; i < vm->workers.count; i++) {
        mm_interpreter_free(vm->workers.items[i].vm);
    }
    vm->workers.count = 0;
}

static bool gather_workers(mm_interpreter *vm) {
    const size_t size =
        vm->tuning.threads < MOST_THREADS ? (size_t)vm->tuning.threads : MOST_THREADS;
    bool whole =
        mm_array_reserve(&vm->workers, size) && mm_array_push(&vm->workers, (mm_worker){.vm = vm});
    while (whole && vm->workers.count < size) {
        mm_interpreter *helper =
            mm_interpreter_new(vm->program, &vm->limits, vm->operations, vm->host, vm->supply);
        whole = helper && mm_array_push(&vm->workers, (mm_worker){.vm = helper});
    }
    vm->pool = whole ? mm_pool_new(size) : NULL;
    if (!vm->pool) {
        mm_dismiss_workers(vm);
    }
    return vm->pool;
}

/* How many threads the work deserves. Where threads cannot start, one does it all. */
static size_t count_shares(mm_interpreter *vm, const mm_work *work) {
    if (vm->tuning.threads < 2 || vm->width == 1 || vm->sharing || !mm_is_alone(vm) ||
        (work->evaluates && vm->supply && vm->supply->eval)) {
        return 1;
    }
    const double lane_groups = ceil((double)work->count / (double)vm->width);
    const double deserved =
        fmin(lane_groups, (double)work->count * (double)work->cost / LEAST_SHARE);
    if (deserved < 2 || (!vm->pool && !gather_workers(vm))) {
        return 1;
    }
    return (size_t)fmin(deserved, (double)vm->workers.count);
}

/* A share may take twice its part of what is left. Past that, the frame is drawn at width 1. */
static uint64_t allowance(uint64_t most, uint64_t used, size_t shares) {
    return 2 * (most - used) / shares;
}

static uint64_t note_count(const mm_recorder *recorder) {
    return recorder->joints.count + recorder->commands.count;
}

/* Puts a helper where the leader is. */
static bool follow(mm_interpreter *helper, const mm_interpreter *leader, size_t index,
                   size_t shares) {
    mm_interpreter_begin(helper, leader->frame_time, NULL);
    helper->leader = leader;
    helper->sharing = helper->reordered = true;
    helper->width = leader->width;
    helper->wide_kernels = leader->wide_kernels;
    mm_set_budget(helper, leader->budget);
    helper->calls = leader->calls;
    helper->most_draws = allowance(leader->most_draws, leader->recorder->draw_count, shares);
    helper->most_records = allowance(leader->most_records, note_count(leader->recorder), shares);
    helper->recorder = mm_frame_worker_recorder(leader->frame, index - 1);
    helper->first_lane_group = *leader->group;
    helper->first_lane_group.parent = NULL;

    const size_t locals = (size_t)(leader->top - leader->locals);
    const uint8_t first_lane = 0;
    if (!helper->recorder || !mm_reserve_slots(helper, locals) ||
        (leader->stack.top &&
         !mm_stack_fork(&helper->stack, &helper->active, leader->stack.top, &first_lane))) {
        return false;
    }
    memcpy(helper->top, leader->locals, locals * sizeof *helper->top);
    helper->top += locals;
    helper->deepest = leader->deepest - leader->stack.depth + helper->stack.depth;
    return true;
}

static void ask_callback_ahead(mm_interpreter *vm) {
    const mm_supply *supply = vm->supply;
    for (size_t id = 0; supply && supply->eval && id < vm->program->variables.count; id++) {
        if (!supply->fixed || isnan(supply->fixed[id])) {
            vm->cache[id].answer = supply->eval((int)id, vm->frame_time, supply->user);
        }
    }
}

static void do_share(void *workers, size_t index) {
    mm_worker *worker = (mm_worker *)workers + index;
    worker->done = worker->count == 0 ||
                   worker->work->run(worker->vm, worker->work->task, worker->first, worker->count);
}

static bool hand_out(mm_interpreter *vm, const mm_work *work, size_t shares) {
    const uint64_t lane_groups = (work->count + vm->width - 1) / vm->width;
    uint64_t first = 0;
    for (size_t i = 0; i < vm->workers.count; i++) {
        const uint64_t end =
            i + 1 < shares ? lane_groups * (i + 1) / shares * vm->width : work->count;
        mm_worker *worker = &vm->workers.items[i];
        *worker = (mm_worker){worker->vm, work, first, end - first, false};
        first = end;
        if (i > 0 && i < shares && !follow(worker->vm, vm, i, shares)) {
            return false;
        }
    }
    return true;
}

static bool collect(mm_interpreter *vm, size_t shares, int64_t budget_before) {
    bool sound = vm->workers.items[0].done;
    for (size_t i = 1; i < shares && sound; i++) {
        const mm_worker *worker = &vm->workers.items[i];
        vm->budget -= budget_before - worker->vm->budget;
        sound = worker->done && mm_recorder_absorb(vm->recorder, worker->vm->recorder);
    }
    return sound && vm->budget >= 0 && vm->recorder->draw_count <= vm->most_draws &&
           note_count(vm->recorder) <= vm->most_records;
}

bool mm_share(mm_interpreter *vm, const mm_work *work) {
    const size_t shares = count_shares(vm, work);
    if (shares == 1) {
        return work->run(vm, work->task, 0, work->count);
    }
    vm->reordered = true;
    if (!mm_start_drawing(vm) || !hand_out(vm, work, shares)) {
        return mm_give_up(vm);
    }
    ask_callback_ahead(vm);
    const int64_t budget_before = vm->budget;
    vm->sharing = true;
    mm_pool_run(vm->pool, do_share, vm->workers.items);
    vm->sharing = false;
    return collect(vm, shares, budget_before) || mm_give_up(vm);
}
