#include "formats/import/models/ply_header.h"

#include "vm/base/number.h"

#include <math.h>

static mm_ply_type type_named(mm_span name) {
    static const struct {
        const char *names[2];
        mm_ply_type type;
    } types[] = {{{"char", "int8"}, {1, true, false}},    {{"uchar", "uint8"}, {1, false, false}},
                 {{"short", "int16"}, {2, true, false}},  {{"ushort", "uint16"}, {2, false, false}},
                 {{"int", "int32"}, {4, true, false}},    {{"uint", "uint32"}, {4, false, false}},
                 {{"float", "float32"}, {4, true, true}}, {{"double", "float64"}, {8, true, true}}};
    for (size_t i = 0; i < MM_COUNT_OF(types); i++) {
        if (mm_span_is(name, types[i].names[0]) || mm_span_is(name, types[i].names[1])) {
            return types[i].type;
        }
    }
    return (mm_ply_type){0};
}

static mm_ply_role role_named(mm_span name) {
    /* A row for each role, in order. */
    static const char *const names[MM_PLY_UNUSED][4] = {{"x"},
                                                        {"y"},
                                                        {"z"},
                                                        {"nx", "normal_x"},
                                                        {"ny", "normal_y"},
                                                        {"nz", "normal_z"},
                                                        {"u", "s", "texture_u", "tx"},
                                                        {"v", "t", "texture_v", "ty"},
                                                        {"red", "r", "diffuse_red"},
                                                        {"green", "g", "diffuse_green"},
                                                        {"blue", "b", "diffuse_blue"},
                                                        {"alpha", "diffuse_alpha"},
                                                        {"vertex1"},
                                                        {"vertex2"},
                                                        {"texnumber"},
                                                        {"vertex_indices", "vertex_index"},
                                                        {"texcoord"}};
    for (mm_ply_role role = MM_PLY_POSITION; role < MM_PLY_UNUSED; role++) {
        for (size_t i = 0; i < 4 && names[role][i]; i++) {
            if (mm_span_is(name, names[role][i])) {
                return role;
            }
        }
    }
    return MM_PLY_UNUSED;
}

static bool suits(mm_ply_kind kind, mm_ply_role role) {
    const bool is_color = role >= MM_PLY_COLOR && role < MM_PLY_END;
    switch (kind) {
    case MM_PLY_VERTICES:
        return role < MM_PLY_END;
    case MM_PLY_FACES:
        return is_color || (role >= MM_PLY_TEXTURE && role < MM_PLY_UNUSED);
    case MM_PLY_STRIPS:
        return role == MM_PLY_CORNERS;
    case MM_PLY_EDGES:
        return is_color || role == MM_PLY_END || role == MM_PLY_END + 1;
    default:
        return false;
    }
}

static bool is_damaged(const mm_model *model, mm_span line) {
    return mm_asset_fail(&model->asset, "its header is damaged or cut short, at '%.*s'",
                         mm_span_shown_size(line), line.at);
}

static bool read_element(mm_model *model, mm_ply_header *header, mm_span line, mm_span rest) {
    static const char *const kinds[MM_PLY_OTHER] = {"vertex", "face", "tristrips", "edge"};
    mm_ply_element element = {.name = mm_span_take_word(&rest),
                              .first_property = header->properties.count};
    while (element.kind < MM_PLY_OTHER && !mm_span_is(element.name, kinds[element.kind])) {
        element.kind++;
    }
    /* With no decimal comma, which would make 1 of a count of 1,000. */
    const mm_span word = mm_span_take_word(&rest);
    double count = -1;
    if (mm_number_parse(word.at, word.size, &count) != word.size ||
        !(count >= 0 && count < 0x1p53 && count == floor(count))) {
        return is_damaged(model, line);
    }
    element.count = (uint64_t)count;
    if (!mm_array_push(&header->elements, element)) {
        return mm_asset_no_memory(&model->asset);
    }
    return element.kind != MM_PLY_OTHER || element.count == 0 ||
           mm_model_omit(model, "its element '%.*s'", mm_span_shown_size(element.name),
                         element.name.at);
}

