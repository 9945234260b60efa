/* Which faces may be left undrawn when they turn away from the eye. */
#ifndef MM_GEOMETRY_CULLING_H
#define MM_GEOMETRY_CULLING_H

#include "vm/geometry/shapes.h"

typedef struct mm_culling {
    bool is_open; /* the backs of its faces show from outside */
    float low[3]; /* the bounds of the closed solid that it belongs to, or else of its mesh */
    float high[3];
} mm_culling;

/* Planes and a program's meshes are open, since a mesh may have holes or be wound either way. But a
 * see-through part of a closed mesh is not, so that it looks as a built-in shape would. Finding
 * that out reads every triangle, so keep the answer. */
mm_culling mm_culling_of(mm_mesh_kind kind, const mm_mesh *mesh, size_t part, bool see_through);

#endif
