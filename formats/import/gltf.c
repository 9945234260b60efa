#include "formats/import/model.h"

#include "vm/base/number.h"

#include <string.h>

enum {
    GLB_SIZE_OFFSET = 8,
    GLB_JSON_OFFSET = 20
};

/* An accessor needs no data behind it, and assimp would make room for all that it claims. */
static bool admit_counts(const mm_model *model, mm_span json) {
    static const char key[] = "\"count\"";
    const uint64_t most = mm_asset_budget_left(model->asset.importer->budget) / sizeof(mm_vertex);
    for (const char *quote; (quote = memchr(json.at, '"', json.size)) != NULL;) {
        mm_span_take(&json, (size_t)(quote - json.at));
        const bool is_key = json.size >= strlen(key) && memcmp(quote, key, strlen(key)) == 0;
        mm_span_take(&json, is_key ? strlen(key) : 1);
        double count = 0;
        if (is_key) {
            mm_span_take(&json, strspn(json.at, ": \t\r\n"));
            mm_number_parse(json.at, json.size, &count);
        }
        if (count > (double)most) {
            return mm_asset_pass_limit(&model->asset, MM_LIMIT_ASSETS);
        }
    }
    return true;
}

static bool prepare_binary(mm_model *model) {
    mm_span rest = mm_span_of(&model->bytes);
    mm_span_take(&rest, GLB_SIZE_OFFSET);
    const uint64_t file_size = mm_span_whole(mm_span_take(&rest, 4), MM_LITTLE_ENDIAN);
    const uint64_t json_size = mm_span_whole(mm_span_take(&rest, 4), MM_LITTLE_ENDIAN);
    mm_span_take(&rest, 4);
    if (file_size > model->bytes.size || GLB_JSON_OFFSET + json_size > model->bytes.size) {
        return mm_asset_fail(&model->asset, "the file is cut short");
    }
    model->format = MM_MODEL_GLB;
    return admit_counts(model, mm_span_take(&rest, (size_t)json_size));
}

bool mm_prepare_gltf(mm_model *model) {
    if (strncmp(mm_buffer_text(&model->bytes), "glTF", 4) == 0) {
        return prepare_binary(model);
    }
    if (!mm_asset_decode_text(&model->asset, "a glTF file", &model->bytes)) {
        return false;
    }
    const mm_span json = mm_span_trim(mm_span_of(&model->bytes));
    if (*json.at != '{') {
        return mm_asset_fail(&model->asset, "it is not a glTF file");
    }
    model->format = MM_MODEL_GLTF;
    return admit_counts(model, json);
}

const char *mm_find_uri(mm_model *model, const char *uri) {
    char *name = mm_arena_take(&model->arena, strlen(uri));
    if (!name) {
        mm_asset_no_memory(&model->asset);
        return NULL;
    }
    size_t size = 0;
    while (*uri != '\0') {
        if (*uri == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2) {
            const char digits[] = {uri[1], uri[2], '\0'};
            name[size++] = (char)strtol(digits, NULL, 16);
            uri += 3;
        } else {
            name[size++] = *uri++;
        }
    }
    return mm_asset_find(&model->asset, (mm_span){name, size}, &model->arena);
}