static bool read_property(mm_model *model, mm_ply_header *header, mm_span line, mm_span rest) {
    mm_ply_property property = {0};
    mm_span type = mm_span_take_word(&rest);
    const bool is_list = mm_span_is(type, "list");
    if (is_list) {
        property.count_type = type_named(mm_span_take_word(&rest));
        type = mm_span_take_word(&rest);
    }
    property.type = type_named(type);
    const mm_span name = mm_span_take_word(&rest);
    if (header->elements.count == 0 || property.type.size == 0 || name.size == 0 ||
        (is_list && property.count_type.size == 0)) {
        return is_damaged(model, line);
    }
    mm_ply_element *element = &header->elements.items[header->elements.count - 1];
    const mm_ply_role role = role_named(name);
    const bool is_used = suits(element->kind, role) && is_list == (role >= MM_PLY_CORNERS);
    property.role = is_used ? role : MM_PLY_UNUSED;
    element->roles |= 1U << property.role;
    element->property_count++;
    if (!mm_array_push(&header->properties, property)) {
        return mm_asset_no_memory(&model->asset);
    }
    return is_used || element->kind == MM_PLY_OTHER || element->count == 0 ||
           mm_model_omit(model, "its property '%.*s'", mm_span_shown_size(name), name.at);
}

static bool read_comment(mm_model *model, mm_span rest) {
    if (!mm_span_is(mm_span_take_word(&rest), "TextureFile")) {
        return true;
    }
    const char *path = mm_asset_find(&model->asset, mm_span_trim(rest), &model->arena);
    const uint32_t picture = path ? mm_model_add_picture_file(model, path) : MM_NO_INDEX;
    mm_model_material *material = picture != MM_NO_INDEX ? mm_model_add_material(model) : NULL;
    if (material) {
        material->pictures[MM_MAP_BASE_COLOR] = picture;
    }
    return material != NULL;
}

static bool read_line(mm_model *model, mm_ply_header *header, mm_span line) {
    mm_span rest = line;
    const mm_span keyword = mm_span_take_word(&rest);
    if (mm_span_is(keyword, "element")) {
        return read_element(model, header, line, rest);
    }
    if (mm_span_is(keyword, "property")) {
        return read_property(model, header, line, rest);
    }
    return !mm_span_is(keyword, "comment") || read_comment(model, rest);
}

/* This comes before the rest, since only a text file may be decoded as text. */
static void read_format(mm_span rest, mm_ply_header *header) {
    while (rest.size > 0 && !mm_span_is(mm_span_take_word(&rest), "format")) {
        mm_span_take_line(&rest);
    }
    const mm_span name = mm_span_take_word(&rest);
    header->order = mm_span_is(name, "binary_big_endian") ? MM_BIG_ENDIAN : MM_LITTLE_ENDIAN;
    header->is_binary = header->order == MM_BIG_ENDIAN || mm_span_is(name, "binary_little_endian");
}

bool mm_read_ply_header(mm_model *model, mm_ply_header *header) {
    read_format(mm_span_of(&model->bytes), header);
    if (!header->is_binary && !mm_asset_decode_text(&model->asset, "a PLY file", &model->bytes)) {
        return false;
    }
    mm_span rest = mm_span_of(&model->bytes);
    if (!mm_span_is(mm_span_take_word(&rest), "ply")) {
        return mm_asset_fail(&model->asset, "it is not a PLY file");
    }
    while (rest.size > 0) {
        const mm_span line = mm_span_take_line(&rest);
        if (mm_span_is(line, "end_header")) {
            header->body = rest;
            return true;
        }
        if (!read_line(model, header, line)) {
            return false;
        }
    }
    return mm_asset_fail(&model->asset, "the file is cut short: it has no 'end_header'");
}
