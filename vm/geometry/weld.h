/* Welding: equal corners become one vertex of a mesh. */
#ifndef MM_GEOMETRY_WELD_H
#define MM_GEOMETRY_WELD_H

#include "vm/geometry/mesh.h"

/* All that a mesh can know of one vertex. What a file does not give is zero. */
typedef struct mm_corner {
    mm_vertex vertex;
    mm_uv second_uv;
    mm_tangent tangent;
    uint32_t source; /* keeps apart vertices that a pose may part */
} mm_corner;

/* Lengthens an array to `wanted` items, with zeros. False when memory runs out. */
#define mm_array_pad(array, wanted)                                                                \
    ((wanted) <= (array)->count || (mm_array_reserve(array, wanted) &&                             \
                                    (memset((array)->items + (array)->count, 0,                    \
                                            ((wanted) - (array)->count) * sizeof *(array)->items), \
                                     (array)->count = (wanted), true)))

/* A hash table of a mesh's vertices. A zeroed one is empty, and free(slots) releases it. */
typedef struct mm_welder {
    uint32_t *slots; /* 1 + a vertex, or 0 */
    size_t capacity;
} mm_welder;

mm_corner mm_mesh_corner(const mm_mesh *mesh, uint32_t vertex);

/* Appends a vertex. The mesh gets second texture coordinates, tangents or sources from the first
 * corner that has them. False when memory runs out. */
bool mm_mesh_add_corner(mm_mesh *mesh, const mm_corner *corner);

/* The vertex that has the same bytes as `corner`, which is appended if there is none. MM_NO_INDEX
 * when memory runs out. */
uint32_t mm_weld_corner(mm_welder *welder, mm_mesh *mesh, const mm_corner *corner);

#endif
