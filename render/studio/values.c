#include "render/studio/values.h"

size_t mm_actor_index(const mm_world *world, uint64_t id) {
    size_t index = 0;
    while (index < mm_world_actor_count(world) && mm_world_actor_id(world, index) != id) {
        index++;
    }
    return index;
}

static bool add(mm_named_values *values, mm_value_group group, const char *name, uint32_t element,
                mm_value value) {
    return mm_array_push(values, (mm_named_value){group, name, element, value, false});
}

/* Marks the value that was added last, if the step is `op` for the value of that number. */
static void mark_if_set(mm_named_values *values, const mm_program *program, const mm_step *step,
                        mm_opcode op, uint32_t number) {
    const mm_instruction *instruction = step ? &program->code.items[step->pc] : NULL;
    if (instruction && instruction->op == op && instruction->immediate == number &&
        values->count > 0) {
        values->items[values->count - 1].has_changed = true;
    }
}

static bool add_locals(mm_named_values *values, const mm_program *program, const mm_step *step) {
    const size_t count = mm_interpreter_locals(step->interpreter, NULL, 0);
    mm_value *locals = calloc(count + 1, sizeof *locals);
    bool ok = locals != NULL;
    mm_interpreter_locals(step->interpreter, locals, ok ? count : 0);
    for (size_t i = 0; ok && i < program->local_names.count; i++) {
        const mm_local_name *local = &program->local_names.items[i];
        if (local->first <= step->pc && step->pc < local->end && local->slot < count) {
            ok = add(values, MM_VALUES_LOCAL, local->name, MM_NO_INDEX, locals[local->slot]);
            mark_if_set(values, program, step, MM_OP_SET_LOCAL, local->slot);
        }
    }
    free(locals);
    return ok;
}

static bool add_fields(mm_named_values *values, const mm_world *world, uint64_t id) {
    static const char *const velocity_names[] = {"vx", "vy", "vz"};
    const size_t index = mm_actor_index(world, id);
    if (index == mm_world_actor_count(world)) {
        return true;
    }
    const mm_actor_view actor = mm_world_actor_at(world, index);
    bool ok = true;
    for (uint32_t slot = 0; ok && slot < actor.kind->field_count; slot++) {
        const char *name = mm_program_field_name(mm_world_program(world), actor.kind->fields[slot]);
        ok = add(values, MM_VALUES_ACTOR, name, MM_NO_INDEX, mm_world_field_at(world, index, slot));
    }
    for (int axis = 0; ok && axis < 3; axis++) {
        ok = add(values, MM_VALUES_ACTOR, velocity_names[axis], MM_NO_INDEX,
                 mm_number_value(mm_vector_part(actor.velocity, axis)));
    }
    return ok;
}

static bool add_states(mm_named_values *values, const mm_world *world, const mm_step *step) {
    const mm_program *program = mm_world_program(world);
    bool ok = true;
    for (uint32_t first = 0; ok && first < program->states.count;) {
        const uint32_t size = mm_program_array_size(program, first);
        const uint32_t count = size > 0 ? size : 1;
        for (uint32_t i = 0; ok && i < count && i < MM_MOST_ELEMENTS_SHOWN; i++) {
            ok = add(values, MM_VALUES_STATE, program->states.items[first],
                     size > 0 ? i : MM_NO_INDEX, mm_world_state_at(world, first + i));
            mark_if_set(values, program, step, MM_OP_SET_STATE, first + i);
        }
        first += count;
    }
    return ok;
}

static bool add_constant_arrays(mm_named_values *values, const mm_program *program) {
    bool ok = true;
    for (size_t array = 0; ok && array < program->array_names.count; array++) {
        const mm_array_name *named = &program->array_names.items[array];
        const mm_array_span span = mm_array_span_of(named->handle);
        for (uint32_t i = 0; ok && !span.is_state && i < span.count && i < MM_MOST_ELEMENTS_SHOWN;
             i++) {
            ok = add(values, MM_VALUES_CONSTANT, named->name, i,
                     program->constants.items[span.first + i]);
        }
    }
    return ok;
}

bool mm_values_read(mm_named_values *values, const mm_world *world, uint64_t actor,
                    const mm_step *step) {
    const mm_program *program = mm_world_program(world);
    values->count = 0;
    return (!step || step->actor != actor || add_locals(values, program, step)) &&
           add_fields(values, world, actor) && add_states(values, world, step) &&
           add_constant_arrays(values, program);
}

/* Within a group, the two lists agree for as long as they name the same things. */
void mm_values_compare(mm_named_values *values, const mm_named_values *before) {
    size_t at = 0;
    for (size_t i = 0; i < values->count; i++) {
        mm_named_value *now = &values->items[i];
        while (at < before->count && before->items[at].group < now->group) {
            at++;
        }
        if (at < before->count && before->items[at].group == now->group) {
            const mm_named_value *then = &before->items[at++];
            const bool differs =
                then->value.kind != now->value.kind || then->value.number != now->value.number;
            now->has_changed = then->name == now->name ? differs : now->has_changed;
        }
    }
}
