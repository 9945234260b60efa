#include "vm/geometry/terrain.h"
#include "tests/assets/measure.h"

enum {
    CELLS = 7,
    SIDE = CELLS + 1
};

static const mm_terrain grid = {CELLS, 10.3};

static mm_mesh rough_terrain(void) {
    uint64_t seed = 3;
    float heights[SIDE * SIDE];
    for (size_t i = 0; i < MM_COUNT_OF(heights); i++) {
        heights[i] = (float)test_random(&seed);
    }
    mm_mesh mesh;
    assert_true(mm_terrain_build(grid, heights, &mesh));
    return mesh;
}

/* The triangles that OpenGL makes of the strips, less those of no area. */
static size_t unwind(const mm_mesh *mesh, uint32_t (*triangles)[3]) {
    size_t count = 0;
    size_t run = 0;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        const uint32_t *last = &mesh->indices.items[i];
        run = *last == MM_NO_INDEX ? 0 : run + 1;
        if (run >= 3 && last[-2] != last[-1]) {
            triangles[count][0] = run % 2 ? last[-2] : last[-1];
            triangles[count][1] = run % 2 ? last[-1] : last[-2];
            triangles[count++][2] = *last;
        }
    }
    return count;
}

static void assert_height_lies_on(const mm_mesh *mesh, const uint32_t corners[3], uint64_t *seed) {
    for (int round = 0; round < 20; round++) {
        const double a = round < 3 ? round == 0 : test_random(seed);
        const double b = round < 3 ? round == 1 : test_random(seed) * (1 - a);
        const double weights[] = {a, b, 1 - a - b};
        mm_vector at = {0, 0, 0};
        for (int i = 0; i < 3; i++) {
            const mm_vector corner = mm_vertex_position(&mesh->vertices.items[corners[i]]);
            at = mm_vector_add(at, mm_vector_scale(corner, weights[i]));
        }
        assert_near(mm_terrain_height(mesh, at.x, at.z), at.y, round < 3 ? 0 : 1e-14);
    }
}

static void heights_lie_on_the_strips_and_the_triangles(void **state) {
    (void)state;
    mm_mesh mesh = rough_terrain();
    uint32_t drawn[4 * SIDE * SIDE][3];
    const size_t count = unwind(&mesh, drawn);
    assert_int_equal(count, 2 * CELLS * CELLS);
    assert_int_equal(count, mm_mesh_triangle_count(&mesh));
    uint64_t seed = 4;
    measures sum = {0};
    for (size_t i = 0; i < count; i++) {
        uint32_t listed[3];
        mm_part_triangle(&mesh, mesh.parts.items, i, listed);
        assert_height_lies_on(&mesh, listed, &seed);
        assert_height_lies_on(&mesh, drawn[i], &seed);
        measure_triangle(&mesh, drawn[i], &sum);
    }
    assert_near(sum.facing.y, grid.size * grid.size, 1e-4);
    assert_near(measure(&mesh).facing.y, grid.size * grid.size, 1e-4);
    mm_mesh_free(&mesh);
}

static void a_cell_splits_from_its_lowest_corner(void **state) {
    (void)state;
    mm_mesh mesh;
    assert_true(mm_terrain_build((mm_terrain){1, 2}, (const float[]){1, 0, 0, 3}, &mesh));
    assert_near(mm_terrain_height(&mesh, 0, 0), 2, 0);
    assert_near(mm_terrain_height(&mesh, -5, -INFINITY), 1, 0);
    assert_near(mm_terrain_height(&mesh, 1e300, 0), 1.5, 0);
    assert_true(isnan(mm_terrain_height(&mesh, NAN, 0)));
    const mm_vertex *far_left = mesh.vertices.items;
    assert_true(far_left->uv[0] == 0 && far_left->uv[1] == 1);
    mm_mesh_free(&mesh);
}

static void a_slope_has_its_normal_everywhere(void **state) {
    (void)state;
    float heights[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        heights[i] =
            (float)(2 * mm_terrain_line(grid, i % SIDE) - 2 * mm_terrain_line(grid, i / SIDE));
    }
    mm_mesh mesh;
    assert_true(mm_terrain_build(grid, heights, &mesh));
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        assert_vector(mm_vertex_normal(&mesh.vertices.items[i]), -2.0 / 3, 1.0 / 3, 2.0 / 3, 1e-6);
    }
    mm_mesh_free(&mesh);
}

static void a_grid_line_starts_its_cell(void **state) {
    (void)state;
    const mm_terrain fine = {4095, 0.7};
    for (uint32_t line = 1; line < fine.cells; line++) {
        const double at = mm_terrain_line(fine, line);
        assert_int_equal(mm_terrain_cell(fine, at), line);
        assert_int_equal(mm_terrain_cell(fine, nextafter(at, -1)), line - 1);
    }
}

static void unfit_terrains_are_refused(void **state) {
    (void)state;
    const mm_limits limits = mm_limits_or_defaults(NULL);
    mm_asset_budget budget = {&limits, 0};
    mm_limit_text fault;
    const struct {
        mm_terrain terrain;
        const char *cause;
    } unfit[] = {{{0, 1}, "at least 1 cell"}, {{4097, 1}, "--limit terrain=N"},
                 {{1, 0}, "above 0"},         {{1, NAN}, "above 0"},
                 {{1, 1e39}, "too large"},    {{100, 1e-37}, "too small"}};
    for (size_t i = 0; i < MM_COUNT_OF(unfit); i++) {
        assert_false(mm_terrain_admit(unfit[i].terrain, &budget, &fault));
        assert_contains(fault.text, unfit[i].cause);
    }
    const mm_terrain largest = {4096, 1};
    assert_true(mm_terrain_admit(largest, &budget, &fault));
    assert_true(mm_terrain_admit(largest, &budget, &fault));
    assert_false(mm_terrain_admit(largest, &budget, &fault));
    assert_contains(fault.text, "--limit assets=N");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_lie_on_the_strips_and_the_triangles),
        cmocka_unit_test(a_cell_splits_from_its_lowest_corner),
        cmocka_unit_test(a_slope_has_its_normal_everywhere),
        cmocka_unit_test(a_grid_line_starts_its_cell),
        cmocka_unit_test(unfit_terrains_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
