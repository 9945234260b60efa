/* A model's pictures, decoded into the program's textures. */
#include "formats/files/file.h"
#include "formats/import/image.h"
#include "formats/import/models/model.h"

static uint32_t add_picture(mm_model *model, const char *path, mm_span bytes) {
    const mm_model_picture picture = {path, bytes, false, MM_NO_INDEX, MM_NO_INDEX};
    const uint32_t index = (uint32_t)model->pictures.count;
    if (!path || !mm_array_push(&model->pictures, picture) ||
        !mm_names_put(&model->pictures_by_path, path, strlen(path), index)) {
        mm_asset_no_memory(&model->asset);
        return MM_NO_INDEX;
    }
    return index;
}

uint32_t mm_model_add_picture_file(mm_model *model, const char *path) {
    const uint32_t known = mm_names_find(&model->pictures_by_path, path, strlen(path));
    return known != MM_NO_INDEX ? known : add_picture(model, path, (mm_span){0});
}

uint32_t mm_model_add_picture_bytes(mm_model *model, size_t number, mm_span bytes) {
    mm_buffer name = {0};
    mm_buffer_printf(&name, "picture %zu in %s", number, model->asset.path);
    uint32_t index = mm_names_find(&model->pictures_by_path, name.bytes, name.size);
    if (index == MM_NO_INDEX) {
        index = add_picture(
            model, name.failed ? NULL : mm_arena_copy(&model->arena, name.bytes, name.size), bytes);
    }
    mm_buffer_free(&name);
    return index;
}

/* ---- Pixels ---- */

static size_t pixel_count(const mm_texture *texture) {
    return (size_t)texture->width * texture->height;
}

/* A picture that is missing, or unreadable but not `needed`, gets a warning and gives no pixels. */
static bool decode(const mm_model *model, mm_model_picture *picture, bool needed,
                   mm_texture *texture) {
    *texture = (mm_texture){0};
    if (picture->is_lost || (!picture->bytes.at && mm_asset_lacks(&model->asset, picture->path))) {
        picture->is_lost = true;
        return true;
    }
    const mm_asset asset = {model->asset.importer, picture->path, model->asset.where, !needed};
    const size_t errors = asset.importer->report->errors;
    mm_buffer file = {0};
    picture->is_lost =
        !(picture->bytes.at || mm_asset_read(&asset, &file)) ||
        !mm_image_decode(&asset, picture->bytes.at ? picture->bytes : mm_span_of(&file), texture);
    mm_buffer_free(&file);
    return asset.importer->report->errors == errors;
}

static void discard(const mm_model *model, mm_texture *texture) {
    model->asset.importer->budget->used -= 4 * (uint64_t)pixel_count(texture);
    free(texture->pixels);
    *texture = (mm_texture){0};
}

/* Hands the pixels to the program. */
static bool keep(const mm_model *model, const mm_model_picture *picture, mm_texture texture,
                 uint32_t *index) {
    mm_program *program = model->asset.importer->program;
    const char *name = mm_path_base_name(picture->bytes.at ? model->asset.path : picture->path);
    texture.name = mm_arena_copy(&program->arena, name, strlen(name));
    if (!texture.name || !mm_array_push(&program->textures, texture)) {
        free(texture.pixels);
        return mm_asset_no_memory(&model->asset);
    }
    *index = (uint32_t)program->textures.count - 1;
    return true;
}

/* A map of heights is grey, and one of normals is mostly blue. */
static bool holds_normals(const mm_texture *texture) {
    int64_t blue_over_red = 0;
    for (size_t i = 0; i < pixel_count(texture); i++) {
        blue_over_red += texture->pixels[4 * i + 2] - texture->pixels[4 * i];
    }
    return blue_over_red > 16 * (int64_t)pixel_count(texture);
}

