/* The meshes of surfaces and curves, against the geometry that they should have. */
#include "tests/support/unit.h"
#include "vm/geometry/moving.h"
#include "vm/maths/maths.h"

#include <math.h>

enum {
    MOST_PLACES = 4096
};

static const double TAU = 2 * MM_PI;

typedef mm_vector shape(double u, double v);

static float at[3][MOST_PLACES];
static float radii[MOST_PLACES];
static const mm_points places = {{at[0], at[1], at[2]}, NULL, radii};
static mm_arena arena;

static void put(size_t index, mm_vector place) {
    for (int axis = 0; axis < 3; axis++) {
        at[axis][index] = (float)mm_vector_part(place, axis);
    }
}

static mm_mesh surface_of(shape *f, double scale, uint32_t columns, uint32_t rows) {
    for (uint32_t row = 0, i = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            put(i++, mm_vector_scale(f((double)column / columns, (double)row / rows), scale));
        }
    }
    mm_mesh mesh;
    assert_true(mm_build_surface(&arena, &places, columns, rows, &mesh));
    return mesh;
}

static mm_mesh curve_of(shape *f, uint32_t steps, float radius) {
    for (uint32_t i = 0; i <= steps; i++) {
        put(i, f((double)i / steps, 0));
        radii[i] = radius;
    }
    mm_mesh mesh;
    assert_true(mm_build_curve(&arena, &places, steps, &mesh));
    assert_int_equal(mesh.vertices.count, mm_curve_counts(steps).vertices);
    return mesh;
}

/* It is right only for a closed mesh that faces outwards, so it is measured from far off. */
static double volume(const mm_mesh *mesh) {
    double sum = 0;
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        mm_vector p[3];
        for (size_t k = 0; k < 3; k++) {
            p[k] =
                mm_vector_add(mm_vertex_position(&mesh->vertices.items[mesh->indices.items[i + k]]),
                              (mm_vector){50, 70, 30});
        }
        sum += mm_vector_dot(p[0], mm_vector_cross(p[1], p[2])) / 6;
    }
    return sum;
}

static double gap(mm_vector a, mm_vector b) {
    return mm_vector_length(mm_vector_subtract(a, b));
}

static mm_vector sphere(double u, double v) {
    return (mm_vector){sin(MM_PI * v) * sin(TAU * u), -cos(MM_PI * v),
                       sin(MM_PI * v) * cos(TAU * u)};
}

static mm_vector torus(double u, double v) {
    const double r = 2 + 0.5 * cos(TAU * v);
    return (mm_vector){r * sin(TAU * u), 0.5 * sin(TAU * v), r * cos(TAU * u)};
}

static mm_vector moebius(double u, double v) {
    const double r = 2 + (v - 0.5) * cos(MM_PI * u);
    return (mm_vector){r * sin(TAU * u), (v - 0.5) * sin(MM_PI * u), r * cos(TAU * u)};
}

static mm_vector point(double u, double v) {
    return (mm_vector){0 * u * v + 1, 2, 3};
}

static void a_spheres_normals_are_smooth_at_its_seam_and_poles_at_any_scale(void **state) {
    (void)state;
    const double scales[] = {1, 1e-20, 1e20};
    for (size_t s = 0; s < 3; s++) {
        const mm_mesh mesh = surface_of(sphere, scales[s], 150, 16);
        for (size_t i = 0; i < mesh.vertices.count; i++) {
            const mm_vertex *vertex = &mesh.vertices.items[i];
            const mm_vector outward = mm_vector_scale(mm_vertex_position(vertex), 1 / scales[s]);
            assert_true(gap(mm_vertex_normal(vertex), outward) < 0.06);
        }
        assert_true(gap(mm_vertex_normal(&mesh.vertices.items[7]), (mm_vector){0, -1, 0}) < 1e-4);
    }
}

static void a_torus_is_closed_and_faces_out(void **state) {
    (void)state;
    const mm_mesh mesh = surface_of(torus, 1, 64, 32);
    assert_true(fabs(volume(&mesh) / (TAU * 2 * MM_PI * 0.25) - 1) < 0.01);
    const size_t corners[] = {64, 65 * (size_t)32, 65 * (size_t)33 - 1};
    for (size_t i = 0; i < 3; i++) {
        assert_memory_equal(&mesh.vertices.items[corners[i]], &mesh.vertices.items[0],
                            3 * sizeof(float));
        assert_true(gap(mm_vertex_normal(&mesh.vertices.items[corners[i]]), (mm_vector){0, 0, 1}) <
                    1e-4);
    }
    assert_true(mesh.vertices.items[64].uv[0] == 1 && mesh.vertices.items[65].uv[1] == 1.0F / 32);
}

