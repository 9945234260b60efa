/* What moving meshes share, and those that are made of polygons. */
#include "vm/geometry/moving.h"

#include "vm/geometry/polygon.h"

#include <math.h>

/* Places are floats that have come through a few matrices, so those that should be one differ by
 * about these shares of the shape's size and of its distance from the origin. */
#define GAP_BY_SIZE 1e-5F
#define GAP_BY_DISTANCE 1e-6F

bool mm_mesh_in_arena(mm_arena *arena, mm_mesh_counts counts, mm_mesh *mesh) {
    if (counts.vertices > SIZE_MAX / 2 / sizeof(mm_vertex) || counts.indices > SIZE_MAX / 8) {
        return false;
    }
    *mesh = (mm_mesh){.name = ""};
    mesh->vertices.count = (size_t)counts.vertices;
    mesh->indices.count = (size_t)counts.indices;
    mesh->vertices.items = mm_arena_take(arena, mesh->vertices.count * sizeof(mm_vertex));
    mesh->indices.items = mm_arena_take(arena, mesh->indices.count * sizeof(uint32_t));
    mesh->parts.items = mm_arena_take(arena, sizeof(mm_mesh_part));
    if (!mesh->vertices.items || !mesh->indices.items || !mesh->parts.items) {
        return false;
    }
    mesh->parts.count = counts.indices > 0;
    mesh->parts.items[0] = mm_mesh_plain_part();
    mesh->parts.items[0].index_count = (uint32_t)counts.indices;
    return true;
}

mm_mesh *mm_mesh_copy(mm_arena *arena, const mm_mesh *mesh) {
    mm_mesh *copy = mm_arena_copy(arena, mesh, sizeof *mesh);
    if (!copy || mesh->parts.count == 0) {
        return copy ? memset(copy, 0, sizeof *copy) : NULL;
    }
    copy->vertices.items =
        mm_arena_copy(arena, mesh->vertices.items, mesh->vertices.count * sizeof(mm_vertex));
    copy->indices.items =
        mm_arena_copy(arena, mesh->indices.items, mesh->indices.count * sizeof(uint32_t));
    copy->parts.items =
        mm_arena_copy(arena, mesh->parts.items, mesh->parts.count * sizeof(mm_mesh_part));
    return copy->vertices.items && copy->indices.items && copy->parts.items ? copy : NULL;
}

uint32_t *mm_index_grid(uint32_t *indices, uint32_t columns, uint32_t rows) {
    const uint32_t above = columns + 1;
    const size_t row_size = 6 * (size_t)columns;
    for (uint32_t i = 0; i < columns; i++) {
        const uint32_t cell[6] = {i, i + 1, above + i + 1, i, above + i + 1, above + i};
        memcpy(&indices[6 * (size_t)i], cell, sizeof cell);
    }
    for (uint32_t row = 1; row < rows; row++) {
        uint32_t *to = &indices[row * row_size];
#pragma omp simd
        for (size_t i = 0; i < row_size; i++) {
            to[i] = indices[i] + row * above;
        }
    }
    return indices + rows * row_size;
}

float mm_points_bound(const mm_points *places, size_t count, float low[3], float high[3]) {
    float gap = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float *at = places->at[axis];
        float least = at[0];
        float most = at[0];
#pragma omp simd reduction(min : least) reduction(max : most)
        for (size_t i = 0; i < count; i++) {
            least = at[i] < least ? at[i] : least;
            most = at[i] > most ? at[i] : most;
        }
        /* Adding 0 turns -0 into 0, since which of them wins depends on the vectors' width. */
        low[axis] = least + 0.0F;
        high[axis] = most + 0.0F;
        gap = fmaxf(gap, GAP_BY_SIZE * most - GAP_BY_SIZE * least +
                             GAP_BY_DISTANCE * fmaxf(-least, most));
    }
    return gap;
}

static bool add_polygon(mm_vertex *corners, uint32_t first, uint32_t size, uint32_t *indices) {
    const mm_vector flat = mm_polygon_normal(corners + first, size);
    for (mm_vertex *corner = corners + first; corner < corners + first + size; corner++) {
        mm_vector normal = mm_vertex_normal(corner);
        normal = mm_vector_normalise(&normal) ? normal : flat;
        for (int axis = 0; axis < 3; axis++) {
            corner->normal[axis] = (float)mm_vector_part(normal, axis);
        }
    }
    if (!mm_polygon_split(corners + first, size, indices)) {
        return false;
    }
    for (uint32_t i = 0; i < 3 * (size - 2); i++) {
        indices[i] += first;
    }
    return true;
}

bool mm_build_faces(mm_arena *arena, mm_vertex *corners, const uint32_t *sizes, size_t face_count,
                    mm_mesh *mesh) {
    mm_mesh_counts counts = {0, 0};
    for (size_t i = 0; i < face_count; i++) {
        counts.indices += sizes[i] < 3 ? 0 : 3 * (sizes[i] - 2);
    }
    if (!mm_mesh_in_arena(arena, counts, mesh)) {
        return false;
    }
    uint32_t first = 0;
    uint32_t *indices = mesh->indices.items;
    for (size_t i = 0; i < face_count; first += sizes[i++]) {
        if (sizes[i] >= 3) {
            if (!add_polygon(corners, first, sizes[i], indices)) {
                return false;
            }
            indices += 3 * (size_t)(sizes[i] - 2);
        }
    }
    mesh->vertices.items = corners;
    mesh->vertices.count = first;
    mm_mesh_find_bounds(mesh);
    return true;
}
