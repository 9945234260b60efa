#include "tests/vm/variables.h"

static void a_linear_track_joins_its_keys_and_holds_outside_them(void **state) {
    (void)state;
    test_scene scene = scene_open("track a\n1, 10\n2, 20\n4, 0\nend\ntrack one\n5, 7\nend\n");
    static const double expected[][2] = {{-9, 10}, {1, 10}, {1.5, 15}, {2, 20},
                                         {3.5, 5}, {4, 0},  {1e9, 0}};
    for (size_t i = 0; i < MM_COUNT_OF(expected); i++) {
        assert_true(variable_at(&scene, "a", expected[i][0]) == expected[i][1]);
        assert_true(variable_at(&scene, "one", expected[i][0]) == 7);
    }
    scene_close(&scene);
}

static void a_loop_repeats_from_first_key_to_last(void **state) {
    (void)state;
    test_scene scene =
        scene_open("track a loop\n1, 0\n3, 8\nend\ntrack saw loop every 0.1\n0, 1\nend\n");
    assert_near(variable_at(&scene, "a", 3.5), 2, 1e-12);
    assert_near(variable_at(&scene, "a", 0.5), 6, 1e-12);
    assert_near(variable_at(&scene, "a", 2000002), 4, 1e-12);
    assert_near(variable_at(&scene, "a", 3), 0, 1e-12);
    assert_near(variable_at(&scene, "saw", 0.3), 0, 1e-12);
    scene_close(&scene);
}

static void a_step_is_taken_at_its_key_however_the_time_rounds(void **state) {
    (void)state;
    test_scene scene = scene_open("track even step every 0.1\n0, 1, 2, 3, 4, 5, 6, 7\nend\n"
                                  "track again step loop every 0.1\n0, 1, 2, 3\nend\n"
                                  "track keyed step\n0, 0\n0.1*3, 3\n1, 9\nend\n");
    for (int key = 0; key < 3000; key++) {
        assert_true(variable_at(&scene, "even", key / 10.0) == (key < 7 ? key : 7));
        assert_true(variable_at(&scene, "again", key / 10.0) == key % 3);
    }
    assert_true(variable_at(&scene, "even", 0.2999) == 2);
    assert_true(variable_at(&scene, "keyed", 0.3) == 3 && variable_at(&scene, "keyed", 1) == 9);
    scene_close(&scene);
}

static void a_smooth_track_has_no_corner_and_never_overshoots(void **state) {
    (void)state;
    static const double times[] = {0, 0.1, 1, 1.2, 3, 4};
    static const double values[] = {0, 5, 5.1, -2, -2, 0};
    static const char *const names[] = {"held", "looped"};
    test_scene scene =
        scene_open("track held smooth\n0, 0\n0.1, 5\n1, 5.1\n1.2, -2\n3, -2\n4, 0\nend\n"
                   "track looped smooth loop\n0, 0\n0.1, 5\n1, 5.1\n1.2, -2\n3, -2\n4, 0\nend\n");
    for (size_t n = 0; n < 2; n++) {
        for (size_t key = 0; key < MM_COUNT_OF(times); key++) {
            const double h = 1e-7;
            const double before = variable_at(&scene, names[n], times[key] - h);
            const double after = variable_at(&scene, names[n], times[key] + h);
            assert_near(variable_at(&scene, names[n], times[key]), values[key], 1e-12);
            assert_near((values[key] - before) / h, (after - values[key]) / h, 1e-3);
            for (int i = 1; i < 50 && key > 0; i++) {
                const double value = variable_at(
                    &scene, names[n], times[key] - (times[key] - times[key - 1]) * i / 50);
                assert_true((value - values[key]) * (value - values[key - 1]) <= 0);
            }
        }
    }
    assert_near(variable_at(&scene, "held", 1.1), 1.55, 1e-9); /* flat at both ends: symmetric */
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_linear_track_joins_its_keys_and_holds_outside_them),
        cmocka_unit_test(a_loop_repeats_from_first_key_to_last),
        cmocka_unit_test(a_step_is_taken_at_its_key_however_the_time_rounds),
        cmocka_unit_test(a_smooth_track_has_no_corner_and_never_overshoots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
