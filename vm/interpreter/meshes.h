/* What the blocks that make a mesh while drawing have in common. What gives false has failed the
 * run. */
#ifndef MM_INTERPRETER_MESHES_H
#define MM_INTERPRETER_MESHES_H

#include "vm/interpreter/state.h"

/* Counts them against the limit. */
bool mm_spend_vertices(mm_interpreter *vm, double count);

void mm_color_bytes(const float color[4], uint8_t bytes[4]);

/* Draws the running op's shape, with a mesh for each active lane. The meshes are in the world and
 * carry their own colours, so the matrix is the identity and the paint is white. */
bool mm_draw_meshes(mm_interpreter *vm, const mm_moving_mesh *meshes);

#endif
