#include "tests/assets/measure.h"
#include "vm/geometry/builder.h"
#include "vm/maths/maths.h"

typedef struct point {
    double x, y;
} point;

typedef struct fixture {
    mm_limits limits;
    mm_asset_budget budget;
    mm_mesh_builder builder;
    mm_mesh mesh;
} fixture;

static void open_fixture(fixture *fix) {
    *fix = (fixture){.limits = mm_limits_or_defaults(NULL)};
    fix->budget.limits = &fix->limits;
    fix->builder.budget = &fix->budget;
}

static void close_fixture(fixture *fix) {
    mm_builder_free(&fix->builder);
    mm_mesh_free(&fix->mesh);
}

static void start_face(fixture *fix, uint32_t texture) {
    mm_mesh_part material = mm_mesh_plain_part();
    material.texture = texture;
    assert_true(mm_builder_face(&fix->builder, &material));
}

static bool add_corner(fixture *fix, mm_vector position) {
    const mm_corner corner = {mm_vertex_make(position, (mm_vector){0, 0, 0}, 0, 0)};
    return mm_builder_corner(&fix->builder, &corner);
}

/* A turn about x, inside one about y. */
static mm_affine turned(double pitch, double yaw) {
    const mm_vector x = {cos(yaw), 0, -sin(yaw)};
    const mm_vector y = {sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)};
    mm_affine turn = mm_affine_identity();
    mm_affine_set_column(&turn, 0, x);
    mm_affine_set_column(&turn, 1, y);
    mm_affine_set_column(&turn, 2, mm_vector_cross(x, y));
    return turn;
}

/* Triangles that add up to the outline's area, all facing one way, cover it exactly. */
static void assert_covered(const point *points, size_t count, size_t first, const mm_affine *turn) {
    fixture fix;
    open_fixture(&fix);
    start_face(&fix, MM_NO_INDEX);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        const point a = points[(first + i) % count];
        const point b = points[(first + i + 1) % count];
        area += (a.x * b.y - a.y * b.x) / 2;
        assert_true(add_corner(&fix, mm_affine_point(turn, (mm_vector){a.x, a.y, 0})));
    }
    assert_true(mm_builder_finish(&fix.builder, &fix.mesh));
    const measures sum = measure(&fix.mesh);
    assert_int_equal(mm_mesh_triangle_count(&fix.mesh), count - 2);
    assert_near(sum.area, fabs(area), 1e-5 * fabs(area));
    assert_near(mm_vector_dot(sum.facing, mm_affine_column(turn, 2)), area, 1e-5 * fabs(area));
    close_fixture(&fix);
}

static void assert_covered_from_any_corner(const point *points, size_t count) {
    for (int quarter = 0; quarter < 8; quarter++) {
        const double angle = quarter * MM_PI / 2;
        const mm_affine turn = quarter < 4 ? turned(angle, 0) : turned(0, angle);
        for (size_t first = 0; first < count; first++) {
            assert_covered(points, count, first, &turn);
        }
    }
}

