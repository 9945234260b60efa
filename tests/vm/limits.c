/* Both sides of the limits on blocks, moving meshes and hinges; and limits that are met in the
 * middle of any word. */
#include "tests/support/scene.h"

#include <stdio.h>
#include <stdlib.h>

/* The source draws at time 0, where it is just within a limit, and fails at time 1. */
static void expect_edge(const char *source, const char *limit, uint64_t value, const char *error) {
    mm_limits *limits = mm_limits_new();
    assert_true(!limit || mm_limits_set(limits, limit, value));
    test_scene scene = scene_open_limited(source, limits);
    scene_draw(&scene, 0);
    assert_contains(scene_error(&scene, 1), error);
    scene_draw(&scene, 0);
    scene_close(&scene);
    mm_limits_free(limits);
}

static void vertices_of_one_frame(void **state) {
    (void)state;
    const char *error = "--limit vertices=N";
    expect_edge("surface 9, 9 + t as u, v\ntranslate u, v, 0\nend", "vertices", 100, error);
    expect_edge("repeat 100 + t\nsurface 1, 1 as u, v\ntranslate u, v, 0\nend\nend", "vertices",
                400, error);
    expect_edge("mesh\nface\nrepeat 50 + t as i\npoint cos(i/9), sin(i/9), 0\nend\nend", "vertices",
                51, error); /* the mesh itself counts as one */
    expect_edge("curve 4 + 1e30*t, 1 as u\ntranslate x u\nend", NULL, 0, error);
    expect_edge("surface 1 + 1e30*t, 1 + 1e30*t as u, v\nend", NULL, 0, error);
}

static void the_least_that_a_surface_or_curve_needs(void **state) {
    (void)state;
    expect_edge("surface 1 - t/99, 1 as u, v\nend", NULL, 0, "at least 1 column and 1 row");
    expect_edge("surface 1, 1 - t/99 as u, v\nend", NULL, 0, "at least 1 column and 1 row");
    expect_edge("curve 1 - t/99, 1 as u\nend", NULL, 0, "at least 1 step");
    expect_edge("curve 1, -t/99 as u\nend", NULL, 0, "must not be negative");
}

static void blocks_inside_blocks(void **state) {
    (void)state;
    expect_edge("def nest n\nif n > 0\nreach \"j\", 0,0,0\njoint \"j\"\nnest n - 1\nend\nend\nend\n"
                "nest 24 + t",
                NULL, 0, "blocks such as 'reach' can lie only 24 deep");
}

static void hinges_before_a_joint(void **state) {
    (void)state;
    expect_edge("reach \"j\", 1,0,0\nrepeat 1024 + t\nhinge z 0\nend\njoint \"j\"\nend", NULL, 0,
                "only 1024 hinges");
}

/* From 1 up, each value of the limit is named in an error, until one is enough. */
static void raise_until_it_draws(const mm_program *program, const char *limit, uint64_t step) {
    char advice[64];
    snprintf(advice, sizeof advice, "--limit %s=N", limit);
    mm_limits *limits = mm_limits_new();
    mm_report *report = mm_report_new();
    uint64_t most = 1;
    for (bool has_drawn = false; !has_drawn; most += 1 + most / step) {
        assert_true(mm_limits_set(limits, limit, most));
        mm_world *world = mm_world_new(program, 0, limits);
        mm_report_clear(report);
        has_drawn = mm_world_draw(world, 0.05, report) != NULL;
        if (!has_drawn) {
            assert_contains(mm_report_text(report), advice);
        }
        mm_world_free(world);
    }
    assert_true(most > 2);
    mm_report_free(report);
    mm_limits_free(limits);
}

static void a_limit_may_be_met_anywhere(void **state) {
    (void)state;
    for (int version = 1; version <= 2; version++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/tests/format/version%d/tour.mm", getenv("MM_SOURCE_DIR"),
                 version);
        mm_program *program = mm_assemble_file(path, NULL, NULL);
        assert_non_null(program);
        raise_until_it_draws(program, "instructions", 500);
        raise_until_it_draws(program, "draws", 100);
        raise_until_it_draws(program, version == 1 ? "calls" : "vertices", 100);
        mm_program_free(program);
    }
    test_scene scene = scene_open("actor a\nbody 1, 1\non tick\nlookAt 1,2,3\naim x 3,2,1\nend\n"
                                  "on collide\nprint \"{}\", other\nend\nend\n"
                                  "on start\nrepeat 9 as i\nspawn a\nend\nend\n"
                                  "each a as b\njoint \"{}\", b\nend");
    raise_until_it_draws(scene.program, "instructions", 500);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(vertices_of_one_frame),
                                       cmocka_unit_test(the_least_that_a_surface_or_curve_needs),
                                       cmocka_unit_test(blocks_inside_blocks),
                                       cmocka_unit_test(hinges_before_a_joint),
                                       cmocka_unit_test(a_limit_may_be_met_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
