/* Measurements of a mesh, from its triangles alone. */
#ifndef MM_TESTS_ASSETS_MEASURE_H
#define MM_TESTS_ASSETS_MEASURE_H

#include "tests/support/unit.h"
#include "vm/base/compiler.h"
#include "vm/geometry/mesh.h"

typedef struct measures {
    double area;
    double volume;     /* above 0 for a closed mesh that faces outwards */
    mm_vector facing;  /* the sum of each triangle's normal times its area; zero if it is closed */
    size_t misfitting; /* corners whose normal points behind their triangle */
} measures;

static inline void measure_triangle(const mm_mesh *mesh, const uint32_t corners[3], measures *sum) {
    const mm_vector a = mm_vertex_position(&mesh->vertices.items[corners[0]]);
    const mm_vector b = mm_vertex_position(&mesh->vertices.items[corners[1]]);
    const mm_vector c = mm_vertex_position(&mesh->vertices.items[corners[2]]);
    const mm_vector facing =
        mm_vector_scale(mm_vector_cross(mm_vector_subtract(b, a), mm_vector_subtract(c, a)), 0.5);
    sum->area += mm_vector_length(facing);
    sum->volume += mm_vector_dot(a, facing) / 3;
    sum->facing = mm_vector_add(sum->facing, facing);
    for (int i = 0; i < 3; i++) {
        const mm_vector normal = mm_vertex_normal(&mesh->vertices.items[corners[i]]);
        assert_near(mm_vector_length(normal), 1, 1e-6);
        sum->misfitting += mm_vector_dot(normal, facing) < 0;
    }
}

static inline measures measure(const mm_mesh *mesh) {
    measures sum = {0};
    for (size_t part = 0; part < mesh->parts.count; part++) {
        for (size_t i = 0; i < mm_part_triangle_count(mesh, &mesh->parts.items[part]); i++) {
            uint32_t corners[3];
            mm_part_triangle(mesh, &mesh->parts.items[part], i, corners);
            measure_triangle(mesh, corners, &sum);
        }
    }
    return sum;
}

#define assert_vector(actual, expected_x, expected_y, expected_z, tolerance)                       \
    do {                                                                                           \
        const mm_vector vector = (actual);                                                         \
        assert_near(vector.x, expected_x, tolerance);                                              \
        assert_near(vector.y, expected_y, tolerance);                                              \
        assert_near(vector.z, expected_z, tolerance);                                              \
    } while (0)

#endif
