/* What the viewer does with a world: live input, sliders, reloading, curves, keys and paths. */
#include "tests/viewer/shown.h"

#include "render/studio/curves.h"
#include "render/studio/player.h"
#include "render/studio/reload.h"
#include "render/studio/trail.h"

static const char COUNTER[] =
    "param gain = 1, 0, 9\n"
    "state a = 0\nstate b = 0\n"
    "on tick\n set a = a + gain*key(\"a\")\n set b = b + key(\"b\")\nend\n";

static double state_at(shown *self, double time, const char *name) {
    assert_true(mm_session_show(&self->session, time));
    return mm_world_state(self->session.world, name);
}

static mm_swap swap_in(shown *self, const char *source) {
    mm_program *program = mm_assemble(source, strlen(source), "scene.mm", NULL, NULL);
    assert_non_null(program);
    return mm_session_swap(&self->session, program, true, NULL, self->scene.report);
}

static void going_back_replays_until_a_key_takes_over(void **state) {
    (void)state;
    shown self;
    shown_open(&self, COUNTER, 1);
    mm_world *world = self.session.world;
    mm_player player = {0};
    mm_player_key(&player, world, MM_KEY_A, true);
    assert_near(state_at(&self, 3, "a"), 120, 0);
    mm_player_key(&player, world, MM_KEY_A, false);

    assert_near(state_at(&self, 1.5, "a"), 30, 0);
    assert_false(mm_player_key(&player, world, MM_KEY_CTRL, true));
    assert_false(mm_player_key(&player, world, MM_KEY_CTRL, false));
    assert_near(state_at(&self, 4, "a"), 120, 0);

    assert_near(state_at(&self, 2, "a"), 60, 0);
    assert_true(mm_player_key(&player, world, MM_KEY_A + 1, true));
    assert_near(state_at(&self, 4, "a"), 60, 0);
    assert_near(state_at(&self, 4, "b"), 120, 0);
    shown_close(&self);
}

static void a_key_let_go_during_a_replay_does_not_stick(void **state) {
    (void)state;
    shown self;
    shown_open(&self, COUNTER, 1);
    mm_player player = {0};
    mm_player_key(&player, self.session.world, MM_KEY_A, true);
    state_at(&self, 0.5, "a");
    mm_player_key(&player, self.session.world, MM_KEY_A, false);
    assert_near(state_at(&self, 5, "a"), 0, 0);
    shown_close(&self);
}

static void a_slider_holds_for_all_times_but_keeps_a_games_past(void **state) {
    (void)state;
    shown film;
    shown_open(&film, "param gain = 1, 0, 9\n", 2);
    mm_session_set_variable(&film.session, 0, 4);
    assert_near(mm_session_variable(&film.session, 0, 0), 4, 0);
    assert_true(mm_world_input_set(film.session.world, 1, 0, 7));
    mm_session_set_variable(&film.session, 0, 5);
    assert_near(mm_session_variable(&film.session, 0, 2), 5, 0);
    mm_session_set_variable(&film.session, 0, NAN);
    assert_near(mm_session_variable(&film.session, 0, 2), 1, 0);
    shown_close(&film);

    shown game;
    shown_open(&game, COUNTER, 2);
    mm_session_set_variable(&game.session, 0, 4);
    assert_near(mm_session_variable(&game.session, 0, 1), 1, 0);
    assert_near(mm_session_variable(&game.session, 0, 2), 4, 0);
    shown_close(&game);
}

static void a_reload_replays_the_input_on_the_new_rules(void **state) {
    (void)state;
    shown self;
    shown_open(&self, COUNTER, 1);
    mm_player player = {0};
    mm_player_key(&player, self.session.world, MM_KEY_A, true);
    mm_session_set_variable(&self.session, 0, 3);
    assert_near(state_at(&self, 2, "a"), 180, 0);
    assert_int_equal(swap_in(&self, "var first = 0\nparam gain = 1, 0, 9\nstate a = 0\n"
                                    "on tick\n set a = a - gain*key(\"a\")\nend\n"),
                     MM_SWAP_KEPT_TIME);
    assert_near(self.session.time, 2, 0);
    assert_near(mm_world_state(self.session.world, "a"), -180, 0);

    assert_int_equal(swap_in(&self, "on tick\n translate x 1/(t < 1)\nend\n"), MM_SWAP_REFUSED);
    assert_contains(mm_report_text(self.scene.report), "scene.mm:2:");
    assert_near(state_at(&self, 3, "a"), -360, 0);
    shown_close(&self);
}

static void a_fault_keeps_the_last_good_frame(void **state) {
    (void)state;
    shown self;
    shown_open(&self, "translate x 1/(t < 1)\ndrawSphere 1\n", 0.5);
    assert_false(mm_session_show(&self.session, 2));
    assert_near(mm_frame_time(self.session.frame), 0.5, 0);
    assert_int_equal(mm_frame_draw_count(self.session.frame), 1);
    assert_false(mm_session_check(&self.session, NULL));
    assert_true(mm_session_show(&self.session, 0.6) && mm_session_check(&self.session, NULL));
    shown_close(&self);
}

