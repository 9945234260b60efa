#include "vm/world/tick.h"

#include "vm/world/actors.h"
#include "vm/world/collide.h"
#include "vm/world/previous_frame.h"

static void begin(mm_world *world, mm_report *report) {
    const uint64_t tick = world->simulation.state.tick;
    world->report = report;
    world->is_repeating = tick < world->unheard_tick;
    world->unheard_tick = world->is_repeating ? world->unheard_tick : tick + 1;
    mm_world_fix_variables(world, &world->simulation, tick);
    mm_interpreter_begin(world->simulation.vm, mm_tick_time(tick), report);
}

static bool finish(mm_world *world, bool ran) {
    mm_state_sweep(&world->simulation.state, world->program);
    world->report = NULL;
    world->is_repeating = false;
    world->is_sound = ran;
    return ran;
}

static bool run_top_level(mm_world *world, uint32_t function) {
    mm_activation activation = {.function = function, .matrix = mm_affine_identity()};
    return function == MM_NO_INDEX || mm_interpreter_run(world->simulation.vm, &activation);
}

static bool index_all(mm_world *world, mm_report *report) {
    return (mm_simulation_index(&world->simulation) && mm_world_index_bodies(world)) ||
           mm_report_no_memory(report);
}

/* Runs `on start` among no actors. */
static bool populate(mm_world *world) {
    if (!run_top_level(world, world->program->start)) {
        return false;
    }
    mm_state_sweep(&world->simulation.state, world->program);
    return mm_world_index_bodies(world) || mm_report_no_memory(world->report);
}

bool mm_world_start(mm_world *world, mm_report *report) {
    world->is_sound = false;
    if (!mm_state_reset(&world->simulation.state, world->program, world->seed)) {
        return mm_report_no_memory(report);
    }
    world->previous.has_past = false;
    begin(world, report);
    return finish(world, index_all(world, report) &&
                             run_top_level(world, world->program->initialise) && populate(world));
}

bool mm_world_resume(mm_world *world, const mm_state *snapshot, mm_report *report) {
    const bool copied =
        mm_state_copy(&world->simulation.state, snapshot) || mm_report_no_memory(report);
    return finish(world, copied && index_all(world, report));
}

bool mm_world_run_between_ticks(mm_world *world, mm_call *call, bool is_replay, mm_report *report) {
    const uint64_t tick = world->simulation.state.tick;
    world->report = report;
    world->is_repeating = is_replay;
    world->previous.has_past = false;
    mm_world_fix_variables(world, &world->simulation, tick);
    mm_interpreter_begin(world->simulation.vm, mm_tick_time(tick), report);
    return finish(world, world->host.operations[call->op](call));
}

static bool restart(mm_world *world) {
    mm_state *state = &world->simulation.state;
    state->restarting = false;
    state->actors.count = state->fields.count = state->live_count = 0;
    return index_all(world, world->report) && populate(world);
}

static bool coast(mm_world *world, mm_actor *actor) {
    const mm_vector step = mm_vector_scale(actor->velocity, mm_tick_time(1));
    actor->velocity = mm_vector_scale(actor->velocity, actor->damping);
    return mm_actor_shift(world, actor, step);
}

static bool coast_all(mm_world *world) {
    mm_cursor cursor = {0};
    for (mm_actor *actor; (actor = mm_state_next(&world->simulation.state, &cursor));) {
        if (actor->velocity.x == 0 && actor->velocity.y == 0 && actor->velocity.z == 0) {
            continue;
        }
        /* Its drag may have changed in a collision. */
        if (actor->body_is_stale) {
            if (!mm_actor_run(world, actor, MM_ON_BODY, 0)) {
                return false;
            }
            actor = mm_simulation_find_live(&world->simulation, cursor.id);
        }
        if (actor && !coast(world, actor)) {
            return false;
        }
    }
    return true;
}

static bool tick_actors(mm_world *world, uint64_t newest_id) {
    const mm_actor_kind *kinds = world->program->kinds.items;
    mm_cursor cursor = {0};
    for (mm_actor *actor;
         (actor = mm_state_next(&world->simulation.state, &cursor)) && actor->id <= newest_id;) {
        if (kinds[actor->kind].handlers[MM_ON_TICK] != MM_NO_INDEX &&
            !mm_actor_tick(world, actor)) {
            return false;
        }
    }
    return true;
}

static bool run_steps(mm_world *world) {
    const mm_program_usage *usage = &world->usage;
    const mm_state *state = &world->simulation.state;
    const uint64_t newest_id = state->newest_id;
    const bool may_coast = usage->sets_velocities || usage->has_bodies || world->has_edits;
    return (!may_coast || coast_all(world)) && run_top_level(world, world->program->tick) &&
           (!usage->actors_tick || tick_actors(world, newest_id)) &&
           (!usage->has_bodies || mm_world_collide(world)) &&
           (!state->restarting || restart(world));
}

bool mm_world_tick(mm_world *world, mm_report *report) {
    mm_state *state = &world->simulation.state;
    if (world->usage.looks_back && !mm_previous_frame_remember(world)) {
        return mm_report_no_memory(report);
    }
    state->tick++;
    mm_controls_advance(&state->controls, &world->events, state->tick - 1, state->tick);
    begin(world, report);
    return finish(world, run_steps(world));
}
