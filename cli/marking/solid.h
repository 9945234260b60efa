/* A drawn shape as the space that it fills, whatever its paint or spelling.
 *
 * Every built-in shape is convex, and a convex solid is fixed by how far it reaches in each
 * direction: its support function. So two shapes are compared by their reach in a few dozen
 * directions, and a box with swapped corners, or a sphere after a turn, needs no special case. */
#ifndef MM_CLI_MARKING_SOLID_H
#define MM_CLI_MARKING_SOLID_H

#include "vm/frame/frame.h"

/* What counts of a draw. */
typedef struct cli_solid {
    const mm_program *program;
    mm_opcode op;
    mm_operands operands;
    mm_affine matrix;
    const mm_mesh *mesh; /* of a model or a block, as it was drawn; otherwise NULL */
} cli_solid;

/* How far it reaches along a direction. */
double cli_solid_reach(const cli_solid *solid, mm_vector direction);

/* Whether no part of either is further than `tolerance` from the other. */
bool cli_solids_match(const cli_solid *a, const cli_solid *b, double tolerance);

#endif
