/* Actors, state and the order of a tick. */
#include "tests/world/play.h"

static void the_frame_at_2_05_comes_after_123_ticks(void **state) {
    (void)state;
    test_scene scene = scene_open("state n = 0\non tick\n set n = n + 1\nend\n");
    const double times[] = {-1, 0, 0.0166, 1 / 60.0, 2.05, 8.2};
    const double ticks[] = {0, 0, 0, 1, 123, 492};
    for (size_t i = 0; i < MM_COUNT_OF(times); i++) {
        scene_draw(&scene, times[i]);
        assert_near(state_of(&scene, "n"), ticks[i], 0);
    }
    scene_close(&scene);
}

static void a_tick_moves_then_runs_the_top_level_then_each_actor(void **state) {
    (void)state;
    assert_prints("actor a name\n"
                  "  on start\n set self.vx = 60\n print \"start {}\", name\n end\n"
                  "  on tick\n print \"{} x {} age {}\", name, self.x, self.age*60\n end\n"
                  "  on draw\n print \"draw {}\", name\n end\n"
                  "end\n"
                  "on start\n spawn a \"one\"\n print \"spawned\"\nend\n"
                  "on tick\n print \"top {}\", t/dt\n if t < 0.02\n spawn a \"two\"\n end\nend\n"
                  "print \"frame\"\n",
                  2,
                  "start one|spawned|top 1|start two|one x 1 age 1|"
                  "top 2|one x 2 age 2|two x 1 age 1|frame|draw one|draw two|");
}

static void the_pose_is_the_bottom_of_the_stack_and_is_live(void **state) {
    (void)state;
    assert_prints("actor a\n on start\n"
                  "  translate x 2\n print \"{}\", self.x\n"
                  "  push\n translate x 5\n print \"{} {}\", self.x, here.x\n"
                  "  set self.y = 3\n spawn b self\n pop\n"
                  "  print \"{} {}\", here.x, here.y\n"
                  "  rotate y pi/2\n translate z -1\n print \"{}\", self.x\n"
                  " end\nend\n"
                  "actor b parent\n on start\n"
                  "  print \"{} {} {}\", self.x, parent.x, parent.y\n set parent.x = 4\n"
                  " end\nend\n"
                  "on start\n spawn a\nend\n",
                  0, "2|2 7|7 2 3|4 3|3|");
}

static void a_pose_stays_rigid(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a\n on tick\n rotate 1,2,3, 0.1\n scale 1.5, 2, 3\n end\n"
                                  "end\non start\n scale 5\n translate x 1\n spawn a\nend\n");
    for (int tick = 0; tick <= 6000; tick += 3000) {
        play_to(&scene, tick);
        const mm_affine pose = mm_world_actor_at(scene.world, 0).pose;
        for (int i = 0; i < 9; i++) {
            assert_near(
                mm_vector_dot(mm_affine_column(&pose, i / 3), mm_affine_column(&pose, i % 3)),
                i / 3 == i % 3, 3e-7);
        }
        assert_near(field_of(&scene, 1, "x"), 5, 0);
    }
    scene_close(&scene);
}

static void a_despawned_actor_is_gone_at_once_but_finishes_its_handler(void **state) {
    (void)state;
    assert_prints("state last = none\n"
                  "actor a worth\n on tick\n set last = self\n despawn\n despawn\n translate x 2\n"
                  "  print \"{} {} {}\", count(a), last == none, is(self, a)\n"
                  "  print \"{} {}\", worth, self.x\n end\nend\n"
                  "on start\n spawn a 7\nend\n"
                  "on tick\n despawn last\nend\n",
                  3, "0 1 0|7 2|");
}

static void one_that_is_despawned_earlier_in_a_tick_does_not_tick(void **state) {
    (void)state;
    assert_prints("actor a n\n on tick\n print \"{}\", n\n despawn nearest(a)\n end\nend\n"
                  "on start\n repeat 3 as i\n translate x 1 + i\n spawn a i\n end\nend\n",
                  2, "0|2|2|");
}

