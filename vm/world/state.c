#include "vm/world/state.h"

#include "vm/maths/maths.h"

#include <string.h>

bool mm_state_reset(mm_state *state, const mm_program *program, uint64_t seed) {
    if (!mm_array_reserve(&state->globals, program->states.count)) {
        return false;
    }
    state->tick = state->newest_id = 0;
    state->random = mm_stir(seed);
    state->restarting = false;
    state->controls = mm_controls_at_rest();
    state->actors.count = state->fields.count = state->live_count = 0;
    state->globals.count = program->states.count;
    for (size_t i = 0; i < state->globals.count; i++) {
        state->globals.items[i] = mm_number_value(0);
    }
    return true;
}

/* Unlike memmove(), it takes NULL for no items. */
static size_t copy_items(void *to, const void *from, size_t count, size_t item_size) {
    if (count > 0) {
        memmove(to, from, count * item_size);
    }
    return count;
}

bool mm_state_copy(mm_state *state, const mm_state *from) {
    if (!mm_array_reserve(&state->globals, from->globals.count) ||
        !mm_array_reserve(&state->actors, from->actors.count) ||
        !mm_array_reserve(&state->fields, from->fields.count)) {
        return false;
    }
    mm_state copy = *from;
    copy.globals = state->globals;
    copy.actors = state->actors;
    copy.fields = state->fields;
    copy.globals.count =
        copy_items(copy.globals.items, from->globals.items, from->globals.count, sizeof(mm_value));
    copy.actors.count =
        copy_items(copy.actors.items, from->actors.items, from->actors.count, sizeof(mm_actor));
    copy.fields.count =
        copy_items(copy.fields.items, from->fields.items, from->fields.count, sizeof(mm_value));
    *state = copy;
    return true;
}

size_t mm_state_bytes(const mm_state *state) {
    return sizeof *state + state->actors.count * sizeof(mm_actor) +
           (state->globals.count + state->fields.count) * sizeof(mm_value);
}

void mm_state_free(mm_state *state) {
    free(state->globals.items);
    free(state->actors.items);
    free(state->fields.items);
    *state = (mm_state){0};
}

mm_actor *mm_state_add(mm_state *state, const mm_program *program, uint32_t kind,
                       const mm_affine *pose) {
    const size_t field_count = program->kinds.items[kind].field_count;
    if (!mm_array_reserve(&state->actors, state->actors.count + 1) ||
        !mm_array_reserve(&state->fields, state->fields.count + field_count)) {
        return NULL;
    }
    mm_actor *actor = &state->actors.items[state->actors.count++];
    *actor = (mm_actor){.id = ++state->newest_id,
                        .kind = kind,
                        .alive = true,
                        .pose = *pose,
                        .damping = 1,
                        .body_entry = MM_NO_INDEX,
                        .kind_entry = MM_NO_INDEX,
                        .birth_tick = state->tick,
                        .first_field = state->fields.count,
                        .velocity_pc = MM_NO_INDEX};
    for (size_t i = 0; i < field_count; i++) {
        state->fields.items[state->fields.count++] = mm_number_value(0);
    }
    state->live_count++;
    return actor;
}

void mm_state_sweep(mm_state *state, const mm_program *program) {
    if (state->actors.count == state->live_count) {
        return;
    }
    mm_actor *actors = state->actors.items;
    size_t kept = 0;
    while (actors[kept].alive) {
        kept++;
    }
    state->fields.count = actors[kept].first_field;
    for (size_t i = kept; i < state->actors.count; i++) {
        mm_actor actor = actors[i];
        if (actor.alive || actor.running) {
            const size_t from = actor.first_field;
            actor.first_field = state->fields.count;
            for (size_t slot = 0; slot < program->kinds.items[actor.kind].field_count; slot++) {
                state->fields.items[state->fields.count++] = state->fields.items[from + slot];
            }
            actors[kept++] = actor;
        }
    }
    state->actors.count = kept;
}

size_t mm_state_search(const mm_state *state, uint64_t id) {
    const mm_actor *actors = state->actors.items;
    const size_t count = state->actors.count;
    if (count == 0 || id <= actors[0].id) {
        return 0;
    }
    if (id > actors[count - 1].id) {
        return count;
    }
    /* Ids rise by 1 or more, which hems the answer in; with no gaps, exactly. */
    const uint64_t from_first = id - actors[0].id;
    const uint64_t from_last = actors[count - 1].id - id;
    size_t low = from_last < count ? count - 1 - (size_t)from_last : 0;
    size_t high = from_first < count ? (size_t)from_first : count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (actors[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
