/* What the parts of the glTF reader share. Each index and size of the document is checked where it
 * is first used. A false result has been reported. */
#ifndef MM_FORMATS_IMPORT_MODELS_GLTF_H
#define MM_FORMATS_IMPORT_MODELS_GLTF_H

#include "formats/import/models/gltf_document.h"
#include "formats/import/models/model.h"

typedef struct mm_gltf_reader {
    mm_model *model;
    const mm_gltf_document *document;
    mm_span binary; /* a GLB's own buffer */

    /* One for each of the document's, and empty until it is needed. */
    mm_buffer *files; /* of the buffers */
    mm_span *views;
    mm_attribute *attributes; /* of the accessors */
    uint64_t file_bytes;
} mm_gltf_reader;

/* Fails unless `index` is below `count`. `what` is "node", say. */
bool mm_gltf_has(const mm_gltf_reader *gltf, const char *what, uint32_t index, size_t count);

/* MM_GLTF_NONE if the list has no such name. */
uint32_t mm_gltf_find_attribute(mm_gltf_attributes list, const char *name);

/* ---- gltf_buffers.c ---- */

/* As mm_asset_find(), for a URI. */
const char *mm_gltf_find_uri(mm_model *model, const char *uri);

/* The bytes of a buffer view, unpacked if need be. They last as long as the reader. */
bool mm_gltf_view_bytes(mm_gltf_reader *gltf, uint32_t view, mm_span *bytes);

/* ---- gltf_accessors.c ---- */

/* An accessor as floats, whose items must have from `narrowest` to `widest` numbers. No accessor
 * gives an absent attribute. */
bool mm_gltf_read_floats(mm_gltf_reader *gltf, uint32_t accessor, uint32_t narrowest,
                         uint32_t widest, mm_attribute *attribute);

bool mm_gltf_read_indices(mm_gltf_reader *gltf, uint32_t accessor, mm_model_primitive *primitive);

/* Gives a primitive its indices, and the accessors of its attributes their values. */
bool mm_gltf_read_draco(mm_gltf_reader *gltf, const mm_gltf_primitive *from,
                        mm_model_primitive *primitive);

/* ---- gltf_materials.c ---- */

/* Material N of the document becomes material N + 1 of the model. */
bool mm_gltf_read_materials(mm_gltf_reader *gltf);

/* ---- gltf_scene.c ---- */

bool mm_gltf_read_scene(mm_gltf_reader *gltf);

/* ---- gltf_meshes.c ---- */

/* One of the model's primitives for each of the mesh's. */
const mm_model_primitive *mm_gltf_read_mesh(mm_gltf_reader *gltf, const mm_gltf_mesh *mesh);

#endif
