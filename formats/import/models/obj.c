/* OBJ files. A face may use vertices and materials that are declared after it, so a first pass
 * reads those, and a second the faces. */
#include "formats/import/models/mtl.h"

#include <float.h>
#include <math.h>

enum {
    COLORED_VERTEX = 6 /* numbers */
};

/* In the order that a corner names them. */
typedef enum list_kind {
    POSITIONS,
    UVS,
    NORMALS,
    LIST_COUNT
} list_kind;

static const char *const keywords[LIST_COUNT] = {"v", "vt", "vn"};

typedef struct list_item {
    float at[3];
    uint8_t color[4];
} list_item;

static const list_item absent;

/* The vertex that a position last became. Most corners that use it again want the same one. */
typedef struct known_vertex {
    const list_item *uv;
    const list_item *normal;
    const mm_model_material *material; /* NULL while there is none */
    uint32_t vertex;
} known_vertex;

typedef struct obj_file {
    mm_model *model;
    mm_span rest;
    const char *line_start;
    mm_mtl_library library;
    MM_ARRAY(list_item) lists[LIST_COUNT];

    /* In the second pass. */
    size_t passed[LIST_COUNT]; /* a negative index counts back from here */
    mm_span material_name;
    mm_model_material *material; /* NULL until a face needs it */
    known_vertex *known;         /* one for each position, in a file that has normals */
    bool has_faces;
} obj_file;

/* ---- Lines ---- */

/* For messages. A line end that was joined has become a vertical tab. */
static size_t line_number(const obj_file *obj) {
    size_t number = 1;
    for (const char *at = obj->model->bytes.bytes; at < obj->line_start; at++) {
        number += *at == '\n' || *at == '\v';
    }
    return number;
}

static mm_span without_comment(mm_span line) {
    const char *mark = memchr(line.at, '#', line.size);
    return mark ? mm_span_trim((mm_span){line.at, (size_t)(mark - line.at)}) : line;
}

/* Names may hold a # or end in a backslash; lines of numbers go on after one. Such a break is
 * blanked where it lies, and so the second pass finds one line. */
static mm_span take_line(obj_file *obj) {
    mm_span line = mm_span_take_line(&obj->rest);
    obj->line_start = line.at;
    if (line.size == 0 || !strchr("vflpVFLP", *line.at)) {
        return line;
    }
    char *text = obj->model->bytes.bytes;
    mm_span last = without_comment(line);
    bool had_comment = last.size < line.size;
    while (!had_comment && last.size > 0 && last.at[last.size - 1] == '\\' && obj->rest.size > 0) {
        text[last.at + last.size - 1 - text] = ' ';
        text[obj->rest.at - 1 - text] = '\v';
        const mm_span next = mm_span_take_line(&obj->rest);
        last = without_comment(next);
        had_comment = last.size < next.size;
    }
    return (mm_span){line.at, (size_t)(last.at + last.size - line.at)};
}

static list_kind list_named(mm_span keyword) {
    list_kind kind = POSITIONS;
    while (kind < LIST_COUNT && !mm_span_is(keyword, keywords[kind])) {
        kind++;
    }
    return kind;
}

/* ---- The first pass ---- */

/* A file name may hold spaces, and one line may name several files. */
static bool read_libraries(obj_file *obj, mm_span names) {
    while ((names = mm_span_trim(names)).size > 0) {
        const char *start = names.at;
        mm_span word;
        do {
            word = mm_span_take_word(&names);
        } while (names.size > 0 && !mm_span_ends_with(word, ".mtl"));
        if (!mm_mtl_read(&obj->library, (mm_span){start, (size_t)(names.at - start)})) {
            return false;
        }
    }
    return true;
}

/* Exporters write "nan" for a normal or texture coordinate that they lack. It becomes 0. */
static bool read_item(obj_file *obj, list_kind kind, mm_span line) {
    double numbers[COLORED_VERTEX] = {0};
    const size_t count = mm_span_take_numbers(&line, numbers, COLORED_VERTEX);
    if (kind == POSITIONS && count < 3) {
        return mm_asset_fail(
            &obj->model->asset,
            "the vertex on its line %zu needs three numbers, with only spaces between them",
            line_number(obj));
    }
    list_item item = {.color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};
    for (size_t i = 0; i < 3; i++) {
        item.at[i] = fabs(numbers[i]) <= FLT_MAX ? (float)numbers[i] : INFINITY;
        item.color[i] = count == COLORED_VERTEX ? mm_color_byte(numbers[3 + i]) : UINT8_MAX;
    }
    return (mm_array_push(&obj->lists[kind], item) || mm_asset_no_memory(&obj->model->asset)) &&
           mm_model_go_on(obj->model);
}

