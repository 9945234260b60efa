/* Expressions: what they give, and that folding gives the same as running. */
#include "tests/grammar/sources.h"

/* A random formula of a and b whose value is finite. Each $ is another such formula. */
static void append_formula(mm_buffer *out, uint64_t *seed, int depth) {
    static const char *const leaves[] = {"a", "b", "0", "1", "0.3", "(-1.7)"};
    static const char *const forms[] = {
        "($ + $)",      "($ - $)",      "($*$)",       "($/(1 + abs($)))", "($ % 1.3)",
        "(-$)",         "(abs($)^0.7)", "($ < $)",     "($ >= $)",         "($ == $)",
        "($ != $)",     "(not $)",      "($ and $)",   "($ or $)",         "sin(0.1 + $)",
        "atan2($, $)",  "floor($)",     "round($)",    "min($, $)",        "mix($, $, $)",
        "length($, $)", "hash($)",      "noise($, $)", "select($, $, $)",  "choose($, $, $, $)"};
    if (depth == 0 || test_random(seed) < 0.15) {
        const size_t count = MM_COUNT_OF(leaves);
        mm_buffer_append_text(out, leaves[(size_t)(test_random(seed) * (double)count)]);
        return;
    }
    const size_t count = MM_COUNT_OF(forms);
    for (const char *at = forms[(size_t)(test_random(seed) * (double)count)]; *at; at++) {
        if (*at == '$') {
            append_formula(out, seed, depth - 1);
        } else {
            mm_buffer_append_char(out, *at);
        }
    }
}

static void operators_bind_in_their_order(void **state) {
    (void)state;
    EXPECT_PRINTS({"print \"{} {} {} {}\", -2^2, 2^-1, 2^3^2, -t^2", "-4 0.5 512 -1"},
                  {"print \"{} {} {} {}\", 1 + 2*3, 8/4/2, 8 - 4 - 2, 2*+3", "7 1 2 6"},
                  {"print \"{} {} {}\", -1 % 3, 1 % -3, 2*5 % 3", "2 -2 1"},
                  {"print \"{} {} {}\", not 1 == 2, 1 or 0 and 0, not 0 and 0", "1 1 0"},
                  {"print \"{} {} {} {}\", 1 + 1 < 3, 2 <= 1, 2 >= 2, (1 < 2) > 0", "1 0 1 1"});
}

static void logic_gives_one_or_zero(void **state) {
    (void)state;
    EXPECT_PRINTS({"print \"{} {} {} {}\", 5 and 7, 0 or 7, 5*t and 7*t, 0*t or 7*t", "1 1 1 1"},
                  {"print \"{} {} {} {}\", not none, not \"a\", none or 0, \"\" and 1", "1 0 0 1"});
}

static void only_what_is_needed_is_evaluated(void **state) {
    (void)state;
    EXPECT_PRINTS({"func never(n) = never(n)\n"
                   "print \"{} {}\", t or never(1), not t and never(1)",
                   "1 0"},
                  {"func never(n) = never(n)\n"
                   "print \"{} {}\", select(t, 2, never(1)), choose(t, never(1), 3, never(1))",
                   "2 3"});
}

static void choose_floors_and_wraps(void **state) {
    (void)state;
    EXPECT_PRINTS(
        {"repeat 8 as i\nprint \"{}\", choose(i - 1.5, 0, 1, 2, 3, 4)\nend", "3|4|0|1|2|3|4|0"},
        {"print \"{} {} {}\", choose(-0.5, \"a\", \"b\", \"c\"), choose(4, 5, 6, 7), choose(t, 9)",
         "c 6 9"},
        {"let a = t\nprint \"{}\", a + choose(t, 0, choose(a + 1, 10, 20, 30 + a))", "32"});
}

static void handles_are_compared_by_kind_and_identity(void **state) {
    (void)state;
    EXPECT_PRINTS({"const a = \"s\"\n"
                   "print \"{} {} {} {}\", a == \"s\", a != \"u\", a == 0, none == 0",
                   "1 1 0 0"},
                  {"func same(a, b) = a == b\n"
                   "print \"{} {} {}\", same(\"s\", \"s\"), same(\"s\", 0), same(none, none)",
                   "1 0 1"},
                  {"const far = 1/0\nprint \"{} {}\", far > 1e300, far == far", "1 1"});
}

