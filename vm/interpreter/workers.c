/* Sharing a loop among threads. Each has an interpreter and a recorder of its own, and takes one
 * stretch of whole lane groups, so the frame has the same runs for any count of threads. */
#include "vm/interpreter/lane_groups.h"
#include "vm/interpreter/slots.h"

enum {
    MOST_THREADS = 256,
    LEAST_SHARE = 100000 /* instructions; fewer are done before a thread has woken */
};

void mm_stop_threads(mm_interpreter *vm) {
    mm_pool_free(vm->pool);
    vm->pool = NULL;
}

static size_t thread_count(const mm_interpreter *vm) {
    return vm->tuning.threads < MOST_THREADS ? (size_t)vm->tuning.threads : MOST_THREADS;
}

static bool start_threads(mm_interpreter *vm) {
    if (!mm_array_reserve(&vm->workers, thread_count(vm))) {
        return false;
    }
    while (vm->workers.count < thread_count(vm)) {
        mm_interpreter *own = vm->workers.count == 0
                                  ? vm
                                  : mm_interpreter_new(vm->program, &vm->limits, vm->operations,
                                                       vm->host, vm->supply);
        if (!own) {
            return false;
        }
        vm->workers.items[vm->workers.count++] = (mm_worker){.vm = own};
    }
    vm->pool = mm_pool_new(thread_count(vm));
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
    if (deserved < 2 || (!vm->pool && !start_threads(vm))) {
        return 1;
    }
    return (size_t)fmin(deserved, (double)thread_count(vm));
}

/* A share may take twice its part of what is left. Past that, the frame is drawn at width 1. */
static uint64_t allowance(uint64_t most, uint64_t used, size_t shares) {
    return 2 * (most - used) / shares;
}

static uint64_t record_count(const mm_recorder *recorder) {
    return recorder->joints.count + recorder->commands.count;
}

/* Gives a worker what the leader has now: its frame, matrix, paint and limits. */
static bool follow(mm_interpreter *worker, const mm_interpreter *leader, size_t index,
                   size_t shares) {
    mm_interpreter_begin(worker, leader->frame_time, NULL);
    worker->leader = leader;
    worker->sharing = worker->reordered = true;
    worker->width = leader->width;
    worker->mode = leader->mode;
    worker->routine = leader->routine;
    worker->wide_kernels = leader->wide_kernels;
    mm_set_budget(worker, leader->budget);
    worker->calls = leader->calls;
    worker->open_bodies = leader->open_bodies;
    worker->vertices_left = allowance(leader->vertices_left, 0, shares);
    worker->most_draws = allowance(leader->most_draws, leader->recorder->draw_count, shares);
    worker->most_records = allowance(leader->most_records, record_count(leader->recorder), shares);
    worker->recorder = mm_frame_worker_recorder(leader->frame, index - 1);
    worker->first_lane_group = *leader->group;
    worker->first_lane_group.parent = NULL;

    const size_t locals = (size_t)(leader->top - leader->locals);
    const uint8_t first_lane = 0;
    if (!worker->recorder ||
        !mm_reserve_slots(worker, leader->routine ? leader->routine->slot_count : 0) ||
        (leader->stack.top &&
         !mm_stack_fork(&worker->stack, &worker->active, leader->stack.top, true, &first_lane))) {
        return false;
    }
    memcpy(worker->top, leader->locals, locals * sizeof *worker->top);
    worker->top += locals;
    worker->deepest = leader->deepest - leader->stack.depth + worker->stack.depth;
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

static bool collect(mm_interpreter *vm, size_t shares, int64_t budget_before,
                    uint64_t vertices_before) {
    bool sound = vm->workers.items[0].done;
    for (size_t i = 1; i < shares && sound; i++) {
        const mm_worker *worker = &vm->workers.items[i];
        vm->budget -= budget_before - worker->vm->budget;
        const uint64_t vertices = allowance(vertices_before, 0, shares) - worker->vm->vertices_left;
        sound = vertices <= vm->vertices_left;
        vm->vertices_left -= vertices;
        sound = sound && worker->done && mm_recorder_absorb(vm->recorder, worker->vm->recorder);
    }
    return sound && vm->budget >= 0 && vm->recorder->draw_count <= vm->most_draws &&
           record_count(vm->recorder) <= vm->most_records;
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
    const uint64_t vertices_before = vm->vertices_left;
    vm->sharing = true;
    mm_pool_run(vm->pool, do_share, vm->workers.items);
    vm->sharing = false;
    return collect(vm, shares, budget_before, vertices_before) || mm_give_up(vm);
}
