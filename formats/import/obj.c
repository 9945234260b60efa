/* assimp drops, without a word, an indented line, a vertex with a number such as .5 or with an
 * alpha, and the first line after a BOM; every later face then joins the wrong corners. So it is
 * given only the lines that matter, in the plainest spelling. */
#include "formats/import/model.h"

#include <inttypes.h>
#include <string.h>

enum {
    COLORED_VERTEX = 6 /* numbers */
};

typedef struct tidying {
    mm_model *model;
    mm_span rest;
    size_t line;
    bool has_colors;
    bool has_faces;
    mm_buffer out;
} tidying;

/* A file name may hold spaces, and one line may name several files. */
static bool read_libraries(mm_model *model, mm_span names) {
    while ((names = mm_span_trim(names)).size > 0) {
        const char *start = names.at;
        mm_span word;
        do {
            word = mm_span_take_word(&names);
        } while (names.size > 0 && !mm_span_ends_with(word, ".mtl"));
        if (!mm_read_mtl(model, (mm_span){start, (size_t)(names.at - start)})) {
            return false;
        }
    }
    return true;
}

static bool survey(tidying *obj) {
    for (mm_span rest = obj->rest; rest.size > 0;) {
        mm_span line = mm_span_take_line(&rest);
        const mm_span keyword = mm_span_take_word(&line);
        if (mm_span_is(keyword, "v") && !obj->has_colors) {
            double numbers[COLORED_VERTEX];
            obj->has_colors =
                mm_span_take_numbers(&line, numbers, COLORED_VERTEX) == COLORED_VERTEX;
        } else if (mm_span_is(keyword, "mtllib") && !read_libraries(obj->model, line)) {
            return false;
        }
    }
    return true;
}

static mm_span without_comment(mm_span line) {
    const char *mark = memchr(line.at, '#', line.size);
    return mark ? mm_span_trim((mm_span){line.at, (size_t)(mark - line.at)}) : line;
}

static void copy_numbers(tidying *obj, mm_span *line, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mm_span word = mm_span_take_word(line);
        mm_buffer_append_char(&obj->out, ' ');
        if (*word.at == '-' || *word.at == '+') {
            mm_buffer_append(&obj->out, mm_span_take(&word, 1).at, 1);
        }
        mm_buffer_append_text(&obj->out, *word.at == '.' || *word.at == ',' ? "0" : "");
        for (size_t n = 0; n < word.size; n++) {
            mm_buffer_append(&obj->out, word.at[n] == ',' ? "." : &word.at[n], 1);
        }
    }
}

static size_t count_numbers(mm_span line) {
    double numbers[COLORED_VERTEX];
    return mm_span_take_numbers(&line, numbers, COLORED_VERTEX);
}

static bool tidy_vertex(tidying *obj, mm_span line) {
    const size_t count = count_numbers(line);
    if (count < 3) {
        return mm_asset_fail(&obj->model->asset,
                             "the vertex on its line %zu needs three numbers, with only spaces "
                             "between them",
                             obj->line);
    }
    mm_buffer_append_char(&obj->out, 'v');
    copy_numbers(obj, &line, count == COLORED_VERTEX ? count : 3);
    mm_buffer_append_text(&obj->out, obj->has_colors && count < COLORED_VERTEX ? " 1 1 1\n" : "\n");
    return true;
}

/* Exporters write "nan" for a normal or texture coordinate that they lack. It becomes 0. */
static void tidy_attribute(tidying *obj, const char *keyword, mm_span line, size_t wanted) {
    const size_t found = count_numbers(line);
    mm_buffer_append_text(&obj->out, keyword);
    copy_numbers(obj, &line, found < wanted ? found : wanted);
    for (size_t i = found; i < wanted; i++) {
        mm_buffer_append_text(&obj->out, " 0");
    }
    mm_buffer_append_char(&obj->out, '\n');
}

static bool is_corner(mm_span word) {
    return strspn(word.at, "0123456789/+-") >= word.size && *word.at != '/';
}

static bool tidy_face(tidying *obj, mm_span line) {
    size_t corners = 0;
    mm_buffer_append_char(&obj->out, 'f');
    for (mm_span word; (word = mm_span_take_word(&line)).size > 0;) {
        if (line.size == 0 && mm_span_ends_with(word, "\\")) {
            word.size--;
            line = without_comment(mm_span_take_line(&obj->rest));
            obj->line++;
        }
        if (!is_corner(word)) {
            return mm_asset_fail(&obj->model->asset,
                                 "the face on its line %zu has a corner that is not a number",
                                 obj->line);
        }
        mm_buffer_append_text(&obj->out, word.size > 0 ? " " : "");
        mm_buffer_append(&obj->out, word.at, word.size);
        corners += word.size > 0;
    }
    mm_buffer_append_char(&obj->out, '\n');
    obj->has_faces = true;
    return corners >= 3 || obj->rest.size > 0 ||
           mm_asset_fail(&obj->model->asset, "the file is cut short in its line %zu", obj->line);
}

static bool tidy_line(tidying *obj, mm_span line) {
    const mm_span keyword = mm_span_take_word(&line);
    if (mm_span_is(keyword, "v")) {
        return tidy_vertex(obj, without_comment(line));
    }
    if (mm_span_is(keyword, "f")) {
        return tidy_face(obj, without_comment(line));
    }
    if (mm_span_is(keyword, "vt")) {
        tidy_attribute(obj, "vt", without_comment(line), 2);
    } else if (mm_span_is(keyword, "vn")) {
        tidy_attribute(obj, "vn", without_comment(line), 3);
    } else if (mm_span_is(keyword, "usemtl")) {
        const mm_span name = mm_span_trim(line);
        mm_buffer_printf(&obj->out, "usemtl %" PRIu32 "\n",
                         mm_names_find(&obj->model->library_names, name.at, name.size));
    }
    return true;
}

static bool tidy(tidying *obj) {
    /* Otherwise assimp gives the first material to the faces that come before it. */
    mm_buffer_append_text(&obj->out, "o model\nusemtl plain\n");
    while (obj->rest.size > 0) {
        obj->line++;
        if (!tidy_line(obj, mm_span_take_line(&obj->rest))) {
            return false;
        }
    }
    if (!obj->has_faces) {
        return mm_asset_fail(&obj->model->asset,
                             "it has no faces: it is not an OBJ model, or is cut short");
    }
    return !obj->out.failed || mm_asset_no_memory(&obj->model->asset);
}

bool mm_prepare_obj(mm_model *model) {
    if (!mm_asset_decode_text(&model->asset, "an OBJ file", &model->bytes)) {
        return false;
    }
    tidying obj = {.model = model, .rest = mm_span_of(&model->bytes)};
    const bool done = survey(&obj) && tidy(&obj);
    mm_buffer_free(&model->bytes);
    model->bytes = obj.out;
    return done;
}
