#include "vm/format/format.h"
#include "vm/format/layout.h"
#include "vm/format/reader.h"

#include <inttypes.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 4 /* the part of the magic number that no transfer changes */
};

static mm_place read_place(mm_byte_reader *reader) {
    mm_place place;
    place.source = mm_read_u32(reader);
    place.line = mm_read_u32(reader);
    place.column = mm_read_u32(reader);
    return place;
}

static void read_each_text(mm_byte_reader *reader, const char **texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        texts[i] = mm_read_text(reader);
    }
}

/* Room in the program's arena for `count` numbers of `size` bytes, if the file holds them. */
static void *room_for(mm_byte_reader *reader, size_t count, size_t size) {
    if (!mm_byte_reader_holds(reader, count, size)) {
        return NULL;
    }
    void *room = mm_arena_take(&reader->program->arena, count * size);
    mm_byte_reader_allocated(reader, room);
    return room;
}

static const double *read_doubles(mm_byte_reader *reader, size_t count) {
    double *values = room_for(reader, count, sizeof *values);
    for (size_t i = 0; values && i < count; i++) {
        values[i] = mm_read_double(reader);
    }
    return values;
}

static void read_top_level(mm_byte_reader *reader) {
    reader->program->duration = mm_read_double(reader);
    reader->program->draw = mm_read_u32(reader);
    reader->program->initialise = mm_read_u32(reader);
    reader->program->start = mm_read_u32(reader);
    reader->program->tick = mm_read_u32(reader);
}

static void read_files(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->sources, 4);
    if (reader->program->sources.count == 0) {
        mm_byte_reader_fail(reader, "invalid bytecode: it names no source file");
    }
    for (size_t i = 0; i < reader->program->sources.count; i++) {
        reader->program->sources.items[i].name = mm_read_text(reader);
    }
}

static void read_texts(mm_byte_reader *reader) {
    const size_t count = mm_read_count(reader, 4);
    if (count > reader->program->sources.count) {
        mm_byte_reader_fail(reader, "invalid bytecode: it has more source texts than files");
    }
    if (reader->left - 4 * count > reader->budget.limits->most[MM_LIMIT_SOURCE]) {
        mm_byte_reader_pass_limit(reader, MM_LIMIT_SOURCE);
    }
    for (size_t i = 0; !reader->failed && i < count; i++) {
        mm_source *source = &reader->program->sources.items[i];
        source->text = mm_read_text(reader);
        source->size = source->text ? strlen(source->text) : 0;
    }
}

static void read_code(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->code, 8);
    for (size_t i = 0; i < reader->program->code.count; i++) {
        mm_instruction *instruction = &reader->program->code.items[i];
        instruction->op = (uint16_t)mm_read_whole(reader, 2);
        instruction->count = (uint16_t)mm_read_whole(reader, 2);
        instruction->immediate = mm_read_u32(reader);
    }
}

static void read_places(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->places, 12);
    for (size_t i = 0; i < reader->program->places.count; i++) {
        reader->program->places.items[i] = read_place(reader);
    }
}

static void read_functions(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->functions, 17);
    for (size_t i = 0; i < reader->program->functions.count; i++) {
        mm_function *function = &reader->program->functions.items[i];
        function->name = mm_read_text(reader);
        function->first = mm_read_u32(reader);
        function->length = mm_read_u32(reader);
        function->operand_count = mm_read_u32(reader);
        function->has_result = mm_read_whole(reader, 1) != 0;
    }
}

static void read_constants(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->constants, 9);
    for (size_t i = 0; i < reader->program->constants.count; i++) {
        reader->program->constants.items[i].kind = (mm_kind)mm_read_whole(reader, 1);
        reader->program->constants.items[i].number = mm_read_double(reader);
    }
}

static void read_strings(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->strings, 4);
    read_each_text(reader, reader->program->strings.items, reader->program->strings.count);
}

static void read_track(mm_byte_reader *reader, mm_track *track) {
    track->curve = (mm_curve)mm_read_whole(reader, 1);
    track->loops = mm_read_whole(reader, 1) != 0;
    track->every = mm_read_double(reader);
    track->key_count = mm_read_u32(reader);
    track->values = read_doubles(reader, track->key_count);
    track->times = track->every == 0 ? read_doubles(reader, track->key_count) : NULL;
}

static void read_variables(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->variables, 17);
    for (size_t i = 0; i < reader->program->variables.count; i++) {
        mm_variable *variable = &reader->program->variables.items[i];
        variable->name = mm_read_text(reader);
        variable->place = read_place(reader);
        variable->form = (mm_variable_form)mm_read_whole(reader, 1);
        variable->function = MM_NO_INDEX;
        if (variable->form == MM_VARIABLE_FORMULA) {
            variable->function = mm_read_u32(reader);
        } else if (variable->form == MM_VARIABLE_PARAM) {
            variable->initial = mm_read_double(reader);
            variable->low = mm_read_double(reader);
            variable->high = mm_read_double(reader);
        } else if (variable->form == MM_VARIABLE_TRACK) {
            read_track(reader, &variable->track);
        }
    }
}

static void read_states(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->states, 4);
    read_each_text(reader, reader->program->states.items, reader->program->states.count);
}

static void read_fields(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->fields, 4);
    read_each_text(reader, reader->program->fields.items, reader->program->fields.count);
}

static void read_kind(mm_byte_reader *reader, mm_actor_kind *kind) {
    kind->name = mm_read_text(reader);
    kind->operand_count = mm_read_u32(reader);
    kind->field_count = mm_read_u32(reader);
    uint32_t *fields = room_for(reader, kind->field_count, sizeof *fields);
    for (size_t slot = 0; fields && slot < kind->field_count; slot++) {
        fields[slot] = mm_read_u32(reader);
    }
    kind->fields = fields;
    for (size_t handler = 0; handler < MM_HANDLER_COUNT; handler++) {
        kind->handlers[handler] = mm_read_u32(reader);
    }
}

