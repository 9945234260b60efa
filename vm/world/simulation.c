#include "vm/world/simulation.h"

bool mm_simulation_open(mm_simulation *simulation, const mm_limits *limits, const mm_host *host) {
    const mm_program *program = simulation->program;
    simulation->kind_indexes = calloc(program->kinds.count + 1, sizeof *simulation->kind_indexes);
    simulation->fixed = calloc(program->variables.count + 1, sizeof *simulation->fixed);
    simulation->supply.fixed = simulation->fixed;
    simulation->events_fixed = SIZE_MAX;
    if (simulation->kind_indexes && simulation->fixed &&
        mm_state_reset(&simulation->state, program, 0)) {
        simulation->vm = mm_interpreter_new(program, limits, host, simulation, &simulation->supply);
    }
    return simulation->vm != NULL;
}

void mm_simulation_free(mm_simulation *simulation) {
    mm_interpreter_free(simulation->vm);
    for (size_t i = 0; simulation->kind_indexes && i < simulation->program->kinds.count; i++) {
        free(simulation->kind_indexes[i].ids.items);
        mm_neighbours_free(&simulation->kind_indexes[i].neighbours);
        mm_octree_free(&simulation->kind_indexes[i].places);
    }
    free(simulation->kind_indexes);
    free(simulation->fixed);
    mm_state_free(&simulation->state);
}

void mm_simulation_fix_variables(mm_simulation *simulation, const double *initial,
                                 const mm_events *events, size_t count) {
    if (count < simulation->events_fixed) {
        for (size_t i = 0; i < simulation->program->variables.count; i++) {
            simulation->fixed[i] = initial[i];
        }
        simulation->events_fixed = 0;
    }
    for (; simulation->events_fixed < count; simulation->events_fixed++) {
        const mm_event *event = &events->items[simulation->events_fixed];
        if (event->type == MM_EVENT_SET) {
            simulation->fixed[event->subject] = event->values[0];
        }
    }
}

/* ---- The indexes ---- */

bool mm_simulation_index(mm_simulation *simulation) {
    for (size_t i = 0; i < simulation->program->kinds.count; i++) {
        simulation->kind_indexes[i].ids.count = simulation->kind_indexes[i].live_count = 0;
        mm_octree_clear(&simulation->kind_indexes[i].places);
    }
    for (size_t i = 0; i < simulation->state.actors.count; i++) {
        if (!mm_simulation_add_actor(simulation, &simulation->state.actors.items[i])) {
            return false;
        }
    }
    return true;
}

bool mm_simulation_add_actor(mm_simulation *simulation, mm_actor *actor) {
    mm_kind_index *kind_index = &simulation->kind_indexes[actor->kind];
    if (!mm_array_push(&kind_index->ids, 2 * actor->id)) {
        return false;
    }
    kind_index->live_count++;
    const mm_sphere place = mm_sphere_at(&actor->pose, 0);
    return !simulation->usage->kinds[actor->kind].is_sought ||
           mm_octree_add(&kind_index->places, actor->id, &place, &actor->kind_entry);
}

bool mm_simulation_track(mm_simulation *simulation, const mm_actor *actor, const mm_affine *pose) {
    const mm_sphere place = mm_sphere_at(pose, 0);
    return actor->kind_entry == MM_NO_INDEX ||
           mm_octree_move(&simulation->kind_indexes[actor->kind].places, actor->kind_entry, &place);
}

/* The index of the first member with this id or a higher one. */
static size_t search_kind_index(const mm_kind_index *kind_index, uint64_t id) {
    size_t low = 0;
    size_t high = kind_index->ids.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (kind_index->ids.items[middle] / 2 < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void drop_dead_ids(mm_ids *ids) {
    size_t kept = 0;
    for (size_t i = 0; i < ids->count; i++) {
        if (ids->items[i] % 2 == 0) {
            ids->items[kept++] = ids->items[i];
        }
    }
    ids->count = kept;
}

void mm_simulation_remove_actor(mm_simulation *simulation, mm_actor *actor) {
    mm_kind_index *kind_index = &simulation->kind_indexes[actor->kind];
    kind_index->ids.items[search_kind_index(kind_index, actor->id)]++;
    kind_index->live_count--;
    /* Seldom enough to cost little, and often enough that `each` never wades through the dead. */
    if (kind_index->ids.count > 2 * kind_index->live_count) {
        drop_dead_ids(&kind_index->ids);
    }
    if (actor->kind_entry != MM_NO_INDEX) {
        mm_octree_remove(&kind_index->places, actor->kind_entry);
        actor->kind_entry = MM_NO_INDEX;
    }
}

uint64_t mm_simulation_next_of_kind(const mm_simulation *simulation, uint32_t kind,
                                    uint64_t after) {
    const mm_kind_index *kind_index = &simulation->kind_indexes[kind];
    for (size_t i = search_kind_index(kind_index, after + 1); i < kind_index->ids.count; i++) {
        if (kind_index->ids.items[i] % 2 == 0) {
            return kind_index->ids.items[i] / 2;
        }
    }
    return 0;
}

/* ---- Reading ---- */

mm_value mm_simulation_resolve(const mm_simulation *simulation, mm_value value) {
    const bool dead =
        value.kind == MM_ACTOR && !mm_simulation_find_live(simulation, mm_handle_index(value));
    return dead ? mm_none_value() : value;
}

mm_value *mm_simulation_own_field(const mm_simulation *simulation, const mm_actor *actor,
                                  uint32_t field) {
    const uint32_t slot = mm_kind_field_slot(&simulation->program->kinds.items[actor->kind], field);
    return slot == MM_NO_INDEX ? NULL : &simulation->state.fields.items[actor->first_field + slot];
}

double mm_simulation_measure(const mm_simulation *simulation, const mm_actor *actor,
                             mm_field field) {
    if (field == MM_FIELD_AGE) {
        return mm_tick_time(simulation->state.tick - actor->birth_tick);
    }
    if (field >= MM_FIELD_VX) {
        return mm_vector_part(actor->velocity, (int)(field - MM_FIELD_VX));
    }
    return mm_simulation_pose(simulation, actor).row[field - MM_FIELD_X][3];
}