static void assert_keys(const mm_curves *curves, const double *times, size_t count) {
    size_t found = 0;
    for (size_t mark = 0; mark < MM_KEY_MARKS; mark++) {
        if (!isnan(curves->keys[mark]) && found++ < count) {
            assert_near(curves->keys[mark], times[found - 1], 1e-9);
        }
    }
    assert_int_equal(found, count);
}

static void curves_and_keys_cover_the_span(void **state) {
    (void)state;
    shown self;
    shown_open(&self,
               "track once\n 4.25, 0\n 6, 8\n 9, 0\nend\n"
               "track again loop\n 0, 0\n 0.5, 1\n 1.5, 0\nend\nvar line = 3*t\n",
               0);
    static mm_curves curves;
    const mm_time_span span = {4, 2};
    mm_curves_update(&curves, &self.session, span);
    assert_keys(&curves, (const double[]){4.25, 4.5, 5, 6}, 4);
    mm_curves_toggle(&curves, self.session.program, 0);
    mm_curves_toggle(&curves, self.session.program, 2);
    mm_curves_update(&curves, &self.session, span);
    assert_keys(&curves, (const double[]){4.25, 6}, 2);
    assert_near(curves.plots[1].values[MM_CURVE_SAMPLES / 2], 15, 1e-12);
    assert_near(curves.low, 0, 0);
    assert_near(curves.high, 18, 0);

    swap_in(&self, "var line = -t\n");
    mm_curves_update(&curves, &self.session, span);
    assert_false(mm_plot_is_used(&curves.plots[0]));
    assert_int_equal(mm_curves_slot(&curves, 0), 1);
    assert_near(curves.low, -6, 0);
    mm_curves_free(&curves);
    shown_close(&self);
}

static void finish_path(mm_trail *trail, shown *self, const mm_timeline *timeline) {
    while (mm_trail_update(trail, &self->session, timeline)) {
    }
}

static void a_path_follows_its_joint_and_the_sliders(void **state) {
    (void)state;
    shown self;
    shown_open(&self,
               "param reach = 1, 0, 9\nrotate z t\n"
               "repeat 2 + (t < 1)\n translate x reach\n joint \"tip\"\nend\n",
               0);
    static mm_trail trail;
    const mm_timeline timeline = mm_timeline_start(2, false);
    mm_trail_choose(&trail, self.session.frame, 2);
    mm_session_set_variable(&self.session, 0, 2);
    finish_path(&trail, &self, &timeline);
    assert_int_equal(trail.count, 121);
    for (size_t i = 0; i < trail.count; i++) {
        assert_int_equal(trail.points[i].state, i < 60 ? MM_POINT_FOUND : MM_POINT_ABSENT);
        if (i < 60) {
            assert_near(trail.points[i].place.x, 6 * cos((double)i / 60), 1e-5);
            assert_near(trail.points[i].place.y, 6 * sin((double)i / 60), 1e-5);
        }
    }
    mm_trail_clear(&trail);
    shown_close(&self);
}

static void a_games_path_ends_where_play_has_reached(void **state) {
    (void)state;
    shown self;
    shown_open(&self,
               "actor a\n on tick\n translate x dt\n end\n on draw\n joint \"a\"\n end\nend\n"
               "on start\n spawn a\nend\n",
               1);
    static mm_trail trail;
    mm_timeline timeline = mm_timeline_start(2, true);
    mm_timeline_go(&timeline, 1);
    mm_trail_choose(&trail, self.session.frame, 0);
    finish_path(&trail, &self, &timeline);
    assert_near(trail.points[30].place.x, 0.5, 1e-5);
    assert_int_equal(trail.points[90].state, MM_POINT_UNKNOWN);
    assert_int_equal(mm_world_ticks(self.session.world), 60);

    mm_timeline_go(&timeline, 1.5);
    mm_session_show(&self.session, 1.5);
    finish_path(&trail, &self, &timeline);
    assert_near(trail.points[90].place.x, 1.5, 1e-5);
    mm_trail_clear(&trail);
    shown_close(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(going_back_replays_until_a_key_takes_over),
        cmocka_unit_test(a_key_let_go_during_a_replay_does_not_stick),
        cmocka_unit_test(a_slider_holds_for_all_times_but_keeps_a_games_past),
        cmocka_unit_test(a_reload_replays_the_input_on_the_new_rules),
        cmocka_unit_test(a_fault_keeps_the_last_good_frame),
        cmocka_unit_test(curves_and_keys_cover_the_span),
        cmocka_unit_test(a_path_follows_its_joint_and_the_sliders),
        cmocka_unit_test(a_games_path_ends_where_play_has_reached)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
