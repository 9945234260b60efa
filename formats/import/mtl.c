/* MTL files. assimp would invent a grey for whatever is missing, and lose a texture's scale and the
 * folder that its path counts from. */
#include "formats/import/model.h"

#include <math.h>

typedef struct material_file {
    mm_model *model;
    mm_asset asset;
    mm_file_material *surface; /* the one being described, or NULL */
    bool has_roughness;
    bool has_dissolve;
} material_file;

static bool start_material(material_file *file, mm_span name) {
    mm_model *model = file->model;
    const uint32_t index = (uint32_t)model->library.count;
    const char *key = mm_arena_copy(&model->arena, name.at, name.size);
    if (!key || !mm_array_push(&model->library, mm_material_plain()) ||
        !mm_names_put(&model->library_names, key, name.size, index)) {
        return mm_asset_no_memory(&file->asset);
    }
    *file = (material_file){model, file->asset, &model->library.items[index], false, false};
    return true;
}

static bool is_among(mm_span word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (mm_span_is(word, words[i])) {
            return true;
        }
    }
    return false;
}

/* False, taking nothing, once the file's name is next. */
static bool take_map_option(mm_file_material *surface, mm_span *line) {
    static const char *const of_numbers[] = {"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"};
    static const char *const of_a_word[] = {"-blendu", "-blendv",  "-cc",
                                            "-clamp",  "-imfchan", "-type"};
    mm_span rest = *line;
    const mm_span option = mm_span_take_word(&rest);
    if (is_among(option, of_a_word, MM_COUNT_OF(of_a_word))) {
        mm_span_take_word(&rest);
    } else if (is_among(option, of_numbers, MM_COUNT_OF(of_numbers))) {
        double numbers[3];
        const size_t count = mm_span_take_numbers(&rest, numbers, 3);
        const bool scales = mm_span_is(option, "-s");
        for (size_t i = 0; (scales || mm_span_is(option, "-o")) && i < count && i < 2; i++) {
            surface->uv_rows[i][scales ? i : 2] = numbers[i];
        }
    } else {
        return false;
    }
    *line = rest;
    return true;
}

static bool read_map(material_file *file, mm_span line) {
    while (take_map_option(file->surface, &line)) {
    }
    const mm_span name = mm_span_trim(line);
    if (name.size == 0 || mm_span_is(name, ".")) { /* Blender's word for no picture */
        return true;
    }
    file->surface->picture = mm_asset_find(&file->asset, name, &file->model->arena);
    return file->surface->picture != NULL;
}

static void read_property(material_file *file, mm_span keyword, mm_span line) {
    double numbers[3];
    const size_t count = mm_span_take_numbers(&line, numbers, 3);
    mm_mesh_part *part = &file->surface->part;
    if (count == 0) {
        return;
    }
    if (mm_span_is(keyword, "Kd")) {
        for (size_t channel = 0; channel < 3; channel++) {
            part->color[channel] = mm_within_unit(numbers[count == 3 ? channel : 0]);
        }
    } else if (mm_span_is(keyword, "d")) {
        part->color[3] = mm_within_unit(numbers[0]);
        file->has_dissolve = true;
    } else if (mm_span_is(keyword, "Tr") && !file->has_dissolve && numbers[0] < 1) {
        part->color[3] = mm_within_unit(1 - numbers[0]); /* some exporters mean opaque by 1 */
    } else if (mm_span_is(keyword, "Pm")) {
        part->metallic = mm_within_unit(numbers[0]);
    } else if (mm_span_is(keyword, "Pr")) {
        part->roughness = mm_within_unit(numbers[0]);
        file->has_roughness = true;
    } else if (mm_span_is(keyword, "Ns") && !file->has_roughness) {
        part->roughness = 1 - sqrtf(mm_within_unit(numbers[0] / 1000)); /* as Blender reads it */
    }
}

static bool read_line(material_file *file, mm_span line) {
    const mm_span keyword = mm_span_take_word(&line);
    if (mm_span_is(keyword, "newmtl")) {
        return start_material(file, mm_span_trim(line));
    }
    if (file->surface && mm_span_is(keyword, "map_Kd")) {
        return read_map(file, line);
    }
    if (file->surface) {
        read_property(file, keyword, line);
    }
    return true;
}

bool mm_read_mtl(mm_model *model, mm_span written) {
    material_file file = {.model = model, .asset = model->asset};
    file.asset.path = mm_asset_find(&model->asset, written, &model->arena);
    if (!file.asset.path) {
        return false;
    }
    if (mm_asset_lacks(&model->asset, file.asset.path)) {
        return true;
    }
    mm_buffer text = {0};
    bool read = mm_asset_read(&file.asset, &text) &&
                mm_asset_decode_text(&file.asset, "an MTL file", &text);
    for (mm_span rest = mm_span_of(&text); read && rest.size > 0;) {
        read = read_line(&file, mm_span_take_line(&rest));
    }
    mm_buffer_free(&text);
    return read;
}