static void ids_are_never_reused_and_restart_keeps_state_time_and_chance(void **state) {
    (void)state;
    test_scene scene = scene_open("state starts = 0\nstate first = none\nstate when = 0\n"
                                  "actor a\n state luck = random()\n"
                                  " on tick\n if self.age > 0.49\n restart\n end\n end\nend\n"
                                  "on start\n set starts = starts + 1\n set when = t\n"
                                  " spawn a\n spawn a\n"
                                  " if starts == 1\n set first = nearest(a)\n end\nend\n");
    play_to(&scene, 29);
    const double luck = field_of(&scene, 1, "luck");
    assert_near(state_of(&scene, "first"), 1, 0);
    play_to(&scene, 30);
    assert_int_equal(mm_world_actor_count(scene.world), 2);
    assert_int_equal(mm_world_actor_id(scene.world, 0), 3);
    assert_near(field_of(&scene, 3, "age"), 0, 0);
    assert_true(field_of(&scene, 3, "luck") != luck);
    assert_near(state_of(&scene, "starts"), 2, 0);
    assert_near(state_of(&scene, "when"), 0.5, 0);
    assert_near(state_of(&scene, "first"), 0, 0);
    scene_close(&scene);
}

static void a_restart_in_on_start_waits_for_the_next_tick(void **state) {
    (void)state;
    assert_prints("on start\n print \"{}\", t/dt\n restart\nend\n", 2, "0|1|2|");
}

static void each_takes_those_alive_when_it_starts(void **state) {
    (void)state;
    assert_prints(
        "actor a n\nend\nactor b\nend\n"
        "on start\n repeat 5 as i\n translate x 1\n spawn a i\n spawn b\n end\n"
        " each a as one\n print \"{}\", one.n\n"
        "  if one.n == 1\n identity\n translate x 3\n despawn nearest(a)\n despawn one\n end\n"
        "  translate y 9\n spawn a 9\n end\n"
        " print \"{} {}\", count(a), count(b)\nend\n"
        "each a as one\n if one.n < 9\n at one\n print \"at {}\", here.x\n end\nend\n",
        0, "0|1|3|4|7 5|at 1|at 4|at 5|");
}

static void nearest_measures_from_here_and_sees_every_move(void **state) {
    (void)state;
    assert_prints("actor a n\n on tick\n if n == 0\n"
                  "  print \"tie {}\", nearest(a).n\n"
                  "  push\n translate x -0.1\n print \"here {}\", nearest(a).n\n pop\n"
                  "  set nearest(a).x = 50\n print \"set {}\", nearest(a).n\n"
                  "  translate y 100\n spawn b\n end\n end\nend\n"
                  "actor b\n on start\n"
                  "  print \"parent {} {}\", nearest(a).n, distance(self, nearest(a))\n"
                  "  print \"{} {}\", nearest(b) == none, distance(self, none) > 1e308\n end\nend\n"
                  "on start\n spawn a 0\n translate x 1\n spawn a 1\n translate x -2\n spawn a 2\n"
                  " identity\n translate y 90\n spawn a 3\nend\n",
                  1, "tie 1|here 2|set 2|parent 0 0|1 1|");
}

static void lanes_and_threads_find_the_same_neighbours(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a\n on draw\n at nearest(a)\n drawSphere 1\n end\nend\n"
                                  "on start\n repeat 3000 as i\n identity\n translate x "
                                  "4*floor(i/2) + i%2\n spawn a\n end\nend\n");
    mm_world_set_threads(scene.world, 3);
    const mm_frame *frame = scene_draw(&scene, 0);
    assert_int_equal(mm_frame_draw_count(frame), 3000);
    for (size_t i = 0; i < 3000; i++) {
        const size_t partner_x = 4 * (i / 2) + 1 - i % 2;
        assert_near(mm_frame_draw(frame, i).matrix->row[0][3], (double)partner_x, 0);
    }
    scene_close(&scene);
}

static void the_dead_are_swept_away_in_the_middle_of_a_tick(void **state) {
    (void)state;
    assert_prints(
        "state last = none\n"
        "actor spark n\nend\n"
        "actor maker n\n on tick\n despawn\n"
        "  repeat 20000 as i\n despawn last\n spawn spark i\n set last = nearest(spark)\n end\n"
        "  print \"{} {} {}\", n, last.n, count(spark)\n end\nend\n"
        "on start\n spawn maker 1\n spawn maker 2\nend\n",
        1, "1 19999 1|2 19999 1|");
}

static void random_is_splitmix64_and_follows_the_seed(void **state) {
    (void)state;
    test_scene scene =
        scene_open("state first = random()\nstate sum = 0\n"
                   "on start\n repeat 10000\n set sum = sum + random()\n end\nend\n");
    play_to(&scene, 0);
    assert_near(state_of(&scene, "first"), (double)(0xe220a8397b1dcdafU >> 11) * 0x1p-53, 0);
    assert_near(state_of(&scene, "sum"), 5000, 100);
    mm_world *other = mm_world_new(scene.program, 1, NULL);
    assert_true(mm_world_seek(other, 0, NULL));
    assert_true(mm_world_state(other, "first") != state_of(&scene, "first"));
    mm_world_free(other);
    scene_close(&scene);
}

