/* A model on its way in, whatever its format. A reader describes its materials, and then either
 * adds faces one at a time, or describes a scene of nodes, which is added in its rest pose. A false
 * or NULL result has been reported, unless the import was cancelled. */
#ifndef MM_FORMATS_IMPORT_MODELS_MODEL_H
#define MM_FORMATS_IMPORT_MODELS_MODEL_H

#include "formats/import/asset.h"
#include "formats/import/models/material.h"
#include "formats/import/models/scene.h"
#include "vm/geometry/builder.h"

struct mm_model {
    mm_asset asset;
    mm_buffer bytes; /* of its file */
    mm_arena arena;  /* holds the scene, and every name */

    MM_ARRAY(mm_model_picture) pictures;
    MM_ARRAY(mm_model_material) materials; /* the first is plain, for faces that name none */
    mm_model_scene scene;
    mm_mesh_builder builder;
    bool wants_only_motion; /* the caller may set it: no face is added, and a BVH can be read */
    MM_ARRAY(mm_placed_primitive) placed; /* in order, if the mesh is to be posed */
    uint64_t source_count;

    uint64_t decoded_bytes; /* see mm_model_room() */
    size_t face_count;
    mm_names pictures_by_path;
    mm_names masked_textures; /* from a pair of pictures, the colour's and the opacity's */
    mm_names omissions;
    mm_buffer omission_list;
};

/* Reads a file into the zeroed `model`, which needs mm_model_free() either way. */
bool mm_model_read(mm_model *model, mm_asset asset);
void mm_model_free(mm_model *model);

/* ---- For the readers ---- */

/* Each reads `bytes`. */
bool mm_read_obj(mm_model *model);
bool mm_read_gltf(mm_model *model);
bool mm_read_stl(mm_model *model);
bool mm_read_ply(mm_model *model);
bool mm_read_capture(mm_model *model);
/* `ending` is such as ".dae". In a build without assimp, an error that says so of `what`. */
bool mm_read_with_assimp(mm_model *model, const char *ending, const char *what);

/* Zeroed items in the arena. A few bytes of a file can claim any count, so all such room together
 * is held to the limit on assets. */
void *mm_model_room(mm_model *model, uint64_t count, size_t item_size);

const char *mm_model_copy_text(mm_model *model, mm_span text);

/* Notes something that the mesh will lack, such as "its cameras". One warning lists them all. */
bool mm_model_omit(mm_model *model, const char *format, ...) MM_PRINTF(2);

/* A corner as its file gives it. Zero is missing, for a normal or tangent. */
typedef struct mm_model_vertex {
    mm_vector position;
    mm_vector normal;
    double uv[2]; /* with v rising from the bottom of the picture */
    mm_uv second_uv;
    mm_tangent tangent;
    uint8_t color[4]; /* sRGB and alpha */
} mm_model_vertex;

/* As mm_builder_face(), for a material that mm_model_use_material() has given. Lines and points
 * with no normals are not lit. */
bool mm_model_face(mm_model *model, mm_model_material *material, mm_primitive primitive,
                   bool has_normals);

/* Checks a vertex, and puts it in the form that the builder takes. */
bool mm_model_make_corner(const mm_model *model, const mm_model_material *material,
                          const mm_model_vertex *vertex, mm_corner *corner);

/* That, and then mm_builder_corner(). */
bool mm_model_corner(mm_model *model, const mm_model_material *material,
                     const mm_model_vertex *vertex);

/* Reports the builder's fault. */
bool mm_model_builder_failed(const mm_model *model);

/* Counts a face, and now and then asks whether the import should go on. */
bool mm_model_go_on(mm_model *model);

#endif
