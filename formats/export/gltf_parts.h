/* The two halves of a glTF document, in the order that they are added. */
#ifndef MM_FORMATS_EXPORT_GLTF_PARTS_H
#define MM_FORMATS_EXPORT_GLTF_PARTS_H

#include "formats/export/baked_animation.h"
#include "formats/export/gltf.h"

/* Adds the meshes, materials and textures, each once, and sets every variant's `gltf_mesh`:
 * MM_NO_INDEX if it has no triangles. */
void mm_gltf_add_meshes(mm_gltf *gltf, mm_baked_animation *baked, const mm_exporter *exporter);

/* Adds the nodes and their animation, and returns the scene's object. The take must last. */
cJSON *mm_gltf_add_nodes(mm_gltf *gltf, const mm_baked_animation *baked,
                         const mm_exporter *exporter);

/* glTF's colours are linear, but for those in textures. */
float mm_linear_from_srgb(double value);

#endif