static void eval_takes_a_name_or_a_constant_id(void **state) {
    (void)state;
    EXPECT_PRINTS({"var a = 2*t\n"
                   "var b = t + 10\n"
                   "print \"{} {} {}\", eval(a, 5), eval(1, 5), eval(2 - 2, t - 0.5)",
                   "10 15 1"},
                  {"func second() = 1\n"
                   "const id = second()\n"
                   "var a = eval(id, 3)\n"
                   "var b = t*t\n"
                   "print \"{}\", a",
                   "9"});
    EXPECT_MESSAGES(
        {"var a = t\nscale eval(1, t)", "2:12: error: no variable has this id; there are 1"},
        {"var a = t\nscale eval(a + 1, t)", "2:12: error: 'eval' needs the name of a var"},
        {"var a = eval(1, t)\nvar b = a",
         "1:5: error: 'a' depends on itself, in the cycle a -> b -> a"});
}

static void wrong_kinds_are_errors_where_the_assembler_can_tell(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"scale \"a\"", "1:7: error: 'scale' needs a number here, not a string"},
        {"const a = none\nscale 1 + -a", "2:12: error: '-' needs a number here, not none"},
        {"func f() = select(t, \"a\", \"b\")\nlet a = f()\nrepeat a\nend",
         "3:8: error: 'repeat' needs a number here, not a string"},
        {"coin 1 + t", "1:6: error: 'coin' needs a texture here, not a number"},
        {"scale t.x", "1:7: error: '.' needs an actor here, not a number"},
        {"def inner a\nscale a\nend\ndef outer b\ninner b\nend\nouter \"a\"",
         "7:7: error: 'outer' needs a number here, not a string"},
        {"def wear a\nuseTexture a\nend\nwear \"a.png\"",
         "4:6: error: *declare the file first, with: texture NAME"},
        {"def maybe a\nif t\nscale a\nend\nend\nmaybe \"a\"", ""},
        {"const model = none\nif model\ntexturedModel model\nend", ""},
        {"scale select(t, 1, \"a\")", ""});
}

static void templates_and_keys_are_checked(void **state) {
    (void)state;
    EXPECT_MESSAGES(
        {"print \"{} {}\", 1", "1:7: error: this string has 2 {} to fill, but 1 value follows"},
        {"text 0,0,0.1, \"a\", 1, 2",
         "1:15: error: this string has 0 {} to fill, but 2 values follow"},
        {"joint \"{a}\"", "1:7: error: a '{' starts {}"},
        {"print 3", "1:7: error: 'print' needs a string here, not a number; values fill"},
        {"scale key(\"escape\")", "1:11: error: unknown key \"escape\"; the keys are"});
}

static void a_constant_that_is_no_number_fails_when_it_runs(void **state) {
    (void)state;
    static const char *const sources[] = {"\nscale 0/0", "\nif 1/0\nend", "\nscale not 0/0",
                                          "\nrepeat -1/0\nend", "\nscale choose(0/0, 1, 2)"};
    for (size_t i = 0; i < MM_COUNT_OF(sources); i++) {
        test_scene scene = open_clean(sources[i]);
        assert_contains(scene_error(&scene, 0), "scene.mm:2:");
        scene_close(&scene);
    }
}

static void folding_gives_the_bits_of_running(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        mm_buffer formula = {0};
        mm_buffer source = {0};
        append_formula(&formula, &seed, 5);
        /* Once with constants, once run by the assembler, and once with operands it cannot know. */
        mm_buffer_printf(&source,
                         "const a = 0.75\nconst b = -2\nfunc f(a, b) = %s\nconst c = f(a, b)\n"
                         "let folded = %s\nlet run = f(a*t, b*t)\n"
                         "print \"{}\", folded == run and c == run\n",
                         formula.bytes, formula.bytes);
        expect_prints_at(source.bytes, 1, "1");
        mm_buffer_free(&formula);
        mm_buffer_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_in_their_order),
        cmocka_unit_test(logic_gives_one_or_zero),
        cmocka_unit_test(only_what_is_needed_is_evaluated),
        cmocka_unit_test(choose_floors_and_wraps),
        cmocka_unit_test(handles_are_compared_by_kind_and_identity),
        cmocka_unit_test(eval_takes_a_name_or_a_constant_id),
        cmocka_unit_test(wrong_kinds_are_errors_where_the_assembler_can_tell),
        cmocka_unit_test(templates_and_keys_are_checked),
        cmocka_unit_test(a_constant_that_is_no_number_fails_when_it_runs),
        cmocka_unit_test(folding_gives_the_bits_of_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
