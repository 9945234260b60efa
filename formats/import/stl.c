#include "formats/import/model.h"

#include "vm/base/text.h"

enum {
    COUNT_OFFSET = 80,
    HEADER_SIZE = 84,
    TRIANGLE_SIZE = 50
};

/* assimp wants its words in lower case, and takes a file that stops anywhere for a whole one. */
static bool tidy_text(mm_model *model, mm_span rest) {
    static const char *const words[] = {"facet",  "normal",  "outer",   "loop",
                                        "vertex", "endloop", "endfacet"};
    mm_buffer out = {0};
    mm_buffer_append_text(&out, "solid model\n");
    bool ended = false;
    while (rest.size > 0) {
        const mm_span word = mm_span_take_word(&rest);
        if (mm_span_is(word, "solid") || mm_span_is(word, "endsolid")) {
            ended = mm_span_is(word, "endsolid");
            mm_span_take_line(&rest);
            continue;
        }
        size_t known = 0;
        while (known < MM_COUNT_OF(words) && !mm_span_is(word, words[known])) {
            known++;
        }
        mm_buffer_append(&out, known < MM_COUNT_OF(words) ? words[known] : word.at, word.size);
        mm_buffer_append_char(&out, mm_span_is(word, "endfacet") ? '\n' : ' ');
    }
    mm_buffer_append_text(&out, "endsolid model\n");
    mm_buffer_free(&model->bytes);
    model->bytes = out;
    if (out.failed) {
        return mm_asset_no_memory(&model->asset);
    }
    return ended || mm_asset_fail(&model->asset, "the file is cut short: it has no 'endsolid'");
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

bool mm_prepare_stl(mm_model *model) {
    /* A binary file may start with "solid" too; text, read as a count, claims gigabytes. */
    const uint64_t claimed = claimed_size(&model->bytes);
    if (claimed == model->bytes.size || (claimed > HEADER_SIZE && claimed < model->bytes.size)) {
        model->bytes.size = (size_t)claimed;
        return true;
    }
    mm_buffer text = {0};
    const bool is_text =
        mm_text_decode(mm_buffer_text(&model->bytes), model->bytes.size, NULL, &text, NULL);
    mm_span rest = mm_span_of(&text);
    bool done = false;
    if (text.failed) {
        mm_asset_no_memory(&model->asset);
    } else if (is_text && mm_span_is(mm_span_take_word(&rest), "solid")) {
        done = tidy_text(model, mm_span_of(&text));
    } else {
        mm_asset_fail(&model->asset, "it is not an STL file, or is cut short");
    }
    mm_buffer_free(&text);
    return done;
}
