/* A scene's materials, and their textures. */
#include "formats/files/file.h"
#include "formats/import/image.h"
#include "formats/import/model.h"
#include "vm/maths/maths.h"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <string.h>

mm_file_material mm_material_plain(void) {
    return (mm_file_material){
        .part = mm_mesh_plain_part(), .embedded = MM_NO_INDEX, .uv_rows = {{1, 0, 0}, {0, 1, 0}}};
}

float mm_model_color(const mm_model *model, float value, int channel) {
    if (channel == 3 || value >= 1 || !mm_model_is_gltf(model)) {
        return mm_within_unit(value);
    }
    return mm_within_unit(value <= 0.0031308 ? 12.92 * value
                                             : 1.055 * mm_pow(value, 1 / 2.4) - 0.055);
}

static float number_of(const struct aiMaterial *material, const char *key, unsigned type,
                       unsigned index, float otherwise) {
    aiGetMaterialFloatArray(material, key, type, index, &otherwise, NULL);
    return otherwise;
}

static bool text_of(const struct aiMaterial *material, const char *key, unsigned type,
                    unsigned index, struct aiString *text) {
    return aiGetMaterialString(material, key, type, index, text) == aiReturn_SUCCESS;
}

/* assimp restates KHR_texture_transform as a turn about the texture's middle, and then applies it
 * wrongly. This recovers the file's own offset, and follows the extension, whose v runs down. */
static void read_uv_transform(const struct aiMaterial *material, mm_file_material *surface) {
    float held[] = {0, 0, 1, 1, 0}; /* an aiUVTransform: translation, scaling, rotation */
    unsigned count = MM_COUNT_OF(held);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), held, &count);
    const double across = held[2];
    const double down = held[3];
    const double cosine = mm_cos(-held[4]);
    const double sine = mm_sin(-held[4]);
    const double u = held[0] - across * (sine - cosine + 1) / 2;
    const double v = down * (sine + cosine - 1) / 2 + 1 - down - held[1];
    const double rows[2][3] = {{cosine * across, -sine * down, u + sine * down},
                               {sine * across, cosine * down, 1 - v - cosine * down}};
    memcpy(surface->uv_rows, rows, sizeof rows);
}

static bool find_gltf_picture(mm_model *model, const struct aiMaterial *material,
                              mm_file_material *surface) {
    struct aiString uri;
    if (!text_of(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &uri)) {
        return true;
    }
    read_uv_transform(material, surface);
    int set = 0;
    aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC_DIFFUSE(0), &set, NULL);
    surface->uv_set = set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (unsigned)set : 0;
    if (uri.data[0] == '*') {
        surface->embedded = (uint32_t)strtoul(uri.data + 1, NULL, 10);
        return true;
    }
    surface->picture = mm_find_uri(model, uri.data);
    return surface->picture != NULL;
}

static bool read_gltf_material(mm_model *model, const struct aiMaterial *material,
                               mm_file_material *surface) {
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    struct aiString mode;
    surface->opaque =
        text_of(material, AI_MATKEY_GLTF_ALPHAMODE, &mode) && strcmp(mode.data, "OPAQUE") == 0;
    const float channels[] = {color.r, color.g, color.b, surface->opaque ? 1 : color.a};
    for (int channel = 0; channel < 4; channel++) {
        surface->part.color[channel] = mm_model_color(model, channels[channel], channel);
    }
    /* Beside a map of them, the factors are only its ceiling, so the paint's are the better guess.
     */
    if (aiGetMaterialTextureCount(material, aiTextureType_UNKNOWN) == 0) {
        surface->part.metallic = mm_within_unit(number_of(material, AI_MATKEY_METALLIC_FACTOR, 0));
        surface->part.roughness =
            mm_within_unit(number_of(material, AI_MATKEY_ROUGHNESS_FACTOR, 1));
    }
    return find_gltf_picture(model, material, surface);
}

