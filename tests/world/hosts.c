/* What a host does to a world, and how much of its past the world keeps. */
#include "tests/memory/heap.h"
#include "tests/world/play.h"
#include "vm/world/world.h"

static const char walkers[] = "state bonus = 0\n"
                              "actor walker speed\n"
                              "  state doubled = 2*speed\n"
                              "  on start\n"
                              "    print \"born\"\n"
                              "  end\n"
                              "  on tick\n"
                              "    translate x (self.speed + bonus)*dt\n"
                              "  end\n"
                              "end\n";

static uint64_t spawn_walker(const test_scene *scene, double speed) {
    static const float raised[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1};
    return mm_world_spawn(scene->world, "walker", raised, &speed, 1, scene->report);
}

static bool is_near(double found, double wanted) {
    return fabs(found - wanted) < 1e-4;
}

static void a_hosts_changes_act_at_once_and_are_replayed(void **state) {
    (void)state;
    test_scene scene = scene_open(walkers);
    mm_buffer heard = {0};
    mm_world_set_print(scene.world, append_line, &heard);
    assert_int_equal(spawn_walker(&scene, 1), 1);
    assert_true(field_of(&scene, 1, "doubled") == 2 && field_of(&scene, 1, "y") == 5);
    play_to(&scene, 60);
    assert_int_equal(spawn_walker(&scene, 3), 2);
    assert_true(mm_world_set_actor_field(scene.world, 1, "vz", 2, scene.report));
    play_to(&scene, 120);
    assert_true(mm_world_set_state(scene.world, "bonus", 10, scene.report));
    assert_true(mm_world_despawn(scene.world, 2, scene.report));
    for (int round = 0; round < 3; round++) {
        play_to(&scene, 180);
        assert_int_equal(mm_world_actor_count(scene.world), 1);
        assert_true(is_near(field_of(&scene, 1, "x"), 13) && is_near(field_of(&scene, 1, "z"), 4));
        play_to(&scene, 90);
        assert_true(is_near(field_of(&scene, 2, "x"), 1.5) && state_of(&scene, "bonus") == 0);
        play_to(&scene, 60);
        assert_int_equal(mm_world_actor_count(scene.world), 2);
        play_to(&scene, 59);
        assert_int_equal(mm_world_actor_count(scene.world), 1);
    }
    assert_string_equal(mm_buffer_text(&heard), "born|born|");

    assert_true(mm_world_set_actor_field(scene.world, 1, "speed", 0, scene.report));
    play_to(&scene, 180);
    assert_true(is_near(field_of(&scene, 1, "x"), 59 / 60.0) && state_of(&scene, "bonus") == 0);
    mm_buffer_free(&heard);
    scene_close(&scene);
}

static void assert_refused(const test_scene *scene, bool result, const char *cause) {
    assert_false(result);
    assert_contains(mm_report_text(scene->report), cause);
    mm_report_clear(scene->report);
}

static void a_wrong_call_says_why_and_changes_nothing(void **state) {
    (void)state;
    test_scene scene = scene_open(walkers);
    mm_world *world = scene.world;
    mm_report *report = scene.report;
    spawn_walker(&scene, 1);
    const uint64_t before = fingerprint(world);
    assert_refused(&scene, mm_world_spawn(world, "runner", NULL, NULL, 0, report),
                   "no actor 'runner'");
    assert_refused(&scene, mm_world_spawn(world, "walker", NULL, NULL, 0, report), "takes 1");
    assert_refused(&scene, spawn_walker(&scene, NAN), "finite");
    assert_refused(&scene, mm_world_despawn(world, 2, report), "id 2");
    assert_refused(&scene, mm_world_set_actor_field(world, 1, "age", 1, report), "'age'");
    assert_refused(&scene, mm_world_set_actor_field(world, 1, "hat", 1, report), "'hat'");
    assert_refused(&scene, mm_world_set_state(world, "malus", 1, report), "'malus'");
    assert_refused(&scene, mm_world_set_state(world, "bonus", INFINITY, report), "finite");
    assert_refused(&scene, mm_world_set_actor_field(world, 1, "x", 1e300, report), "too large");
    play_to(&scene, 0);
    assert_int_equal(fingerprint(world), before);
    scene_close(&scene);
}

