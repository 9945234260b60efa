/* A mesh file on its way in. assimp parses it, but trusts what a file claims and silently misreads
 * some common spellings, so each format is first checked and tidied. Then the scene that assimp
 * gives is poured into a builder. A false result has been reported. */
#ifndef MM_FORMATS_IMPORT_MODEL_H
#define MM_FORMATS_IMPORT_MODEL_H

#include "formats/import/asset.h"

struct aiScene;

typedef enum mm_model_format {
    MM_MODEL_OBJ,
    MM_MODEL_GLTF,
    MM_MODEL_GLB,
    MM_MODEL_STL,
    MM_MODEL_PLY
} mm_model_format;

/* A material, as far as a mesh can keep it. */
typedef struct mm_file_material {
    mm_mesh_part part;   /* it gets its texture when it is first used */
    const char *picture; /* that texture's path, or NULL */
    uint32_t embedded;   /* or its index in the scene, or MM_NO_INDEX */
    bool opaque;         /* any alpha in its texture or vertices is to be ignored */
    unsigned uv_set;
    double uv_rows[2][3]; /* these take (u, v, 1) to the texture coordinates that are kept */
} mm_file_material;

typedef struct mm_model {
    mm_asset asset;
    mm_model_format format;
    mm_buffer bytes; /* what assimp reads */
    mm_arena arena;

    /* From MTL files, for a tidied OBJ to call by index; or the one texture of a PLY. */
    MM_ARRAY(mm_file_material) library;
    mm_names library_names;
    mm_names pictures; /* those already tried, to 1 + their texture, or 0 for a missing one */
} mm_model;

static inline bool mm_model_is_gltf(const mm_model *model) {
    return model->format == MM_MODEL_GLTF || model->format == MM_MODEL_GLB;
}

bool mm_prepare_obj(mm_model *model);
bool mm_prepare_gltf(mm_model *model);
bool mm_prepare_stl(mm_model *model);
bool mm_prepare_ply(mm_model *model);

/* Adds the materials of the file that an `mtllib` line names to the library. */
bool mm_read_mtl(mm_model *model, mm_span written);

/* As mm_asset_find(), for a glTF's URI. */
const char *mm_find_uri(mm_model *model, const char *uri);

mm_file_material mm_material_plain(void);

/* One of the scene's materials, with its texture added to the program. */
bool mm_material_find(mm_model *model, const struct aiScene *scene, unsigned material,
                      mm_file_material *surface);

/* A colour of the file as sRGB from 0 to 1, or the same for an alpha at `channel` 3. */
float mm_model_color(const mm_model *model, float value, int channel);

bool mm_scene_to_mesh(mm_model *model, const struct aiScene *scene, mm_mesh *mesh);

#endif
