/* The meshes of `surface`, `curve` and `mesh` blocks, which are built afresh for each frame.
 *
 * Each lies in an arena and must not be freed or grown. It has one plain part, or none if it has
 * no triangles. The same input gives the same bits on every processor. The functions give false
 * when memory runs out. Their callers hold the sizes to the limits first, and below 2^31 indices.
 */
#ifndef MM_GEOMETRY_MOVING_H
#define MM_GEOMETRY_MOVING_H

#include "vm/base/arena.h"
#include "vm/geometry/mesh.h"

/* Where the rounds of a block ended up. Each coordinate has an array of its own, as in lanes. */
typedef struct mm_points {
    const float *at[3];         /* finite */
    const uint8_t (*colors)[4]; /* sRGB and alpha; NULL if all are white */
    const float *radii;         /* of a curve; finite */
} mm_points;

enum {
    MM_TUBE_SIDES = 12
};

typedef struct mm_mesh_counts {
    uint64_t vertices;
    uint64_t indices;
} mm_mesh_counts;

static inline mm_mesh_counts mm_surface_counts(uint32_t columns, uint32_t rows) {
    return (mm_mesh_counts){(columns + (uint64_t)1) * (rows + (uint64_t)1),
                            6 * (uint64_t)columns * rows};
}

/* A ring for each place, and one for each cap. */
static inline mm_mesh_counts mm_curve_counts(uint32_t steps) {
    return (mm_mesh_counts){(steps + (uint64_t)3) * (MM_TUBE_SIDES + 1),
                            6 * ((uint64_t)steps * MM_TUBE_SIDES + MM_TUBE_SIDES - 2)};
}

/* A grid of at least one cell each way, with a place for each corner, u fastest. Vertex i is at
 * place i, but corners that meet at a seam or a pole become one point with one normal. */
bool mm_build_surface(mm_arena *arena, const mm_points *places, uint32_t columns, uint32_t rows,
                      mm_mesh *mesh);

/* Swaps its front and back, as a surface needs that was made under a mirror. */
void mm_turn_inside_out(mm_mesh *mesh);

/* A tube through `steps` + 1 places, for 1 step or more. It is capped unless its ends meet. Its
 * count of vertices depends on `steps` alone. The texture's u runs along it, and v around. */
bool mm_build_curve(mm_arena *arena, const mm_points *places, uint32_t steps, mm_mesh *mesh);

/* Polygons, each of the next `sizes[i]` of `corners`, which become the mesh's vertices and so must
 * last as long. A zero normal is replaced by its polygon's. One of under 3 corners is left out. */
bool mm_build_faces(mm_arena *arena, mm_vertex *corners, const uint32_t *sizes, size_t face_count,
                    mm_mesh *mesh);

/* A copy of its vertices, indices and parts, to outlast its frame. NULL when memory runs out. */
mm_mesh *mm_mesh_copy(mm_arena *arena, const mm_mesh *mesh);

/* ---- For those three ---- */

/* Room for the vertices and indices, and the part. */
bool mm_mesh_in_arena(mm_arena *arena, mm_mesh_counts counts, mm_mesh *mesh);

/* Two triangles for each cell of a grid of vertices. It returns the end of what it wrote. */
uint32_t *mm_index_grid(uint32_t *indices, uint32_t columns, uint32_t rows);

/* Sets the bounds of the places, and returns the gap below which two of them count as one. */
float mm_points_bound(const mm_points *places, size_t count, float low[3], float high[3]);

static inline mm_vector mm_points_at(const mm_points *places, size_t index) {
    return (mm_vector){places->at[0][index], places->at[1][index], places->at[2][index]};
}

static inline void mm_points_color(const mm_points *places, size_t index, uint8_t color[4]) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    memcpy(color, places->colors ? places->colors[index] : white, 4);
}

#endif
