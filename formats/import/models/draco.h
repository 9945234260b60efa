/* Draco's decoder, for KHR_draco_mesh_compression. It is in the build if MM_WITH_DRACO is defined.
 */
#ifndef MM_FORMATS_IMPORT_MODELS_DRACO_H
#define MM_FORMATS_IMPORT_MODELS_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mm_draco_mesh mm_draco_mesh;

/* NULL if the bytes are damaged, or memory runs out. */
mm_draco_mesh *mm_draco_decode(const char *bytes, size_t size, uint32_t *vertex_count,
                               uint32_t *triangle_count);
void mm_draco_free(mm_draco_mesh *mesh);

/* Three for each triangle. */
void mm_draco_read_indices(const mm_draco_mesh *mesh, uint32_t *indices);

/* `width` numbers for each vertex, with whole ones not yet normalised. False if the mesh has no
 * such attribute. */
bool mm_draco_read_attribute(const mm_draco_mesh *mesh, uint32_t id, uint32_t width, float *values);

#ifdef __cplusplus
}
#endif

#endif
