#include "formats/import/models/mtl.h"

#include <float.h>
#include <math.h>

static const char *const omitted_maps[] = {"map_Ks", "map_Ns", "map_Pr", "map_Pm", "map_Ps",
                                           "map_Tr", "disp",   "decal",  "refl",   "map_refl"};

typedef struct material_file {
    mm_mtl_library *library;
    mm_asset asset;

    /* The material that is being described, or NULL. */
    mm_model_material *own;
    bool has_roughness;
    bool has_dissolve;
} material_file;

static const char *lower_case_copy(mm_model *model, mm_span name) {
    char *copy = mm_arena_copy(&model->arena, name.at, name.size);
    for (size_t i = 0; copy && i < name.size; i++) {
        copy[i] = (char)(copy[i] >= 'A' && copy[i] <= 'Z' ? copy[i] - 'A' + 'a' : copy[i]);
    }
    return copy;
}

static bool start_material(material_file *file, mm_span name) {
    mm_mtl_library *library = file->library;
    mm_model *model = library->model;
    const uint32_t index = (uint32_t)library->entries.count;
    const mm_mtl_entry entry = {mm_arena_copy(&model->arena, name.at, name.size),
                                (uint32_t)model->materials.count, 0};
    const char *lower_case = lower_case_copy(model, name);
    if (!entry.name || !lower_case || !mm_array_push(&library->entries, entry) ||
        !mm_names_put(&library->by_name, entry.name, name.size, index) ||
        !mm_names_put(&library->by_lower_case_name, lower_case, name.size, index)) {
        return mm_asset_no_memory(&file->asset);
    }
    *file = (material_file){library, file->asset, mm_model_add_material(model), false, false};
    return file->own != NULL;
}

/* ---- Maps ---- */

/* Its place among `words`, or their count. */
static size_t find_word(mm_span word, const char *const *words, size_t count) {
    size_t i = 0;
    while (i < count && !mm_span_is(word, words[i])) {
        i++;
    }
    return i;
}

typedef struct map_line {
    mm_map map;
    float bump_scale;
    uint32_t picture;
} map_line;

/* False, taking nothing, once the file's name is next. */
static bool take_map_option(map_line *read, mm_span *line) {
    static const char *const of_numbers[] = {"-s", "-o", "-t", "-mm", "-bm", "-boost", "-texres"};
    static const char *const of_a_word[] = {"-blendu",  "-blendv", "-cc",        "-clamp",
                                            "-imfchan", "-type",   "-colorspace"};
    mm_span rest = *line;
    const mm_span option = mm_span_take_word(&rest);
    if (find_word(option, of_a_word, MM_COUNT_OF(of_a_word)) < MM_COUNT_OF(of_a_word)) {
        if (mm_span_is(mm_span_take_word(&rest), "on") && mm_span_is(option, "-clamp")) {
            read->map.sampler.wrap[0] = read->map.sampler.wrap[1] = MM_WRAP_CLAMP;
        }
    } else if (find_word(option, of_numbers, MM_COUNT_OF(of_numbers)) < MM_COUNT_OF(of_numbers)) {
        double numbers[3];
        const size_t count = mm_span_take_numbers(&rest, numbers, 3);
        for (size_t i = 0; i < count && i < 2 && fabs(numbers[i]) <= FLT_MAX; i++) {
            if (mm_span_is(option, "-s")) {
                read->map.transform[i][i] = (float)numbers[i];
            } else if (mm_span_is(option, "-o")) {
                read->map.transform[i][2] = (float)numbers[i];
            } else if (mm_span_is(option, "-bm")) {
                read->bump_scale = (float)numbers[0];
            }
        }
    } else {
        return false;
    }
    *line = rest;
    return true;
}

static bool read_map_line(const material_file *file, mm_span line, map_line *read) {
    *read = (map_line){mm_plain_material.maps[0], 1, MM_NO_INDEX};
    while (take_map_option(read, &line)) {
    }
    const mm_span name = mm_span_trim(line);
    if (name.size == 0 || mm_span_is(name, ".")) { /* Blender's word for no picture */
        return true;
    }
    mm_model *model = file->library->model;
    const char *path = mm_asset_find(&file->asset, name, &model->arena);
    read->picture = path ? mm_model_add_picture_file(model, path) : MM_NO_INDEX;
    return read->picture != MM_NO_INDEX;
}

static bool read_map(const material_file *file, mm_map_kind kind, mm_span line) {
    map_line read;
    if (!read_map_line(file, line, &read)) {
        return false;
    }
    if (read.picture != MM_NO_INDEX) {
        file->own->pictures[kind] = read.picture;
        file->own->material.maps[kind] = read.map;
    }
    if (kind == MM_MAP_NORMAL) {
        file->own->material.normal_scale = read.bump_scale;
    }
    return true;
}

static bool read_opacity_map(const material_file *file, mm_span line) {
    map_line read;
    if (!read_map_line(file, line, &read)) {
        return false;
    }
    file->own->opacity_picture = read.picture;
    if (file->own->pictures[MM_MAP_BASE_COLOR] == MM_NO_INDEX) {
        file->own->material.maps[MM_MAP_BASE_COLOR] = read.map;
    }
    return true;
}

/* ---- Lines ---- */

