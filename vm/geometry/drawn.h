/* The geometry of any draw of a frame, whether it is a built-in shape, a model or a mesh that the
 * frame holds. Code that walks a frame should start here. */
#ifndef MM_GEOMETRY_DRAWN_H
#define MM_GEOMETRY_DRAWN_H

#include "vm/geometry/geometry.h"

/* As mm_shape_pieces(). A frame's own mesh is one piece. */
size_t mm_draw_pieces(const mm_draw *draw, mm_piece pieces[MM_MOST_PIECES]);

/* As mm_geometry_mesh(). A model comes at rest, even if the draw has a skinning. */
static inline const mm_mesh *mm_draw_mesh(mm_geometry *geometry, const mm_draw *draw,
                                          mm_mesh_key key, mm_detail detail) {
    return draw->mesh ? &draw->mesh->mesh : mm_geometry_mesh(geometry, key, detail);
}

static inline size_t mm_draw_part_count(const mm_geometry *geometry, const mm_draw *draw,
                                        mm_mesh_key key) {
    return draw->mesh ? draw->mesh->mesh.parts.count : mm_geometry_part_count(geometry, key);
}

/* As mm_geometry_surface(). */
mm_surface mm_draw_surface(const mm_geometry *geometry, const mm_draw *draw, size_t part);

/* As mm_shape_bounds(), and in its pose if it has one. */
mm_bounds mm_draw_bounds(const mm_program *program, const mm_draw *draw);

#endif
