#include "vm/world/queries.h"

#include "vm/world/actors.h"

#include <math.h>

enum {
    FETCHED_AHEAD = 4,
    LEAF_COST = 40 /* in instructions, for each leaf that `nearest` searches */
};

static bool give(mm_call *call, double number) {
    call->result = mm_number_value(number);
    return true;
}

mm_actor *mm_operand_actor(const mm_call *call, size_t operand) {
    const mm_value handle = call->operands[operand];
    mm_actor *actor =
        handle.kind == MM_ACTOR ? mm_simulation_find(call->host, mm_handle_index(handle)) : NULL;
    return actor && (actor->alive || actor->id == call->self) ? actor : NULL;
}

bool mm_fail_field(const mm_call *call, const mm_actor *actor) {
    const mm_simulation *simulation = call->host;
    const char *field = mm_program_field_name(simulation->program, call->immediate);
    if (actor) {
        return mm_interpreter_fail(call->interpreter,
                                   "this actor is of kind '%s', which has no field '%s'",
                                   simulation->program->kinds.items[actor->kind].name, field);
    }
    return mm_interpreter_fail(call->interpreter,
                               "none has no field '%s': the actor was despawned or never found; "
                               "test it with `if` first",
                               field);
}

bool mm_fail_at_none(const mm_call *call) {
    return mm_interpreter_fail(call->interpreter, "`at` needs an actor, not none: it was despawned "
                                                  "or never found; test it with `if` first");
}

bool mm_check_matrix(const mm_call *call) {
    return mm_affine_is_finite(&call->matrix) ||
           mm_interpreter_fail(call->interpreter,
                               "the current matrix is not finite here: a position or a scale has "
                               "grown too large");
}

/* ---- State and actors ---- */

static bool read_state(mm_call *call) {
    const mm_simulation *simulation = call->host;
    call->result =
        mm_simulation_resolve(simulation, simulation->state.globals.items[call->immediate]);
    return true;
}

static bool read_field(mm_call *call) {
    const mm_simulation *simulation = call->host;
    const mm_actor *actor = mm_operand_actor(call, 0);
    if (actor && call->immediate < MM_FIELD_OWN) {
        return give(call, mm_simulation_measure(simulation, actor, (mm_field)call->immediate));
    }
    const mm_value *field =
        actor ? mm_simulation_own_field(simulation, actor, call->immediate) : NULL;
    if (!field) {
        return mm_fail_field(call, actor);
    }
    call->result = mm_simulation_resolve(simulation, *field);
    return true;
}

static bool go_to_actor(mm_call *call) {
    const mm_actor *actor = mm_operand_actor(call, 0);
    if (!actor) {
        return mm_fail_at_none(call);
    }
    call->matrix = mm_simulation_pose(call->host, actor);
    return true;
}

/* The entry of the asking actor, if it seeks its own kind from where it stands; else MM_NO_INDEX.
 * An actor that is drawn is not `running`, so threads never share what the kind remembers. */
static uint32_t entry_of_asker(const mm_call *call, const mm_octree *places) {
    const mm_actor *self = call->self != 0 ? mm_simulation_find_live(call->host, call->self) : NULL;
    if (!self || !self->running || self->kind != call->immediate) {
        return MM_NO_INDEX;
    }
    const mm_sphere here = mm_sphere_at(&call->matrix, 0);
    const bool has_stayed =
        mm_sphere_is_at(&places->entries.items[self->kind_entry].sphere, here.centre);
    return has_stayed ? self->kind_entry : MM_NO_INDEX;
}

/* A later actor will read its neighbour, which lies anywhere in memory. This guesses where, as if
 * none had died, and has the processor fetch it meanwhile. */
static void fetch_ahead(const mm_state *state, const mm_neighbours *known, size_t entry) {
    if (entry + FETCHED_AHEAD < known->answers.count) {
        const uint64_t index =
            known->answers.items[entry + FETCHED_AHEAD].id - state->actors.items[0].id;
        if (index < state->actors.count) {
            __builtin_prefetch(&state->actors.items[index]);
            __builtin_prefetch(&state->actors.items[index].pose.row[2][3]);
        }
    }
}

static bool find_nearest(mm_call *call) {
    const mm_simulation *simulation = call->host;
    mm_kind_index *kind = &simulation->kind_indexes[call->immediate];
    if (!mm_check_matrix(call)) {
        return false;
    }
    mm_neighbour nearest;
    const uint32_t entry = entry_of_asker(call, &kind->places);
    if (entry == MM_NO_INDEX) {
        nearest = mm_octree_nearest(&kind->places, mm_affine_origin(&call->matrix), call->self);
    } else if (mm_octree_neighbour(&kind->places, entry, &kind->neighbours, &nearest)) {
        fetch_ahead(&simulation->state, &kind->neighbours, entry);
    } else {
        return mm_world_check_memory(simulation->world, false);
    }
    call->result = nearest.id ? mm_handle_value(MM_ACTOR, nearest.id) : mm_none_value();
    return mm_interpreter_spend(call->interpreter, nearest.leaves * LEAF_COST);
}

