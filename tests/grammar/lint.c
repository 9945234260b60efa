/* Likely slips: each gets one message, which names the cause and shows the right spelling. */
#include "tests/grammar/sources.h"

static void valid_lines_that_were_probably_not_meant_get_warnings(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"scale 2; scale 3",
         "1:8: warning: ';' starts a comment, so 'scale 3' is ignored; give it a line of its own"},
        {"scale 1 -1 -1", "1:9: warning: this '-' subtracts*write: scale 1, -1, -1"},
        {"let a = t +1", "1:11: warning: this '+' adds"},
        {"const n = 4\nrepeat n // 2\nend",
         "2:10: warning: '//' starts a comment*write: floor(n / 2)"},
        {"const n = 4\nrepeat (n + 1) // 2 as i\nend", "2:16: warning: *floor(... / 2)"},
        {"const n = 4\nscale n//n - 1", "2:8: warning: *floor(n / n)"},
        {"color 255, 128, 0", "1:7: warning: a colour goes from 0 to 1*write: 255/255"},
        {"const dark = -0.5\nfog 0, dark, 0, 50",
         "2:8: warning: a colour goes from 0 to 1, and this is -0.5"},
        {"light 255, 1, 1", "1:7: warning: a colour"},
        {"rotate y 90", "1:10: warning: angles are in radians*write: 90deg"},
        {"rotate 20,0,0, -15", "1:16: warning: *write: -15deg"},
        {"camera 2*30", "1:8: warning: *write: 60deg"},
        {"scale cos(45)", "1:11: warning: *write: 45deg"},
        {"include \"std/moves.mm\"\nturnRight 90", "2:11: warning: *write: 90deg"},
        {"func f() = 90\nconst a = f()\nrotate x a\nrotate y 90",
         "3:10: warning: \n4:10: warning: "});
}

static void their_innocent_neighbours_get_none(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"scale 2 ; twice", ""}, {"scale 1 - 1\nscale 1-1\nscale x -1\ntranslate 1, -1, -1", ""},
        {"scale 2 // 2 times as large\nscale 2 // size\n// 2", ""},
        {"scale 2 // 50% more\nscale 2 // 0 = off\nscale 2 // 1) first\nscale 2 // 1/60", ""},
        {"color 0, 1, 0.5, 1\nlight 2, 2, 2", ""},
        {"rotate y 14\n"
         "rotate y 15.5\n"
         "rotate y 900deg\n"
         "rotate y 90*t\n"
         "scale sin(100)",
         ""});
}

static void a_let_taken_for_an_assignment_gets_a_warning(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"let sum = 0\nrepeat 3 as i\n  let sum = sum + i\nend\nscale sum",
         "3:7: warning: this 'sum' is a new one in each round*write: set sum = sum + i"},
        {"def f a\nif t\nlet a = 2\nlet a = a*2\nend\nscale a\nend", "4:5: warning: *line 1"},
        {"state n = 0\non tick\nlet n = n + 1\nend", "3:5: warning: *write: set n = ..."},
        {"actor k n\non tick\nlet n = 1\nend\nend", "3:5: warning: *write: set n = ..."},
        {"let a = 1\nif t\nlet a = 2\nscale a\nend\nlet a = 3\nlet b = 4", ""},
        {"let a = 1\nif t\nlet a = 2\nlet a = 3\nscale a\nend", ""},
        {"let a = 1\nif t\nlet a = 2\nscale a a\nend", "4:9: error: "});
}

static void a_collision_handler_without_a_body_gets_a_warning(void **state) {
    (void)state;
    EXPECT_MESSAGES({"actor k\non collide\nend\nend", "2:4: warning: 'k' has no body*body RADIUS"},
                    {"actor k\non collide\nend\nbody 1\nend", ""},
                    {"actor k\nbody 1 1\non collide\nend\nend", "2:8: error: "});
}