static mm_file_material library_material(const mm_model *model, const struct aiMaterial *material) {
    struct aiString name = {0};
    text_of(material, AI_MATKEY_NAME, &name);
    char *end = NULL;
    const unsigned long index = strtoul(name.data, &end, 10);
    if (model->format == MM_MODEL_PLY && model->library.count > 0) {
        return model->library.items[0];
    }
    if (end == name.data || index >= model->library.count) {
        return mm_material_plain();
    }
    mm_file_material surface = model->library.items[index];
    float *color = surface.part.color;
    if (surface.picture &&
        color[0] + color[1] + color[2] == 0) { /* Maya's way to say "only the map" */
        color[0] = color[1] = color[2] = 1;
    }
    return surface;
}

static bool decode_file(const mm_model *model, const char *path, mm_texture *texture) {
    const mm_asset asset = {model->asset.importer, path, model->asset.where};
    mm_buffer bytes = {0};
    const bool decoded =
        mm_asset_read(&asset, &bytes) && mm_image_decode(&asset, mm_span_of(&bytes), texture);
    mm_buffer_free(&bytes);
    return decoded;
}

static bool decode_embedded(const mm_model *model, const struct aiScene *scene, uint32_t index,
                            mm_texture *texture) {
    const struct aiTexture *held = index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    if (!held || !held->pcData || held->mHeight != 0) { /* a height of 0 marks a picture file */
        return mm_asset_fail(&model->asset, "a picture inside it is damaged");
    }
    mm_buffer name = {0};
    mm_buffer_printf(&name, "picture %u in %s", index, model->asset.path);
    const mm_asset asset = {model->asset.importer, name.bytes, model->asset.where};
    const bool decoded =
        name.failed
            ? mm_asset_no_memory(&model->asset)
            : mm_image_decode(&asset, (mm_span){(const char *)held->pcData, held->mWidth}, texture);
    mm_buffer_free(&name);
    return decoded;
}

static bool add_texture(mm_model *model, const struct aiScene *scene, mm_file_material *surface) {
    mm_texture texture = {0};
    if (surface->picture ? !decode_file(model, surface->picture, &texture)
                         : !decode_embedded(model, scene, surface->embedded, &texture)) {
        return false;
    }
    for (size_t i = 0; surface->opaque && i < (size_t)texture.width * texture.height; i++) {
        texture.pixels[4 * i + 3] = UINT8_MAX;
    }
    mm_program *program = model->asset.importer->program;
    const char *name = mm_path_base_name(surface->picture ? surface->picture : model->asset.path);
    texture.name = mm_arena_copy(&program->arena, name, strlen(name));
    if (!texture.name || !mm_array_push(&program->textures, texture)) {
        free(texture.pixels);
        return mm_asset_no_memory(&model->asset);
    }
    surface->part.texture = (uint32_t)program->textures.count - 1;
    return true;
}

/* Materials that name one picture share a texture, or one warning. */
static bool give_texture(mm_model *model, const struct aiScene *scene, mm_file_material *surface) {
    const char *path = surface->picture ? surface->picture : "";
    const size_t room = strlen(path) + 32;
    char *key = mm_arena_take(&model->arena, room);
    if (!key) {
        return mm_asset_no_memory(&model->asset);
    }
    const size_t size =
        (size_t)snprintf(key, room, "%d %u %s", surface->opaque, surface->embedded, path);
    const uint32_t known = mm_names_find(&model->pictures, key, size);
    if (known != MM_NO_INDEX) {
        surface->part.texture = known - 1;
        return true;
    }
    const bool missing = surface->picture && mm_asset_lacks(&model->asset, surface->picture);
    return (missing || add_texture(model, scene, surface)) &&
           (mm_names_put(&model->pictures, key, size, surface->part.texture + 1) ||
            mm_asset_no_memory(&model->asset));
}

bool mm_material_find(mm_model *model, const struct aiScene *scene, unsigned material,
                      mm_file_material *surface) {
    *surface = mm_material_plain();
    if (mm_model_is_gltf(model)) {
        /* The last is assimp's own, for what has none. */
        if (material + 1 < scene->mNumMaterials &&
            !read_gltf_material(model, scene->mMaterials[material], surface)) {
            return false;
        }
    } else if (material < scene->mNumMaterials) {
        *surface = library_material(model, scene->mMaterials[material]);
    }
    return (!surface->picture && surface->embedded == MM_NO_INDEX) ||
           give_texture(model, scene, surface);
}
