/* Worlds at their edges: wrong calls, bodies that lean sideways, and numbers that grow too large.
 */
#include "tests/world/play.h"

static void an_element_of_state_is_named_with_its_index(void **state) {
    (void)state;
    test_scene scene = scene_open("state best[3] = 7\nstate next[2] = 1\nstate plain = 2\n");
    assert_true(mm_world_set_state(scene.world, "best[2]", 9, scene.report));
    assert_true(state_of(&scene, "best[2]") == 9 && state_of(&scene, "best[1]") == 7);
    static const char *const wrong[] = {"best[3]",  "best[99]", "best[]",  "best[1",
                                        "best[1]x", "best[-1]", "plain[0]"};
    for (size_t i = 0; i < MM_COUNT_OF(wrong); i++) {
        assert_true(isnan(state_of(&scene, wrong[i])));
        assert_false(mm_world_set_state(scene.world, wrong[i], 1, NULL));
    }
    scene_close(&scene);
}

static void a_host_is_refused_what_is_not_finite_or_not_there(void **state) {
    (void)state;
    test_scene scene =
        scene_open("state s = 0\nactor a\nstate own = 1\nend\non start\nspawn a\nend");
    mm_world *world = scene.world;
    const float spoiled[16] = {NAN};
    assert_int_equal(mm_world_spawn(world, "a", spoiled, NULL, 0, NULL), 0);
    assert_false(mm_world_set_actor_field(world, 1, "own", NAN, NULL));
    assert_false(mm_world_set_actor_field(world, 2, "own", 1, NULL));
    assert_false(mm_world_set_state(world, "s", INFINITY, NULL));
    assert_false(mm_world_despawn(world, 2, NULL));
    assert_false(mm_world_input_aspect(world, 0, 0));
    assert_false(mm_world_input_aspect(world, NAN, 1));
    assert_null(mm_world_draw(world, NAN, NULL));
    assert_false(mm_world_set_actor_field(world, 1, "age", 3, scene.report));
    assert_contains(mm_report_text(scene.report), "no field 'age' to set");
    play_to(&scene, 1);
    assert_true(mm_world_actor_count(world) == 1 && field_of(&scene, 1, "own") == 1);
    scene_close(&scene);
}

static void a_world_that_cannot_start_takes_no_edits(void **state) {
    (void)state;
    test_scene scene = scene_open("state s = 0\nactor a\nend\non start\nscale 1/s\nend");
    assert_int_equal(mm_world_spawn(scene.world, "a", NULL, NULL, 0, NULL), 0);
    assert_false(mm_world_despawn(scene.world, 1, NULL));
    assert_false(mm_world_set_state(scene.world, "s", 1, scene.report));
    assert_contains(mm_report_text(scene.report), "scene.mm:5");
    scene_close(&scene);
}

/* A key that comes late changes which actor has the id 1, or whether any has. */
static void an_edit_that_no_longer_fits_its_actor_is_passed_over(void **state) {
    (void)state;
    static const char *const keys[] = {"a", "b"};
    for (size_t i = 0; i < MM_COUNT_OF(keys); i++) {
        test_scene scene = scene_open(
            "actor hero\nstate own = 1\nend\nactor rock\nend\non tick\nif t < 0.02\n"
            "if key(\"a\")\nspawn rock\nelse if not key(\"b\")\nspawn hero\nend\nend\nend");
        play_to(&scene, 5);
        assert_true(mm_world_set_actor_field(scene.world, 1, "own", 5, scene.report));
        play_to(&scene, 2);
        play_to(&scene, 6);
        assert_true(field_of(&scene, 1, "own") == 5);
        assert_true(mm_world_input_key(scene.world, 0, keys[i], true));
        play_to(&scene, 7);
        assert_int_equal(mm_world_actor_count(scene.world), i == 0);
        assert_true(isnan(field_of(&scene, 1, "own")));
        scene_close(&scene);
    }
}

static void an_aspect_in_a_recording_is_one_number_above_0(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"0 aspect 0", "a number above 0"},
                                           {"0 aspect wide", "a width over a height"},
                                           {"0 aspect 2 1", "the end of the line"},
                                           {"0 set", "variable"}};
    test_scene scene = scene_open("");
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        mm_report_clear(scene.report);
        assert_false(
            mm_world_input_text(scene.world, cases[i][0], strlen(cases[i][0]), "a", scene.report));
        assert_contains(mm_report_text(scene.report), cases[i][1]);
    }
    scene_close(&scene);
}

/* A ball is pressed on a fixed rock of the same size, along each axis and in either order. */
static void a_body_leans_in_any_direction(void **state) {
    (void)state;
    for (int i = 0; i < 6; i++) {
        const char axis[] = {"xyz"[i / 2], '\0'};
        mm_buffer source = {0};
        mm_buffer_printf(&source,
                         "actor rock\nbody 0.5\nend\nactor ball\nbody 0.5, 1\n"
                         "on tick\naccelerate -9*%d, -9*%d, -9*%d\nend\n"
                         "on collide\nset self.v%s = self.v%s/2\nend\nend\n"
                         "on start\n%spush\ntranslate %s 1\nspawn ball\npop\n%send",
                         i / 2 == 0, i / 2 == 1, i / 2 == 2, axis, axis,
                         i % 2 ? "" : "spawn rock\n", axis, i % 2 ? "spawn rock\n" : "");
        test_scene scene = scene_open(source.bytes);
        play_to(&scene, 300);
        assert_near(field_of(&scene, i % 2 ? 1 : 2, axis), 1, 0.003);
        assert_near(field_of(&scene, i % 2 ? 2 : 1, axis), 0, 0);
        scene_close(&scene);
        mm_buffer_free(&source);
    }
}