/* A key, a slider and an edit for every tick. */
static void steer(const test_scene *scene, int tick) {
    play_to(scene, tick);
    assert_true(mm_world_input_key(scene->world, (tick + 0.5) / 60, "w", tick % 7 < 3));
    assert_true(mm_world_set_variable(scene->world, 0, 1 + tick % 5));
    assert_true(mm_world_set_state(scene->world, "seen", tick, scene->report));
}

static void a_short_history_gives_the_same_run_in_flat_memory(void **state) {
    (void)state;
    enum {
        TICKS = 300
    };
    uint64_t prints[TICKS + 1];
    const double histories[] = {INFINITY, 0.5, 0};
    for (size_t i = 0; i < MM_COUNT_OF(histories); i++) {
        test_scene scene = scene_open(busy_game);
        const mm_world *world = scene.world;
        mm_world_set_history(scene.world, histories[i]);
        const int span = i == 0 ? TICKS : (int)(histories[i] * 60);
        for (int tick = 0; tick <= TICKS; tick++) {
            steer(&scene, tick);
            prints[tick] = i == 0 ? fingerprint(world) : prints[tick];
            assert_int_equal(fingerprint(world), prints[tick]);
            if (i > 0 && tick % 41 == 40) {
                play_to(&scene, tick - span);
                assert_int_equal(fingerprint(world), prints[tick - span]);
                assert_contains(scene_error(&scene, (tick - span - 1) / 60.0), "history");
            }
            assert_in_range(world->events.count + world->edits.count, 0, 6 * span + 6);
            assert_in_range(world->history.snapshots.count, 0, span / 10);
        }
        scene_close(&scene);
    }
}

static void with_no_history_late_input_acts_from_now_and_an_error_is_final(void **state) {
    (void)state;
    test_scene scene = scene_open("state held = 0\non tick\n set held = held + key(\"w\")\n"
                                  " translate x 1/(t - 2)\nend\n");
    mm_world_set_history(scene.world, 0);
    play_to(&scene, 60);
    assert_true(mm_world_input_key(scene.world, 0.1, "w", true));
    play_to(&scene, 70);
    assert_true(state_of(&scene, "held") == 10);

    mm_world_set_history(scene.world, 0.25);
    play_to(&scene, 80);
    play_to(&scene, 70);
    assert_true(state_of(&scene, "held") == 10);
    assert_contains(scene_error(&scene, 69 / 60.0), "history");

    mm_world_set_history(scene.world, 0);
    assert_contains(scene_error(&scene, 3), "scene.mm:4");
    assert_contains(scene_error(&scene, 3), "keeps no history");
    scene_close(&scene);
}

/* It stops at the first call that fails. */
static bool steer_with_refusals(mm_world *world) {
    const double speed = 1;
    mm_world_set_history(world, 0.05);
    bool ok = true;
    for (int tick = 0; ok && tick < 12; tick++) {
        ok = mm_world_seek(world, tick / 60.0, NULL);
        const uint64_t id = ok ? mm_world_spawn(world, "walker", NULL, &speed, 1, NULL) : 0;
        ok = id != 0 && mm_world_set_actor_field(world, id, "vy", 1, NULL) &&
             (id % 2 == 0 || mm_world_despawn(world, id, NULL));
    }
    return ok && mm_world_seek(world, 9 / 60.0, NULL);
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    test_scene scene = scene_open(walkers);
    size_t granted = 0;
    for (bool refused = true; refused; granted++) {
        heap_watch(granted, 1);
        mm_world *world = mm_world_new(scene.program, 0, NULL);
        const bool ok = world && steer_with_refusals(world);
        const size_t count = ok ? mm_world_actor_count(world) : 5;
        mm_world_free(world);
        const heap_tally tally = heap_end_watch();
        refused = tally.refused > 0;
        assert_true((ok || refused) && count == 5);
        assert_int_equal(tally.leaked, 0);
    }
    assert_true(granted > 30);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hosts_changes_act_at_once_and_are_replayed),
        cmocka_unit_test(a_wrong_call_says_why_and_changes_nothing),
        cmocka_unit_test(a_short_history_gives_the_same_run_in_flat_memory),
        cmocka_unit_test(with_no_history_late_input_acts_from_now_and_an_error_is_final),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
