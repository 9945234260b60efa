/* The lines that show how a mesh is made: the edges of its triangles, and its normals. */
#ifndef MM_RENDER_SCENE_OUTLINE_H
#define MM_RENDER_SCENE_OUTLINE_H

#include "vm/program/assets.h"

/* Builds a mesh whose indices are the ends of lines, for the caller to mm_mesh_free(). Part 2n
 * holds the edges of part n, and part 2n + 1 a whisker at each of its corners. Both ends of a
 * whisker are at that corner; the far one has a `u` of 1, which tells the shader to move it along
 * the normal. False when memory runs out. */
bool mm_outline_build(const mm_mesh *mesh, mm_mesh *outline);

#endif
