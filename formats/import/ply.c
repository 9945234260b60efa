/* assimp makes room for whatever a PLY claims, and reads past the end of one that is cut short. So
 * the body is first walked against the header. */
#include "formats/import/model.h"

#include "vm/base/number.h"

#include <math.h>
#include <string.h>

/* assimp would take a body's first byte for more of the header's line end, if it looked like one.
 */
#define GUARD_ELEMENT "element edge 1\nproperty uchar guard\n"
#define GUARD_BYTE "*"

/* An element's line, or one of the property lines under it. */
typedef struct declaration {
    bool is_element;
    double count;      /* of an element; or the most that a list can have */
    size_t item_size;  /* of a property */
    size_t count_size; /* of a list; otherwise 0 */
} declaration;

typedef struct ply_file {
    mm_model *model;
    mm_span rest;
    bool binary;
    mm_byte_order order;
    MM_ARRAY(declaration) header;
    mm_buffer out;
} ply_file;

static bool is_damaged(const ply_file *file) {
    return mm_asset_fail(&file->model->asset, "the file is damaged or cut short");
}

/* 0 for an unknown type. */
static size_t size_of_type(mm_span name) {
    static const struct {
        const char *name;
        size_t size;
    } types[] = {{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                 {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                 {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                 {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    for (size_t i = 0; i < MM_COUNT_OF(types); i++) {
        if (name.size == strlen(types[i].name) && memcmp(name.at, types[i].name, name.size) == 0) {
            return types[i].size;
        }
    }
    return 0;
}

/* With no decimal comma, which would make 1 of a count of 1,000. */
static bool parse_word(mm_span word, double *number) {
    return word.size > 0 && mm_number_parse(word.at, word.size, number) == word.size;
}

static bool is_count(double number) {
    return number >= 0 && number == floor(number);
}

static void put_word(ply_file *file, mm_span word) {
    mm_buffer_append(&file->out, word.at, word.size);
    mm_buffer_append_char(&file->out, ' ');
}

/* assimp misreads the line of an element that it does not know, and ignores edges. */
static bool copy_element_line(ply_file *file, mm_span line, declaration *element) {
    static const char *const known[] = {"vertex", "face", "tristrips"};
    const mm_span written = mm_span_take_word(&line);
    const char *name = "edge";
    for (size_t i = 0; i < MM_COUNT_OF(known); i++) {
        name = mm_span_is(written, known[i]) ? known[i] : name;
    }
    const bool counted =
        parse_word(mm_span_take_word(&line), &element->count) && isfinite(element->count);
    mm_buffer_printf(&file->out, "element %s %s\n", name, mm_number_fixed(element->count, 0).text);
    element->is_element = true;
    return counted && is_count(element->count);
}

static bool copy_property_line(ply_file *file, mm_span line, declaration *property) {
    mm_buffer_append_text(&file->out, "property ");
    mm_span type = mm_span_take_word(&line);
    if (mm_span_is(type, "list")) {
        const mm_span count_type = mm_span_take_word(&line);
        property->count_size = size_of_type(count_type);
        if (property->count_size == 0 || property->count_size > 4) {
            return false;
        }
        const size_t bits = 8 * property->count_size - (*count_type.at != 'u');
        property->count = ldexp(1, (int)bits) - 1;
        mm_buffer_append_text(&file->out, "list ");
        put_word(file, count_type);
        type = mm_span_take_word(&line);
    }
    const mm_span name = mm_span_take_word(&line);
    put_word(file, type);
    mm_buffer_append(&file->out, name.at, name.size);
    mm_buffer_append_char(&file->out, '\n');
    property->item_size = size_of_type(type);
    return property->item_size > 0 && name.size > 0 && file->header.count > 0;
}

static bool read_comment(const ply_file *file, mm_span line) {
    if (!mm_span_is(mm_span_take_word(&line), "TextureFile")) {
        return true;
    }
    mm_model *model = file->model;
    mm_file_material surface = mm_material_plain();
    surface.picture = mm_asset_find(&model->asset, mm_span_trim(line), &model->arena);
    return surface.picture &&
           (mm_array_push(&model->library, surface) || mm_asset_no_memory(&model->asset));
}

static bool read_header_line(ply_file *file, mm_span line) {
    const mm_span keyword = mm_span_take_word(&line);
    const bool is_element = mm_span_is(keyword, "element");
    if (!is_element && !mm_span_is(keyword, "property")) {
        return !mm_span_is(keyword, "comment") || read_comment(file, line);
    }
    declaration declared = {0};
    if (!(is_element ? copy_element_line : copy_property_line)(file, line, &declared)) {
        return is_damaged(file);
    }
    return mm_array_push(&file->header, declared) || mm_asset_no_memory(&file->model->asset);
}

static bool read_header(ply_file *file, const char *format) {
    if (!mm_span_is(mm_span_take_word(&file->rest), "ply")) {
        return mm_asset_fail(&file->model->asset, "it is not a PLY file");
    }
    mm_buffer_printf(&file->out, "ply\nformat %s 1.0\n%s", format,
                     file->binary ? GUARD_ELEMENT : "");
    while (file->rest.size > 0) {
        const mm_span line = mm_span_take_line(&file->rest);
        if (mm_span_is(line, "end_header")) {
            mm_buffer_append_text(&file->out, "end_header\n");
            mm_buffer_append_text(&file->out, file->binary ? GUARD_BYTE : "");
            return true;
        }
        if (!read_header_line(file, line)) {
            return false;
        }
    }
    return is_damaged(file);
}

static bool copy_binary(ply_file *file, const declaration *property) {
    const char *start = file->rest.at;
    const mm_span length = mm_span_take(&file->rest, property->count_size);
    const uint64_t count = property->count_size > 0 ? mm_span_whole(length, file->order) : 1;
    if (length.size < property->count_size ||
        (length.size > 0 && (double)count > property->count) ||
        count > file->rest.size / property->item_size) {
        return false;
    }
    mm_span_take(&file->rest, (size_t)count * property->item_size);
    mm_buffer_append(&file->out, start, (size_t)(file->rest.at - start));
    return true;
}

/* Scanners write nan for a normal that they lack. */
static bool copy_number(ply_file *file, double *number) {
    const mm_span word = mm_span_take_word(&file->rest);
    put_word(file, word);
    *number = NAN;
    return mm_span_is(word, "nan") || mm_span_is(word, "-nan") || parse_word(word, number);
}

static bool copy_text(ply_file *file, const declaration *property) {
    double count = 1;
    bool copied = property->count_size == 0 ||
                  (copy_number(file, &count) && is_count(count) && count <= property->count);
    for (size_t i = 0; copied && (double)i < count; i++) {
        double item;
        copied = copy_number(file, &item);
    }
    return copied;
}

/* The element's properties run up to `end`. */
static bool copy_element(ply_file *file, const declaration *element, const declaration *end) {
    if (element + 1 == end) {
        return element->count == 0;
    }
    for (size_t row = 0; (double)row < element->count; row++) {
        for (const declaration *property = element + 1; property < end; property++) {
            if (!(file->binary ? copy_binary(file, property) : copy_text(file, property))) {
                return false;
            }
        }
        mm_buffer_append_text(&file->out, file->binary ? "" : "\n");
    }
    return true;
}

static bool copy_body(ply_file *file) {
    const declaration *header = file->header.items;
    for (size_t first = 0, end = 1; first < file->header.count; first = end++) {
        while (end < file->header.count && !header[end].is_element) {
            end++;
        }
        if (!copy_element(file, &header[first], &header[end])) {
            return is_damaged(file);
        }
    }
    return !file->out.failed || mm_asset_no_memory(&file->model->asset);
}

static const char *format_of(mm_span rest) {
    static const char *const binary[] = {"binary_little_endian", "binary_big_endian"};
    while (rest.size > 0 && !mm_span_is(mm_span_take_word(&rest), "format")) {
        mm_span_take_line(&rest);
    }
    const mm_span name = mm_span_take_word(&rest);
    return mm_span_is(name, binary[0])   ? binary[0]
           : mm_span_is(name, binary[1]) ? binary[1]
                                         : "ascii";
}

bool mm_prepare_ply(mm_model *model) {
    const char *format = format_of(mm_span_of(&model->bytes));
    ply_file file = {.model = model,
                     .binary = strstr(format, "binary") != NULL,
                     .order = strstr(format, "big") ? MM_BIG_ENDIAN : MM_LITTLE_ENDIAN};
    if (!file.binary && !mm_asset_decode_text(&model->asset, "a PLY file", &model->bytes)) {
        return false;
    }
    file.rest = mm_span_of(&model->bytes);
    const bool done = read_header(&file, format) && copy_body(&file);
    free(file.header.items);
    mm_buffer_free(&model->bytes);
    model->bytes = file.out;
    return done;
}
