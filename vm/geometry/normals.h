/* Normals for the corners that came without them. */
#ifndef MM_GEOMETRY_NORMALS_H
#define MM_GEOMETRY_NORMALS_H

#include "vm/geometry/builder.h"

/* Replaces each zero normal among the builder's corners. False when memory runs out. */
bool mm_builder_fill_normals(mm_mesh_builder *builder);

#endif
