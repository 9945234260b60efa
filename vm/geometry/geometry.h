/* The meshes that one program's pieces name, and how each part of them looks. */
#ifndef MM_GEOMETRY_GEOMETRY_H
#define MM_GEOMETRY_GEOMETRY_H

#include "vm/geometry/unit.h"

typedef struct mm_geometry mm_geometry;

/* `program` must outlive it, and is NULL for a machine's frames. It reads every texture once. NULL
 * when memory runs out. */
mm_geometry *mm_geometry_new(const mm_program *program);
void mm_geometry_free(mm_geometry *geometry);

/* The mesh of a piece, built the first time that it is asked for. Only a few coins are kept, so a
 * coin's mesh lasts until the next call; any other, as long as `geometry`. NULL when memory runs
 * out. */
const mm_mesh *mm_geometry_mesh(mm_geometry *geometry, mm_mesh_key key, mm_detail detail);

/* How many parts that mesh has. */
size_t mm_geometry_part_count(const mm_geometry *geometry, mm_mesh_key key);

/* The surface of one part of any piece of a draw. A texture among the operands outranks the
 * paint's, which a sprite ignores; either one replaces a mesh's own materials. The paint's
 * `material` replaces a mesh's metallic and roughness, and their map. */
mm_surface mm_geometry_surface(const mm_geometry *geometry, mm_opcode op,
                               const mm_operands *operands, const mm_paint *paint, size_t part);

#endif