static void fixed_bodies_are_not_parted_and_the_dead_do_not_fall(void **state) {
    (void)state;
    assert_prints("actor a g\nbody 1\non tick\naccelerate 0, g, 0\nend\nend\n"
                  "actor b\non tick\naccelerate 0, -1, 0\ndespawn\nend\nend\n"
                  "on start\nspawn a 0\ntranslate y 1\nspawn a -2\nspawn b\nend\n"
                  "each a as it\nprint \"{.2}\", it.y\nend",
                  30, "0.00|0.75|");
}

static void what_is_too_large_is_an_error_at_its_line(void **state) {
    (void)state;
#define HUGE_MATRIX "scale 1e30\nscale 1e30\n"
#define TICKING(lines) "actor a\non tick\n" lines "\nend\nend\non start\nspawn a\nend\n"
    assert_fails(TICKING("accelerate 3e38, 3e38, 0"), ":3:", "acceleration is too large");
    assert_fails(TICKING("set self.y = 3.4e38\nset self.vy = 3e38"), ":4:", "carried it too far");
    assert_fails(TICKING("set self.z = 3.4e38\nset self.vz = 3e38"), ":4:", "carried it too far");
    assert_fails(TICKING("set self.x = 3.4028e38\naccelerate 3e38, 0, 0"), "scene.mm", "too far");
    assert_fails(TICKING("push\n" HUGE_MATRIX "let n = nearest(a)\npop"), ":6:", "too large");
    assert_fails(TICKING("push\n" HUGE_MATRIX "let n = pick()\npop"), ":6:", "too large");
    assert_fails("def grow\n" HUGE_MATRIX "end\n" TICKING("grow\nlet a = 1"), ":7:", "too large");
    assert_fails("def fall\naccelerate 0,1,0\nend\nactor a\non start\nfall\nend\nend\n"
                 "on start\nspawn a\nend",
                 ":2:", "'on tick'");
    assert_fails("state s = 0\non tick\nset s = 1/(t - t)\nend", ":3:", "'s' is infinity");
    assert_fails("state s[2] = 0\non tick\nset s[1/(t - t)] = 1\nend", ":3:", "infinity");
    assert_fails("state s[2] = 0\non tick\nset s[2 + t] = 1\nend", ":3:", "outside");
    assert_fails(TICKING("") "each a as b\nscale 1/b.x\nend", ":10:", "in this 'each', at actor 1");
    assert_fails("actor a\nbody 1, 1\non collide\nscale 1/(t - t)\nend\nend\n"
                 "on start\nspawn a\ntranslate x 1\nspawn a\nset nearest(a).vx = -1\nend",
                 ":4:", "infinity");

    test_scene scene = scene_open("camera\non tick\natPointer\nend");
    give_input(&scene, "0 pointer 1e300 1e300\n0 aspect 1e300");
    assert_contains(scene_error(&scene, 1), "too far from the screen");
    scene_close(&scene);
}

static void input_from_before_a_short_history_acts_from_its_start(void **state) {
    (void)state;
    test_scene scene = scene_open("state held = 0\non tick\nset held = held + key(\"w\")\nend");
    mm_world_set_history(scene.world, 0.25);
    for (int tick = 0; tick <= 120; tick++) {
        play_to(&scene, tick);
    }
    assert_true(mm_world_input_key(scene.world, 0, "w", true));
    play_to(&scene, 121);
    assert_near(state_of(&scene, "held"), 16, 0);
    scene_close(&scene);
}

static void actors_are_printed_by_id_and_joints_are_missing_until_drawn(void **state) {
    (void)state;
    assert_prints("actor a\non draw\ntranslate x 2\njoint \"j\"\nend\nend\n"
                  "on tick\nspawn a\neach a as b\npush\nat b, \"j\"\n"
                  "print \"{} {}\", b, here.x\npop\nend\nend",
                  2, "1 0|1 2|2 0|");
}

/* With so many that ask, and none that moves, the answers are worked out all at once. */
static void a_still_crowd_knows_its_neighbours(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a\nstate gap = 0\non tick\n"
                                  "set self.gap = nearest(a).x - self.x\nend\nend\n"
                                  "on start\nrepeat 300 as i\ntranslate x i\nspawn a\nend\nend");
    play_to(&scene, 2);
    for (uint64_t id = 2; id <= 300; id++) {
        assert_near(field_of(&scene, id, "gap"), 1 - (double)id, 0);
    }
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_element_of_state_is_named_with_its_index),
        cmocka_unit_test(a_host_is_refused_what_is_not_finite_or_not_there),
        cmocka_unit_test(a_world_that_cannot_start_takes_no_edits),
        cmocka_unit_test(an_edit_that_no_longer_fits_its_actor_is_passed_over),
        cmocka_unit_test(an_aspect_in_a_recording_is_one_number_above_0),
        cmocka_unit_test(a_body_leans_in_any_direction),
        cmocka_unit_test(input_from_before_a_short_history_acts_from_its_start),
        cmocka_unit_test(a_still_crowd_knows_its_neighbours),
        cmocka_unit_test(fixed_bodies_are_not_parted_and_the_dead_do_not_fall),
        cmocka_unit_test(what_is_too_large_is_an_error_at_its_line),
        cmocka_unit_test(actors_are_printed_by_id_and_joints_are_missing_until_drawn)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
