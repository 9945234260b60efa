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
    MM_SHARED_CLOSED,
    MM_SHARED_MESH,
    MM_SHARED_IMAGE,
    MM_SHARED_TEXTURE,
    MM_SHARED_MATERIAL,
    MM_SHARED_TIMES,
    MM_SHARED_SAMPLE_TIMES,
    MM_SHARED_DEFORMATION,
    MM_SHARED_BIND_MATRICES
} mm_shared_kind;

/* A surface, with what its shape adds to it. */
typedef struct mm_gltf_material {
    const mm_surface *surface;
    bool is_two_sided;
    uint32_t pc; /* of its draw, for warnings */
} mm_gltf_material;

/* Finds or adds the material and its textures, and returns its index. */
uint32_t mm_gltf_add_material(mm_gltf *gltf, mm_exporter *exporter, mm_gltf_material material);

/* Adds the meshes, materials and textures, each once, and sets every variant's `gltf_mesh`:
 * MM_NO_INDEX if it has nothing to draw. */
void mm_gltf_add_meshes(mm_gltf *gltf, mm_baked_animation *baked, mm_exporter *exporter);

/* Adds the nodes and their animation, and returns the scene's object. `baked` must last. */
cJSON *mm_gltf_add_nodes(mm_gltf *gltf, mm_baked_animation *baked, const mm_exporter *exporter);

/* Gives a node its camera or its light. `distance` is from where the whole scene is in view, and
 * `nearest` as in mm_baked_animation. */
void mm_gltf_put_camera(mm_gltf *gltf, cJSON *object, const mm_baked_node *node, double distance,
                        double nearest);
void mm_gltf_put_light(mm_gltf *gltf, cJSON *object, const mm_baked_node *node);

/* ---- gltf_deformations.c: skins and morph targets ---- */

/* Gives a primitive its joints and weights, and its morph targets. */
void mm_gltf_put_deformation(mm_gltf *gltf, cJSON *primitive, cJSON *attributes,
                             const mm_deformation *deformation);

/* Gives a mesh the names of its morph targets. */
void mm_gltf_put_target_names(mm_gltf *gltf, cJSON *mesh, const mm_deformation *deformation);

/* Animates the morph targets of the node that will be added next. */
void mm_gltf_animate_targets(mm_gltf *gltf, const mm_exporter *exporter,
                             const mm_deformation *deformation);

/* A model in a pose takes this many nodes: one for each bone, some more joints, and last, one for
 * its mesh. That one belongs in the scene, and the rig's roots in the node of its draw. */
uint32_t mm_gltf_rig_node_count(const mm_mesh *model);
void mm_gltf_add_rig(mm_gltf *gltf, const mm_exporter *exporter, const mm_variant *variant);

#endif
