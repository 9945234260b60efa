/* Surfaces as glTF's materials, textures and images. */
#include "formats/export/gltf_parts.h"
#include "vm/maths/maths.h"

#include <math.h>

/* glTF takes OpenGL's numbers. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

typedef struct material_writer {
    mm_gltf *gltf;
    mm_exporter *exporter;
    const mm_surface *surface;
    uint32_t pc;
} material_writer;

/* ---- Textures ---- */

static uint32_t image_for(const material_writer *to, uint32_t texture) {
    mm_gltf *gltf = to->gltf;
    const uint32_t key[] = {MM_SHARED_IMAGE, texture};
    const uint32_t known = mm_gltf_recall(gltf, key, sizeof key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    const mm_program *program = to->exporter->program;
    mm_buffer png = {0};
    const void *kept = mm_encode_texture(program, texture, &png)
                           ? mm_arena_copy(&gltf->arena, png.bytes, png.size)
                           : NULL;
    gltf->failed |= !kept;
    mm_gltf_append(gltf, (mm_gltf_span){kept, png.size, false});
    mm_buffer_free(&png);

    cJSON *image = cJSON_CreateObject();
    const char *name = mm_program_texture_name(program, texture);
    mm_gltf_put_text(gltf, image, "name", name ? name : "disc");
    mm_gltf_put_text(gltf, image, "mimeType", "image/png");
    mm_gltf_put_whole(gltf, image, "bufferView", mm_gltf_end_view(gltf, MM_GLTF_NO_TARGET));
    return mm_gltf_remember(gltf, key, sizeof key, mm_gltf_add(gltf, MM_GLTF_IMAGES, image));
}

static uint32_t texture_for(const material_writer *to, uint32_t texture,
                            const mm_sampler *sampler) {
    static const uint32_t wraps[] = {[MM_WRAP_REPEAT] = REPEAT,
                                     [MM_WRAP_CLAMP] = CLAMP_TO_EDGE,
                                     [MM_WRAP_MIRROR] = MIRRORED_REPEAT};
    static const uint32_t smaller[2][2] = {{LINEAR_MIPMAP_LINEAR, NEAREST_MIPMAP_LINEAR},
                                           {LINEAR, NEAREST}};
    static const char *const names[] = {"wrapS", "wrapT", "magFilter", "minFilter"};
    mm_gltf *gltf = to->gltf;
    const uint32_t key[] = {MM_SHARED_TEXTURE,
                            texture,
                            wraps[sampler->wrap[0]],
                            wraps[sampler->wrap[1]],
                            sampler->nearest_larger ? NEAREST : LINEAR,
                            smaller[sampler->no_mipmaps][sampler->nearest_smaller]};
    const uint32_t known = mm_gltf_recall(gltf, key, sizeof key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    cJSON *object = cJSON_CreateObject();
    mm_gltf_put_whole(gltf, object, "source", image_for(to, texture));
    if (key[2] != REPEAT || key[3] != REPEAT || key[4] != LINEAR ||
        key[5] != LINEAR_MIPMAP_LINEAR) {
        cJSON *settings = cJSON_CreateObject();
        for (size_t i = 0; i < MM_COUNT_OF(names); i++) {
            mm_gltf_put_whole(gltf, settings, names[i], key[2 + i]);
        }
        mm_gltf_put_whole(gltf, object, "sampler",
                          mm_gltf_add(gltf, MM_GLTF_TEXTURE_SAMPLERS, settings));
    }
    return mm_gltf_remember(gltf, key, sizeof key, mm_gltf_add(gltf, MM_GLTF_TEXTURES, object));
}

/* glTF counts v from the top, and spells a transform as offset * rotation * scale, where the
 * rotation takes u to (cos, -sin) and v to (sin, cos). */
static void put_transform(const material_writer *to, cJSON *info, const float rows[2][3]) {
    const double u[2] = {rows[0][0], -rows[1][0]};
    const double v[2] = {-rows[0][1], rows[1][1]};
    const bool has_u = u[0] != 0 || u[1] != 0;
    const double angle = has_u ? mm_atan2(-u[1], u[0]) : mm_atan2(v[0], v[1]);
    const double cosine = mm_cos(angle);
    const double sine = mm_sin(angle);
    const float scale[2] = {(float)(u[0] * cosine - u[1] * sine),
                            (float)(v[0] * sine + v[1] * cosine)};
    if (fabs(v[0] * cosine - v[1] * sine) > 1e-4 * fabsf(scale[1])) {
        mm_exporter_lose(to->exporter, MM_LOSS_SHEARED_MAP, to->pc);
    }
    const float offset[2] = {rows[0][1] + rows[0][2], 1 - rows[1][1] - rows[1][2]};
    cJSON *transform = mm_gltf_extend(to->gltf, info, MM_GLTF_TEXTURE_TRANSFORM);
    mm_gltf_put_floats(to->gltf, transform, "offset", offset, 2);
    mm_gltf_put_float(to->gltf, transform, "rotation", (float)angle);
    mm_gltf_put_floats(to->gltf, transform, "scale", scale, 2);
}

/* Gives the map's object, or NULL if the surface has no such map. */
static cJSON *put_map(const material_writer *to, cJSON *parent, const char *key, mm_map_kind kind) {
    const mm_surface *surface = to->surface;
    const bool is_own = kind < MM_MAP_COUNT && mm_surface_has_map(surface, kind);
    if (!is_own && (kind != MM_MAP_BASE_COLOR || surface->texture == MM_NO_INDEX)) {
        return NULL;
    }
    static const mm_map PLAIN = {.transform = {{1, 0, 0}, {0, 1, 0}}};
    const mm_map *map = is_own ? &surface->material->maps[kind] : &PLAIN;
    cJSON *info = mm_gltf_put(to->gltf, parent, key, cJSON_CreateObject());
    const uint32_t texture = kind == MM_MAP_BASE_COLOR ? surface->texture : map->texture;
    mm_gltf_put_whole(to->gltf, info, "index", texture_for(to, texture, &map->sampler));
    if (map->second_uv) {
        mm_gltf_put_whole(to->gltf, info, "texCoord", 1);
    }
    if (mm_map_is_transformed(map)) {
        put_transform(to, info, map->transform);
    }
    return info;
}

/* ---- Materials ---- */

static void put_base(const material_writer *to, cJSON *material) {
    const mm_surface *surface = to->surface;
    const float *srgb = surface->color;
    const float color[4] = {mm_linear_from_srgb(srgb[0]), mm_linear_from_srgb(srgb[1]),
                            mm_linear_from_srgb(srgb[2]), srgb[3]};
    cJSON *base = mm_gltf_put(to->gltf, material, "pbrMetallicRoughness", cJSON_CreateObject());
    mm_gltf_put_floats(to->gltf, base, "baseColorFactor", color, 4);
    put_map(to, base, "baseColorTexture", MM_MAP_BASE_COLOR);
    mm_gltf_put_float(to->gltf, base, "metallicFactor", surface->metallic);
    mm_gltf_put_float(to->gltf, base, "roughnessFactor", surface->roughness);
    put_map(to, base, "metallicRoughnessTexture", MM_MAP_METALLIC_ROUGHNESS);
}

static void put_alpha(const material_writer *to, cJSON *material) {
    const mm_surface *surface = to->surface;
    if (surface->see_through) {
        mm_gltf_put_text(to->gltf, material, "alphaMode", "BLEND");
        if (surface->alpha_cutoff > 0) {
            mm_exporter_lose(to->exporter, MM_LOSS_FADED_MASK, to->pc);
        }
    } else if (surface->alpha_cutoff > 0) {
        mm_gltf_put_text(to->gltf, material, "alphaMode", "MASK");
        mm_gltf_put_float(to->gltf, material, "alphaCutoff", surface->alpha_cutoff);
    }
}

static void put_lighting(const material_writer *to, cJSON *material) {
    const mm_material *own = to->surface->material;
    cJSON *normal = put_map(to, material, "normalTexture", MM_MAP_NORMAL);
    if (normal) {
        mm_gltf_put_float(to->gltf, normal, "scale", own->normal_scale);
    }
    cJSON *occlusion = put_map(to, material, "occlusionTexture", MM_MAP_OCCLUSION);
    if (occlusion) {
        mm_gltf_put_float(to->gltf, occlusion, "strength", own->occlusion_strength);
    }
    const mm_emission emission = mm_surface_emission(to->exporter, to->surface, to->pc);
    if (emission.strength > 0) {
        mm_gltf_put_floats(to->gltf, material, "emissiveFactor", emission.color, 3);
        put_map(to, material, "emissiveTexture", emission.map);
    }
    if (emission.strength > 1) {
        cJSON *strength = mm_gltf_extend(to->gltf, material, MM_GLTF_EMISSIVE_STRENGTH);
        mm_gltf_put_float(to->gltf, strength, "emissiveStrength", emission.strength);
    }
}

/* It has no padding, and so can be compared as bytes. */
typedef struct material_key {
    uint32_t numbers[4];
    float values[8];
    uint64_t own; /* the address of the model's material */
} material_key;

uint32_t mm_gltf_add_material(mm_gltf *gltf, mm_exporter *exporter, mm_gltf_material material) {
    const mm_surface *surface = material.surface;
    const float *srgb = surface->color;
    const material_key key = {
        {MM_SHARED_MATERIAL, surface->texture, surface->maps,
         4U * surface->see_through + 2U * surface->unlit + material.is_two_sided},
        {srgb[0], srgb[1], srgb[2], srgb[3], surface->metallic, surface->roughness, surface->glow,
         surface->alpha_cutoff},
        (uintptr_t)surface->material};
    const uint32_t known = mm_gltf_recall(gltf, &key, sizeof key);
    if (known != MM_NO_INDEX) {
        return known;
    }
    const material_writer to = {gltf, exporter, surface, material.pc};
    cJSON *object = cJSON_CreateObject();
    put_base(&to, object);
    mm_gltf_put(gltf, object, "doubleSided", cJSON_CreateBool(material.is_two_sided));
    put_alpha(&to, object);
    if (surface->unlit) {
        mm_gltf_extend(gltf, object, MM_GLTF_UNLIT);
    } else {
        put_lighting(&to, object);
    }
    return mm_gltf_remember(gltf, &key, sizeof key, mm_gltf_add(gltf, MM_GLTF_MATERIALS, object));
}
