#include "vm/format/layout.h"
#include "vm/program/program.h"

#include <string.h>

typedef struct writer {
    const mm_program *program;
    bool with_source;
    mm_buffer out;
} writer;

static void store(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(value >> 8 * i);
    }
}

static void put_whole(writer *to, uint64_t value, size_t size) {
    uint8_t bytes[8];
    store(bytes, value, size);
    mm_buffer_append(&to->out, bytes, size);
}

static void put_u32(writer *to, size_t value) {
    to->out.failed = to->out.failed || value > UINT32_MAX;
    put_whole(to, value, 4);
}

static void put_floats(writer *to, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        put_u32(to, bits);
    }
}

static void put_double(writer *to, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_whole(to, bits, 8);
}

static void put_text(writer *to, const char *text) {
    put_u32(to, strlen(text));
    mm_buffer_append_text(&to->out, text);
}

static void put_text_list(writer *to, const char *const *texts, size_t count) {
    put_u32(to, count);
    for (size_t i = 0; i < count; i++) {
        put_text(to, texts[i]);
    }
}

static void put_u32_list(writer *to, const uint32_t *values, size_t count) {
    put_u32(to, count);
    for (size_t i = 0; i < count; i++) {
        put_u32(to, values[i]);
    }
}

static void put_place(writer *to, mm_place place) {
    put_u32(to, place.source);
    put_u32(to, place.line);
    put_u32(to, place.column);
}

static void write_top_level(writer *to) {
    put_double(to, to->program->duration);
    put_u32(to, to->program->draw);
    put_u32(to, to->program->initialise);
    put_u32(to, to->program->start);
    put_u32(to, to->program->tick);
}

static void write_files(writer *to) {
    put_u32(to, to->program->sources.count);
    for (size_t i = 0; i < to->program->sources.count; i++) {
        put_text(to, to->program->sources.items[i].name);
    }
}

static void write_texts(writer *to) {
    const mm_source *sources = to->program->sources.items;
    size_t count = 0;
    while (to->with_source && count < to->program->sources.count && sources[count].text) {
        count++;
    }
    put_u32(to, count);
    for (size_t i = 0; i < count; i++) {
        put_u32(to, sources[i].size);
        mm_buffer_append(&to->out, sources[i].text, sources[i].size);
    }
}

static void write_code(writer *to) {
    put_u32(to, to->program->code.count);
    for (size_t i = 0; i < to->program->code.count; i++) {
        const mm_instruction *instruction = &to->program->code.items[i];
        put_whole(to, instruction->op, 2);
        put_whole(to, instruction->count, 2);
        put_u32(to, instruction->immediate);
    }
}

static void write_places(writer *to) {
    put_u32(to, to->program->places.count);
    for (size_t i = 0; i < to->program->places.count; i++) {
        put_place(to, to->program->places.items[i]);
    }
}

static void write_functions(writer *to) {
    put_u32(to, to->program->functions.count);
    for (size_t i = 0; i < to->program->functions.count; i++) {
        const mm_function *function = &to->program->functions.items[i];
        put_text(to, function->name);
        put_u32(to, function->first);
        put_u32(to, function->length);
        put_u32(to, function->operand_count);
        put_whole(to, function->has_result, 1);
    }
}

static void write_constants(writer *to) {
    put_u32(to, to->program->constants.count);
    for (size_t i = 0; i < to->program->constants.count; i++) {
        put_whole(to, to->program->constants.items[i].kind, 1);
        put_double(to, to->program->constants.items[i].number);
    }
}

static void write_strings(writer *to) {
    put_text_list(to, to->program->strings.items, to->program->strings.count);
}

static void put_track(writer *to, const mm_track *track) {
    put_whole(to, track->curve, 1);
    put_whole(to, track->loops, 1);
    put_double(to, track->times ? 0 : track->every);
    put_u32(to, track->key_count);
    for (size_t key = 0; key < track->key_count; key++) {
        put_double(to, track->values[key]);
    }
    for (size_t key = 0; track->times && key < track->key_count; key++) {
        put_double(to, track->times[key]);
    }
}

static void write_variables(writer *to) {
    put_u32(to, to->program->variables.count);
    for (size_t i = 0; i < to->program->variables.count; i++) {
        const mm_variable *variable = &to->program->variables.items[i];
        put_text(to, variable->name);
        put_place(to, variable->place);
        put_whole(to, variable->form, 1);
        if (variable->form == MM_VARIABLE_FORMULA) {
            put_u32(to, variable->function);
        } else if (variable->form == MM_VARIABLE_PARAM) {
            put_double(to, variable->initial);
            put_double(to, variable->low);
            put_double(to, variable->high);
        } else if (variable->form == MM_VARIABLE_TRACK) {
            put_track(to, &variable->track);
        }
    }
}

