/* A model in a pose. The renderer skins on the GPU; all else that needs the vertices comes here.
 * Each `mesh` has a rig with vertices, as that of any draw with a skinning does. */
#ifndef MM_GEOMETRY_SKIN_H
#define MM_GEOMETRY_SKIN_H

#include "vm/geometry/shapes.h"

/* Writes each of the mesh's vertices, morphed and skinned, in the space of the draw's matrix. The
 * mesh's own indices and parts go with them. */
void mm_skin_vertices(const mm_mesh *mesh, const mm_skinning *skinning, mm_vertex *posed);

/* A box that holds those vertices, from one box for each binding. */
mm_bounds mm_skinning_bounds(const mm_mesh *mesh, const mm_skinning *skinning);

#endif
