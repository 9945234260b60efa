/* Expressions and variables, as the interpreter works them out. */
#include "tests/vm/variables.h"

/* Each is at t = 2, so that none is folded. */
static const struct {
    const char *expression;
    double value;
} cases[] = {
    {"-t^2", -4},
    {"t^-1", 0.5},
    {"-7 % t", 1},
    {"7 % -t", -1},
    {"(t < 2) + 2*(t <= 2) + 4*(t > 2) + 8*(t >= 2)", 10},
    {"(t == 2) + 2*(t != 2)", 1},
    {"t and 5", 1},
    {"0*t or 0", 0},
    {"not t", 0},
    {"t == 2 or forever(t)", 1},
    {"t == 3 and forever(t)", 0},
    {"select(t, 7, forever(t))", 7},
    {"choose(t + 0.9, 5, 6, 7)", 7},
    {"choose(-t, forever(t), 6, 7)", 6},
    {"select(t, \"a\", none) == \"a\"", 1},
    {"select(t, none, \"a\") == none", 1},
    {"not select(t, none, \"a\")", 1},
    {"round(t + 0.5) - round(-t - 0.5)", 6},
    {"floor(-t/4) + 10*ceil(t/4) + fract(-t/8)", 9.75},
    {"sign(-t) * abs(-t) + min(t, 1) + max(t, 1)", 1},
    {"clamp(t, 3, 4) + mix(10, 20, t)", 33},
    {"smoothstep(1, 5, t)", 0.15625},
    {"length(3, t*2) + length(t, t, 1)", 8},
    {"1/(t - 2) > 1e308", 1},
    {"eval(clock, 10) + clock", 12},
    {"eval(late, 10) + late", 10},
    {"eval(0, t + 1)", 3},
};

static void expressions_have_their_values(void **state) {
    (void)state;
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        mm_buffer source = {0};
        mm_buffer_printf(&source,
                         "var clock = t\nvar late = eval(clock, t - 1)\n"
                         "func forever(n) = forever(n)\nvar result = %s\n",
                         cases[i].expression);
        test_scene scene = scene_open(source.bytes);
        if (variable_at(&scene, "result", 2) != cases[i].value) {
            fail_msg("%s is %g", cases[i].expression, variable_at(&scene, "result", 2));
        }
        scene_close(&scene);
        mm_buffer_free(&source);
    }
}

static double answer_the_first_two(int var_id, double time, void *user) {
    ++*(int *)user;
    return var_id < 2 && time < 30 ? 100 + time : NAN;
}

static float radius_of(const mm_frame *frame, size_t draw) {
    return mm_frame_draw(frame, draw).operands->at[0];
}

static void set_outranks_the_callback_which_outranks_the_program(void **state) {
    (void)state;
    test_scene scene = scene_open("var a = 1\nparam b = 2, 0, 9\nvar c = b + t\n"
                                  "drawSphere a\ndrawSphere b\ndrawSphere c\n"
                                  "repeat 64 as i\n drawSphere eval(b, i)\nend\n");
    int calls = 0;
    mm_world_set_eval(scene.world, answer_the_first_two, &calls);
    assert_true(mm_world_set_variable(scene.world, 0, 7));
    const mm_frame *frame = scene_draw(&scene, 1);
    assert_true(radius_of(frame, 0) == 7 && radius_of(frame, 1) == 101 &&
                radius_of(frame, 2) == 102);
    assert_true(radius_of(frame, 3 + 29) == 129 && radius_of(frame, 3 + 30) == 2);
    scene_close(&scene);
}

static void a_variable_is_evaluated_once_a_frame(void **state) {
    (void)state;
    test_scene scene = scene_open("var fed\nrepeat 1000\n translate x fed\nend\n");
    int calls = 0;
    mm_world_set_eval(scene.world, answer_the_first_two, &calls);
    scene_draw(&scene, 0);
    scene_draw(&scene, 1);
    assert_int_equal(calls, 2);
    scene_close(&scene);
}

static void a_variable_that_nothing_supplies_is_zero_and_warns_once(void **state) {
    (void)state;
    test_scene scene = scene_open("\nvar lean\nrepeat 100\n drawSphere lean\nend\n");
    assert_true(radius_of(scene_draw(&scene, 0), 99) == 0);
    scene_draw(&scene, 1);
    assert_int_equal(mm_report_warning_count(scene.report), 1);
    assert_contains(mm_report_text(scene.report), "scene.mm:2:");
    assert_contains(mm_report_text(scene.report), "--set lean=");
    scene_close(&scene);
}

static void a_long_chain_of_variables_needs_no_deep_recursion(void **state) {
    (void)state;
    mm_buffer source = {0};
    mm_buffer_append_text(&source, "var v0 = t\n");
    for (int i = 1; i <= 50000; i++) {
        mm_buffer_printf(&source, "var v%d = v%d + 1\n", i, i - 1);
    }
    test_scene scene = scene_open(source.bytes);
    assert_true(variable_at(&scene, "v50000", 0.5) == 50000.5);
    scene_close(&scene);
    mm_buffer_free(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_have_their_values),
        cmocka_unit_test(set_outranks_the_callback_which_outranks_the_program),
        cmocka_unit_test(a_variable_is_evaluated_once_a_frame),
        cmocka_unit_test(a_variable_that_nothing_supplies_is_zero_and_warns_once),
        cmocka_unit_test(a_long_chain_of_variables_needs_no_deep_recursion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
