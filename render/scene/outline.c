#include "render/scene/outline.h"

/* Each corner of each triangle starts two lines: to the next corner, and to its own far copy. */
static bool add_part(const mm_mesh *mesh, size_t part, mm_outline *outline) {
    const size_t first = outline->indices.count;
    const size_t size = 6 * mm_mesh_part_triangle_count(mesh, part);
    if (!mm_array_push(&outline->starts, first) ||
        !mm_array_reserve(&outline->indices, first + 2 * size + 1)) {
        return false;
    }
    uint32_t *edges = outline->indices.items + first;
    uint32_t corners[3];
    for (size_t triangle = 0; mm_mesh_part_triangle(mesh, part, triangle, corners); triangle++) {
        for (size_t i = 0; i < 3; i++, edges += 2) {
            edges[0] = edges[size] = corners[i];
            edges[1] = corners[(i + 1) % 3];
            edges[size + 1] = corners[i] + (uint32_t)mm_mesh_vertex_count(mesh);
        }
    }
    outline->indices.count += 2 * size;
    return true;
}

bool mm_outline_build(const mm_mesh *mesh, mm_outline *outline) {
    const size_t count = mm_mesh_vertex_count(mesh);
    bool ok = mm_array_reserve(&outline->vertices, 2 * count);
    for (size_t i = 0; ok && i < 2 * count; i++) {
        mm_vertex *vertex = &outline->vertices.items[outline->vertices.count++];
        *vertex = mm_mesh_vertices(mesh)[i < count ? i : i - count];
        vertex->uv[0] = i < count ? 0 : 1;
    }
    for (size_t part = 0; ok && part < mm_mesh_part_count(mesh); part++) {
        ok = add_part(mesh, part, outline);
    }
    return ok;
}
