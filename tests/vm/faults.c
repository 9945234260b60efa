/* Run-time errors, and both sides of the interpreter's limits. */
#include "tests/support/scene.h"
#include "vm/base/buffer.h"

/* Each runs at t = 0. `any` hides a value's kind from the assembler. */
static const char *const faults[][2] = {
    {"translate x 1/t", "the operand of 'translate' is infinity"},
    {"drawBox 0,0,0, 1,t/t,1", "operand 5 of 'drawBox' is NaN"},
    {"scale 1e39 + t", "too large for a float"},
    {"color 1, sqrt(t - 1), 1", "operand 2 of 'color' is NaN"},
    {"if t/t\nend", "this condition is NaN"},
    {"drawSphere not 1/t", "this condition is infinity"},
    {"repeat 1/t\nend", "the operand of 'repeat' is infinity"},
    {"drawSphere choose(t/t, 1, 2)", "'choose' is NaN"},
    {"drawSphere eval(clock, t/t)", "'eval' is NaN"},
    {"drawSphere 1 + any(\"a\")", "operand 2 of '+' is a string, but must be a number"},
    {"drawSphere -any(none)", "'-' is none"},
    {"useTexture any(1)", "is a number, but must be a texture"},
    {"texturedModel any(none)", "must be a mesh"},
    {"drawSphere height(any(1), 0, 0)", "must be a terrain"},
    {"let a = any(3)\ndrawSphere a.x", "before '.x' is a number"},
    {"rotate 0, t, 0, 1", "zero length"},
    {"coin none, none, 2 + t", "3 sides or more"},
    {"projectTexture none, t", "a size other than 0"},
    {"camera 60 + t", "60deg"},
    {"fog 1, 1, 1, t", "a distance above 0"},
    {"joint any(\"{} {}\"), 1", "more {} than values"},
    {"joint any(\"{}\"), 1, 2", "more values than {}"},
    {"print any(\"{a}\")", "write {{ for a brace"},
    {"text 0,0,1, \"{.2}\", any(\"a\")", "needs a number"},
    {"scale 1e30\nscale 1e30\ndrawSphere 1", "the matrix has grown too large"},
    {"scale 1e30\nscale 1e30\njoint \"a\"", "the matrix has grown too large"},
    {"drawSphere size(any(1))", "is a number, but must be an array"},
    {"drawSphere odd[2 + t]", "the index 2 is outside this array of size 2"},
    {"drawSphere odd[t - 0.5]", "the index -0.5 is outside"},
    {"drawSphere odd[t/t]", "the index NaN is outside"},
    {"hinge x 0, 1, t", "lower limit must not be above"},
    {"hinge 0, t, 0, 1", "'hinge' cannot turn about a vector of zero length"},
    {"aim 0, t, 0, 1, 2, 3", "direction of zero length"},
    {"orthoCamera t", "a height above 0"},
    {"pointLight 1, 1, 1, t", "a range above 0"},
    {"spotLight 1, 1, 1, 5, 40 + t", "40deg"},
    {"drawLine 0,0,0, 1,1,1, t - 1", "must not be negative"},
    {"scale 1e30\ndrawLine 0,0,0, 1e30,1,1", "too far away"},
    {"surface 4, t as u, v\nend", "at least 1 column and 1 row"},
    {"curve t, 1 as u\nend", "at least 1 step"},
    {"curve 4, t - 1 as u\nend", "radius must not be negative"},
    {"curve 4, 1, \"hand\" as u\njoint \"foot\"\nend", "follows the joint \"hand\""},
    {"surface 1e30, 1e30 as u, v\nend", "--limit vertices=N"},
    {"surface 4, 4 as u, v\ntranslate x 1/u\nend", "in this 'surface'"},
    {"surface 4, 4 as u, v\nscale 1e30\ntranslate x 1e30\nend", "the matrix has grown too large"},
    {"mesh\nface\npoint 0,0,0\nend", "fewer than three points"},
    {"mesh\nif t > 0\nface\nend\npoint 0,0,0\nend", "'face' must come first"},
    {"let unused = sin(2*any(\"a\") + 1)", "operand 2 of '*' is a string"},
    {"rotate x 2*any(none) + 1", "operand 2 of '*' is none"},
    {"rotate x 1e38*(9 + t)", "too large for a float"},
    {"scale 1e30\nscale 1e30\ncamera", "the matrix has grown too large"},
    {"scale 1e30\nscale 1e30\nlabel 1, \"a\"", "too large"},
    {"scale 1e30\ndrawLine 1e30,0,0, 1,1,1", "too far away"},
    {"spotLight 1, 1, 1, 5, t", "angle"},
    {"print any(\"{.123}\"), 1", "write {{ for a brace"},
    {"print any(\"{.}\"), 1", "write {{ for a brace"},
    {"curve 2, 1, \"a\" as u\njoint any(\"{}\")\nend", "more {} than values"},
    {"curve 2, 1e30 as u\nscale 1e30\nend", "the matrix has grown too large"},
    {"surface 1, 1 as u, v\nscale 1e30\ntranslate y 1e30\nend", "the matrix has grown too large"},
    {"surface 1, 1 as u, v\nscale 1e30\ntranslate z 1e30\nend", "the matrix has grown too large"},
    {"mesh\nface\nscale 1e30\npoint 1e30,0,0\nend", "too far"},
};

