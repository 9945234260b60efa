/* Getting to a time, and drawing it. */
#include "vm/base/number.h"
#include "vm/world/tick.h"

enum {
    DEFAULT_HISTORY_BYTES = 64 << 20
};

void mm_world_keep_snapshots(mm_world *world, size_t bytes) {
    world->history_is_set = true;
    mm_history_limit(&world->history, bytes);
}

void mm_world_rewrite(mm_world *world, uint64_t tick) {
    mm_retention *kept = &world->retention;
    if (kept->has_forgotten && tick <= kept->earliest) {
        tick = kept->earliest + 1;
    }
    kept->has_candidate &= kept->candidate.tick < tick;
    mm_history_forget(&world->history, tick);
    world->is_sound &= world->simulation.state.tick < tick;
    world->unheard_tick = tick < world->unheard_tick ? tick : world->unheard_tick;
}

/* Goes back to a snapshot, or with NULL to the start. Either is from before its tick's edits. */
static bool go_back(mm_world *world, const mm_state *snapshot, mm_report *report) {
    if (!mm_world_can_replay(world)) {
        return mm_report_error(report, NULL,
                               "this world keeps no history, so it cannot go on after an error");
    }
    return (snapshot ? mm_world_resume(world, snapshot, report) : mm_world_start(world, report)) &&
           mm_world_replay_edits(world, report);
}

static const mm_state *find_snapshot(const mm_world *world, uint64_t tick) {
    const mm_state *snapshot = mm_history_find(&world->history, tick);
    return snapshot || !world->retention.has_floor ? snapshot : &world->retention.floor;
}

/* Without ticks, only the input changes. */
static bool seek_without_ticks(mm_world *world, uint64_t tick, mm_report *report) {
    mm_state *state = &world->simulation.state;
    const mm_state *floor = find_snapshot(world, tick);
    if ((!world->is_sound || (floor && tick < state->tick)) && !go_back(world, floor, report)) {
        return false;
    }
    if (tick < state->tick) {
        state->tick = 0;
        state->controls = mm_controls_at_rest();
    }
    if (tick > state->tick) {
        mm_controls_advance(&state->controls, &world->events, state->tick, tick);
        state->tick = tick;
        mm_world_retain(world);
    }
    return true;
}

static bool fail_too_far(const mm_world *world, uint64_t tick, mm_report *report) {
    const mm_program *program = world->program;
    const uint32_t handler = program->tick != MM_NO_INDEX ? program->tick : program->start;
    const char *file = NULL;
    if (handler != MM_NO_INDEX) {
        file = mm_program_locate(program,
                                 program->places.items[program->functions.items[handler].first])
                   .file;
    }
    return mm_report_error(report, file, "the time %s is %s",
                           mm_number_short(mm_tick_time(tick)).text,
                           mm_limit_message(&world->limits, MM_LIMIT_SEEK).text);
}

static bool seek_by_ticks(mm_world *world, uint64_t tick, mm_report *report) {
    const mm_state *state = &world->simulation.state;
    const mm_state *snapshot = find_snapshot(world, tick);
    const uint64_t kept_tick = snapshot ? snapshot->tick : 0;
    const bool goes_on = world->is_sound && state->tick <= tick && state->tick >= kept_tick;
    const uint64_t from = goes_on ? state->tick : kept_tick;
    if (tick - from > world->limits.most[MM_LIMIT_SEEK] * MM_TICKS_PER_SECOND) {
        return fail_too_far(world, tick, report);
    }
    if (!goes_on) {
        if (state->tick > 0 && !world->history_is_set) {
            mm_world_keep_snapshots(world, DEFAULT_HISTORY_BYTES);
        }
        if (!go_back(world, snapshot, report)) {
            return false;
        }
    }
    while (state->tick < tick) {
        world->was_interrupted = !mm_progress_step(&world->progress, (size_t)(state->tick - from),
                                                   (size_t)(tick - from));
        if (world->was_interrupted || !mm_world_tick(world, report)) {
            return false;
        }
        mm_history_offer(&world->history, state);
        mm_world_retain(world);
        if (!mm_world_replay_edits(world, report)) {
            return false;
        }
    }
    return true;
}

static bool check_time(double time, mm_report *report) {
    return isfinite(time) || mm_report_error(report, NULL, "the time must be finite, not %s",
                                             mm_number_short(time).text);
}

bool mm_world_seek(mm_world *world, double time, mm_report *report) {
    world->was_interrupted = false;
    if (!check_time(time, report)) {
        return false;
    }
    const uint64_t tick = mm_ticks_before(time);
    if (tick < world->retention.earliest) {
        return mm_report_error(report, NULL,
                               "the time %s is before the world's history, which starts at %s",
                               mm_number_short(time).text,
                               mm_number_short(mm_tick_time(world->retention.earliest)).text);
    }
    const bool reached = mm_world_runs_ticks(world) ? seek_by_ticks(world, tick, report)
                                                    : seek_without_ticks(world, tick, report);
    world->time = reached ? time : world->time;
    return reached;
}

bool mm_world_observe_tick(mm_world *world, uint64_t tick, mm_observer *observer, void *user) {
    if (tick > 0 && !mm_world_seek(world, mm_tick_time(tick - 1), NULL)) {
        return false;
    }
    mm_interpreter *vm = world->simulation.vm;
    const bool was_muted = world->is_muted;
    mm_tuning tuning = {.threads = world->tuning.threads,
                        .observer = observer,
                        .user = user,
                        .sees_ticks = true,
                        .sees_locals = true};
    world->is_muted = true;
    mm_interpreter_tune(vm, &tuning);
    const bool ran = tick > 0 ? mm_world_tick(world, NULL) : mm_world_start(world, NULL);
    tuning.observer = NULL;
    mm_interpreter_tune(vm, &tuning);
    world->is_muted = was_muted;
    world->time = ran ? mm_tick_time(tick) : world->time;
    return ran && mm_world_replay_edits(world, NULL);
}

static void begin_frame(mm_world *world, double time, mm_report *report) {
    mm_simulation_fix_variables(&world->simulation, world->initial, &world->events,
                                mm_events_until_frame(&world->events, time));
    mm_interpreter_begin(world->simulation.vm, time, report);
}

const mm_frame *mm_world_draw(mm_world *world, double time, mm_report *report) {
    if (!mm_world_seek(world, time, report)) {
        return NULL;
    }
    mm_interpreter *vm = world->simulation.vm;
    begin_frame(world, time, report);
    /* The observer is there for this frame alone, so that it sees no tick. */
    mm_tuning tuning = world->tuning;
    mm_interpreter_tune(vm, &tuning);
    const bool drawn = mm_interpreter_draw(vm, world->frame);
    tuning.observer = NULL;
    mm_interpreter_tune(vm, &tuning);
    return drawn ? world->frame : NULL;
}

bool mm_world_variable_at(mm_world *world, uint32_t var_id, double time, mm_value *value,
                          mm_report *report) {
    world->was_interrupted = false;
    if (!check_time(time, report)) {
        return false;
    }
    begin_frame(world, time, report);
    world->is_repeating = true;
    const bool evaluated = mm_interpreter_variable(world->simulation.vm, var_id, value);
    world->is_repeating = false;
    return evaluated;
}
