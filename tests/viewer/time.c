/* The timeline, the choice of quality, and the layout. */
#include "tests/support/unit.h"

#include "render/studio/adaptive_quality.h"
#include "render/studio/timeline.h"
#include "render/viewer/desktop/layout.h"

static void time_passes_at_its_speed_and_a_stall_counts_for_little(void **state) {
    (void)state;
    mm_timeline timeline = mm_timeline_start(5, false);
    mm_timeline_shift_speed(&timeline, -1);
    mm_timeline_pass(&timeline, 0.2);
    assert_near(timeline.time, 0.1, 1e-12);
    mm_timeline_pass(&timeline, 60);
    assert_near(timeline.time, 0.225, 1e-12);
    timeline.playing = false;
    mm_timeline_pass(&timeline, 0.2);
    assert_near(timeline.time, 0.225, 1e-12);
}

static void single_frames_land_on_whole_ticks(void **state) {
    (void)state;
    mm_timeline timeline = mm_timeline_start(5, true);
    mm_timeline_go(&timeline, 2.05);
    mm_timeline_step(&timeline, 1);
    assert_false(timeline.playing);
    assert_near(timeline.time, 124.0 / 60, 0);
    mm_timeline_go(&timeline, 1.01);
    mm_timeline_step(&timeline, -1);
    assert_near(timeline.time, 1, 0);
    mm_timeline_go(&timeline, 0);
    mm_timeline_step(&timeline, -1);
    assert_near(timeline.time, 0, 0);
}

static void the_bar_turns_pages_or_holds_a_whole_game(void **state) {
    (void)state;
    mm_timeline film = mm_timeline_start(2, false);
    mm_timeline_go(&film, 7);
    assert_true(mm_time_span_equals(film.span, (mm_time_span){6, 2}));
    mm_timeline_scrub(&film, 1.5);
    assert_near(film.time, 8, 0);
    mm_timeline_scrub(&film, -3);
    assert_near(film.time, 6, 0);

    mm_timeline game = mm_timeline_start(2, true);
    mm_timeline_go(&game, 7);
    mm_timeline_scrub(&game, 0.125);
    assert_near(game.time, 1, 0);
    assert_true(mm_time_span_equals(game.span, (mm_time_span){0, 8}));
    mm_timeline_cut(&game);
    assert_true(mm_time_span_equals(game.span, (mm_time_span){0, 2}));
}

static void a_loop_stays_in_its_span(void **state) {
    (void)state;
    mm_timeline timeline = mm_timeline_start(2, false);
    timeline.loops = true;
    mm_timeline_go(&timeline, 3.9);
    mm_timeline_pass(&timeline, 0.2);
    assert_near(timeline.time, 2.1, 1e-12);
}

/* Plays on a machine whose picture takes that long at each quality, and counts the changes. */
static int play(mm_adaptive_quality *adaptive, double seconds, double world,
                const double *picture) {
    int changes = 0;
    while (seconds > 0) {
        const double total = world + picture[adaptive->quality];
        const double interval = fmax(total, 1.0 / 60);
        changes += mm_adaptive_quality_add(
            adaptive, (mm_cost){world, picture[adaptive->quality], total, interval});
        seconds -= interval;
    }
    return changes;
}

static const double LIGHT[] = {0.004, 0.003, 0.003, 0.002, 0.001};
static const double HEAVY[] = {0.09, 0.05, 0.028, 0.02, 0.01};

static void quality_drops_just_far_enough_and_comes_back(void **state) {
    (void)state;
    mm_adaptive_quality adaptive = {0};
    assert_int_equal(play(&adaptive, 30, 0.001, HEAVY), 2);
    assert_int_equal(adaptive.quality, MM_QUALITY_MEDIUM);
    assert_near(mm_adaptive_quality_usual(&adaptive).total, 0.029, 1e-12);
    assert_int_equal(play(&adaptive, 30, 0.001, LIGHT), 2);
    assert_int_equal(adaptive.quality, MM_QUALITY_BEST);
}

static void quality_stays_for_a_hiccup_a_slow_program_or_an_order(void **state) {
    (void)state;
    mm_adaptive_quality adaptive = {0};
    assert_false(mm_adaptive_quality_add(&adaptive, (mm_cost){0, 2, 2, 2}));
    assert_int_equal(play(&adaptive, 5, 0.001, LIGHT), 0);
    assert_int_equal(play(&adaptive, 5, 0.1, LIGHT), 0);
    adaptive.is_fixed = true;
    assert_int_equal(play(&adaptive, 5, 0.001, HEAVY), 0);
}

static void quality_does_not_keep_flipping(void **state) {
    (void)state;
    static const double cliff[] = {0.05, 0.005, 0.004, 0.003, 0.002};
    mm_adaptive_quality adaptive = {0};
    play(&adaptive, 600, 0.001, cliff);
    assert_in_range(play(&adaptive, 600, 0.001, cliff), 0, 2);
    assert_int_equal(adaptive.quality, MM_QUALITY_HIGH);
}

static void the_parts_tile_any_window(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        const double most = round % 2 ? 4 : 4000;
        const mm_screen screen = {1 + (int)(test_random(&seed) * most),
                                  1 + (int)(test_random(&seed) * most),
                                  1 + 2 * (float)test_random(&seed)};
        const mm_panel panel = (mm_panel)(test_random(&seed) * 4);
        const mm_layout layout = mm_layout_make(&screen, panel, round % 3 == 0, round % 2 == 0);
        const mm_rect middle = layout.middle;
        const mm_rect scene = layout.scene;
        assert_near(middle.x, layout.source.width, 0);
        assert_near(layout.source.width + middle.width + layout.side.width, screen.width, 0);
        assert_near(middle.height + (panel == MM_PANEL_NONE ? 0 : layout.timeline.height),
                    screen.height, 0);
        assert_true(layout.timeline.x == middle.x || layout.source.height == layout.timeline.y);
        assert_true(scene.width >= 1 && scene.height >= 1);
        assert_true(scene.x >= middle.x && scene.x + scene.width <= middle.x + middle.width);
        assert_true(scene.y >= middle.y && scene.y + scene.height <= middle.y + middle.height);
        if (round % 2 == 0) { /* it has the window's shape, to within a pixel */
            assert_near(scene.width * (float)screen.height, scene.height * (float)screen.width,
                        screen.width + screen.height);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_passes_at_its_speed_and_a_stall_counts_for_little),
        cmocka_unit_test(single_frames_land_on_whole_ticks),
        cmocka_unit_test(the_bar_turns_pages_or_holds_a_whole_game),
        cmocka_unit_test(a_loop_stays_in_its_span),
        cmocka_unit_test(quality_drops_just_far_enough_and_comes_back),
        cmocka_unit_test(quality_stays_for_a_hiccup_a_slow_program_or_an_order),
        cmocka_unit_test(quality_does_not_keep_flipping),
        cmocka_unit_test(the_parts_tile_any_window)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
