/* What each shape instruction draws: a few pieces, each a mesh and a matrix. The renderer, picking,
 * framing and export all start here, so they agree. */
#ifndef MM_GEOMETRY_SHAPES_H
#define MM_GEOMETRY_SHAPES_H

#include "vm/frame/frame.h"

typedef enum mm_mesh_kind {
    MM_UNIT_BOX,      /* from -0.5 to 0.5; each face shows the whole texture */
    MM_UNIT_SPHERE,   /* of radius 1 */
    MM_UNIT_CYLINDER, /* of radius 1, from y = 0 to 1 */
    MM_UNIT_CONE,     /* the same, with its tip at y = 1 */
    MM_UNIT_PLANE,    /* x and z from -0.5 to 0.5, facing +y; the texture's top is at -z */
    MM_UNIT_SPRITE,   /* x and y from -0.5 to 0.5, facing +z; its user turns it to the camera */
    MM_UNIT_ROD_CAP,  /* the sphere's half above y = 0, open below */
    MM_UNIT_ROD_TUBE, /* the cylinder, open at both ends */
    MM_UNIT_COIN,     /* at its full size. Part 0 is the two faces, and part 1 the edge */
    MM_PROGRAM_MESH
} mm_mesh_kind;

/* Equal keys name the same mesh. */
typedef struct mm_mesh_key {
    mm_mesh_kind kind;
    uint32_t number; /* a coin's sides, or a mesh's index in the program; otherwise 0 */
} mm_mesh_key;

/* It is drawn with the draw's matrix times `local`, which never mirrors or shears, but may flatten:
 * a box can be 0 thick. */
typedef struct mm_piece {
    mm_mesh_key key;
    mm_affine local;
} mm_piece;

typedef struct mm_bounds {
    mm_vector low;
    mm_vector high;
} mm_bounds;

#define MM_COIN_HALF_THICKNESS 0.1

enum {
    MM_MOST_PIECES = 3
};

/* Writes the pieces of a shape and returns how many. Their count depends on `op` alone, and so do
 * their keys, but for a coin's sides and a model's mesh. A box's corners may come in any order; the
 * sign of a radius, width or size is ignored; a negative height hangs below the origin; and a rod
 * of no length is a sphere. */
size_t mm_shape_pieces(mm_opcode op, const mm_operands *operands, mm_piece pieces[MM_MOST_PIECES]);

/* A box that holds the shape, before the draw's matrix; for a sprite, whichever way it faces.
 * `program` is needed only for a model. */
mm_bounds mm_shape_bounds(const mm_program *program, mm_opcode op, const mm_operands *operands);

/* The smallest box along the axes that holds `bounds` after `matrix`. */
mm_bounds mm_bounds_transform(const mm_bounds *bounds, const mm_affine *matrix);

#endif
