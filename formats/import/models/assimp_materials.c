#include "formats/files/file.h"
#include "formats/import/models/assimp_scene.h"

#include <math.h>

typedef struct material_reader {
    mm_model *model;
    const struct aiScene *scene;
    const struct aiMaterial *from;
    mm_model_material *own;
} material_reader;

/* A picture inside the file is called by its number after a star, or by the name that it had. */
static uint32_t find_embedded(const struct aiScene *scene, const char *name) {
    if (*name == '*') {
        return (uint32_t)strtoul(name + 1, NULL, 10);
    }
    uint32_t index = 0;
    while (index < scene->mNumTextures &&
           strcmp(mm_path_base_name(scene->mTextures[index]->mFilename.data),
                  mm_path_base_name(name)) != 0) {
        index++;
    }
    return index;
}

static uint32_t find_picture(const material_reader *reader, const char *name) {
    mm_model *model = reader->model;
    const uint32_t index = find_embedded(reader->scene, name);
    const struct aiTexture *held =
        index < reader->scene->mNumTextures ? reader->scene->mTextures[index] : NULL;
    if (held && held->mHeight == 0) { /* which marks the bytes of a picture's file */
        return mm_model_add_picture_bytes(model, index,
                                          (mm_span){(const char *)held->pcData, held->mWidth});
    }
    const char *path = mm_asset_find(&model->asset, mm_span_of_text(name), &model->arena);
    return path ? mm_model_add_picture_file(model, path) : MM_NO_INDEX;
}

static mm_wrap wrap_of(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? MM_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? MM_WRAP_MIRROR
                                             : MM_WRAP_CLAMP;
}

static bool read_map(const material_reader *reader, enum aiTextureType type, mm_map_kind kind) {
    struct aiString name;
    unsigned set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (reader->own->pictures[kind] != MM_NO_INDEX ||
        aiGetMaterialTexture(reader->from, type, 0, &name, NULL, &set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS) {
        return true;
    }
    float placing[] = {0, 0, 1, 1, 0}; /* an aiUVTransform: translation, scaling, rotation */
    unsigned count = MM_COUNT_OF(placing);
    aiGetMaterialFloatArray(reader->from, AI_MATKEY_UVTRANSFORM(type, 0), placing, &count);
    mm_map *map = &reader->own->material.maps[kind];
    for (size_t axis = 0; axis < 2; axis++) {
        map->sampler.wrap[axis] = wrap_of(modes[axis]);
        map->transform[axis][axis] = isfinite(placing[2 + axis]) ? placing[2 + axis] : 1;
        map->transform[axis][2] = isfinite(placing[axis]) ? placing[axis] : 0;
    }
    reader->own->uv_sets[kind] = set < MM_MOST_UV_SETS ? set : 0;
    reader->own->pictures[kind] = find_picture(reader, name.data);
    return reader->own->pictures[kind] != MM_NO_INDEX &&
           (placing[4] == 0 || mm_model_omit(reader->model, "the turning of a texture"));
}

static bool read_maps(const material_reader *reader) {
    static const struct {
        enum aiTextureType type;
        const char *name;
    } omitted[] = {{aiTextureType_SPECULAR, "specular"},
                   {aiTextureType_SHININESS, "shininess"},
                   {aiTextureType_METALNESS, "metallic"},
                   {aiTextureType_DIFFUSE_ROUGHNESS, "roughness"},
                   {aiTextureType_DISPLACEMENT, "displacement"},
                   {aiTextureType_REFLECTION, "reflection"},
                   {aiTextureType_LIGHTMAP, "light"}};
    for (size_t i = 0; i < MM_COUNT_OF(omitted); i++) {
        if (aiGetMaterialTextureCount(reader->from, omitted[i].type) > 0 &&
            !mm_model_omit(reader->model, "its %s maps", omitted[i].name)) {
            return false;
        }
    }
    struct aiString name;
    if (aiGetMaterialString(reader->from, AI_MATKEY_TEXTURE_OPACITY(0), &name) ==
            aiReturn_SUCCESS &&
        (reader->own->opacity_picture = find_picture(reader, name.data)) == MM_NO_INDEX) {
        return false;
    }
    reader->own->normals_may_be_heights =
        aiGetMaterialTextureCount(reader->from, aiTextureType_NORMALS) == 0;
    return read_map(reader, aiTextureType_BASE_COLOR, MM_MAP_BASE_COLOR) &&
           read_map(reader, aiTextureType_DIFFUSE, MM_MAP_BASE_COLOR) &&
           read_map(reader, aiTextureType_NORMALS, MM_MAP_NORMAL) &&
           read_map(reader, aiTextureType_HEIGHT, MM_MAP_NORMAL) &&
           read_map(reader, aiTextureType_AMBIENT_OCCLUSION, MM_MAP_OCCLUSION) &&
           read_map(reader, aiTextureType_EMISSIVE, MM_MAP_EMISSIVE);
}

/* In these formats a map stands in place of its colour. */
static void read_colors(const material_reader *reader) {
    mm_model_material *own = reader->own;
    struct aiColor4D diffuse = {1, 1, 1, 1};
    struct aiColor4D glow = {1, 1, 1, 1};
    float opacity = 1;
    int two_sided = 0;
    if (own->pictures[MM_MAP_BASE_COLOR] == MM_NO_INDEX) {
        aiGetMaterialColor(reader->from, AI_MATKEY_COLOR_DIFFUSE, &diffuse);
    }
    if (own->pictures[MM_MAP_EMISSIVE] == MM_NO_INDEX) {
        glow = (struct aiColor4D){0, 0, 0, 1};
        aiGetMaterialColor(reader->from, AI_MATKEY_COLOR_EMISSIVE, &glow);
    }
    aiGetMaterialFloatArray(reader->from, AI_MATKEY_OPACITY, &opacity, NULL);
    aiGetMaterialIntegerArray(reader->from, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    /* Some exporters mean opaque by 0. */
    const float channels[] = {diffuse.r, diffuse.g, diffuse.b, opacity > 0 ? opacity : 1};
    for (size_t i = 0; i < 4; i++) {
        own->part.color[i] = mm_within_unit(channels[i]);
    }
    mm_material_set_glow(&own->material, (const double[]){glow.r, glow.g, glow.b});
    own->material.double_sided = two_sided != 0;
}

bool mm_assimp_read_materials(mm_model *model, const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        const material_reader reader = {model, scene, scene->mMaterials[i],
                                        mm_model_add_material(model)};
        if (!reader.own || !read_maps(&reader)) {
            return false;
        }
        read_colors(&reader);
    }
    return true;
}
