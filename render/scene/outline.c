#include "render/scene/outline.h"

#include "vm/geometry/mesh.h"

/* Each corner of each triangle starts a line: to the next corner, or to its own far copy. */
static void add_part(const mm_mesh *mesh, const mm_mesh_part *part, bool whiskers,
                     mm_mesh *outline) {
    const size_t first = outline->indices.count;
    const size_t triangles = mm_part_triangle_count(mesh, part);
    uint32_t *end = outline->indices.items + first;
    for (size_t triangle = 0; triangle < triangles; triangle++) {
        uint32_t corners[3];
        mm_part_triangle(mesh, part, triangle, corners);
        for (size_t i = 0; i < 3; i++) {
            *end++ = corners[i];
            *end++ = whiskers ? corners[i] + (uint32_t)mesh->vertices.count : corners[(i + 1) % 3];
        }
    }
    outline->indices.count += 6 * triangles;
    outline->parts.items[outline->parts.count++] =
        (mm_mesh_part){.first_index = (uint32_t)first, .index_count = (uint32_t)(6 * triangles)};
}

bool mm_outline_build(const mm_mesh *mesh, mm_mesh *outline) {
    const size_t count = mesh->vertices.count;
    *outline = (mm_mesh){0};
    if (!mm_array_reserve(&outline->vertices, 2 * count) ||
        !mm_array_reserve(&outline->indices, 12 * mm_mesh_triangle_count(mesh) + 1) ||
        !mm_array_reserve(&outline->parts, 2 * mesh->parts.count)) {
        mm_mesh_free(outline);
        return false;
    }
    for (size_t i = 0; i < 2 * count; i++) {
        outline->vertices.items[i] = mesh->vertices.items[i < count ? i : i - count];
        outline->vertices.items[i].uv[0] = i < count ? 0 : 1;
    }
    outline->vertices.count = 2 * count;
    for (size_t i = 0; i < 2 * mesh->parts.count; i++) {
        add_part(mesh, &mesh->parts.items[i / 2], i % 2 == 1, outline);
    }
    return true;
}
