/* A world's input: what comes in, and what that does to the ticks that have run. */
#include "vm/world/input_file.h"
#include "vm/world/world.h"

#include <string.h>

/* For a change to the events from this index on. */
static void rewrite_from(mm_world *world, size_t index, double time) {
    mm_simulation *simulations[] = {&world->simulation, &world->previous.simulation};
    for (size_t i = 0; i < MM_COUNT_OF(simulations); i++) {
        if (simulations[i]->events_fixed > index) {
            simulations[i]->events_fixed = SIZE_MAX;
        }
    }
    mm_world_rewrite(world, mm_tick_of_event(time));
}

static bool add_events(mm_world *world, mm_event *added, size_t count) {
    const double oldest_allowed = mm_just_after(world->retention.earliest);
    double earliest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        /* Adding 0 turns -0 into 0, which is all that a recording can hold. */
        added[i].time = fmax(added[i].time, oldest_allowed) + 0.0;
        added[i].values[0] += 0.0;
        added[i].values[1] += 0.0;
        earliest = fmin(earliest, added[i].time);
    }
    const size_t unchanged = mm_events_until(&world->events, earliest);
    if (!mm_events_merge(&world->events, added, count)) {
        return false;
    }
    if (count > 0) {
        rewrite_from(world, unchanged, earliest);
    }
    return true;
}

static bool add_event(mm_world *world, mm_event event) {
    return isfinite(event.time) && add_events(world, &event, 1);
}

static bool add_key(mm_world *world, double time, mm_key key, bool down) {
    return add_event(
        world,
        (mm_event){.time = time, .type = down ? MM_EVENT_DOWN : MM_EVENT_UP, .subject = key});
}

static bool add_point(mm_world *world, double time, mm_event_type type, double x, double y) {
    return isfinite(x) && isfinite(y) &&
           add_event(world, (mm_event){.time = time, .type = type, .values = {x, y}});
}

bool mm_world_input_key(mm_world *world, double time, const char *key, bool down) {
    const mm_key found = mm_key_find(key, strlen(key));
    return found != MM_KEY_COUNT && add_key(world, time, found, down);
}

bool mm_world_input_mouse(mm_world *world, double time, double dx, double dy) {
    return add_point(world, time, MM_EVENT_MOUSE, dx, dy);
}

bool mm_world_input_pointer(mm_world *world, double time, double x, double y) {
    return add_point(world, time, MM_EVENT_POINTER, x, y);
}

bool mm_world_input_aspect(mm_world *world, double time, double aspect) {
    return aspect > 0 && add_point(world, time, MM_EVENT_ASPECT, aspect, 0);
}

bool mm_world_input_text(mm_world *world, const void *text, size_t size, const char *name,
                         mm_report *report) {
    mm_events read = {0};
    const bool added = mm_input_read(world->program, text, size, name, &read, report) &&
                       (add_events(world, read.items, read.count) || mm_report_no_memory(report));
    free(read.items);
    return added;
}

double mm_world_live_time(const mm_world *world) {
    return fmax(world->time, mm_just_after(mm_ticks_before(world->time)));
}

static bool may_set(const mm_world *world, int var_id, double value) {
    return mm_program_variable_name(world->program, var_id) && !isinf(value);
}

bool mm_world_input_set(mm_world *world, double time, int var_id, double value) {
    const mm_event event = {
        .time = time, .type = MM_EVENT_SET, .subject = (uint32_t)var_id, .values = {value}};
    return may_set(world, var_id, value) && add_event(world, event);
}

bool mm_world_set_variable(mm_world *world, int var_id, double value) {
    if (mm_world_ticks(world) > 0 || world->retention.has_forgotten) {
        return mm_world_input_set(world, mm_world_live_time(world), var_id, value);
    }
    if (!may_set(world, var_id, value)) {
        return false;
    }
    world->initial[var_id] = value;
    world->simulation.events_fixed = world->previous.simulation.events_fixed = SIZE_MAX;
    mm_world_rewrite(world, 0);
    return true;
}

bool mm_world_release_keys(mm_world *world, double time) {
    mm_controls controls = mm_controls_at_rest();
    mm_controls_apply(&controls, &world->events, 0, mm_events_until(&world->events, time));
    for (mm_key key = MM_KEY_A; key < MM_KEY_COUNT; key++) {
        if ((controls.held & mm_key_bit(key)) && !add_key(world, time, key, false)) {
            return false;
        }
    }
    return true;
}

void mm_world_drop_input(mm_world *world, double time) {
    const size_t kept = mm_events_until(&world->events, time);
    if (kept < world->events.count) {
        rewrite_from(world, kept, world->events.items[kept].time);
        world->events.count = kept;
    }
}

double mm_world_input_end(const mm_world *world) {
    return world->events.count > 0 ? world->events.items[world->events.count - 1].time : 0;
}

static bool copy_input(mm_world *world, const mm_world *from) {
    mm_events copy = {0};
    if (!mm_array_reserve(&copy, from->events.count)) {
        return false;
    }
    for (size_t i = 0; i < from->events.count; i++) {
        mm_event event = from->events.items[i];
        if (event.type == MM_EVENT_SET) {
            const char *name = from->program->variables.items[event.subject].name;
            const int var_id = mm_program_find_variable(world->program, name);
            if (var_id < 0) {
                continue;
            }
            event.subject = (uint32_t)var_id;
        }
        copy.items[copy.count++] = event;
    }
    const bool added = add_events(world, copy.items, copy.count);
    free(copy.items);
    return added;
}

mm_world *mm_world_clone(const mm_world *from, const mm_program *program) {
    mm_world *world = mm_world_new(program, from->seed, &from->limits);
    if (!world || !copy_input(world, from)) {
        mm_world_free(world);
        return NULL;
    }
    world->tuning.threads = from->tuning.threads;
    mm_world_set_progress(world, from->progress);
    mm_world_set_eval(world, from->simulation.supply.eval, from->simulation.supply.user);
    for (size_t i = 0; i < from->program->variables.count; i++) {
        if (!isnan(from->initial[i])) {
            const char *name = from->program->variables.items[i].name;
            mm_world_set_variable(world, mm_program_find_variable(program, name), from->initial[i]);
        }
    }
    return world;
}

void mm_world_write_input(const mm_world *world, mm_buffer *out) {
    mm_input_write(world->program, &world->events, out);
}
