/* Long work can be stopped, and the world is none the worse for it. */
#include "tests/world/play.h"

typedef struct patience {
    size_t calls_left;
    size_t last_total;
} patience;

static bool is_patient(size_t done, size_t total, void *user) {
    patience *host = user;
    assert_true(total == 0 || done < total);
    host->last_total = total;
    return host->calls_left-- > 0;
}

static void a_seek_goes_on_from_where_it_was_stopped(void **state) {
    (void)state;
    test_scene whole = scene_open(busy_game);
    test_scene sliced = scene_open(busy_game);
    play_to(&whole, 120);
    patience host = {50, 0};
    mm_world_set_progress(sliced.world, (mm_progress){is_patient, &host});
    assert_false(mm_world_seek(sliced.world, 2, sliced.report));
    assert_true(mm_world_was_interrupted(sliced.world));
    assert_int_equal(host.last_total, 120);
    assert_int_equal(mm_world_ticks(sliced.world), 50);
    assert_string_equal(mm_report_text(sliced.report), "");

    host.calls_left = 70;
    assert_true(mm_world_seek(sliced.world, 2, sliced.report));
    assert_false(mm_world_was_interrupted(sliced.world));
    assert_int_equal(fingerprint(sliced.world), fingerprint(whole.world));
    scene_close(&whole);
    scene_close(&sliced);
}

static void assert_stops_inside(const char *source, int threads) {
    test_scene scene = scene_open(source);
    mm_world_set_threads(scene.world, threads);
    patience host = {2, 1};
    mm_world_set_progress(scene.world, (mm_progress){is_patient, &host});
    assert_null(mm_world_draw(scene.world, 1 / 60.0, scene.report));
    assert_true(mm_world_was_interrupted(scene.world));
    assert_int_equal(host.last_total, 0);
    assert_string_equal(mm_report_text(scene.report), "");

    mm_world_set_progress(scene.world, (mm_progress){0});
    assert_int_equal(scene_draw(&scene, 1 / 60.0)->draw_count, 1);
    scene_close(&scene);
}

#define SLOW_LOOP "repeat 1000000 as i\n push\n  rotate y i\n pop\nend\n"

static void a_slow_frame_or_tick_stops_midway(void **state) {
    (void)state;
    assert_stops_inside(SLOW_LOOP "drawSphere 1\n", 1);
    assert_stops_inside(SLOW_LOOP "drawSphere 1\n", 3);
    assert_stops_inside("on tick\n" SLOW_LOOP "end\ndrawSphere 1\n", 1);
    assert_stops_inside("on tick\n let far = pickDistance(1)\nend\n" SLOW_LOOP "drawSphere 1\n", 1);
}

static void an_error_is_no_interruption(void **state) {
    (void)state;
    test_scene scene = scene_open("translate x 1/t\ndrawSphere 1\n");
    patience host = {0, 0};
    mm_world_set_progress(scene.world, (mm_progress){is_patient, &host});
    assert_contains(scene_error(&scene, 0), "error");
    assert_false(mm_world_was_interrupted(scene.world));
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_goes_on_from_where_it_was_stopped),
        cmocka_unit_test(a_slow_frame_or_tick_stops_midway),
        cmocka_unit_test(an_error_is_no_interruption),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