static void common_errors_show_the_right_spelling(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"rotate y 2pi", "1:10: error: a number and a name need a '*' between them; write: 2*pi"},
        {"rotate y 90 deg", "1:13: error: 'deg' must touch its number; write: 90deg"},
        {"rotate y t deg", "1:12: error: *VALUE*1deg"},
        {"rotate y 90degrees", "1:10: error: *write: 90deg"},
        {"scale 1.5f", "1:7: error: *write: 1.5"},
        {"duration 500ms", "1:10: error: times are in seconds; write: 500/1000"},
        {"color 0xff0000", "1:7: error: a number is plain decimal digits"},
        {"repeat 10_000\nend", "1:8: error: a number is plain decimal digits"},
        {"if t\nend if", "2:5: error: every block closes with 'end' alone"},
        {"var a = t\nif 0 < a < 1\nend",
         "2:10: error: comparisons do not chain; write: if 0 < a and a < 1"},
        {"scale 0 <= max(t, 1 < 2) + 1 < 9", "1:30: error: *and max(t, 1 < 2) + 1 < 9"},
        {"translate x 1,5", "1:13: error: *the decimal mark is a point*write: 1.5"},
        {"def f a\nend\nf -0,25", "3:3: error: *write: -0.25"},
        {"drawBox 0 0 0 1 1 1",
         "1:11: error: operands are separated by commas; write: drawBox 0, 0, 0, 1, 1, 1"},
        {"translate -1 -1 sin(t)", "1:17: error: *write: translate -1, -1, sin(t)"},
        {"mesh gear teeth\nend", "1:11: error: a mesh takes no operands*"},
        {"for i in 0..3\nend", "1:1: error: *the loop is: repeat COUNT as i"},
        {"rotate y t/duration", "1:12: error: *write: duration period"},
        {"def f a b\nend", "1:9: error: *write: def f a, b"},
        {"rotate(y, 1)", "1:7: error: operands take no parentheses; write: rotate y, 1"},
        {"var x", "1:5: error: 'x' is reserved for the axis*'px'"},
        {"joint “knee”", "1:7: error: curly quotes*write straight ones"},
        {"joint \"knee”", "1:7: error: curly quotes"},
        {"var swing = t\nscale swng", "2:7: error: unknown name 'swng'; did you mean 'swing'?"},
        {"drawBx 0,0,0,1,1,1", "1:1: error: unknown instruction 'drawBx'; did you mean 'drawBox'?"},
        {"scale smothstep(0, 1, t)",
         "1:7: error: unknown function 'smothstep'; did you mean 'smoothstep'?"},
        {"cosnt a = 1\nscale a", "1:1: error: unknown word 'cosnt'; did you mean 'const'?"},
        {"scale easeIn(t)", "1:7: error: *write: include \"std/easing.mm\""});
}

static void wrong_operands_show_the_form(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"rotate 1", "1:1: error: 'rotate' cannot take 1 operand; write: rotate AXIS A  or  rotate "
                     "AX,AY,AZ, A"},
        {"rotate y", "1:1: error: 'rotate' needs a value after its axis"},
        {"rotate t + 1, y", "1:15: error: the axis comes first; write: rotate y t + 1"},
        {"translate 1,2,3,4", "1:1: error: 'translate' cannot take 4 operands"},
        {"drawSphere x", "1:12: error: 'x' is reserved for the axis, and 'drawSphere' takes none"},
        {"translate x, y, z", "1:14: error: 'y' is reserved for the axis"},
        {"def f a\nend\nf x", "3:3: error: 'x' is reserved for the axis, which only"},
        {"scale min(1, 2, 3)", "1:7: error: 'min' cannot take 3 operands; write: min(A, B)"},
        {"scale select(1, 2)", "1:7: error: *select(COND, A, B)"},
        {"func f(a, b) = a\nscale f(1)", "2:7: error: 'f' takes 2 operands, not 1; write: f(a, b)"},
        {"color #ff0000", "1:1: error: 'color' needs operands*no names or #codes"},
        {"param a = 1",
         "1:11: error: something is missing after '1'; write: param NAME = DEFAULT, MIN, MAX"});
}

static void a_name_from_another_namespace_says_so(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"scale sin", "1:7: error: 'sin' is a function*write: sin(...)"},
        {"scale t(1 + 2)", "1:7: error: 't' is a value*write: t*(...)"},
        {"scale pop", "1:7: error: 'pop' is an instruction"},
        {"scale camera(1)", "1:7: error: 'camera' is an instruction"},
        {"sin 1", "1:1: error: 'sin' is a function, and a line starts with an instruction"});
}

