/* The meshes of the built-in shapes. */
#ifndef MM_GEOMETRY_UNIT_H
#define MM_GEOMETRY_UNIT_H

#include "vm/geometry/shapes.h"

enum {
    MM_DETAIL_COUNT = MM_DETAIL_FULL + 1
};

/* Builds one of the MM_UNIT meshes, for the caller to mm_mesh_free(). False when memory runs
 * out. */
bool mm_unit_mesh_build(mm_mesh_key key, mm_detail detail, mm_mesh *mesh);

#endif
