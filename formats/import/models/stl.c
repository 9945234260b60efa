/* STL files. Their normals only repeat the facets' planes, so smooth ones are made instead. */
#include "formats/import/models/model.h"

#include "vm/base/text.h"

enum {
    COUNT_OFFSET = 80,
    HEADER_SIZE = 84,
    TRIANGLE_SIZE = 50,
    NORMAL_SIZE = 12,
    COLOR_FLAG = 0x8000
};

static const mm_model_vertex white = {.color = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}};

/* ---- Text ---- */

static bool fail_at(const mm_model *model, const mm_buffer *text, mm_span word, const char *cause) {
    return mm_asset_fail(&model->asset, "the file is damaged or cut short in its line %zu: %s",
                         mm_locate(NULL, text->bytes, (size_t)(word.at - text->bytes)).line, cause);
}

static bool read_text(mm_model *model, mm_model_material *plain, const mm_buffer *text) {
    bool ended = false;
    size_t corners = 0;
    for (mm_span rest = mm_span_of(text); rest.size > 0;) {
        const mm_span word = mm_span_take_word(&rest);
        if (mm_span_is(word, "vertex")) {
            double at[3];
            if (mm_span_take_numbers(&rest, at, 3) < 3) {
                return fail_at(model, text, word, "a vertex needs three numbers");
            }
            mm_model_vertex vertex = white;
            vertex.position = (mm_vector){at[0], at[1], at[2]};
            if ((corners++ == 0 && !mm_model_face(model, plain, MM_TRIANGLES, false)) ||
                !mm_model_corner(model, plain, &vertex)) {
                return false;
            }
            ended = false;
        } else if (mm_span_is(word, "facet") || mm_span_is(word, "endfacet")) {
            if (corners == 1 || corners == 2) {
                return fail_at(model, text, word, "a facet needs three vertices");
            }
            corners = 0;
        } else if (mm_span_is(word, "solid") || mm_span_is(word, "endsolid")) {
            ended = mm_span_is(word, "endsolid");
            mm_span_take_line(&rest);
        }
    }
    return ended || mm_asset_fail(&model->asset, "the file is cut short: it has no 'endsolid'");
}

/* ---- Bytes ---- */

/* Materialise Magics puts "COLOR=" and the usual colour in the header. NULL if it is not there. */
static const char *find_usual_color(const char *header) {
    static const char key[] = "COLOR=";
    for (size_t i = 0; i + strlen(key) + 4 <= COUNT_OFFSET; i++) {
        if (memcmp(header + i, key, strlen(key)) == 0) {
            return header + i + strlen(key);
        }
    }
    return NULL;
}

/* A facet's last two bytes may hold five bits for each channel. In Magics' files red is lowest, and
 * the top bit asks for the usual colour; in others blue is lowest, and that bit says it is valid.
 */
static void read_color(uint64_t bits, const char *usual, uint8_t color[4]) {
    const bool has_own = ((bits & COLOR_FLAG) != 0) == (usual == NULL);
    for (size_t i = 0; i < 3 && (has_own || usual); i++) {
        color[i] = has_own ? mm_color_byte((double)(bits >> 5 * (usual ? i : 2 - i) & 31) / 31)
                           : (uint8_t)usual[i];
    }
}

static bool read_binary(mm_model *model, mm_model_material *plain, size_t size) {
    const char *usual = find_usual_color(model->bytes.bytes);
    for (mm_span rest = {model->bytes.bytes + HEADER_SIZE, size - HEADER_SIZE}; rest.size > 0;) {
        mm_span facet = mm_span_take(&rest, TRIANGLE_SIZE);
        mm_model_vertex vertex = white;
        read_color(mm_span_whole((mm_span){facet.at + TRIANGLE_SIZE - 2, 2}, MM_LITTLE_ENDIAN),
                   usual, vertex.color);
        mm_span_take(&facet, NORMAL_SIZE);
        if (!mm_model_face(model, plain, MM_TRIANGLES, false)) {
            return false;
        }
        for (size_t corner = 0; corner < 3; corner++) {
            vertex.position.x = mm_span_real(mm_span_take(&facet, 4), MM_LITTLE_ENDIAN);
            vertex.position.y = mm_span_real(mm_span_take(&facet, 4), MM_LITTLE_ENDIAN);
            vertex.position.z = mm_span_real(mm_span_take(&facet, 4), MM_LITTLE_ENDIAN);
            if (!mm_model_corner(model, plain, &vertex)) {
                return false;
            }
        }
    }
    return true;
}

/* The size that it would have as a binary STL. */
static uint64_t claimed_size(const mm_buffer *bytes) {
    if (bytes->size < HEADER_SIZE) {
        return HEADER_SIZE;
    }
    const uint64_t triangles =
        mm_span_whole((mm_span){bytes->bytes + COUNT_OFFSET, 4}, MM_LITTLE_ENDIAN);
    return HEADER_SIZE + triangles * TRIANGLE_SIZE;
}

bool mm_read_stl(mm_model *model) {
    mm_model_material *plain = mm_model_use_material(model, 0);
    /* A binary file may start with "solid" too; text, read as a count, claims gigabytes. */
    const uint64_t claimed = claimed_size(&model->bytes);
    if (claimed == model->bytes.size || (claimed > HEADER_SIZE && claimed < model->bytes.size)) {
        return read_binary(model, plain, (size_t)claimed);
    }
    mm_buffer text = {0};
    const bool is_text =
        mm_text_decode(mm_buffer_text(&model->bytes), model->bytes.size, NULL, &text, NULL);
    mm_buffer_free(&model->bytes);
    mm_span rest = mm_span_of(&text);
    bool done = false;
    if (text.failed) {
        mm_asset_no_memory(&model->asset);
    } else if (is_text && mm_span_is(mm_span_take_word(&rest), "solid")) {
        done = read_text(model, plain, &text);
    } else {
        mm_asset_fail(&model->asset, "it is not an STL file, or is cut short");
    }
    mm_buffer_free(&text);
    return done;
}
