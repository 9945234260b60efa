#include "vm/program/program.h"

#include <string.h>

enum {
    DEFAULT_DURATION = 5
};

mm_program *mm_program_new(void) {
    mm_program *program = malloc(sizeof *program);
    if (program) {
        *program = (mm_program){.duration = DEFAULT_DURATION,
                                .draw = MM_NO_INDEX,
                                .initialise = MM_NO_INDEX,
                                .start = MM_NO_INDEX,
                                .tick = MM_NO_INDEX};
    }
    return program;
}

void mm_program_free(mm_program *program) {
    if (!program) {
        return;
    }
    for (size_t i = 0; i < program->textures.count; i++) {
        free(program->textures.items[i].pixels);
    }
    for (size_t i = 0; i < program->meshes.count; i++) {
        mm_mesh_free(&program->meshes.items[i]);
    }
    free(program->sources.items);
    free(program->code.items);
    free(program->places.items);
    free(program->functions.items);
    free(program->constants.items);
    free(program->strings.items);
    free(program->variables.items);
    free(program->states.items);
    free(program->fields.items);
    free(program->kinds.items);
    free(program->textures.items);
    free(program->meshes.items);
    free(program->local_names.items);
    free(program->array_names.items);
    free(program->loops.items);
    free(program->slopes.items);
    mm_arena_free(&program->arena);
    free(program);
}

double mm_program_duration(const mm_program *program) {
    return program->duration;
}

int mm_program_variable_count(const mm_program *program) {
    return (int)program->variables.count;
}

const char *mm_program_variable_name(const mm_program *program, int var_id) {
    const bool known = var_id >= 0 && (size_t)var_id < program->variables.count;
    return known ? program->variables.items[var_id].name : NULL;
}

int mm_program_find_variable(const mm_program *program, const char *name) {
    for (size_t i = 0; i < program->variables.count; i++) {
        if (strcmp(program->variables.items[i].name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

mm_location mm_program_locate(const mm_program *program, mm_place place) {
    const mm_source *source = &program->sources.items[place.source];
    const char *line = source->text;
    for (uint32_t number = 1; line && number < place.line; number++) {
        line = strchr(line, '\n');
        line = line ? line + 1 : NULL;
    }
    return (mm_location){source->path ? source->path : source->name, place.line, place.column,
                         place.line > 0 ? line : NULL};
}

const mm_function *mm_program_function_at(const mm_program *program, uint32_t pc) {
    size_t low = 0;
    size_t high = program->functions.count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        if (program->functions.items[middle].first <= pc) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &program->functions.items[low];
}

const char *mm_program_field_name(const mm_program *program, uint32_t field) {
    static const char *const built_in[] = {"x", "y", "z", "vx", "vy", "vz", "age"};
    return field < MM_FIELD_OWN ? built_in[field] : program->fields.items[field - MM_FIELD_OWN];
}

const char *mm_program_handle_name(const mm_program *program, mm_value handle) {
    switch (handle.kind) {
    case MM_STRING:
        return program->strings.items[mm_handle_index(handle)];
    case MM_TEXTURE:
        return program->textures.items[mm_handle_index(handle)].name;
    case MM_MESH:
    case MM_TERRAIN:
        return program->meshes.items[mm_handle_index(handle)].name;
    default:
        return NULL;
    }
}

uint32_t mm_kind_field_slot(const mm_actor_kind *kind, uint32_t field) {
    for (uint32_t slot = 0; slot < kind->field_count; slot++) {
        if (kind->fields[slot] == field) {
            return slot;
        }
    }
    return MM_NO_INDEX;
}
