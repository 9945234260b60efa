/* A glTF's materials, textures and samplers. */
#include "formats/import/image.h"
#include "formats/import/models/gltf.h"
#include "vm/maths/maths.h"

#include <float.h>
#include <math.h>

/* glTF uses OpenGL's numbers. */
enum {
    NEAREST = 9728,
    LINEAR,
    NEAREST_MIPMAP_NEAREST = 9984,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

static float as_float(double number) {
    return (float)fmax(-FLT_MAX, fmin(number, FLT_MAX)) + 0.0F;
}

static mm_wrap wrap_of(int wrap) {
    return wrap == CLAMP_TO_EDGE     ? MM_WRAP_CLAMP
           : wrap == MIRRORED_REPEAT ? MM_WRAP_MIRROR
                                     : MM_WRAP_REPEAT;
}

static mm_sampler sampler_of(const mm_gltf_sampler *from) {
    const int smaller = from->min_filter;
    return (mm_sampler){.wrap = {wrap_of(from->wrap[0]), wrap_of(from->wrap[1])},
                        .nearest_larger = from->mag_filter == NEAREST,
                        .nearest_smaller = smaller == NEAREST ||
                                           smaller == NEAREST_MIPMAP_NEAREST ||
                                           smaller == NEAREST_MIPMAP_LINEAR,
                        .no_mipmaps = smaller == NEAREST || smaller == LINEAR};
}

/* KHR_texture_transform scales, turns and moves coordinates whose v runs down. Ours runs up. */
static void read_transform(const mm_gltf_map *from, float transform[2][3]) {
    const double cosine = mm_cos(from->rotation);
    const double sine = mm_sin(from->rotation);
    const double across = from->scale[0];
    const double down = from->scale[1];
    const double rows[2][3] = {{cosine * across, -sine * down, from->offset[0] + sine * down},
                               {sine * across, cosine * down, 1 - from->offset[1] - cosine * down}};
    for (size_t i = 0; i < 6; i++) {
        transform[i / 3][i % 3] = as_float(rows[i / 3][i % 3]);
    }
}

static uint32_t read_image(mm_gltf_reader *gltf, uint32_t index) {
    if (!mm_gltf_has(gltf, "image", index, gltf->document->images.count)) {
        return MM_NO_INDEX;
    }
    const mm_gltf_resource *image = &gltf->document->images.items[index];
    if (image->uri) {
        const char *path = mm_gltf_find_uri(gltf->model, image->uri);
        return path ? mm_model_add_picture_file(gltf->model, path) : MM_NO_INDEX;
    }
    mm_span bytes = {(const char *)image->data.items, image->data.count};
    return bytes.at || mm_gltf_view_bytes(gltf, image->view, &bytes)
               ? mm_model_add_picture_bytes(gltf->model, index, bytes)
               : MM_NO_INDEX;
}

static bool read_map(mm_gltf_reader *gltf, const mm_gltf_map *from, mm_model_material *own,
                     size_t kind) {
    const mm_gltf_document *document = gltf->document;
    if (!mm_gltf_has(gltf, "texture", from->texture, document->textures.count)) {
        return false;
    }
    const mm_gltf_texture *texture = &document->textures.items[from->texture];
    /* A plain image comes before a WebP, so that every build makes the same program of it. */
    const uint32_t image =
        texture->image == MM_GLTF_NONE && mm_reads_webp ? texture->webp_image : texture->image;
    if (image == MM_GLTF_NONE) {
        return mm_model_omit(gltf->model, "a texture that has no image in a form that it can read");
    }
    mm_map *map = &own->material.maps[kind];
    if (texture->sampler != MM_GLTF_NONE) {
        if (!mm_gltf_has(gltf, "sampler", texture->sampler, document->samplers.count)) {
            return false;
        }
        map->sampler = sampler_of(&document->samplers.items[texture->sampler]);
    }
    read_transform(from, map->transform);
    own->uv_sets[kind] = from->uv_set < MM_MOST_UV_SETS ? from->uv_set : MM_MOST_UV_SETS;
    own->pictures[kind] = read_image(gltf, image);
    return own->pictures[kind] != MM_NO_INDEX;
}

static void read_factors(const mm_gltf_material_entry *from, mm_model_material *own) {
    mm_material *material = &own->material;
    for (size_t channel = 0; channel < 3; channel++) {
        own->part.color[channel] = mm_color_to_srgb(from->color[channel]);
        material->emissive[channel] = from->unlit ? 0 : mm_within_unit(from->emissive[channel]);
    }
    own->part.color[3] = mm_within_unit(from->color[3]);
    own->part.metallic = mm_within_unit(from->metallic);
    own->part.roughness = mm_within_unit(from->roughness);
    material->normal_scale = as_float(from->normal_scale);
    material->occlusion_strength = mm_within_unit(from->occlusion_strength);
    material->emissive_strength = as_float(fmax(from->emissive_strength, 0));
    material->unlit = from->unlit;
    material->double_sided = from->double_sided;
    if (strcmp(from->alpha_mode, "MASK") == 0) {
        material->alpha_cutoff = as_float(fmax(from->alpha_cutoff, 0));
    }
    own->is_opaque = material->alpha_cutoff == 0 && strcmp(from->alpha_mode, "BLEND") != 0;
}

bool mm_gltf_read_materials(mm_gltf_reader *gltf) {
    for (size_t i = 0; i < gltf->document->materials.count; i++) {
        const mm_gltf_material_entry *from = &gltf->document->materials.items[i];
        mm_model_material *own = mm_model_add_material(gltf->model);
        if (!own) {
            return false;
        }
        read_factors(from, own);
        for (size_t kind = 0; kind < MM_MAP_COUNT; kind++) {
            if (from->maps[kind].texture != MM_GLTF_NONE &&
                !read_map(gltf, &from->maps[kind], own, kind)) {
                return false;
            }
        }
    }
    return true;
}