static void read_property(material_file *file, mm_span keyword, mm_span line) {
    double numbers[3];
    const size_t count = mm_span_take_numbers(&line, numbers, 3);
    mm_mesh_part *part = &file->own->part;
    if (count == 0) {
        return;
    }
    if (count < 3) {
        numbers[1] = numbers[2] = numbers[0];
    }
    if (mm_span_is(keyword, "Kd")) {
        for (size_t channel = 0; channel < 3; channel++) {
            part->color[channel] = mm_within_unit(numbers[channel]);
        }
    } else if (mm_span_is(keyword, "Ke")) {
        mm_material_set_glow(&file->own->material, numbers);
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
    if (!file->own) {
        return true;
    }
    if (mm_span_is(keyword, "map_Kd")) {
        return read_map(file, MM_MAP_BASE_COLOR, line);
    }
    if (mm_span_is(keyword, "map_Ke")) {
        return read_map(file, MM_MAP_EMISSIVE, line);
    }
    if (mm_span_is(keyword, "map_d")) {
        return read_opacity_map(file, line);
    }
    /* A bump map was meant to hold heights, but Blender and others put normal maps there. */
    const bool is_bump = mm_span_is(keyword, "bump") || mm_span_is(keyword, "map_bump");
    if (is_bump || mm_span_is(keyword, "norm") || mm_span_is(keyword, "map_Kn")) {
        const bool has_normals =
            file->own->pictures[MM_MAP_NORMAL] != MM_NO_INDEX && !file->own->normals_may_be_heights;
        file->own->normals_may_be_heights = is_bump && !has_normals;
        return (is_bump && has_normals) || read_map(file, MM_MAP_NORMAL, line);
    }
    const size_t omitted = find_word(keyword, omitted_maps, MM_COUNT_OF(omitted_maps));
    if (omitted < MM_COUNT_OF(omitted_maps)) {
        file->library->entries.items[file->library->entries.count - 1].omitted_maps |= 1U
                                                                                       << omitted;
    }
    read_property(file, keyword, line);
    return true;
}

bool mm_mtl_read(mm_mtl_library *library, mm_span written) {
    mm_model *model = library->model;
    material_file file = {.library = library, .asset = model->asset};
    const char *path = file.asset.path = mm_asset_find(&model->asset, written, &model->arena);
    if (!path || mm_names_find(&library->paths, path, strlen(path)) != MM_NO_INDEX) {
        return path != NULL;
    }
    if (!mm_names_put(&library->paths, path, strlen(path), 0)) {
        return mm_asset_no_memory(&model->asset);
    }
    if (mm_asset_lacks(&model->asset, path)) {
        library->lacks_a_file = true;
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

/* ---- Use ---- */

/* Maya and Blender write black beside a map, to mean that only the map counts. */
static void whiten_under_map(float color[3], uint32_t picture) {
    if (picture != MM_NO_INDEX && color[0] + color[1] + color[2] == 0) {
        color[0] = color[1] = color[2] = 1;
    }
}

static mm_model_material *use_entry(mm_model *model, const mm_mtl_entry *entry) {
    mm_model_material *own = &model->materials.items[entry->material];
    if (own->is_ready) {
        return own;
    }
    whiten_under_map(own->part.color, own->pictures[MM_MAP_BASE_COLOR]);
    whiten_under_map(own->material.emissive, own->pictures[MM_MAP_EMISSIVE]);
    for (size_t i = 0; i < MM_COUNT_OF(omitted_maps); i++) {
        if ((entry->omitted_maps >> i & 1) &&
            !mm_model_omit(model, "the pictures of its MTL's '%s' lines", omitted_maps[i])) {
            return NULL;
        }
    }
    return mm_model_use_material(model, entry->material);
}

mm_model_material *mm_mtl_use(mm_mtl_library *library, mm_span name) {
    mm_model *model = library->model;
    uint32_t index = mm_names_find(&library->by_name, name.at, name.size);
    if (index != MM_NO_INDEX) {
        return use_entry(model, &library->entries.items[index]);
    }
    const char *lower_case = lower_case_copy(model, name);
    if (!lower_case) {
        mm_asset_no_memory(&model->asset);
        return NULL;
    }
    index = mm_names_find(&library->by_lower_case_name, lower_case, name.size);
    if (index != MM_NO_INDEX) {
        if (!library->warned_of_case) {
            mm_asset_warn(&model->asset,
                          "'%s' asks for the material '%.*s', and gets '%s', which differs in "
                          "letter case; other programs may not find it",
                          model->asset.path, mm_span_shown_size(name), name.at,
                          library->entries.items[index].name);
        }
        library->warned_of_case = true;
        return use_entry(model, &library->entries.items[index]);
    }
    /* Blender writes these two names for a face with no material. */
    const bool is_lost = library->paths.count > 0 && !library->lacks_a_file && name.size > 0 &&
                         !mm_span_is(name, "(null)") && !mm_span_is(name, "None");
    if (is_lost && !mm_model_omit(model, "the material '%.*s', which its MTL file lacks",
                                  mm_span_shown_size(name), name.at)) {
        return NULL;
    }
    return mm_model_use_material(model, 0);
}

void mm_mtl_library_free(mm_mtl_library *library) {
    free(library->entries.items);
    mm_names_free(&library->by_name);
    mm_names_free(&library->by_lower_case_name);
    mm_names_free(&library->paths);
}