static void each_fault_names_its_cause_in_and_out_of_lanes(void **state) {
    (void)state;
    for (size_t i = 0; i < 2 * MM_COUNT_OF(faults); i++) {
        mm_buffer source = {0};
        mm_buffer_printf(&source,
                         "func any(v) = select(t < 0, select(t < -1, 1, \"\"), v)\nvar clock = "
                         "t\nconst odd[] = 1, 3\n"
                         "repeat %d\npush\n%s\npop\nend\n",
                         i % 2 ? 100 : 1, faults[i / 2][0]);
        test_scene scene = scene_open(source.bytes);
        assert_contains(scene_error(&scene, 0), faults[i / 2][1]);
        assert_int_equal(mm_report_error_count(scene.report), 1);
        scene_close(&scene);
        mm_buffer_free(&source);
    }
}

static void an_error_gives_its_line_and_chain_of_calls(void **state) {
    (void)state;
    test_scene scene = scene_open("def leg n\n  translate y 1/n\nend\n"
                                  "def figure i\n  leg 70 - i\nend\n"
                                  "repeat 100 as i\n  push\n    figure i + t\n  pop\nend\n");
    assert_string_equal(scene_error(&scene, 1),
                        "scene.mm:2:3: error: the operand of 'translate' is infinity\n"
                        "    translate y 1/n\n"
                        "    ^\n"
                        "scene.mm:5:3: note: in 'leg', called from here\n"
                        "scene.mm:9:5: note: in 'figure', called from here\n"
                        "scene.mm:7:1: note: in round 69 of this 'repeat'\n"
                        "note: at t = 1\n");
    assert_non_null(scene_draw(&scene, 0.5));
    scene_close(&scene);
}

static void keep_line(const char *line, void *lines) {
    mm_buffer_printf(lines, "%s;", line);
}

static void prints_before_an_error_are_passed_on_once(void **state) {
    (void)state;
    test_scene scene =
        scene_open("repeat 9 as i\n print \"{}\", 1/(2 - i)\n drawSphere 1/(2 - i)\nend\n");
    mm_buffer lines = {0};
    mm_world_set_print(scene.world, keep_line, &lines);
    scene_error(&scene, 0);
    assert_string_equal(lines.bytes, "0.5;1;infinity;");
    mm_buffer_free(&lines);
    scene_close(&scene);
}

static bool runs_within(const char *source, const char *limit, uint64_t most, int threads) {
    mm_limits *limits = mm_limits_new();
    assert_true(mm_limits_set(limits, limit, most));
    test_scene scene = scene_open(source);
    mm_world *world = mm_world_new(scene.program, 0, limits);
    mm_world_set_threads(world, threads);
    const bool ran = mm_world_draw(world, 0, scene.report);
    if (!ran) {
        mm_buffer advice = {0};
        mm_buffer_printf(&advice, "--limit %s=N", limit);
        assert_contains(mm_report_text(scene.report), advice.bytes);
        mm_buffer_free(&advice);
    }
    mm_world_free(world);
    scene_close(&scene);
    mm_limits_free(limits);
    return ran;
}

static void each_limit_admits_its_number_and_no_more(void **state) {
    (void)state;
    static const struct {
        const char *limit;
        uint64_t needed;
        const char *source;
    } cases[] = {
        {"stack", 3, "push\npush\npop\npop\n"},
        {"stack", 3, "repeat 99999\npush\nrepeat 4\npush\npop\nend\npop\nend\n"},
        {"stack", 2, "actor a\non draw\npush\npop\nend\nend\non start\nspawn a\nspawn a\nend\n"},
        {"calls", 10, "def dive n\nif n > 1\ndive n - 1\nend\nend\ndive 10\n"},
        {"calls", 10,
         "def dive n\nif n > 1\ndive n - 1\nend\nend\nrepeat 99999 as i\ndive i % 11\nend\n"},
        {"draws", 130, "repeat 130\ndrawSphere 1\nend\n"},
        {"vertices", 180000 /* 4 by 5 corners, 9000 times */,
         "repeat 9000\nsurface 3, 4 as u, v\nend\nend\n"},
        {"calls", 3, "def c\nend\ndef b\nc\nend\ndef a\nb\nend\nrepeat 9\na\nend\n"},
        {"sides", 9, "coin none, none, 9 + t\n"},
        /* constant, repeat and return, and for each round: constant, drawSphere and end */
        {"instructions", 3 + 3 * 100000, "repeat 100000\ndrawSphere 1\nend\n"},
    };
    for (size_t i = 0; i < 2 * MM_COUNT_OF(cases); i++) {
        const int threads = 1 + (int)(i % 2);
        assert_true(
            runs_within(cases[i / 2].source, cases[i / 2].limit, cases[i / 2].needed, threads));
        assert_false(
            runs_within(cases[i / 2].source, cases[i / 2].limit, cases[i / 2].needed - 1, threads));
    }
}

static void endless_recursion_has_a_short_message(void **state) {
    (void)state;
    test_scene scene = scene_open("def again\n again\nend\nagain\n");
    const char *message = scene_error(&scene, 0);
    assert_contains(message, "4096 calls");
    assert_contains(message, "more calls and loops");
    assert_true(strlen(message) < 1500);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_names_its_cause_in_and_out_of_lanes),
        cmocka_unit_test(an_error_gives_its_line_and_chain_of_calls),
        cmocka_unit_test(prints_before_an_error_are_passed_on_once),
        cmocka_unit_test(each_limit_admits_its_number_and_no_more),
        cmocka_unit_test(endless_recursion_has_a_short_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
