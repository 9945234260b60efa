/* The meshes of the built-in shapes. */
#ifndef MM_GEOMETRY_UNIT_H
#define MM_GEOMETRY_UNIT_H

#include "vm/geometry/shapes.h"

/* How finely round shapes are cut. Picking and export use MM_DETAIL_FULL. */
typedef enum mm_detail {
    MM_DETAIL_LEAST,  /* 8 segments around */
    MM_DETAIL_LOW,    /* 12 */
    MM_DETAIL_MEDIUM, /* 24 */
    MM_DETAIL_FULL,   /* 48 */
    MM_DETAIL_COUNT
} mm_detail;

/* The least detail that keeps an outline of this radius within about half a pixel of a circle. */
mm_detail mm_detail_for(float radius_in_pixels);

/* Whether the detail changes that kind of mesh. */
bool mm_mesh_kind_is_round(mm_mesh_kind kind);

/* Builds any mesh but MM_PROGRAM_MESH, for the caller to mm_mesh_free(). False when memory runs
 * out. */
bool mm_unit_mesh_build(mm_mesh_key key, mm_detail detail, mm_mesh *mesh);

#endif
