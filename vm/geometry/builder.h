/* Polygons, lines and points to a mesh. Polygons may be concave, and need not have normals.
 *
 *   mm_mesh_builder builder = {.budget = &budget};
 *   mm_builder_face(&builder, &part), then mm_builder_corner() for each corner; and so on
 *   mm_builder_finish(&builder, &mesh);
 *   mm_builder_free(&builder);
 *
 * Each face is cut into triangles and welded when the next one starts, so building takes little
 * more memory than the mesh. A call that gives false leaves its cause in `fault`: no memory, or a
 * limit. After that the builder can only be freed. */
#ifndef MM_GEOMETRY_BUILDER_H
#define MM_GEOMETRY_BUILDER_H

#include "vm/base/arena.h"
#include "vm/geometry/normals.h"
#include "vm/geometry/weld.h"

/* Indices that came one after another and belong to one part. */
typedef struct mm_index_run {
    uint32_t part;
    uint32_t count;
} mm_index_run;

typedef struct mm_mesh_builder {
    mm_asset_budget *budget; /* the finished mesh is taken from it */
    uint32_t smoothing;      /* the smoothing group of the faces that start from now on */
    mm_limit_text fault;

    mm_mesh mesh; /* with its indices in the order that they came. The caller adds any materials */
    mm_welder welder;
    MM_ARRAY(mm_index_run) runs;
    MM_ARRAY(mm_facet) facets; /* the triangles that wait for smooth normals */
    mm_names part_numbers;
    mm_arena part_keys;

    /* The face that is open. */
    uint32_t part;
    uint32_t face_smoothing;
    MM_ARRAY(mm_corner) corners;
    MM_ARRAY(mm_vertex) outline;
    MM_ARRAY(uint32_t) welded;
} mm_mesh_builder;

/* Starts a face that has the texture, colour and material of `part`: see mm_mesh_plain_part(). By
 * that part's primitive it is a polygon, a line through its corners, or a point at each. Faces that
 * look alike share a part. One with too few corners is left out. */
bool mm_builder_face(mm_mesh_builder *builder, const mm_mesh_part *part);

/* Adds a corner to the open face, counter-clockwise. Its position and texture coordinates must be
 * finite. Its normal has length 1, or is zero if it is missing. */
bool mm_builder_corner(mm_mesh_builder *builder, const mm_corner *corner);

/* A quicker way for a model that has indices and normals already. After mm_builder_face(), weld
 * each corner once, and add whole triangles, lines or points of the vertices that result. */
bool mm_builder_vertex(mm_mesh_builder *builder, const mm_corner *corner, uint32_t *vertex);
bool mm_builder_indices(mm_mesh_builder *builder, const uint32_t *vertices, uint32_t count);

/* Makes the mesh, which the caller owns and names. It has no parts if there was no face. */
bool mm_builder_finish(mm_mesh_builder *builder, mm_mesh *mesh);

void mm_builder_free(mm_mesh_builder *builder);

#endif
