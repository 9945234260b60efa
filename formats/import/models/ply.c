/* PLY files. Nothing is allocated for a count that the header claims, only for rows that are there.
 */
#include "formats/import/models/ply_header.h"

#include "vm/base/number.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

typedef struct ply_file {
    mm_model *model;
    mm_ply_header header;
    mm_span rest;
    const mm_ply_element *vertex_element; /* or NULL */
    MM_ARRAY(mm_vertex) vertices;         /* with their normals as they came */
    bool has_faces;

    /* The row that is being read. */
    const mm_ply_element *element;
    uint64_t row;
    double values[MM_PLY_CORNERS];
    MM_ARRAY(double) lists[MM_PLY_UNUSED - MM_PLY_CORNERS];
} ply_file;

/* ---- Rows ---- */

static bool fail_in_row(const ply_file *ply, const char *cause) {
    const mm_span name = ply->element->name;
    return mm_asset_fail(&ply->model->asset, "%s, in %.*s %" PRIu64 " of %" PRIu64, cause,
                         mm_span_shown_size(name), name.at, ply->row + 1, ply->element->count);
}

static bool take_number(ply_file *ply, mm_ply_type type, double *number) {
    const bool is_binary = ply->header.is_binary;
    const mm_span taken =
        is_binary ? mm_span_take(&ply->rest, type.size) : mm_span_take_word(&ply->rest);
    if (taken.size < (is_binary ? type.size : 1U)) {
        return fail_in_row(ply, "the file is cut short");
    }
    if (!is_binary) {
        *number = NAN; /* scanners write that for a normal that they lack */
        return mm_number_parse(taken.at, taken.size, number) == taken.size ||
               mm_span_is(taken, "nan") || mm_span_is(taken, "-nan") ||
               fail_in_row(ply, "the file is damaged: a word is not a number");
    }
    *number = type.is_real     ? mm_span_real(taken, ply->header.order)
              : type.is_signed ? (double)mm_span_signed(taken, ply->header.order)
                               : (double)mm_span_whole(taken, ply->header.order);
    return true;
}

static bool take_list(ply_file *ply, const mm_ply_property *property) {
    double count = 0;
    if (!take_number(ply, property->count_type, &count)) {
        return false;
    }
    if (!(count >= 0 && count == floor(count))) {
        return fail_in_row(ply, "the file is damaged: a list has no proper length");
    }
    for (size_t i = 0; (double)i < count; i++) {
        double item = 0;
        if (!take_number(ply, property->type, &item)) {
            return false;
        }
        if (property->role != MM_PLY_UNUSED &&
            !mm_array_push(&ply->lists[property->role - MM_PLY_CORNERS], item)) {
            return mm_asset_no_memory(&ply->model->asset);
        }
    }
    return true;
}

/* A colour's channels come out from 0 to 1. */
static bool take_value(ply_file *ply, const mm_ply_property *property) {
    double value = 0;
    if (!take_number(ply, property->type, &value)) {
        return false;
    }
    if (property->role >= MM_PLY_COLOR && property->role < MM_PLY_END && !property->type.is_real) {
        value /= property->type.size == 2 ? UINT16_MAX : UINT8_MAX;
    }
    if (property->role != MM_PLY_UNUSED) {
        ply->values[property->role] = value;
    }
    return true;
}

static bool take_row(ply_file *ply) {
    ply->lists[0].count = ply->lists[1].count = 0;
    for (size_t i = 0; i < ply->element->property_count; i++) {
        const mm_ply_property *property =
            &ply->header.properties.items[ply->element->first_property + i];
        if (!(property->count_type.size > 0 ? take_list : take_value)(ply, property)) {
            return false;
        }
    }
    return true;
}

static void read_color(const ply_file *ply, uint8_t color[4]) {
    for (size_t i = 0; i < 4; i++) {
        color[i] = mm_color_byte(ply->values[MM_PLY_COLOR + i]);
    }
}

/* ---- Vertices ---- */

static bool keep_vertex(ply_file *ply) {
    float numbers[MM_PLY_COLOR];
    for (size_t i = 0; i < MM_COUNT_OF(numbers); i++) {
        numbers[i] = fabs(ply->values[i]) <= FLT_MAX ? (float)ply->values[i] : INFINITY;
    }
    mm_vertex vertex;
    memcpy(vertex.position, &numbers[MM_PLY_POSITION], sizeof vertex.position);
    memcpy(vertex.normal, &numbers[MM_PLY_NORMAL], sizeof vertex.normal);
    memcpy(vertex.uv, &numbers[MM_PLY_UV], sizeof vertex.uv);
    read_color(ply, vertex.color);
    const mm_asset *asset = &ply->model->asset;
    if (mm_mesh_bytes(ply->vertices.count + 1, 0) > mm_asset_budget_left(asset->importer->budget)) {
        return mm_asset_pass_limit(asset, MM_LIMIT_ASSETS);
    }
    return (mm_array_push(&ply->vertices, vertex) || mm_asset_no_memory(asset)) &&
           mm_model_go_on(ply->model);
}

/* Some scanners write an alpha of 0 throughout. */
static void ignore_unused_alpha(ply_file *ply) {
    for (size_t i = 0; i < ply->vertices.count; i++) {
        if (ply->vertices.items[i].color[3] > 0) {
            return;
        }
    }
    for (size_t i = 0; i < ply->vertices.count; i++) {
        ply->vertices.items[i].color[3] = UINT8_MAX;
    }
}

/* ---- Faces ---- */

