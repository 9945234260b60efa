/* The parts of a glTF document. */
#ifndef MM_FORMATS_EXPORT_GLTF_PARTS_H
#define MM_FORMATS_EXPORT_GLTF_PARTS_H

#include "formats/export/baked_animation.h"
#include "formats/export/gltf.h"

/* The first word of a key: see mm_gltf_recall(). */
typedef enum mm_shared_kind {
    MM_SHARED_POSITIONS,
    MM_SHARED_NORMALS,
    MM_SHARED_COLORS,
    MM_SHARED_UVS,
    MM_SHARED_SECOND_UVS,
    MM_SHARED_TANGENTS,
    MM_SHARED_INDICES,
    MM_SHARED_CULLING,
    MM_SHARED_MESH,
    MM_SHARED_IMAGE,
    MM_SHARED_TEXTURE,
    MM_SHARED_MATERIAL,
    MM_SHARED_TIMES
} mm_shared_kind;

/* A surface, with what its shape adds to it. */
typedef struct mm_gltf_material {
    const mm_surface *surface;
    bool is_sprite;
    bool is_two_sided;
    uint32_t pc; /* of its draw, for warnings */
} mm_gltf_material;

/* Finds or adds the material and its textures, and returns its index. */
uint32_t mm_gltf_add_material(mm_gltf *gltf, mm_exporter *exporter, mm_gltf_material material);

/* Adds the meshes, materials and textures, each once, and sets every variant's `gltf_mesh`:
 * MM_NO_INDEX if it has nothing to draw. */
void mm_gltf_add_meshes(mm_gltf *gltf, mm_baked_animation *baked, mm_exporter *exporter);

/* Adds the nodes and their animation, and returns the scene's object. `baked` must last. */
cJSON *mm_gltf_add_nodes(mm_gltf *gltf, const mm_baked_animation *baked,
                         const mm_exporter *exporter);

#endif
