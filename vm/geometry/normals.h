/* Smooth normals, for the vertices that came without any. */
#ifndef MM_GEOMETRY_NORMALS_H
#define MM_GEOMETRY_NORMALS_H

#include "vm/geometry/mesh.h"

/* Where faces of one smoothing group meet, their normals are blended. Two groups are special: in
 * the first nothing is blended, and in the second only faces that meet at under 40 degrees. */
#define MM_FLAT 0
#define MM_SMOOTH_BY_ANGLE UINT32_MAX

/* A triangle of which some vertex has a zero normal. */
typedef struct mm_facet {
    uint32_t first_index;
    uint32_t group;
    float normal[3]; /* of the polygon that it was cut from */
} mm_facet;

/* Replaces those zero normals, and doubles a vertex where its facets need different ones. False
 * when memory runs out, or mm_mesh_size() has passed `most_bytes`. */
bool mm_smooth_normals(mm_mesh *mesh, const mm_facet *facets, size_t count, uint64_t most_bytes);

#endif