static void a_host_reads_actors_by_id_and_name(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a label, size\n state me = self\nend\n"
                                  "on start\n translate 1,2,3\n spawn a \"one\", 4\nend\n");
    assert_int_equal(mm_world_actor_count(scene.world), 0);
    play_to(&scene, 30);
    float matrix[16];
    assert_true(mm_world_actor_matrix(scene.world, 1, matrix));
    assert_near(matrix[13], 2, 0);
    assert_string_equal(mm_world_actor_kind(scene.world, 1), "a");
    assert_near(field_of(&scene, 1, "size"), 4, 0);
    assert_near(field_of(&scene, 1, "me"), 1, 0);
    assert_near(field_of(&scene, 1, "age"), 0.5, 0);
    assert_true(isnan(field_of(&scene, 1, "label")) && isnan(field_of(&scene, 1, "weight")));
    assert_true(isnan(field_of(&scene, 2, "x")) && isnan(state_of(&scene, "score")));
    assert_false(mm_world_actor_matrix(scene.world, 0, matrix));
    assert_null(mm_world_actor_kind(scene.world, 2));
    assert_int_equal(mm_world_actor_id(scene.world, 1), 0);
    scene_close(&scene);
}

#define TWO_KINDS "actor a n\nend\nactor b\nend\non tick\n"

static void misuse_is_an_error_with_its_line(void **state) {
    (void)state;
    assert_fails(TWO_KINDS "print \"{}\", nearest(a).n\nend\n", ":6:", "none has no field 'n'");
    assert_fails(TWO_KINDS "set nearest(a).x = 1\nend\n", ":6:", "none has no field 'x'");
    assert_fails(TWO_KINDS "at nearest(a)\nend\n", ":6:", "needs an actor");
    assert_fails(TWO_KINDS "spawn b\nset nearest(b).n = 1\nend\n", ":7:", "has no field 'n'");
    assert_fails(TWO_KINDS "spawn a \"far\"\nset nearest(a).x = nearest(a).n\nend\n",
                 ":7:", "must be a number");
    assert_fails(TWO_KINDS "spawn a \"esc\"\nlet k = key(nearest(a).n)\nend\n",
                 ":7:", "unknown key 'esc'");
}

static void a_position_that_is_not_finite_is_an_error_with_its_line(void **state) {
    (void)state;
    assert_fails(TWO_KINDS "spawn b\nset nearest(b).x = 1e39\nend\n", ":7:", "finite");
    assert_fails(TWO_KINDS "spawn b\nset nearest(b).y = 0/(t - t)\nend\n", ":7:", "NaN");
    assert_fails(TWO_KINDS "spawn b\nset nearest(b).vz = 1e300\nspawn a 1\nend\n", ":7:", "finite");
    assert_fails(TWO_KINDS "translate x 3e38\ntranslate x 3e38\nspawn b\nend\n", "mm:", "finite");
    assert_fails("actor a\n on tick\n translate x 3e38\n print \"moved\"\n end\nend\n"
                 "on start\n spawn a\nend\n",
                 ":3:", "finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_at_2_05_comes_after_123_ticks),
        cmocka_unit_test(a_tick_moves_then_runs_the_top_level_then_each_actor),
        cmocka_unit_test(the_pose_is_the_bottom_of_the_stack_and_is_live),
        cmocka_unit_test(a_pose_stays_rigid),
        cmocka_unit_test(a_despawned_actor_is_gone_at_once_but_finishes_its_handler),
        cmocka_unit_test(one_that_is_despawned_earlier_in_a_tick_does_not_tick),
        cmocka_unit_test(ids_are_never_reused_and_restart_keeps_state_time_and_chance),
        cmocka_unit_test(a_restart_in_on_start_waits_for_the_next_tick),
        cmocka_unit_test(each_takes_those_alive_when_it_starts),
        cmocka_unit_test(nearest_measures_from_here_and_sees_every_move),
        cmocka_unit_test(lanes_and_threads_find_the_same_neighbours),
        cmocka_unit_test(the_dead_are_swept_away_in_the_middle_of_a_tick),
        cmocka_unit_test(random_is_splitmix64_and_follows_the_seed),
        cmocka_unit_test(a_host_reads_actors_by_id_and_name),
        cmocka_unit_test(misuse_is_an_error_with_its_line),
        cmocka_unit_test(a_position_that_is_not_finite_is_an_error_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
