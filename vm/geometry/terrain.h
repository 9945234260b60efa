/* Terrain: a square grid of heights about the origin. Each cell splits from its (-x, -z) corner to
 * its (+x, +z). */
#ifndef MM_GEOMETRY_TERRAIN_H
#define MM_GEOMETRY_TERRAIN_H

#include "vm/geometry/mesh.h"

/* Whether a terrain can be built: it has 1 cell or more, a size above 0 at which floats tell its
 * grid lines apart, and is within the limits. If so it is taken from the budget; if not, `fault`
 * says why. Call this before making room for its heights. */
bool mm_terrain_admit(mm_terrain terrain, mm_asset_budget *budget, mm_limit_text *fault);

/* The x, or z, of a grid line, from 0 to `cells`. */
double mm_terrain_line(mm_terrain terrain, uint32_t line);

/* Builds an admitted terrain, which the caller owns and names, from (cells + 1) squared finite
 * heights, in rows of rising x, from -z to +z. False when memory runs out. */
bool mm_terrain_build(mm_terrain terrain, const float *heights, mm_mesh *mesh);

/* The height on the triangles that are drawn, clamped at the edges. NaN for a NaN. */
double mm_terrain_height(const mm_mesh *mesh, double x, double z);

/* The cell that holds an x, or z, clamped at the edges. The cell at (column, row) has the triangles
 * 2 * (row * cells + column) and the next: see mm_part_triangle(). */
uint32_t mm_terrain_cell(mm_terrain terrain, double coordinate);

#endif
