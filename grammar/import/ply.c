/* assimp makes room for whatever a PLY claims, and reads past the end of one that is cut short. So
 * the body is first walked against the header. */
#include "grammar/import/model.h"

#include <string.h>

/* assimp would take a body's first byte for more of the header's line end, if it looked like one.
 */
#define GUARD_ELEMENT "element edge 1\nproperty uchar guard\n"
#define GUARD_BYTE "*"

/* An element's line, or one of the property lines under it. */
typedef struct declaration {
    bool is_element;
    double count;      /* of an element */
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

static bool read_element(mm_span line, declaration *element) {
    mm_span_take_word(&line);
    element->is_element = true;
    return mm_span_take_numbers(&line, &element->count, 1) == 1 && element->count >= 0;
}

static bool read_property(mm_span line, declaration *property) {
    mm_span type = mm_span_take_word(&line);
    const bool is_list = mm_span_is(type, "list");
    if (is_list) {
        property->count_size = size_of_type(mm_span_take_word(&line));
        type = mm_span_take_word(&line);
    }
    property->item_size = size_of_type(type);
    return property->item_size > 0 && (property->count_size > 0 || !is_list) && line.size > 0;
}

static void copy_line(ply_file *file, mm_span line) {
    mm_buffer_append(&file->out, line.at, line.size);
    mm_buffer_append_char(&file->out, '\n');
}

static bool read_header_line(ply_file *file, mm_span whole) {
    mm_span line = whole;
    const mm_span keyword = mm_span_take_word(&line);
    const bool is_element = mm_span_is(keyword, "element");
    if (is_element || mm_span_is(keyword, "property")) {
        declaration declared = {0};
        if (is_element ? !read_element(line, &declared)
                       : file->header.count == 0 || !read_property(line, &declared)) {
            return is_damaged(file);
        }
        copy_line(file, whole);
        return mm_array_push(&file->header, declared) || mm_asset_no_memory(&file->model->asset);
    }
    const mm_span first = mm_span_take_word(&line);
    if (mm_span_is(keyword, "format")) {
        file->binary = !mm_span_is(first, "ascii");
        file->order = mm_span_is(first, "binary_big_endian") ? MM_BIG_ENDIAN : MM_LITTLE_ENDIAN;
        copy_line(file, whole);
        mm_buffer_append_text(&file->out, file->binary ? GUARD_ELEMENT : "");
    } else if (mm_span_is(keyword, "comment") && mm_span_is(first, "TextureFile")) {
        mm_look look = mm_look_plain();
        look.picture = mm_asset_find(&file->model->asset, mm_span_trim(line), &file->model->arena);
        return look.picture && (mm_array_push(&file->model->library, look) ||
                                mm_asset_no_memory(&file->model->asset));
    }
    return true;
}

static bool read_header(ply_file *file) {
    if (!mm_span_is(mm_span_take_word(&file->rest), "ply")) {
        return mm_asset_fail(&file->model->asset, "it is not a PLY file");
    }
    mm_buffer_append_text(&file->out, "ply\n");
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
    if (length.size < property->count_size || count > file->rest.size / property->item_size) {
        return false;
    }
    mm_span_take(&file->rest, (size_t)count * property->item_size);
    mm_buffer_append(&file->out, start, (size_t)(file->rest.at - start));
    return true;
}

static bool copy_word(ply_file *file) {
    const mm_span word = mm_span_take_word(&file->rest);
    mm_buffer_append(&file->out, word.at, word.size);
    mm_buffer_append_char(&file->out, ' ');
    return word.size > 0;
}

static bool copy_text(ply_file *file, const declaration *property) {
    double count = 0;
    mm_span ahead = file->rest;
    if (property->count_size > 0 && (mm_span_take_numbers(&ahead, &count, 1) == 0 || count < 0)) {
        return false;
    }
    bool copied = copy_word(file);
    for (size_t i = 0; copied && (double)i < count; i++) {
        copied = copy_word(file);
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

bool mm_prepare_ply(mm_model *model) {
    const char *start = mm_buffer_text(&model->bytes);
    const bool is_binary =
        strstr(start, "binary_little_endian") || strstr(start, "binary_big_endian");
    if (!is_binary && !mm_asset_decode_text(&model->asset, "a PLY file", &model->bytes)) {
        return false;
    }
    ply_file file = {.model = model, .rest = mm_span_of(&model->bytes)};
    const bool done = read_header(&file) && copy_body(&file);
    free(file.header.items);
    mm_buffer_free(&model->bytes);
    model->bytes = file.out;
    return done;
}
