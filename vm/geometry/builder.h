/* Polygons to a mesh. They may be concave, and need not have normals.
 *
 *   mm_mesh_builder builder = {.budget = &budget};
 *   mm_builder_face(&builder, &material), then mm_builder_corner() for each corner; and so on
 *   mm_builder_finish(&builder, &mesh);
 *   mm_builder_free(&builder);
 *
 * A call that gives false leaves its cause in `fault`: no memory, or a limit. */
#ifndef MM_GEOMETRY_BUILDER_H
#define MM_GEOMETRY_BUILDER_H

#include "vm/geometry/mesh.h"

typedef struct mm_face {
    uint32_t first; /* of its corners */
    uint32_t count;
    uint32_t material;
} mm_face;

typedef struct mm_mesh_builder {
    mm_asset_budget *budget; /* the finished mesh is taken from it */
    bool smooth;             /* a missing normal blends faces that meet gently; else it is flat */
    mm_limit_text fault;

    MM_ARRAY(mm_vertex) corners;
    MM_ARRAY(mm_face) faces;
    MM_ARRAY(mm_mesh_part) materials;
} mm_mesh_builder;

/* Starts a polygon, with the texture, colour and surface of `material`: see mm_mesh_plain_part().
 * Polygons that look alike share a part. One of under three corners is left out. */
bool mm_builder_face(mm_mesh_builder *builder, const mm_mesh_part *material);

/* Adds a corner to the last face, counter-clockwise. Its position and texture coordinates must be
 * finite. Its normal may have any length; one that is zero or not finite is missing. */
bool mm_builder_corner(mm_mesh_builder *builder, const mm_vertex *corner);

/* Makes the mesh, which the caller owns and names. It has no parts if there was no polygon. */
bool mm_builder_finish(mm_mesh_builder *builder, mm_mesh *mesh);

void mm_builder_free(mm_mesh_builder *builder);

#endif