/* `uvs` has a pair for each corner, or is NULL. */
static bool add_face(ply_file *ply, mm_primitive primitive, const double *corners, size_t count,
                     const double *uvs) {
    mm_model *model = ply->model;
    const double texture = ply->values[MM_PLY_TEXTURE];
    const bool has_texture = texture >= 0 && texture + 1 < (double)model->materials.count;
    mm_model_material *material =
        mm_model_use_material(model, has_texture ? (uint32_t)texture + 1 : 0);
    if (!material || !mm_model_face(model, material, primitive,
                                    mm_ply_has(ply->vertex_element, MM_PLY_NORMAL))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!(corners[i] >= 0 && corners[i] < (double)ply->vertices.count)) {
            return fail_in_row(ply, "it uses a vertex that it does not have");
        }
        const mm_vertex *own = &ply->vertices.items[(size_t)corners[i]];
        mm_model_vertex vertex = {
            .position = mm_vertex_position(own),
            .normal = mm_vertex_normal(own),
            .uv = {uvs ? uvs[2 * i] : own->uv[0], uvs ? uvs[2 * i + 1] : own->uv[1]}};
        memcpy(vertex.color, own->color, sizeof vertex.color);
        if (!mm_ply_has(ply->vertex_element, MM_PLY_COLOR)) {
            read_color(ply, vertex.color);
            vertex.color[3] = vertex.color[3] > 0 ? vertex.color[3] : UINT8_MAX;
        }
        if (!mm_model_corner(model, material, &vertex)) {
            return false;
        }
    }
    ply->has_faces = true;
    return count >= mm_primitive_corners(primitive) ||
           mm_model_omit(model, "a face that has too few corners");
}

/* A negative index ends one strip and starts the next. */
static bool add_strips(ply_file *ply) {
    const double *corners = ply->lists[0].items;
    size_t length = 0;
    for (size_t i = 0; i < ply->lists[0].count; i++) {
        length = corners[i] < 0 ? 0 : length + 1;
        if (length >= 3) {
            const size_t turned = length % 2 == 0;
            const double triangle[] = {corners[i - 2 + turned], corners[i - 1 - turned],
                                       corners[i]};
            if (!add_face(ply, MM_TRIANGLES, triangle, 3, NULL)) {
                return false;
            }
        }
    }
    return true;
}

static bool use_row(ply_file *ply) {
    const size_t count = ply->lists[0].count;
    switch (ply->element->kind) {
    case MM_PLY_FACES:
        return add_face(ply, MM_TRIANGLES, ply->lists[0].items, count,
                        ply->lists[1].count >= 2 * count ? ply->lists[1].items : NULL);
    case MM_PLY_STRIPS:
        return add_strips(ply);
    case MM_PLY_EDGES:
        return !mm_ply_has(ply->element, MM_PLY_END) ||
               add_face(ply, MM_LINES, &ply->values[MM_PLY_END], 2, NULL);
    default:
        return true;
    }
}

static void start_element(ply_file *ply, const mm_ply_element *element) {
    ply->element = element;
    for (size_t role = 0; role < MM_COUNT_OF(ply->values); role++) {
        ply->values[role] = role >= MM_PLY_COLOR && role < MM_PLY_END;
    }
}

/* `use` is NULL to skip the element. */
static bool read_element(ply_file *ply, const mm_ply_element *element, bool (*use)(ply_file *ply)) {
    start_element(ply, element);
    for (ply->row = 0; element->property_count > 0 && ply->row < element->count; ply->row++) {
        if (!take_row(ply) || (use && !use(ply))) {
            return false;
        }
    }
    return true;
}

static bool read_faces(ply_file *ply, const mm_ply_element *first, const mm_ply_element *end) {
    for (const mm_ply_element *element = first; element < end; element++) {
        const bool colors_clash = element->count > 0 && mm_ply_has(element, MM_PLY_COLOR) &&
                                  mm_ply_has(ply->vertex_element, MM_PLY_COLOR);
        if ((colors_clash &&
             !mm_model_omit(ply->model, "its faces' colours, since its vertices have their own")) ||
            !read_element(ply, element, use_row)) {
            return false;
        }
    }
    return true;
}

static bool add_point_cloud(ply_file *ply) {
    start_element(ply, ply->vertex_element);
    for (size_t i = 0; i < ply->vertices.count; i++) {
        if (!add_face(ply, MM_POINTS, &(double){(double)i}, 1, NULL)) {
            return false;
        }
    }
    return true;
}

/* Any elements that come before the vertices are skipped, and read after them. */
static bool read_body(ply_file *ply) {
    const mm_ply_element *first = ply->header.elements.items;
    const size_t count = ply->header.elements.count;
    size_t index = 0;
    for (ply->rest = ply->header.body; index < count && first[index].kind != MM_PLY_VERTICES;
         index++) {
        if (!read_element(ply, &first[index], NULL)) {
            return false;
        }
    }
    const uint32_t position = 7U << MM_PLY_POSITION;
    if (index == count || (first[index].roles & position) != position) {
        return mm_asset_fail(&ply->model->asset,
                             "its header is damaged or cut short: no vertex has an x, y and z");
    }
    ply->vertex_element = &first[index];
    if (!read_element(ply, ply->vertex_element, keep_vertex)) {
        return false;
    }
    ignore_unused_alpha(ply);
    if (!read_faces(ply, ply->vertex_element + 1, first + count)) {
        return false;
    }
    ply->rest = ply->header.body;
    return read_faces(ply, first, ply->vertex_element) && (ply->has_faces || add_point_cloud(ply));
}

bool mm_read_ply(mm_model *model) {
    ply_file ply = {.model = model};
    const bool read = mm_read_ply_header(model, &ply.header) && read_body(&ply);
    free(ply.header.elements.items);
    free(ply.header.properties.items);
    free(ply.vertices.items);
    free(ply.lists[0].items);
    free(ply.lists[1].items);
    return read;
}
