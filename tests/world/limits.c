/* Both sides of each limit that a world keeps. */
#include "tests/world/play.h"

#include <stdio.h>
#include <sys/resource.h>

static test_scene open_with_limit(const char *source, const char *name, uint64_t value) {
    mm_limits *limits = mm_limits_new();
    assert_true(mm_limits_set(limits, name, value));
    test_scene scene = scene_open_limited(source, limits);
    mm_limits_free(limits);
    return scene;
}

/* The program's first second runs with the limit at `enough`, and at `too_few` does not. */
static void assert_limit(const char *source, const char *name, uint64_t enough, uint64_t too_few,
                         const char *line) {
    test_scene scene = open_with_limit(source, name, enough);
    scene_draw(&scene, 1);
    scene_close(&scene);
    scene = open_with_limit(source, name, too_few);
    const char *message = scene_error(&scene, 1);
    assert_contains(message, line);
    char option[64];
    snprintf(option, sizeof option, "--limit %s=N", name);
    assert_contains(message, option);
    scene_close(&scene);
}

static void the_limit_of_actors_counts_the_living(void **state) {
    (void)state;
    assert_limit("actor a\n on tick\n if self.age > 0.16\n despawn\n end\n end\nend\n"
                 "on tick\n spawn a\nend\n",
                 "actors", 11, 10, ":9:");
}

static void the_limit_of_spawns_counts_those_inside_one_another(void **state) {
    (void)state;
    assert_limit("actor a n\n on start\n if n > 1\n spawn a n - 1\n spawn a 1\n end\n end\nend\n"
                 "on start\n spawn a 50\nend\n",
                 "spawns", 50, 49, ":4:");
}

static void spawns_that_would_fill_the_systems_stack_are_refused(void **state) {
    (void)state;
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_STACK, &usual), 0);
    test_scene scene =
        scene_open("actor a\n on start\n spawn a\n end\nend\non start\n spawn a\nend\n");
    assert_int_equal(setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 19, usual.rlim_max}), 0);
    const char *message = scene_error(&scene, 0);
    assert_int_equal(setrlimit(RLIMIT_STACK, &usual), 0);
    assert_contains(message, "fill the system's stack");
    scene_close(&scene);
}

static void searches_count_as_instructions(void **state) {
    (void)state;
    assert_limit(
        "actor a\nend\non start\n spawn a\n repeat 1000\n let near = nearest(a)\n end\nend\n",
        "instructions", 100000, 10000, "scene.mm:");
}

static void collision_pairs_count_as_instructions(void **state) {
    (void)state;
    assert_limit("actor a\n body 1\nend\non start\n repeat 400\n spawn a\n end\nend\n",
                 "instructions", 100000, 400 * 399 / 2 - 1, ":2:");
}

static void ray_tests_count_as_instructions(void **state) {
    (void)state;
    assert_limit("on tick\n repeat 100\n let hit = pick()\n end\nend\n"
                 "repeat 100\n drawBox -1,-1,-3, 1,1,-2\nend\n",
                 "instructions", 1000000, 10000, ":3:");
}

static void the_limit_of_a_seek_is_for_each_seek_of_a_game(void **state) {
    (void)state;
    test_scene scene = open_with_limit("on tick\nend\n", "seek", 10);
    assert_contains(scene_error(&scene, 10.02), "--limit seek=N");
    scene_draw(&scene, 10);
    scene_draw(&scene, 20);
    assert_contains(scene_error(&scene, 1e300), "--limit seek=N");
    scene_close(&scene);
    scene = open_with_limit("drawSphere 1\n", "seek", 10);
    scene_draw(&scene, 1e9);
    scene_close(&scene);
}

static void runaways_meet_the_default_limits(void **state) {
    (void)state;
    assert_fails("actor a\n on tick\n spawn a\n end\nend\non start\n spawn a\nend\n",
                 ":3:", "--limit actors=N");
    assert_fails("actor a\n on start\n spawn a\n end\nend\non start\n spawn a\nend\n",
                 ":3:", "--limit");
    assert_fails("actor a\n body 1\nend\non start\n repeat 100000\n spawn a\n end\nend\n",
                 ":2:", "--limit instructions=N");
}

static void collisions_that_breed_collisions_meet_a_limit(void **state) {
    (void)state;
    assert_limit("actor wall\n body 5\nend\n"
                 "actor a n\n body 1, 0\n on start\n set self.vx = -1\n end\n"
                 " on collide\n despawn\n if n > 0\n spawn a n - 1\n end\n end\nend\n"
                 "on start\n spawn wall\n translate x 1\n spawn a 1000\nend\n",
                 "instructions", 200000, 10000, "scene.mm:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_limit_of_actors_counts_the_living),
        cmocka_unit_test(the_limit_of_spawns_counts_those_inside_one_another),
        cmocka_unit_test(spawns_that_would_fill_the_systems_stack_are_refused),
        cmocka_unit_test(searches_count_as_instructions),
        cmocka_unit_test(collision_pairs_count_as_instructions),
        cmocka_unit_test(ray_tests_count_as_instructions),
        cmocka_unit_test(the_limit_of_a_seek_is_for_each_seek_of_a_game),
        cmocka_unit_test(runaways_meet_the_default_limits),
        cmocka_unit_test(collisions_that_breed_collisions_meet_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