static bool read_declaration(obj_file *obj, mm_span line) {
    if (line.size == 0 || *line.at == 'f') {
        return true;
    }
    const mm_span keyword = mm_span_take_word(&line);
    const list_kind kind = list_named(keyword);
    if (kind < LIST_COUNT) {
        return read_item(obj, kind, line);
    }
    return !mm_span_is(keyword, "mtllib") || read_libraries(obj, line);
}

/* ---- The second pass ---- */

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Reads "V", "V/T", "V//N" or "V/T/N". What is absent is 0. */
static bool parse_corner(mm_span word, int64_t numbers[LIST_COUNT]) {
    const char *at = word.at;
    const char *end = at + word.size;
    if (*at == '/') {
        return false;
    }
    for (size_t i = 0; i < LIST_COUNT; i++) {
        const bool is_negative = at < end && *at == '-';
        at += at < end && (*at == '-' || *at == '+');
        int64_t number = 0;
        for (; at < end && is_digit(*at); at++) {
            number = number <= UINT32_MAX ? 10 * number + (*at - '0') : number;
        }
        numbers[i] = is_negative ? -number : number;
        if (at < end && *at++ != '/') {
            return false;
        }
    }
    return at == end;
}

/* A corner may name a texture coordinate or normal in a file that has none at all. */
static bool find_item(const obj_file *obj, list_kind kind, int64_t number, const list_item **item) {
    const size_t count = obj->lists[kind].count;
    if (kind != POSITIONS && (number == 0 || count == 0)) {
        *item = &absent;
        return true;
    }
    const int64_t index = number > 0 ? number - 1 : (int64_t)obj->passed[kind] + number;
    if (number == 0) {
        return mm_asset_fail(&obj->model->asset,
                             "the face on its line %zu is damaged: vertices count from 1, not 0",
                             line_number(obj));
    }
    if (index < 0 || (uint64_t)index >= count) {
        return mm_asset_fail(&obj->model->asset,
                             "the face on its line %zu has an index out of range: there are %zu "
                             "'%s' lines",
                             line_number(obj), count, keywords[kind]);
    }
    *item = &obj->lists[kind].items[index];
    return true;
}

static mm_vector vector_of(const list_item *item) {
    return (mm_vector){item->at[0], item->at[1], item->at[2]};
}

static bool find_items(const obj_file *obj, mm_span word, const list_item *items[LIST_COUNT]) {
    int64_t numbers[LIST_COUNT];
    if (!parse_corner(word, numbers)) {
        return mm_asset_fail(&obj->model->asset,
                             "the face on its line %zu has a corner that is not a number",
                             line_number(obj));
    }
    for (list_kind kind = POSITIONS; kind < LIST_COUNT; kind++) {
        if (!find_item(obj, kind, numbers[kind], &items[kind])) {
            return false;
        }
    }
    return true;
}

static mm_model_vertex vertex_of(const list_item *const items[LIST_COUNT]) {
    mm_model_vertex vertex = {.position = vector_of(items[POSITIONS]),
                              .normal = vector_of(items[NORMALS]),
                              .uv = {items[UVS]->at[0], items[UVS]->at[1]}};
    memcpy(vertex.color, items[POSITIONS]->color, sizeof vertex.color);
    return vertex;
}

static bool read_corner(obj_file *obj, mm_span word) {
    const list_item *items[LIST_COUNT] = {&absent, &absent, &absent};
    if (!find_items(obj, word, items)) {
        return false;
    }
    const mm_model_vertex vertex = vertex_of(items);
    return mm_model_corner(obj->model, obj->material, &vertex);
}

/* Gives MM_NO_INDEX for a corner with no normal, whose vertex depends on its face. */
static bool weld_corner(obj_file *obj, mm_span word, uint32_t *number) {
    const list_item *items[LIST_COUNT] = {&absent, &absent, &absent};
    if (!find_items(obj, word, items)) {
        return false;
    }
    known_vertex *known = &obj->known[items[POSITIONS] - obj->lists[POSITIONS].items];
    if (known->material != obj->material || known->uv != items[UVS] ||
        known->normal != items[NORMALS]) {
        const mm_model_vertex vertex = vertex_of(items);
        mm_corner corner;
        *known = (known_vertex){items[UVS], items[NORMALS], obj->material, MM_NO_INDEX};
        if (!mm_model_make_corner(obj->model, obj->material, &vertex, &corner)) {
            return false;
        }
        if (!mm_vertex_lacks_normal(&corner.vertex) &&
            !mm_builder_vertex(&obj->model->builder, &corner, &known->vertex)) {
            return mm_model_builder_failed(obj->model);
        }
    }
    *number = known->vertex;
    return true;
}

