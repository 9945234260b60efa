#include "vm/world/retention.h"

#include "vm/world/world.h"

#include <math.h>

/* Forgets the input that has acted by a tick. What it fixed the variables to stays. */
static void forget_until(mm_world *world, uint64_t tick) {
    mm_events *events = &world->events;
    const size_t count = mm_events_until_tick(events, tick);
    for (size_t i = 0; i < count; i++) {
        if (events->items[i].type == MM_EVENT_SET) {
            world->initial[events->items[i].subject] = events->items[i].values[0];
        }
    }
    if (count > 0) {
        events->count -= count;
        memmove(events->items, events->items + count, events->count * sizeof(mm_event));
        world->simulation.events_fixed = world->previous.simulation.events_fixed = SIZE_MAX;
    }
    mm_edits_forget(&world->edits, 0, tick);
    mm_history_forget_until(&world->history, tick);
    world->retention.has_forgotten = true;
}

void mm_world_retain(mm_world *world) {
    mm_retention *kept = &world->retention;
    const mm_state *state = &world->simulation.state;
    if (!kept->is_limited) {
        return;
    }
    if (state->tick > kept->earliest && state->tick - kept->earliest > kept->span) {
        kept->earliest = state->tick - kept->span;
    }
    if (kept->span == 0) {
        kept->has_floor = kept->has_candidate = false;
        forget_until(world, state->tick);
        return;
    }
    if (kept->has_candidate && kept->candidate.tick <= kept->earliest) {
        const mm_state spare = kept->floor;
        kept->floor = kept->candidate;
        kept->candidate = spare;
        kept->has_floor = true;
        kept->has_candidate = false;
        forget_until(world, kept->floor.tick);
    }
    /* Without the memory for a copy, the input is only kept for longer. */
    kept->has_candidate = kept->has_candidate || mm_state_copy(&kept->candidate, state);
}

void mm_world_set_history(mm_world *world, double seconds) {
    mm_retention *kept = &world->retention;
    const mm_state *state = &world->simulation.state;
    const uint64_t span = seconds > 0 ? mm_tick_of_event(seconds) : 0;
    if (kept->has_forgotten && !kept->has_floor && span > 0) {
        /* It has kept nothing so far, so its past starts now, with the edits that it has had. */
        kept->has_floor = world->is_sound && mm_state_copy(&kept->floor, state);
        if (!kept->has_floor) {
            return;
        }
    }
    kept->is_limited = seconds < INFINITY;
    kept->span = span;
    if (kept->is_limited && span == 0) {
        mm_world_keep_snapshots(world, 0);
    } else if (world->history.most_bytes == 0) {
        world->history_is_set = false;
    }
}

void mm_retention_free(mm_retention *retention) {
    mm_state_free(&retention->floor);
    mm_state_free(&retention->candidate);
}
