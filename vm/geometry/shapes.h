/* What each shape instruction draws: a few pieces, each a mesh and a matrix. The renderer, picking,
 * framing and export all start here, so they agree. */
#ifndef MM_GEOMETRY_SHAPES_H
#define MM_GEOMETRY_SHAPES_H

#include "vm/frame/frame.h"

#include <motionmachine/shape.h>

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
