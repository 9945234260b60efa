/* Locals that are set, arrays, and what a debugger sees of them. */
#include "tests/support/scene.h"
#include "vm/base/buffer.h"
#include "vm/world/inspect.h"

static void keep_line(const char *line, void *lines) {
    mm_buffer_printf(lines, "%s;", line);
}

static void expect_prints(const char *source, const char *expected) {
    test_scene scene = scene_open(source);
    mm_buffer lines = {0};
    mm_world_set_print(scene.world, keep_line, &lines);
    scene_draw(&scene, 0);
    assert_string_equal(mm_buffer_text(&lines), expected);
    mm_buffer_free(&lines);
    scene_close(&scene);
}

static void a_loop_that_sets_an_outer_local_runs_in_order(void **state) {
    (void)state;
    expect_prints("let sum = 0\nrepeat 101 as i\n repeat 4\n  set sum = sum + i\n end\nend\nprint "
                  "\"{}\", sum\n",
                  "20200;");
    expect_prints(
        "let count = 0\nsurface 9, 9 as u, v\n set count = count + 1\nend\nprint \"{}\", count\n",
        "100;");
}

static void a_copy_keeps_its_value_and_so_does_a_caller(void **state) {
    (void)state;
    expect_prints("def bump n\n set n = n + 1\n print \"{}\", n\nend\n"
                  "let a = t\nlet before = a\nset a = 5\nbump a\nprint \"{} {}\", before, a\n",
                  "6;0 5;");
}

static void each_lane_sets_only_its_own(void **state) {
    (void)state;
    expect_prints("func any(v) = select(t < 0, \"\", v)\n"
                  "repeat 5 as i\n let a = any(1)\n repeat i\n  set a = 2*a\n end\n"
                  " if i == 2\n  set a = any(none)\n end\n print \"{}\", a\nend\n",
                  "1;2;none;8;16;");
}

static void arrays_are_read_and_set_through_their_handles(void **state) {
    (void)state;
    expect_prints("const primes[] = 2, 3, 5, 7\nstate best[3] = 1\n"
                  "def store list, i, value\n set list[i] = value\nend\n"
                  "on start\n store best, 2, primes[t + 0.1*30]\nend\n"
                  "repeat 4 as i\n print \"{} {}\", primes[i + 0.5], best[i % size(best)]\nend\n"
                  "print \"{}\", best\n",
                  "2 1;3 1;5 7;7 1;an array of 3;");
    test_scene scene = scene_open("const primes[] = 2, 3\ndef store list\n set list[0] = 1\nend\n"
                                  "on start\n store primes\nend\n");
    assert_contains(scene_error(&scene, 0), "only a state array can be set");
    scene_close(&scene);
}

static void list_locals(const mm_step *step, void *lines) {
    mm_value locals[8];
    const size_t count = mm_interpreter_locals(step->interpreter, locals, MM_COUNT_OF(locals));
    mm_buffer_append_text(lines, step->is_in_tick ? "tick" : "");
    for (size_t i = 0; i < count; i++) {
        mm_buffer_printf(lines, " %d", (int)locals[i].number);
    }
    mm_buffer_append_text(lines, ";");
}

static void an_observer_sees_locals_after_their_last_use_and_in_ticks(void **state) {
    (void)state;
    test_scene scene = scene_open("def part n\n identity\nend\n"
                                  "on start\n let a = t + 4\n identity\nend\n"
                                  "let a = select(t < 0, 1, t + 7)\nlet b = t + 1\n"
                                  "repeat 2 as i\n set b = b + 10\nend\npart b + 1\n");
    mm_buffer lines = {0};
    assert_true(mm_world_observe_tick(scene.world, 0, list_locals, &lines));
    mm_world_tune(scene.world,
                  &(mm_tuning){.observer = list_locals, .user = &lines, .sees_locals = true});
    scene_draw(&scene, 0);
    assert_string_equal(lines.bytes, "tick 4; 7 1; 7 11 0; 7 21 1; 7 21; 22;");
    mm_buffer_free(&lines);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_that_sets_an_outer_local_runs_in_order),
        cmocka_unit_test(a_copy_keeps_its_value_and_so_does_a_caller),
        cmocka_unit_test(each_lane_sets_only_its_own),
        cmocka_unit_test(arrays_are_read_and_set_through_their_handles),
        cmocka_unit_test(an_observer_sees_locals_after_their_last_use_and_in_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