/* The quick way, for the commonest face: three corners with normals. Any other is not `is_done`. */
static bool read_triangle(obj_file *obj, mm_span line, bool *is_done) {
    mm_span words[3];
    for (size_t i = 0; i < 3; i++) {
        words[i] = mm_span_take_word(&line);
    }
    if (words[2].size == 0 || line.size > 0) {
        return true;
    }
    uint32_t vertices[3] = {0};
    for (size_t i = 0; i < 3; i++) {
        if (!weld_corner(obj, words[i], &vertices[i])) {
            return false;
        }
        if (vertices[i] == MM_NO_INDEX) {
            return true;
        }
    }
    *is_done = mm_builder_indices(&obj->model->builder, vertices, 3);
    return *is_done || mm_model_builder_failed(obj->model);
}

static bool read_face(obj_file *obj, mm_primitive primitive, mm_span line) {
    if (!obj->material) {
        obj->material = mm_mtl_use(&obj->library, obj->material_name);
    }
    if (!obj->material || !mm_model_face(obj->model, obj->material, primitive, false)) {
        return false;
    }
    obj->has_faces = true;
    bool is_done = false;
    if (primitive == MM_TRIANGLES && obj->known &&
        (!read_triangle(obj, line, &is_done) || is_done)) {
        return is_done;
    }
    size_t count = 0;
    for (mm_span word; (word = mm_span_take_word(&line)).size > 0; count++) {
        if (!read_corner(obj, word)) {
            return false;
        }
    }
    if (count >= mm_primitive_corners(primitive)) {
        return true;
    }
    return obj->rest.size > 0
               ? mm_model_omit(obj->model, "a face that has too few corners")
               : mm_asset_fail(&obj->model->asset, "the file is cut short in its line %zu",
                               line_number(obj));
}

static uint32_t smoothing_group(mm_span line) {
    double number = 0;
    if (mm_span_take_numbers(&line, &number, 1) == 0) {
        return mm_span_is(mm_span_take_word(&line), "on") ? 1 : MM_FLAT;
    }
    return (uint32_t)fmod(fabs(number), MM_SMOOTH_BY_ANGLE);
}

static bool read_statement(obj_file *obj, mm_span line) {
    const mm_span keyword = mm_span_take_word(&line);
    if (mm_span_is(keyword, "f")) {
        return read_face(obj, MM_TRIANGLES, line);
    }
    const list_kind kind = list_named(keyword);
    if (kind < LIST_COUNT) {
        obj->passed[kind]++;
    } else if (mm_span_is(keyword, "l") || mm_span_is(keyword, "p")) {
        return read_face(obj, mm_span_is(keyword, "l") ? MM_LINES : MM_POINTS, line);
    } else if (mm_span_is(keyword, "s")) {
        obj->model->builder.smoothing = smoothing_group(line);
    } else if (mm_span_is(keyword, "usemtl")) {
        obj->material_name = mm_span_trim(line);
        obj->material = NULL;
    } else if (mm_span_is(keyword, "curv") || mm_span_is(keyword, "surf")) {
        return mm_model_omit(obj->model, "its free-form curves and surfaces");
    }
    return true;
}

static bool read_each_line(obj_file *obj, bool (*read)(obj_file *obj, mm_span line)) {
    obj->rest = mm_span_of(&obj->model->bytes);
    while (obj->rest.size > 0) {
        if (!read(obj, take_line(obj))) {
            return false;
        }
    }
    return true;
}

static bool make_room(obj_file *obj) {
    const bool is_useful = obj->lists[NORMALS].count > 0 && obj->lists[POSITIONS].count > 0;
    obj->known = is_useful ? calloc(obj->lists[POSITIONS].count, sizeof *obj->known) : NULL;
    return obj->known || !is_useful || mm_asset_no_memory(&obj->model->asset);
}

bool mm_read_obj(mm_model *model) {
    obj_file obj = {.model = model, .library = {.model = model}, .material_name = {"", 0}};
    const bool read =
        mm_asset_decode_text(&model->asset, "an OBJ file", &model->bytes) &&
        read_each_line(&obj, read_declaration) && make_room(&obj) &&
        read_each_line(&obj, read_statement) &&
        (obj.has_faces ||
         mm_asset_fail(&model->asset, "it has no faces: it is not an OBJ model, or is cut short"));
    free(obj.known);
    mm_mtl_library_free(&obj.library);
    for (size_t kind = 0; kind < LIST_COUNT; kind++) {
        free(obj.lists[kind].items);
    }
    return read;
}
