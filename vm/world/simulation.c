#include "vm/world/simulation.h"

bool mm_stage_open(mm_stage *stage, const mm_limits *limits, const mm_host *host) {
    const mm_program *program = stage->program;
    stage->rosters = calloc(program->kinds.count + 1, sizeof *stage->rosters);
    stage->fixed = calloc(program->variables.count + 1, sizeof *stage->fixed);
    stage->supply.fixed = stage->fixed;
    stage->events_fixed = SIZE_MAX;
    if (stage->rosters && stage->fixed && mm_state_reset(&stage->state, program, 0)) {
        stage->vm = mm_interpreter_new(program, limits, host, stage, &stage->supply);
    }
    return stage->vm != NULL;
}

void mm_stage_free(mm_stage *stage) {
    mm_interpreter_free(stage->vm);
    for (size_t i = 0; stage->rosters && i < stage->program->kinds.count; i++) {
        free(stage->rosters[i].members.items);
        mm_octree_free(&stage->rosters[i].places);
    }
    free(stage->rosters);
    free(stage->fixed);
    mm_state_free(&stage->state);
}

void mm_stage_fix_variables(mm_stage *stage, const double *initial, const mm_events *events,
                            size_t count) {
    if (count < stage->events_fixed) {
        for (size_t i = 0; i < stage->program->variables.count; i++) {
            stage->fixed[i] = initial[i];
        }
        stage->events_fixed = 0;
    }
    for (; stage->events_fixed < count; stage->events_fixed++) {
        const mm_event *event = &events->items[stage->events_fixed];
        if (event->type == MM_EVENT_SET) {
            stage->fixed[event->subject] = event->values[0];
        }
    }
}

/* ---- The indexes ---- */

bool mm_stage_index(mm_stage *stage) {
    for (size_t i = 0; i < stage->program->kinds.count; i++) {
        stage->rosters[i].members.count = stage->rosters[i].live_count = 0;
        mm_octree_clear(&stage->rosters[i].places);
    }
    for (size_t i = 0; i < stage->state.actors.count; i++) {
        if (!mm_stage_enrol(stage, &stage->state.actors.items[i])) {
            return false;
        }
    }
    return true;
}

bool mm_stage_enrol(mm_stage *stage, mm_actor *actor) {
    mm_roster *roster = &stage->rosters[actor->kind];
    if (!mm_array_push(&roster->members, 2 * actor->id)) {
        return false;
    }
    roster->live_count++;
    const mm_sphere place = mm_sphere_at(&actor->pose, 0);
    return !stage->survey->kinds[actor->kind].is_sought ||
           mm_octree_add(&roster->places, actor->id, &place, &actor->kind_entry);
}

bool mm_stage_track(mm_stage *stage, const mm_actor *actor, const mm_affine *pose) {
    const mm_sphere place = mm_sphere_at(pose, 0);
    return actor->kind_entry == MM_NO_INDEX ||
           mm_octree_move(&stage->rosters[actor->kind].places, actor->kind_entry, &place);
}

/* The index of the first member with this id or a higher one. */
static size_t search_roster(const mm_roster *roster, uint64_t id) {
    size_t low = 0;
    size_t high = roster->members.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (roster->members.items[middle] / 2 < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void drop_dead_members(mm_ids *members) {
    size_t kept = 0;
    for (size_t i = 0; i < members->count; i++) {
        if (members->items[i] % 2 == 0) {
            members->items[kept++] = members->items[i];
        }
    }
    members->count = kept;
}

void mm_stage_strike_off(mm_stage *stage, mm_actor *actor) {
    mm_roster *roster = &stage->rosters[actor->kind];
    roster->members.items[search_roster(roster, actor->id)]++;
    roster->live_count--;
    /* Seldom enough to cost little, and often enough that `each` never wades through the dead. */
    if (roster->members.count > 2 * roster->live_count) {
        drop_dead_members(&roster->members);
    }
    if (actor->kind_entry != MM_NO_INDEX) {
        mm_octree_remove(&roster->places, actor->kind_entry);
        actor->kind_entry = MM_NO_INDEX;
    }
}

uint64_t mm_stage_next_of_kind(const mm_stage *stage, uint32_t kind, uint64_t after) {
    const mm_roster *roster = &stage->rosters[kind];
    for (size_t i = search_roster(roster, after + 1); i < roster->members.count; i++) {
        if (roster->members.items[i] % 2 == 0) {
            return roster->members.items[i] / 2;
        }
    }
    return 0;
}

/* ---- Reading ---- */

mm_value mm_stage_resolve(const mm_stage *stage, mm_value value) {
    const bool dead = value.kind == MM_ACTOR && !mm_stage_find_live(stage, mm_handle_index(value));
    return dead ? mm_none_value() : value;
}

mm_value *mm_stage_own_field(const mm_stage *stage, const mm_actor *actor, uint32_t field) {
    const uint32_t slot = mm_kind_field_slot(&stage->program->kinds.items[actor->kind], field);
    return slot == MM_NO_INDEX ? NULL : &stage->state.fields.items[actor->first_field + slot];
}

double mm_stage_measure(const mm_stage *stage, const mm_actor *actor, mm_field field) {
    if (field == MM_FIELD_AGE) {
        return mm_tick_time(stage->state.tick - actor->birth_tick);
    }
    if (field >= MM_FIELD_VX) {
        return mm_vector_part(actor->velocity, (int)(field - MM_FIELD_VX));
    }
    return mm_stage_pose(stage, actor).row[field - MM_FIELD_X][3];
}