static void awkward_outlines_keep_their_area(void **state) {
    (void)state;
    const point ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    const point dart[] = {{0, 0}, {2, 1}, {4, 0}, {2, 4}};
    const point straight[] = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {3, 2}, {0, 2}, {0, 1}};
    const point doubled[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}};
    const point keyhole[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0},
                             {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
    const point comb[] = {{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1},
                          {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    assert_covered_from_any_corner(ell, MM_COUNT_OF(ell));
    assert_covered_from_any_corner(dart, MM_COUNT_OF(dart));
    assert_covered_from_any_corner(straight, MM_COUNT_OF(straight));
    assert_covered_from_any_corner(doubled, MM_COUNT_OF(doubled));
    assert_covered_from_any_corner(keyhole, MM_COUNT_OF(keyhole));
    assert_covered_from_any_corner(comb, MM_COUNT_OF(comb));
}

static void random_stars_keep_their_area(void **state) {
    (void)state;
    uint64_t seed = 1;
    point points[200];
    for (int round = 0; round < 500; round++) {
        const size_t count = 4 + (size_t)(test_random(&seed) * 196);
        for (size_t i = 0; i < count; i++) {
            const double angle = (round % 2 ? 2 : -2) * MM_PI * (double)i / (double)count;
            const double radius = 0.1 + test_random(&seed);
            points[i] = (point){radius * cos(angle), radius * sin(angle)};
        }
        const mm_affine turn = turned(round, 7 * test_random(&seed));
        assert_covered(points, count, 0, &turn);
    }
}

static void a_long_spiral_and_a_fine_gear_keep_their_area(void **state) {
    (void)state;
    enum {
        COUNT = 40000
    };
    static point points[COUNT];
    const mm_affine identity = mm_affine_identity();
    for (size_t i = 0; i < COUNT / 2; i++) {
        const double angle = (double)i * 0.01;
        points[i] = (point){(angle + 4) * cos(angle), (angle + 4) * sin(angle)};
        points[COUNT - 1 - i] = (point){(angle + 1) * cos(angle), (angle + 1) * sin(angle)};
    }
    assert_covered(points, COUNT, 0, &identity);
    for (size_t i = 0; i < COUNT; i++) {
        const double angle = 2 * MM_PI * (double)i / COUNT;
        const double radius = i % 4 < 2 ? 1 : 1.01;
        points[i] = (point){radius * cos(angle), radius * sin(angle)};
    }
    assert_covered(points, COUNT, 0, &identity);
}

static void tangled_outlines_still_give_triangles(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (size_t count = 3; count < 200; count++) {
        fixture fix;
        open_fixture(&fix);
        fix.builder.smoothing = count % 2 ? MM_SMOOTH_BY_ANGLE : MM_FLAT;
        start_face(&fix, MM_NO_INDEX);
        for (size_t i = 0; i < count; i++) {
            const double x = floor(4 * test_random(&seed));
            assert_true(add_corner(&fix, (mm_vector){x, floor(4 * test_random(&seed)), 0}));
        }
        assert_true(mm_builder_finish(&fix.builder, &fix.mesh));
        assert_int_equal(mm_mesh_triangle_count(&fix.mesh), count - 2);
        assert_true(isfinite(measure(&fix.mesh).area));
        close_fixture(&fix);
    }
}

static void add_triangle(fixture *fix, uint32_t texture, mm_vector tip) {
    start_face(fix, texture);
    assert_true(add_corner(fix, (mm_vector){0, 0, tip.x > 0 ? 0 : 1}));
    assert_true(add_corner(fix, (mm_vector){0, 0, tip.x > 0 ? 1 : 0}));
    assert_true(add_corner(fix, tip));
}

static void only_gentle_edges_are_blended(void **state) {
    (void)state;
    const struct {
        bool smooth;
        double drop;
        size_t vertices;
    } roofs[] = {{true, 0.2, 4}, {true, 1, 6}, {false, 0.2, 6}, {false, 0, 4}};
    for (size_t i = 0; i < MM_COUNT_OF(roofs); i++) {
        fixture fix;
        open_fixture(&fix);
        fix.builder.smoothing = roofs[i].smooth ? MM_SMOOTH_BY_ANGLE : MM_FLAT;
        add_triangle(&fix, MM_NO_INDEX, (mm_vector){1, -roofs[i].drop, 0});
        add_triangle(&fix, MM_NO_INDEX, (mm_vector){-1, -roofs[i].drop, 0});
        assert_true(mm_builder_finish(&fix.builder, &fix.mesh));
        assert_int_equal(fix.mesh.vertices.count, roofs[i].vertices);
        const double slope = roofs[i].vertices == 4 ? 0 : atan(roofs[i].drop);
        assert_vector(mm_vertex_normal(fix.mesh.vertices.items), sin(slope), cos(slope), 0, 1e-6);
        close_fixture(&fix);
    }
}

static void faces_that_look_alike_share_a_part(void **state) {
    (void)state;
    fixture fix;
    open_fixture(&fix);
    add_triangle(&fix, 7, (mm_vector){1, 0, 0});
    start_face(&fix, 9);
    assert_true(add_corner(&fix, (mm_vector){99, 0, 0}));
    add_triangle(&fix, 8, (mm_vector){2, 0, 0});
    add_triangle(&fix, 7, (mm_vector){3, 0, 0});
    start_face(&fix, 9);
    assert_true(mm_builder_finish(&fix.builder, &fix.mesh));

    const mm_mesh_part *parts = fix.mesh.parts.items;
    assert_int_equal(fix.mesh.parts.count, 2);
    assert_true(parts[0].texture == 7 && parts[0].first_index == 0 && parts[0].index_count == 6);
    assert_true(parts[1].texture == 8 && parts[1].first_index == 6 && parts[1].index_count == 3);
    assert_near(fix.mesh.high[0], 3, 0);
    assert_int_equal(fix.budget.used, 5 * 36 + 9 * 4);
    close_fixture(&fix);
}

static void corners_stop_at_the_limit(void **state) {
    (void)state;
    fixture fix;
    open_fixture(&fix);
    fix.limits.most[MM_LIMIT_ASSETS] = 3 * 36 + 9 * 4;
    add_triangle(&fix, MM_NO_INDEX, (mm_vector){1, 0, 0});
    assert_false(add_corner(&fix, (mm_vector){1, 1, 0}));
    assert_contains(fix.builder.fault.text, "--limit assets=N");
    close_fixture(&fix);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(awkward_outlines_keep_their_area),
        cmocka_unit_test(random_stars_keep_their_area),
        cmocka_unit_test(a_long_spiral_and_a_fine_gear_keep_their_area),
        cmocka_unit_test(tangled_outlines_still_give_triangles),
        cmocka_unit_test(only_gentle_edges_are_blended),
        cmocka_unit_test(faces_that_look_alike_share_a_part),
        cmocka_unit_test(corners_stop_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
