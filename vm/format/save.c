#include "vm/format/layout.h"
#include "vm/format/writer.h"

static void put_text_list(mm_byte_writer *to, const char *const *texts, size_t count) {
    mm_put_u32(to, count);
    for (size_t i = 0; i < count; i++) {
        mm_put_text(to, texts[i]);
    }
}

static void put_place(mm_byte_writer *to, mm_place place) {
    mm_put_u32(to, place.source);
    mm_put_u32(to, place.line);
    mm_put_u32(to, place.column);
}

static void write_top_level(mm_byte_writer *to) {
    mm_put_double(to, to->program->duration);
    mm_put_u32(to, to->program->draw);
    mm_put_u32(to, to->program->initialise);
    mm_put_u32(to, to->program->start);
    mm_put_u32(to, to->program->tick);
}

static void write_files(mm_byte_writer *to) {
    mm_put_u32(to, to->program->sources.count);
    for (size_t i = 0; i < to->program->sources.count; i++) {
        mm_put_text(to, to->program->sources.items[i].name);
    }
}

static void write_texts(mm_byte_writer *to) {
    const mm_source *sources = to->program->sources.items;
    size_t count = 0;
    while (to->with_source && count < to->program->sources.count && sources[count].text) {
        count++;
    }
    mm_put_u32(to, count);
    for (size_t i = 0; i < count; i++) {
        mm_put_u32(to, sources[i].size);
        mm_buffer_append(&to->out, sources[i].text, sources[i].size);
    }
}

static void write_code(mm_byte_writer *to) {
    mm_put_u32(to, to->program->code.count);
    for (size_t i = 0; i < to->program->code.count; i++) {
        const mm_instruction *instruction = &to->program->code.items[i];
        mm_put_whole(to, instruction->op, 2);
        mm_put_whole(to, instruction->count, 2);
        mm_put_u32(to, instruction->immediate);
    }
}

static void write_places(mm_byte_writer *to) {
    mm_put_u32(to, to->program->places.count);
    for (size_t i = 0; i < to->program->places.count; i++) {
        put_place(to, to->program->places.items[i]);
    }
}

static void write_functions(mm_byte_writer *to) {
    mm_put_u32(to, to->program->functions.count);
    for (size_t i = 0; i < to->program->functions.count; i++) {
        const mm_function *function = &to->program->functions.items[i];
        mm_put_text(to, function->name);
        mm_put_u32(to, function->first);
        mm_put_u32(to, function->length);
        mm_put_u32(to, function->operand_count);
        mm_put_whole(to, function->has_result, 1);
    }
}

static void write_constants(mm_byte_writer *to) {
    mm_put_u32(to, to->program->constants.count);
    for (size_t i = 0; i < to->program->constants.count; i++) {
        mm_put_whole(to, to->program->constants.items[i].kind, 1);
        mm_put_double(to, to->program->constants.items[i].number);
    }
}

static void write_strings(mm_byte_writer *to) {
    put_text_list(to, to->program->strings.items, to->program->strings.count);
}

static void put_track(mm_byte_writer *to, const mm_track *track) {
    mm_put_whole(to, track->curve, 1);
    mm_put_whole(to, track->loops, 1);
    mm_put_double(to, track->times ? 0 : track->every);
    mm_put_u32(to, track->key_count);
    for (size_t key = 0; key < track->key_count; key++) {
        mm_put_double(to, track->values[key]);
    }
    for (size_t key = 0; track->times && key < track->key_count; key++) {
        mm_put_double(to, track->times[key]);
    }
}

static void write_variables(mm_byte_writer *to) {
    mm_put_u32(to, to->program->variables.count);
    for (size_t i = 0; i < to->program->variables.count; i++) {
        const mm_variable *variable = &to->program->variables.items[i];
        mm_put_text(to, variable->name);
        put_place(to, variable->place);
        mm_put_whole(to, variable->form, 1);
        if (variable->form == MM_VARIABLE_FORMULA) {
            mm_put_u32(to, variable->function);
        } else if (variable->form == MM_VARIABLE_PARAM) {
            mm_put_double(to, variable->initial);
            mm_put_double(to, variable->low);
            mm_put_double(to, variable->high);
        } else if (variable->form == MM_VARIABLE_TRACK) {
            put_track(to, &variable->track);
        }
    }
}

static void write_states(mm_byte_writer *to) {
    put_text_list(to, to->program->states.items, to->program->states.count);
}

static void write_fields(mm_byte_writer *to) {
    put_text_list(to, to->program->fields.items, to->program->fields.count);
}

static void write_kinds(mm_byte_writer *to) {
    mm_put_u32(to, to->program->kinds.count);
    for (size_t i = 0; i < to->program->kinds.count; i++) {
        const mm_actor_kind *kind = &to->program->kinds.items[i];
        mm_put_text(to, kind->name);
        mm_put_u32(to, kind->operand_count);
        mm_put_u32_list(to, kind->fields, kind->field_count);
        for (size_t handler = 0; handler < MM_HANDLER_COUNT; handler++) {
            mm_put_u32(to, kind->handlers[handler]);
        }
    }
}

static void write_section(mm_byte_writer *to, const char *tag,
                          void (*write_contents)(mm_byte_writer *to)) {
    const size_t start = mm_start_section(to, tag);
    write_contents(to);
    mm_end_section(to, start);
}

void mm_format_seal(uint8_t *bytes, size_t size) {
    mm_store_whole(bytes + MM_FILE_SIZE_OFFSET, size, 8);
    mm_store_whole(bytes + MM_CHECKSUM_OFFSET,
                   mm_checksum(bytes + MM_FILE_SIZE_OFFSET, size - MM_FILE_SIZE_OFFSET), 4);
}

/* The first readers know the opcodes before MUTABLE, and no arrays. */
static uint32_t version_needed(const mm_program *program) {
    bool is_later = false;
    for (size_t i = 0; i < program->code.count; i++) {
        is_later = is_later || program->code.items[i].op >= MM_OP_MUTABLE;
    }
    for (size_t i = 0; i < program->constants.count; i++) {
        is_later = is_later || program->constants.items[i].kind >= MM_ARRAY_HANDLE;
    }
    return is_later ? 2 : 1;
}

static bool uses_rigs(const mm_program *program) {
    for (size_t i = 0; i < program->code.count; i++) {
        if (program->code.items[i].op == MM_OP_USE_RIG ||
            program->code.items[i].op == MM_OP_SECONDS) {
            return true;
        }
    }
    return false;
}

void *mm_program_save(const mm_program *program, bool with_source, size_t *size) {
    static const uint8_t unsealed[MM_HEADER_SIZE - MM_CHECKSUM_OFFSET] = {0};
    mm_byte_writer to = {
        .program = program, .with_source = with_source, .with_rigs = uses_rigs(program)};
    mm_buffer_append(&to.out, MM_FORMAT_MAGIC, MM_MAGIC_SIZE);
    mm_put_u32(&to, version_needed(program));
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
    mm_put_asset_sections(&to);
    if (to.out.failed) {
        mm_buffer_free(&to.out);
        return NULL;
    }
    mm_format_seal((uint8_t *)to.out.bytes, to.out.size);
    *size = to.out.size;
    return to.out.bytes;
}