static bool load(mm_model *model, const mm_model_material *material, mm_map_kind kind,
                 uint32_t *index) {
    mm_model_picture *picture = &model->pictures.items[material->pictures[kind]];
    const bool is_base = kind == MM_MAP_BASE_COLOR;
    const bool opaque = !is_base || material->is_opaque;
    *index = opaque ? picture->opaque_texture : picture->texture;
    mm_texture texture = {0};
    if (*index != MM_NO_INDEX) {
        return true;
    }
    if (!decode(model, picture, is_base, &texture)) {
        return false;
    }
    if (!texture.pixels) {
        return true;
    }
    if (kind == MM_MAP_NORMAL && material->normals_may_be_heights && !holds_normals(&texture)) {
        discard(model, &texture);
        return mm_model_omit(model, "the bump map '%s', which holds heights rather than normals",
                             mm_path_base_name(picture->path));
    }
    const bool has_alpha = mm_texture_has_alpha(&texture);
    for (size_t i = 0; opaque && has_alpha && i < pixel_count(&texture); i++) {
        texture.pixels[4 * i + 3] = UINT8_MAX;
    }
    if (!keep(model, picture, texture, index)) {
        return false;
    }
    picture->texture = !opaque || !has_alpha ? *index : picture->texture;
    picture->opaque_texture = opaque || !has_alpha ? *index : picture->opaque_texture;
    return true;
}

/* ---- Opacity from a picture of its own ---- */

/* The pixel of `from` that lies under the middle of pixel `index` of `to`. */
static const uint8_t *pixel_under(const mm_texture *from, const mm_texture *to, size_t index) {
    const uint64_t x = (2 * (uint64_t)(index % to->width) + 1) * from->width / to->width / 2;
    const uint64_t y = (2 * (uint64_t)(index / to->width) + 1) * from->height / to->height / 2;
    return from->pixels + 4 * (size_t)(y * from->width + x);
}

/* The mask's alpha, or its brightness if it has none, becomes the alpha of the colours, which are
 * white if there are none. The result is written over the larger of the two, and that is returned.
 */
static mm_texture *apply_mask(mm_texture *colors, mm_texture *mask) {
    static const uint8_t white[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const size_t channel = mm_texture_has_alpha(mask) ? 3 : 1;
    mm_texture *larger = pixel_count(colors) >= pixel_count(mask) ? colors : mask;
    for (size_t i = 0; i < pixel_count(larger); i++) {
        const uint8_t alpha = pixel_under(mask, larger, i)[channel];
        memmove(&larger->pixels[4 * i], colors->pixels ? pixel_under(colors, larger, i) : white, 3);
        larger->pixels[4 * i + 3] = alpha;
    }
    return larger;
}

static bool make_masked(mm_model *model, const mm_model_material *material, uint32_t *index) {
    const uint32_t base = material->pictures[MM_MAP_BASE_COLOR];
    mm_model_picture *opacity = &model->pictures.items[material->opacity_picture];
    mm_texture mask = {0};
    mm_texture colors = {0};
    if (!decode(model, opacity, false, &mask)) {
        return false;
    }
    if (!mask.pixels) {
        return base == MM_NO_INDEX || load(model, material, MM_MAP_BASE_COLOR, index);
    }
    if (base != MM_NO_INDEX && !decode(model, &model->pictures.items[base], true, &colors)) {
        discard(model, &mask);
        return false;
    }
    const mm_model_picture *named = colors.pixels ? &model->pictures.items[base] : opacity;
    const mm_texture *masked = apply_mask(&colors, &mask);
    discard(model, masked == &mask ? &colors : &mask);
    return keep(model, named, *masked, index);
}

static bool load_masked(mm_model *model, const mm_model_material *material, uint32_t *index) {
    const uint32_t pair[] = {material->pictures[MM_MAP_BASE_COLOR], material->opacity_picture};
    *index = mm_names_find(&model->masked_textures, pair, sizeof pair);
    if (*index != MM_NO_INDEX) {
        return true;
    }
    if (!make_masked(model, material, index)) {
        return false;
    }
    const void *key = mm_arena_copy(&model->arena, pair, sizeof pair);
    return (key && mm_names_put(&model->masked_textures, key, sizeof pair, *index)) ||
           mm_asset_no_memory(&model->asset);
}

bool mm_model_load_map(mm_model *model, mm_model_material *material, mm_map_kind kind) {
    uint32_t *texture = &material->material.maps[kind].texture;
    /* Exporters name the colour's own picture as the opacity's, to say that its alpha counts. */
    const bool is_masked = kind == MM_MAP_BASE_COLOR && material->opacity_picture != MM_NO_INDEX &&
                           material->opacity_picture != material->pictures[kind];
    return is_masked ? load_masked(model, material, texture) : load(model, material, kind, texture);
}