static void read_kinds(mm_byte_reader *reader) {
    mm_read_array(reader, &reader->program->kinds, 32);
    for (size_t i = 0; i < reader->program->kinds.count; i++) {
        read_kind(reader, &reader->program->kinds.items[i]);
    }
}

static const struct {
    const char *tag;
    void (*read)(mm_byte_reader *reader);
    bool is_optional;
} sections[] = {
    {"MAIN", read_top_level, false},
    {"FILE", read_files, false},
    {"TEXT", read_texts, false},
    {"CODE", read_code, false},
    {"LINE", read_places, false},
    {"FUNC", read_functions, false},
    {"CNST", read_constants, false},
    {"STRS", read_strings, false},
    {"VARS", read_variables, false},
    {"STAT", read_states, false},
    {"FLDS", read_fields, false},
    {"KIND", read_kinds, false},
    {"TXTR", mm_read_textures, false},
    {"MESH", mm_read_meshes, false},
    {"PRIM", mm_read_lines_and_points, true},
    {"MATL", mm_read_materials, true},
    {"ATTR", mm_read_attributes, true},
    {"RIGS", mm_read_rigs, true},
};

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

/* A section of an unknown tag is skipped. */
static void find_sections(mm_byte_reader *reader, span found[MM_COUNT_OF(sections)]) {
    while (!reader->failed && reader->left > 0) {
        const uint8_t *tag = mm_read_bytes(reader, MM_TAG_SIZE);
        const uint64_t size = mm_read_whole(reader, 8);
        const uint8_t *bytes = mm_read_bytes(reader, size);
        for (size_t i = 0; bytes && i < MM_COUNT_OF(sections); i++) {
            if (memcmp(tag, sections[i].tag, MM_TAG_SIZE) != 0) {
                continue;
            }
            if (found[i].bytes) {
                mm_byte_reader_fail(reader, "invalid bytecode: it has section %s twice",
                                    sections[i].tag);
            }
            found[i] = (span){bytes, (size_t)size};
        }
    }
}

static void read_sections(mm_byte_reader *reader) {
    span found[MM_COUNT_OF(sections)] = {0};
    find_sections(reader, found);
    for (size_t i = 0; !reader->failed && i < MM_COUNT_OF(sections); i++) {
        if (!found[i].bytes && sections[i].is_optional) {
            continue;
        }
        if (!found[i].bytes) {
            mm_byte_reader_fail(reader, "invalid bytecode: it lacks section %s", sections[i].tag);
            return;
        }
        reader->section = sections[i].tag;
        reader->at = found[i].bytes;
        reader->left = found[i].size;
        sections[i].read(reader);
        if (reader->left > 0) {
            mm_byte_reader_fail(reader, "invalid bytecode: section %s has bytes to spare",
                                reader->section);
        }
    }
}

bool mm_format_is_bytecode(const void *bytes, size_t size) {
    return size > 0 &&
           memcmp(bytes, MM_FORMAT_MAGIC, size < SIGNATURE_SIZE ? size : SIGNATURE_SIZE) == 0;
}

static void read_magic_and_version(mm_byte_reader *reader) {
    if (!mm_format_is_bytecode(reader->at, reader->left)) {
        mm_byte_reader_fail(reader,
                            "this is not a .mmb file; `mm asm` makes one from a .mm source");
    } else if (reader->left < MM_HEADER_SIZE) {
        mm_byte_reader_fail(reader, "the file is cut short");
    } else if (memcmp(mm_read_bytes(reader, MM_MAGIC_SIZE), MM_FORMAT_MAGIC, MM_MAGIC_SIZE) != 0) {
        mm_byte_reader_fail(reader, "the file is damaged: it seems to have been copied as text");
    }
    const uint32_t version = mm_read_u32(reader);
    if (version > MM_FORMAT_VERSION) {
        mm_byte_reader_fail(
            reader,
            "this file is from a later version of Motion Machine: it has format %" PRIu32
            ", and this version reads up to format %d",
            version, MM_FORMAT_VERSION);
    } else if (version == 0) {
        mm_byte_reader_fail(reader, "the file is damaged: it has no format version");
    }
}

static void read_header(mm_byte_reader *reader) {
    const size_t size = reader->left;
    read_magic_and_version(reader);
    const uint32_t checksum = mm_read_u32(reader);
    const span covered = {reader->at, reader->left};
    const uint64_t claimed = mm_read_whole(reader, 8);
    if (claimed > size) {
        mm_byte_reader_fail(reader, "the file is cut short: it has %zu of its %" PRIu64 " bytes",
                            size, claimed);
    } else if (!reader->failed &&
               (claimed < size || checksum != mm_checksum(covered.bytes, covered.size))) {
        mm_byte_reader_fail(reader, "the file is damaged: its checksum does not match");
    }
}

mm_program *mm_program_load(const void *bytes, size_t size, const char *name,
                            const mm_limits *limits, mm_report *report) {
    const mm_limits in_force = mm_limits_or_defaults(limits);
    mm_byte_reader reader = {.at = bytes,
                             .left = size,
                             .program = mm_program_new(),
                             .budget = {.limits = &in_force},
                             .name = name,
                             .report = report};
    read_header(&reader);
    mm_byte_reader_allocated(&reader, reader.program);
    read_sections(&reader);
    if (reader.failed || !mm_program_verify(reader.program, name, report)) {
        mm_program_free(reader.program);
        return NULL;
    }
    return reader.program;
}