static void write_states(writer *to) {
    put_text_list(to, to->program->states.items, to->program->states.count);
}

static void write_fields(writer *to) {
    put_text_list(to, to->program->fields.items, to->program->fields.count);
}

static void write_kinds(writer *to) {
    put_u32(to, to->program->kinds.count);
    for (size_t i = 0; i < to->program->kinds.count; i++) {
        const mm_actor_kind *kind = &to->program->kinds.items[i];
        put_text(to, kind->name);
        put_u32(to, kind->operand_count);
        put_u32_list(to, kind->fields, kind->field_count);
        for (size_t handler = 0; handler < MM_HANDLER_COUNT; handler++) {
            put_u32(to, kind->handlers[handler]);
        }
    }
}

static void write_textures(writer *to) {
    put_u32(to, to->program->textures.count);
    for (size_t i = 0; i < to->program->textures.count; i++) {
        const mm_texture *texture = &to->program->textures.items[i];
        put_text(to, texture->name);
        put_u32(to, texture->width);
        put_u32(to, texture->height);
        mm_buffer_append(&to->out, texture->pixels, (size_t)texture->width * texture->height * 4);
    }
}

static void put_terrain(writer *to, const mm_mesh *mesh) {
    put_double(to, mesh->terrain.size);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        put_floats(to, &mesh->vertices.items[i].position[1], 1);
    }
}

static void put_triangles(writer *to, const mm_mesh *mesh) {
    put_u32(to, mesh->vertices.count);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const mm_vertex *vertex = &mesh->vertices.items[i];
        put_floats(to, vertex->position, 3);
        put_floats(to, vertex->normal, 3);
        put_floats(to, vertex->uv, 2);
        mm_buffer_append(&to->out, vertex->color, sizeof vertex->color);
    }
    put_u32_list(to, mesh->indices.items, mesh->indices.count);
    put_u32(to, mesh->parts.count);
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const mm_mesh_part *part = &mesh->parts.items[i];
        put_u32(to, part->first_index);
        put_u32(to, part->index_count);
        put_u32(to, part->texture);
        put_floats(to, part->color, 4);
        put_floats(to, &part->metallic, 1);
        put_floats(to, &part->roughness, 1);
    }
}

static void write_meshes(writer *to) {
    put_u32(to, to->program->meshes.count);
    for (size_t i = 0; i < to->program->meshes.count; i++) {
        const mm_mesh *mesh = &to->program->meshes.items[i];
        put_text(to, mesh->name);
        put_u32(to, mesh->terrain.cells);
        if (mesh->terrain.cells > 0) {
            put_terrain(to, mesh);
        } else {
            put_triangles(to, mesh);
        }
    }
}

static void write_section(writer *to, const char *tag, void (*write_contents)(writer *to)) {
    mm_buffer_append(&to->out, tag, MM_TAG_SIZE);
    put_whole(to, 0, 8);
    const size_t start = to->out.size;
    write_contents(to);
    if (!to->out.failed) {
        store((uint8_t *)to->out.bytes + start - 8, to->out.size - start, 8);
    }
}

void mm_format_seal(uint8_t *bytes, size_t size) {
    store(bytes + MM_FILE_SIZE_OFFSET, size, 8);
    store(bytes + MM_CHECKSUM_OFFSET,
          mm_checksum(bytes + MM_FILE_SIZE_OFFSET, size - MM_FILE_SIZE_OFFSET), 4);
}

void *mm_program_save(const mm_program *program, bool with_source, size_t *size) {
    static const uint8_t unsealed[MM_HEADER_SIZE - MM_CHECKSUM_OFFSET] = {0};
    writer to = {.program = program, .with_source = with_source};
    mm_buffer_append(&to.out, MM_FORMAT_MAGIC, MM_MAGIC_SIZE);
    put_u32(&to, MM_FORMAT_VERSION);
    mm_buffer_append(&to.out, unsealed, sizeof unsealed);
    write_section(&to, "MAIN", write_top_level);
    write_section(&to, "FILE", write_files);
    write_section(&to, "TEXT", write_texts);
    write_section(&to, "CODE", write_code);
    write_section(&to, "LINE", write_places);
    write_section(&to, "FUNC", write_functions);
    write_section(&to, "CNST", write_constants);
    write_section(&to, "STRS", write_strings);
    write_section(&to, "VARS", write_variables);
    write_section(&to, "STAT", write_states);
    write_section(&to, "FLDS", write_fields);
    write_section(&to, "KIND", write_kinds);
    write_section(&to, "TXTR", write_textures);
    write_section(&to, "MESH", write_meshes);
    if (to.out.failed) {
        mm_buffer_free(&to.out);
        return NULL;
    }
    mm_format_seal((uint8_t *)to.out.bytes, to.out.size);
    *size = to.out.size;
    return to.out.bytes;
}
