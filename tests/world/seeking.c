/* One program, seed and input give one run, however a time is reached. */
#include "tests/world/play.h"
#include "vm/world/world.h"

enum {
    TICKS = 240
};

static const char script[] =
    "0.3 down w\n0.9 mouse 0 1\n1.2 set push 6\n1.5 down space\n2.7 up w\n";

static test_scene open_game(void) {
    test_scene scene = scene_open(busy_game);
    give_input(&scene, script);
    return scene;
}

static void record_run(const test_scene *scene, uint64_t prints[TICKS + 1]) {
    for (int tick = 0; tick <= TICKS; tick++) {
        play_to(scene, tick);
        prints[tick] = fingerprint(scene->world);
    }
    assert_true(state_of(scene, "hits") > 100);
}

static void the_frame_rate_changes_nothing_and_the_seed_does(void **state) {
    (void)state;
    uint64_t prints[TICKS + 1];
    test_scene scene = open_game();
    record_run(&scene, prints);
    const int rates[] = {1, 24, 144};
    for (size_t i = 0; i < MM_COUNT_OF(rates); i++) {
        test_scene film = open_game();
        mm_world_set_threads(film.world, (int)i);
        for (int frame = 0; frame <= rates[i] * TICKS / 60; frame++) {
            scene_draw(&film, (double)frame / rates[i]);
            assert_int_equal(fingerprint(film.world), prints[frame * 60 / rates[i]]);
        }
        scene_close(&film);
    }
    mm_world_free(scene.world);
    scene.world = mm_world_new(scene.program, 1, NULL);
    give_input(&scene, script);
    play_to(&scene, TICKS);
    assert_int_not_equal(fingerprint(scene.world), prints[TICKS]);
    scene_close(&scene);
}

static void scrubbing_finds_the_same_states_in_any_memory(void **state) {
    (void)state;
    uint64_t prints[TICKS + 1];
    const size_t budgets[] = {0, 70000, 1 << 24};
    for (size_t i = 0; i < MM_COUNT_OF(budgets); i++) {
        test_scene scene = open_game();
        mm_world_keep_snapshots(scene.world, budgets[i]);
        record_run(&scene, prints);
        uint64_t seed = i;
        for (int jump = 0; jump < 10; jump++) {
            const int tick = (int)(test_random(&seed) * TICKS);
            play_to(&scene, tick);
            assert_int_equal(fingerprint(scene.world), prints[tick]);
            assert_in_range(scene.world->history.bytes, budgets[i] > 0, budgets[i]);
        }
        mm_world_keep_snapshots(scene.world, 0);
        assert_int_equal(scene.world->history.snapshots.count, 0);
        scene_close(&scene);
    }
}

static double count_call(int var_id, double time, void *user) {
    (void)var_id, (void)time;
    ++*(int *)user;
    return 1;
}

static void going_back_replays_only_from_a_near_snapshot(void **state) {
    (void)state;
    test_scene scene = scene_open("var step\nstate n = 0\non tick\n set n = n + step\nend\n");
    int ticks_run = 0;
    mm_world_set_eval(scene.world, count_call, &ticks_run);
    play_to(&scene, 200000);
    play_to(&scene, 199999);
    ticks_run = 0;
    play_to(&scene, 1001);
    play_to(&scene, 150001);
    assert_near(state_of(&scene, "n"), 150001, 0);
    assert_in_range(ticks_run, 2, 120);
    scene_close(&scene);
}

static void snapshots_that_start_late_fill_in_the_past(void **state) {
    (void)state;
    test_scene scene = scene_open("var step\nstate n = 0\non tick\n set n = n + step\nend\n");
    int ticks_run = 0;
    mm_world_set_eval(scene.world, count_call, &ticks_run);
    play_to(&scene, 1000);
    mm_world_keep_snapshots(scene.world, 1 << 20);
    play_to(&scene, 2000);
    play_to(&scene, 900);
    ticks_run = 0;
    for (int tick = 2000; tick > 0; tick -= 1300) {
        play_to(&scene, tick);
        assert_near(state_of(&scene, "n"), tick, 0);
    }
    assert_in_range(ticks_run, 2, 60);
    scene_close(&scene);
}

static void input_in_the_past_rewrites_it(void **state) {
    (void)state;
    test_scene scene = open_game();
    test_scene straight = scene_open(busy_game);
    mm_world_keep_snapshots(scene.world, 1 << 24);
    play_to(&scene, TICKS);
    mm_world_drop_input(scene.world, 1);
    give_input(&scene, "0.5 set push 1\n");
    give_input(&straight, "0.3 down w\n0.5 set push 1\n0.9 mouse 0 1\n");
    play_to(&scene, TICKS);
    play_to(&straight, TICKS);
    assert_int_equal(fingerprint(scene.world), fingerprint(straight.world));
    scene_close(&straight);
    scene_close(&scene);
}

static void a_tick_prints_once_and_a_frame_each_time(void **state) {
    (void)state;
    test_scene scene = scene_open("var v = t\non start\n print \"start\"\nend\n"
                                  "on tick\n print \"{}\", round(v/dt) + pickDistance(0)\nend\n"
                                  "print \"frame\"\n");
    mm_buffer heard = {0};
    mm_world_set_print(scene.world, append_line, &heard);
    scene_draw(&scene, 2 / 60.0);
    scene_draw(&scene, 1 / 60.0);
    scene_draw(&scene, 3 / 60.0);
    mm_world_mute(scene.world, true);
    scene_draw(&scene, 4 / 60.0);
    mm_world_mute(scene.world, false);
    play_to(&scene, 5);
    assert_string_equal(mm_buffer_text(&heard), "start|1|2|frame|frame|3|frame|5|");
    mm_buffer_free(&heard);
    scene_close(&scene);
}

static void count_step(const mm_step *step, void *user) {
    (void)step;
    ++*(int *)user;
}

static void an_observer_sees_neither_ticks_nor_what_picks_draw(void **state) {
    (void)state;
    test_scene scene = scene_open("on tick\n translate x pickDistance(1)\nend\ndrawSphere 1\n");
    int steps = 0;
    mm_world_tune(scene.world, &(mm_tuning){.observer = count_step, .user = &steps});
    scene_draw(&scene, 1);
    scene_draw(&scene, 2);
    assert_int_equal(steps, 2);
    scene_close(&scene);
}

static void the_time_before_an_error_can_still_be_reached(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a\n body 1 - t\nend\non tick\n spawn a\nend\n");
    for (int attempt = 0; attempt < 2; attempt++) {
        assert_contains(scene_error(&scene, 2), "scene.mm:2:");
        play_to(&scene, 60);
        assert_int_equal(mm_world_actor_count(scene.world), 60);
    }
    assert_contains(scene_error(&scene, NAN), "must be finite");
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_rate_changes_nothing_and_the_seed_does),
        cmocka_unit_test(scrubbing_finds_the_same_states_in_any_memory),
        cmocka_unit_test(going_back_replays_only_from_a_near_snapshot),
        cmocka_unit_test(snapshots_that_start_late_fill_in_the_past),
        cmocka_unit_test(input_in_the_past_rewrites_it),
        cmocka_unit_test(a_tick_prints_once_and_a_frame_each_time),
        cmocka_unit_test(an_observer_sees_neither_ticks_nor_what_picks_draw),
        cmocka_unit_test(the_time_before_an_error_can_still_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