static void habits_from_other_languages_are_translated(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"a = 1\nscale a", "1:1: error: *write: let a = 1"},
        {"translate([1, 2, 3]);",
         "1:10: error: operands take no brackets; write: translate 1, 2, 3"},
        {"translate [1, 2, 3]", "1:11: error: brackets only follow the name of an array"},
        {"scale (1, 2) + 1", "1:9: error: *there are no vectors"},
        {"def arm(a, b):\nscale a\nend\narm 1, 2", "1:8: error: *write: def arm a, b"},
        {"rotateY(frameCount)", "1:1: error: *write: rotate y ANGLE\n"
                                "1:9: error: *the time in seconds is: t"},
        {"scale lerp(0, 1, t)", "1:7: error: *write: mix(A, B, K)"},
        {"scale Math.sin(t)", "1:15: error: *write: sin(...)"},
        {"scale 2(t + 1)", "1:8: error: *write: 2*(...)"},
        {"rotate y $t", "1:10: error: there is no '$t'"},
        {"rotate y 90°", "1:12: error: *write: 90deg"},
        {"scale −1", "1:7: error: this dash is no minus sign"},
        {"scale t​", "1:8: error: the character U+200B means nothing here"},
        {"scale @", "1:7: error: '@' means nothing here"},
        {"if t = 1\nelse if t && t\nelif t\nend", "1:6: error: *to compare write: ==\n"
                                                  "2:11: error: *write: and\n"
                                                  "3:1: error: *write: else if"},
        {"if t > 1 {\n  scale 2\n} else {\n  scale 3\n}", "1:10: error: blocks have no braces"},
        {"function draw() {\n  scale 2\n}", "1:1: error: *'def NAME A, B'"},
        {"repeat 3 times\nend", "1:10: error: unexpected 'times'; write: repeat COUNT [as NAME]"});
}

static void an_unfinished_line_costs_only_itself(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"scale sin(t\nscale nothing",
         "1:10: error: this '(' is never closed\n2:7: error: unknown name"},
        {"scale sin(t))", "1:13: error: this ')' has no '(' to close"},
        {"translate 1,2,3,\ndrawSphere 1", "1:16: error: a comma at the end of a line"},
        {"repeat 2\n  scale 2,\nend", "2:10: error: a comma at the end of a line"},
        {"scale 2 scale 3",
         "1:9: error: a line holds one instruction; start a new line at 'scale'"},
        {"push rotate y 1\npop", "1:6: error: *start a new line at 'rotate'"},
        {"rotate -y t + 1", "1:9: error: an axis takes no sign; write: rotate y -(t + 1)"},
        {"scale 2,", "1:8: error: a comma at the end of a line"},
        {"scale 2,\nidentity",
         "2:1: error: 'identity' is no value; it is joined to the line before"},
        {"scale 1 +\n2", "1:9: error: something is missing after '+'\n"
                         "2:1: error: a line starts with an instruction, not '2'"},
        {"translate 1,,2", "1:13: error: a value is missing before this ','"},
        {"mesh m =\nmesh n n\nend", "1:8: error: \n2:8: error: "});
}

static void errors_of_every_stage_come_in_one_run_and_in_order(void **state) {
    (void)state;
    EXPECT_MESSAGES({"scale \"a\"\n"
                     "pop\n"
                     "scale nothing\n"
                     "scale 2pi\n"
                     "const c = c\n"
                     "spawn\n"
                     "scale random()\n"
                     "param p = 0, 1, -1",
                     "1:7: error: 'scale' needs a number\n"
                     "2:1: error: this 'pop'\n"
                     "3:7: error: unknown name\n"
                     "4:7: error: a number and a name\n"
                     "5:7: error: 'c' depends on itself\n"
                     "6:1: error: something is missing\n"
                     "7:7: error: 'random'\n"
                     "8:14: error: the MIN"});
}

static void a_flood_of_messages_is_cut_short(void **state) {
    (void)state;
    static const char *const lines[] = {"scale 2pi\n", "rotate y 90\n"};
    for (size_t i = 0; i < MM_COUNT_OF(lines); i++) {
        mm_buffer source = {0};
        append_repeated(&source, lines[i], 1000);
        mm_report *report = mm_report_new();
        mm_program *program = mm_assemble(source.bytes, source.size, "scene.mm", NULL, report);
        assert_int_equal(program != NULL, i == 1);
        assert_int_equal(mm_report_error_count(report) + mm_report_warning_count(report), 50);
        assert_contains(mm_report_text(report), "note: only the first 50");
        mm_program_free(program);
        mm_report_free(report);
        mm_buffer_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(valid_lines_that_were_probably_not_meant_get_warnings),
        cmocka_unit_test(their_innocent_neighbours_get_none),
        cmocka_unit_test(a_let_taken_for_an_assignment_gets_a_warning),
        cmocka_unit_test(a_collision_handler_without_a_body_gets_a_warning),
        cmocka_unit_test(common_errors_show_the_right_spelling),
        cmocka_unit_test(wrong_operands_show_the_form),
        cmocka_unit_test(a_name_from_another_namespace_says_so),
        cmocka_unit_test(habits_from_other_languages_are_translated),
        cmocka_unit_test(an_unfinished_line_costs_only_itself),
        cmocka_unit_test(errors_of_every_stage_come_in_one_run_and_in_order),
        cmocka_unit_test(a_flood_of_messages_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
