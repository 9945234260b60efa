/* The lines that show how a mesh is made: the edges of its triangles, and its normals. */
#ifndef MM_RENDER_SCENE_OUTLINE_H
#define MM_RENDER_SCENE_OUTLINE_H

#include "vm/base/array.h"

#include <motionmachine/mesh.h>

/* The vertices are the mesh's, twice over, and the indices are the ends of lines. Each part of the
 * mesh has six for each triangle's edges, and then as many for a whisker at each corner. Both ends
 * of a whisker are at that corner; the far one has a `u` of 1, which tells the shader to move it
 * along the normal. */
typedef struct mm_outline {
    MM_ARRAY(mm_vertex) vertices;
    MM_ARRAY(uint32_t) indices;
    MM_ARRAY(size_t) starts; /* of each part's indices */
} mm_outline;

/* Fills a zeroed outline, whose arrays the caller frees either way. False when memory runs out. */
bool mm_outline_build(const mm_mesh *mesh, mm_outline *outline);

#endif
