#include "formats/import/models/model.h"
#include "vm/maths/maths.h"
#include "vm/maths/srgb.h"

#include <float.h>
#include <math.h>

float mm_color_to_srgb(double value) {
    if (value >= 1) {
        return 1;
    }
    return mm_within_unit(mm_srgb_encode(value));
}

static float linear_from_srgb(double value) {
    if (value >= 1) {
        return 1;
    }
    return mm_within_unit(mm_srgb_decode(value));
}

void mm_material_set_glow(mm_material *material, const double color[3]) {
    const double strength = fmin(fmax(fmax(color[0], color[1]), fmax(color[2], 1)), FLT_MAX);
    for (size_t channel = 0; channel < 3; channel++) {
        material->emissive[channel] = linear_from_srgb(color[channel] / strength);
    }
    material->emissive_strength = (float)strength;
}

mm_model_material *mm_model_add_material(mm_model *model) {
    mm_model_material plain = {.part = mm_mesh_plain_part(),
                               .material = mm_plain_material,
                               .opacity_picture = MM_NO_INDEX,
                               .uv_transform = {{1, 0, 0}, {0, 1, 0}},
                               .second_set = MM_NO_INDEX};
    for (size_t kind = 0; kind < MM_MAP_COUNT; kind++) {
        plain.pictures[kind] = MM_NO_INDEX;
    }
    if (!mm_array_push(&model->materials, plain)) {
        mm_asset_no_memory(&model->asset);
        return NULL;
    }
    return &model->materials.items[model->materials.count - 1];
}

/* ---- Texture coordinates ----
 *
 * A vertex's `uv` is the base colour's set, with that map's transform already applied, since the
 * base colour is all that some readers of a mesh know. The other maps are restated to match. */

static bool are_equal(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

/* Makes the map read coordinates that `applied` has moved already. False, changing nothing, if that
 * move cannot be undone. */
static bool undo_transform(mm_map *map, float applied[2][3]) {
    float undone[2][3] = {{1, 0, 0}, {0, 1, 0}};
    const float *u = applied[0];
    const float *v = applied[1];
    if (!are_equal(map->transform[0], u, 3) || !are_equal(map->transform[1], v, 3)) {
        const double determinant = (double)u[0] * v[1] - (double)u[1] * v[0];
        for (size_t i = 0; i < 2; i++) {
            const float *row = map->transform[i];
            const double of_u = ((double)row[0] * v[1] - (double)row[1] * v[0]) / determinant;
            const double of_v = ((double)row[1] * u[0] - (double)row[0] * u[1]) / determinant;
            const double offset = row[2] - of_u * u[2] - of_v * v[2];
            if (!(fabs(of_u) + fabs(of_v) + fabs(offset) <= FLT_MAX)) {
                return false;
            }
            memcpy(undone[i], (const float[]){(float)of_u, (float)of_v, (float)offset},
                   sizeof undone[i]);
        }
    }
    memcpy(map->transform, undone, sizeof undone);
    return true;
}

/* False if both of a mesh's sets are taken by others. */
static bool choose_coordinates(mm_model_material *own, mm_map_kind kind) {
    mm_map *map = &own->material.maps[kind];
    const uint32_t set = own->uv_sets[kind];
    if (kind == MM_MAP_BASE_COLOR) {
        own->first_set = set;
        memcpy(own->uv_transform, map->transform, sizeof map->transform);
    }
    if (set == own->first_set && undo_transform(map, own->uv_transform)) {
        return true;
    }
    if (own->second_set == MM_NO_INDEX) {
        own->second_set = set;
    }
    map->second_uv = true;
    return own->second_set == set;
}

/* ---- First use ---- */

static bool prepare_map(mm_model *model, mm_model_material *own, mm_map_kind kind) {
    mm_map *map = &own->material.maps[kind];
    const bool is_base = kind == MM_MAP_BASE_COLOR;
    const bool is_wanted =
        is_base ? own->pictures[kind] != MM_NO_INDEX || own->opacity_picture != MM_NO_INDEX
                : own->pictures[kind] != MM_NO_INDEX && !own->material.unlit;
    if (is_wanted && !(choose_coordinates(own, kind)
                           ? mm_model_load_map(model, own, kind)
                           : mm_model_omit(model, "a map on a third set of texture coordinates"))) {
        return false;
    }
    if (map->texture == MM_NO_INDEX) {
        *map = mm_plain_material.maps[kind];
    }
    return true;
}

static bool is_plain(const mm_material *material) {
    const mm_sampler *sampler = &material->maps[MM_MAP_BASE_COLOR].sampler;
    bool plain = sampler->wrap[0] == MM_WRAP_REPEAT && sampler->wrap[1] == MM_WRAP_REPEAT &&
                 !sampler->nearest_larger && !sampler->nearest_smaller && !sampler->no_mipmaps &&
                 are_equal(material->emissive, mm_plain_material.emissive, 3) &&
                 material->alpha_cutoff == 0 && !material->unlit && !material->double_sided;
    for (size_t kind = MM_MAP_BASE_COLOR + 1; kind < MM_MAP_COUNT; kind++) {
        plain = plain && material->maps[kind].texture == MM_NO_INDEX;
    }
    return plain;
}

static bool add_to_mesh(mm_model *model, mm_material material, uint32_t *number) {
    mm_mesh *mesh = &model->builder.mesh;
    *number = (uint32_t)mesh->materials.count + 1;
    return mm_array_push(&mesh->materials, material) || mm_asset_no_memory(&model->asset);
}

static bool prepare(mm_model *model, mm_model_material *own) {
    for (mm_map_kind kind = MM_MAP_BASE_COLOR; kind < MM_MAP_COUNT; kind++) {
        if (!prepare_map(model, own, kind)) {
            return false;
        }
    }
    mm_material *material = &own->material;
    own->part.texture = material->maps[MM_MAP_BASE_COLOR].texture;
    own->part.color[3] = own->is_opaque ? 1 : own->part.color[3];
    /* Beside a map, the factors are only a ceiling. Whatever cannot read the map does better to
     * take the paint's metallic and roughness. */
    if (own->pictures[MM_MAP_METALLIC_ROUGHNESS] != MM_NO_INDEX) {
        material->metallic = own->part.metallic;
        material->roughness = own->part.roughness;
        own->part.metallic = own->part.roughness = -1;
    }
    /* Without its map, all of the surface would glow. */
    if (own->pictures[MM_MAP_EMISSIVE] != MM_NO_INDEX &&
        material->maps[MM_MAP_EMISSIVE].texture == MM_NO_INDEX) {
        memset(material->emissive, 0, sizeof material->emissive);
    }
    own->is_ready = true;
    return is_plain(material) || add_to_mesh(model, *material, &own->part.material);
}

mm_model_material *mm_model_use_material(mm_model *model, uint32_t index) {
    mm_model_material *own = &model->materials.items[index];
    return own->is_ready || prepare(model, own) ? own : NULL;
}

bool mm_model_unlit_material(mm_model *model, mm_model_material *material, uint32_t *number) {
    if (material->unlit_material == 0) {
        mm_material unlit = material->material;
        unlit.unlit = true;
        if (!add_to_mesh(model, unlit, &material->unlit_material)) {
            return false;
        }
    }
    *number = material->unlit_material;
    return true;
}