static bool count_kind(mm_call *call) {
    const mm_simulation *simulation = call->host;
    return give(call, (double)simulation->kind_indexes[call->immediate].live_count);
}

static bool measure_distance(mm_call *call) {
    const mm_actor *a = mm_operand_actor(call, 0);
    const mm_actor *b = mm_operand_actor(call, 1);
    if (!a || !b) {
        return give(call, INFINITY);
    }
    const mm_affine from = mm_simulation_pose(call->host, a);
    const mm_affine to = mm_simulation_pose(call->host, b);
    return give(
        call, mm_vector_length(mm_vector_subtract(mm_affine_origin(&to), mm_affine_origin(&from))));
}

static bool is_of_kind(mm_call *call) {
    const mm_actor *actor = mm_operand_actor(call, 0);
    return give(call, actor && actor->alive && actor->kind == call->immediate);
}

/* ---- Input ---- */

static bool read_key(mm_call *call) {
    const mm_simulation *simulation = call->host;
    const uint64_t string = mm_handle_index(call->operands[0]);
    const mm_key key = simulation->usage->keys[string];
    if (key == MM_KEY_COUNT) {
        return mm_interpreter_fail(call->interpreter,
                                   "unknown key '%s'; the keys are " MM_KEY_NAMES,
                                   simulation->program->strings.items[string]);
    }
    const mm_controls *controls = &simulation->state.controls;
    const mm_keys keys = call->op == MM_OP_KEY ? controls->held : controls->pressed;
    return give(call, (keys & mm_key_bit(key)) != 0);
}

static bool read_motion(mm_call *call) {
    const mm_simulation *simulation = call->host;
    return give(call, simulation->state.controls.motion[call->op - MM_OP_MOUSE_DX]);
}

static bool read_pointer(mm_call *call) {
    const mm_simulation *simulation = call->host;
    return give(call, simulation->state.controls.pointer[call->op - MM_OP_MOUSE_X]);
}

static bool read_intent(mm_call *call) {
    const mm_simulation *simulation = call->host;
    return give(
        call, mm_intent_is_held(call->op - MM_OP_MOVING_FORWARD, simulation->state.controls.held));
}

/* ---- What the interpreter asks for itself ---- */

static bool is_alive(void *host, uint64_t id) {
    return mm_simulation_find_live(host, id) != NULL;
}

static uint64_t newest_id(void *host) {
    const mm_simulation *simulation = host;
    return simulation->state.newest_id;
}

static uint64_t next_of_kind(void *host, uint32_t kind, uint64_t after) {
    return mm_simulation_next_of_kind(host, kind, after);
}

static size_t drawn_count(void *host) {
    const mm_simulation *simulation = host;
    return simulation->state.actors.count;
}

static void drawn_actors(void *host, size_t first, size_t count, mm_drawn_actor *out) {
    const mm_state *state = &((const mm_simulation *)host)->state;
    const mm_value *fields = state->fields.items;
    for (size_t i = 0; i < count; i++) {
        const mm_actor *actor = &state->actors.items[first + i];
        out[i] = (mm_drawn_actor){actor->id, actor->kind, &actor->pose,
                                  fields ? fields + actor->first_field : NULL};
    }
}

void mm_add_queries(mm_host *host) {
    mm_operation **operations = host->operations;
    operations[MM_OP_STATE] = read_state;
    operations[MM_OP_FIELD] = read_field;
    operations[MM_OP_AT] = go_to_actor;
    operations[MM_OP_NEAREST] = find_nearest;
    operations[MM_OP_COUNT] = count_kind;
    operations[MM_OP_DISTANCE] = measure_distance;
    operations[MM_OP_IS] = is_of_kind;
    operations[MM_OP_KEY] = operations[MM_OP_PRESSED] = read_key;
    operations[MM_OP_MOUSE_DX] = operations[MM_OP_MOUSE_DY] = read_motion;
    operations[MM_OP_MOUSE_X] = operations[MM_OP_MOUSE_Y] = read_pointer;
    for (int op = MM_OP_MOVING_FORWARD; op <= MM_OP_TWISTING_CLOCKWISE; op++) {
        operations[op] = read_intent;
    }
    host->is_alive = is_alive;
    host->newest_id = newest_id;
    host->next_of_kind = next_of_kind;
    host->drawn_count = drawn_count;
    host->drawn_actors = drawn_actors;
}