static void a_moebius_strip_meets_itself_back_to_front(void **state) {
    (void)state;
    const mm_mesh mesh = surface_of(moebius, 1, 40, 2);
    for (size_t row = 0; row <= 2; row++) {
        const mm_vector start = mm_vertex_normal(&mesh.vertices.items[41 * row]);
        const mm_vector end = mm_vertex_normal(&mesh.vertices.items[41 * (2 - row) + 40]);
        assert_true(mm_vector_dot(start, end) < -0.99999 && fabs(start.y) > 0.9);
    }
}

/* It stands still for its middle third. */
static mm_vector halting_line(double u, double v) {
    return (mm_vector){v, 0, fmin(3 * u, 1) + fmax(3 * u - 2, 0)};
}

static mm_vector elbow(double u, double v) {
    return (mm_vector){fmin(2 * u, 1), fmax(2 * u - 1, 0), v};
}

static mm_vector knot(double u, double v) {
    const double r = 2 + cos(3 * TAU * u);
    return (mm_vector){r * cos(2 * TAU * u), r * sin(2 * TAU * u), v + sin(3 * TAU * u)};
}

static void a_tube_keeps_its_width_and_is_capped(void **state) {
    (void)state;
    const double area = 3 * 0.1 * 0.1; /* of a regular polygon of 12 sides */
    mm_mesh mesh = curve_of(halting_line, 9, 0.1F);
    assert_true(fabs(volume(&mesh) / (2 * area) - 1) < 1e-3);
    mesh = curve_of(elbow, 2, 0.1F);
    assert_true(fabs(volume(&mesh) / (2 * area) - 1) < 1e-3);
}

static void a_knot_closes_with_no_caps_and_no_twist(void **state) {
    (void)state;
    const mm_mesh mesh = curve_of(knot, 200, 0.1F);
    assert_int_equal(mesh.indices.count, 6 * MM_TUBE_SIDES * 200);
    double length = 0;
    for (size_t i = 0; i < 200; i++) {
        const mm_vertex *ring = &mesh.vertices.items[i * (MM_TUBE_SIDES + 1)];
        assert_true(gap(mm_vertex_normal(ring), mm_vertex_normal(ring + MM_TUBE_SIDES + 1)) < 0.15);
        length += gap(mm_points_at(&places, i), mm_points_at(&places, i + 1));
    }
    assert_true(fabs(volume(&mesh) / (0.03 * length) - 1) < 0.01);

    mm_mesh uneven;
    radii[200] = 0.11F;
    assert_true(mm_build_curve(&arena, &places, 200, &uneven));
    assert_true(fabs(volume(&uneven) / (0.03 * length) - 1) < 0.01);
    assert_int_equal(uneven.indices.count, mm_curve_counts(200).indices);
}

static void shapes_of_no_size_have_sound_normals(void **state) {
    (void)state;
    const mm_mesh meshes[] = {surface_of(point, 1, 3, 3), surface_of(point, 1, 1, 1),
                              curve_of(point, 5, 1), curve_of(point, 1, 3e38F)};
    for (size_t m = 0; m < 4; m++) {
        for (size_t i = 0; i < meshes[m].vertices.count; i++) {
            assert_true(fabs(mm_vector_length(mm_vertex_normal(&meshes[m].vertices.items[i])) - 1) <
                        1e-6);
        }
    }
}

static int free_arena(void **state) {
    (void)state;
    mm_arena_free(&arena);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spheres_normals_are_smooth_at_its_seam_and_poles_at_any_scale),
        cmocka_unit_test(a_torus_is_closed_and_faces_out),
        cmocka_unit_test(a_moebius_strip_meets_itself_back_to_front),
        cmocka_unit_test(a_tube_keeps_its_width_and_is_capped),
        cmocka_unit_test(a_knot_closes_with_no_caps_and_no_twist),
        cmocka_unit_test(shapes_of_no_size_have_sound_normals),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
