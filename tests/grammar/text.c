/* Every way of writing a program gives the same program. */
#include "tests/grammar/sources.h"

static void line_ends_and_encodings_do_not_matter(void **state) {
    (void)state;
    static const char plain[] = "push\nrotate y t # caf\xc3\xa9\njoint \"\xc3\xa9\"\npop\n";
    expect_same_code(plain, "push\r\nrotate y t\r\njoint \"\xc3\xa9\"\r\npop\r\n");
    expect_same_code(plain, "push\rrotate y t # a\rjoint \"\xc3\xa9\"\rpop");
    expect_same_code(plain, "\xef\xbb\xbfpush\nrotate y t # caf\xe9\njoint \"\xc3\xa9\"\npop");
    EXPECT_PRINTS({"print\xc2\xa0\"a\xc2\xa0!\xe2\x80\xaf\" # \"\n\xe2\x80\xafscale 1",
                   "a\xc2\xa0!\xe2\x80\xaf"});
    expect_same_code(plain, "\n\n\tpush \n\n rotate\ty\xc2\xa0t\t\njoint\"\xc3\xa9\"\npop\n\n");
}

static void utf16_is_read_in_either_byte_order(void **state) {
    (void)state;
    static const char latin1[] = "joint \"\xe9\"\r\nscale t";
    for (size_t low = 0; low < 2; low++) {
        unsigned char wide[2 * sizeof latin1] = {0};
        wide[low] = 0xff;
        wide[1 - low] = 0xfe;
        for (size_t i = 0; latin1[i] != '\0'; i++) {
            wide[2 + 2 * i + low] = (unsigned char)latin1[i];
        }
        mm_buffer listing = listing_of(wide, sizeof wide);
        assert_string_equal(listing.bytes, "\xc3\xa9 joint t scale return");
        mm_buffer_free(&listing);
    }
}

static void comments_start_in_three_ways(void **state) {
    (void)state;
    expect_same_code("scale t", "# one\nscale t # two");
    expect_same_code("scale t", "; one\nscale t ; two");
    expect_same_code("scale t", "// one\nscale t // two");
    expect_same_code("scale t", "scale t;\n");
    expect_same_code("scale t", "scale t; // as in C");
    expect_same_code("scale t", "scale t // 2 metres a second");
    EXPECT_PRINTS({"print \"a # b ; c // d\"", "a # b ; c // d"});
}

static void a_line_goes_on_after_a_comma_or_inside_parentheses(void **state) {
    (void)state;
    expect_same_code("translate 1, t, 3", "translate 1, # one\n\n  # two\n  t,\n3");
    expect_same_code("scale max(t + 1, 2)", "scale max(\n  t\n  + 1\n  , 2\n)");
    expect_same_code("scale t and t > 1 or t", "scale (t # one\n\n  and t > 1\n  or t)");
    expect_same_code("scale t - 1", "scale (t\n -1)");
    expect_same_code("const end = 2\nscale 1, t, end", "const end = 2\nscale 1, t,\n  end");
    expect_same_code("const state = 2\nscale 1, t, state", "const state = 2\nscale 1, t,\nstate");
}

static void the_comma_after_an_axis_or_a_kind_is_optional(void **state) {
    (void)state;
    expect_same_code("rotate y -t", "rotate y, -t");
    expect_same_code("rotate y t", "rotate y,\n t");
    expect_same_code("actor a b\nend\non start\nspawn a -1\nend",
                     "actor a b\nend\non start\nspawn a, -1\nend");
}

static void built_in_words_match_in_any_case(void **state) {
    (void)state;
    expect_same_code("push\nrotate y pi*sin(t)\ndrawBox 0,0,0,1,1,here.x\npop",
                     "PUSH\nRotate Y PI*Sin(TIME)\nDrawBox 0,0,0,1,1,HERE.X\nPop");
    expect_same_code("repeat 2 as i\nif not i or t\nelse if t\nscale 1e1deg\nend\nend",
                     "REPEAT 2 AS i\nIf NOT i Or T\nELSE IF t\nscale 1E1DEG\nEnd\nEND");
    EXPECT_PRINTS({"TRACK a SMOOTH Loop EVERY 1\n 1, 2, 1\nEND\nprint \"{}\", a", "2"});
}

static void own_names_are_exact_and_hide_built_ins(void **state) {
    (void)state;
    EXPECT_PRINTS(
        {"const a = 1\nconst A = 2\nprint \"{} {}\", a, A", "1 2"},
        {"const T = 5\nprint \"{} {} {}\", T, t, time", "5 1 1"},
        {"const pi = 3\nprint \"{} {}\", pi, PI", "3 3.14159"},
        {"def push\nprint \"mine\"\nend\npush\nPush\npop", "mine"},
        {"func select(a) = 7\nprint \"{} {}\", select(1), t and 2", "7 1"},
        {"let here = 4\nprint \"{} {}\", here, Here.x", "4 0"},
        {"const größe = 2\nconst θ = 3\nconst 高さ = 4\nprint \"{}\", größe*θ*高さ", "24"});
    EXPECT_MESSAGES(
        {"const size = 1\nscale Size", "2:7: error: unknown name 'Size'; did you mean 'size'?"});
}

static void namespaces_are_separate(void **state) {
    (void)state;
    EXPECT_PRINTS({"actor a\n"
                   "end\n"
                   "def a a\n"
                   "print \"{}\", a\n"
                   "end\n"
                   "func a(a) = a + 1\n"
                   "const a = 2\n"
                   "a a(a) + count(a)",
                   "3"},
                  {"const sin = 2\nconst scale = 3\nscale scale\nprint \"{}\", sin(0) + sin", "2"});
}

static void statement_words_are_names_anywhere_else(void **state) {
    (void)state;
    EXPECT_PRINTS({"const if = 1\n"
                   "const end = 2\n"
                   "var as = 3\n"
                   "let repeat = if + end\n"
                   "repeat repeat - as + 1 as as\n"
                   "print \"{}\", as\n"
                   "end",
                   "0"},
                  {"func state(on, set) = on*set\nprint \"{}\", state(2, 3)", "6"},
                  {"def body every\nprint \"{}\", every\nend\nbody 4", "4"},
                  {"const loop = 2\n"
                   "track every step every loop\n"
                   " 5, 6\n"
                   "end\n"
                   "print \"{}\", every",
                   "5"});
    EXPECT_MESSAGES({"def set\nend", "1:5: error: 'set' is reserved at the start of a line"},
                    {"const self = 1", "1:7: error: 'self' is reserved"},
                    {"def f a, not\nend", "1:10: error: 'not' is reserved"});
}

static void numbers_and_strings_have_their_forms(void **state) {
    (void)state;
    EXPECT_PRINTS({"print \"{} {} {} {} {}\", 2, .5, 1e-3, 2., 1E+2", "2 0.5 0.001 2 100"},
                  {"print \"{} {} {}\", 90deg == pi/2, 180deg == pi, 360deg == tau", "1 1 1"},
                  {"print \"a\\\"b\\\\c\\nd\"", "a\"b\\c\nd"});
    EXPECT_MESSAGES({"scale 1e999", "1:7: error: this number is too large"},
                    {"print \"a\\tb\"", "1:7: error: in a string, a backslash"},
                    {"print \"abc\npop", "1:7: error: this string has no closing\n"
                                         "2:1: error: this 'pop' has nothing"});
}

static void an_empty_program_is_valid(void **state) {
    (void)state;
    expect_same_code("", "\n\n# nothing");
    mm_program *program = mm_assemble(NULL, 0, NULL, NULL, NULL);
    assert_non_null(program);
    mm_program_free(program);
}

static void a_binary_file_is_refused(void **state) {
    (void)state;
    mm_report *report = mm_report_new();
    assert_null(mm_assemble("push\0\1\2", 7, "scene.mm", NULL, report));
    assert_int_equal(mm_report_error_count(report), 1);
    assert_contains(mm_report_text(report), "scene.mm");
    mm_report_free(report);
}

static void a_message_shows_its_line_and_counts_characters(void **state) {
    (void)state;
    static const char source[] = "push\r\n\tprint \"\xc3\xa9 {}\", nothing\r\npop";
    mm_report *report = mm_report_new();
    assert_null(mm_assemble(source, strlen(source), "in/scene.mm", NULL, report));
    assert_string_equal(mm_report_text(report), "in/scene.mm:2:16: error: unknown name 'nothing'\n"
                                                "   print \"\xc3\xa9 {}\", nothing\n"
                                                "                 ^\n");
    mm_report_free(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(line_ends_and_encodings_do_not_matter),
        cmocka_unit_test(utf16_is_read_in_either_byte_order),
        cmocka_unit_test(comments_start_in_three_ways),
        cmocka_unit_test(a_line_goes_on_after_a_comma_or_inside_parentheses),
        cmocka_unit_test(the_comma_after_an_axis_or_a_kind_is_optional),
        cmocka_unit_test(built_in_words_match_in_any_case),
        cmocka_unit_test(own_names_are_exact_and_hide_built_ins),
        cmocka_unit_test(namespaces_are_separate),
        cmocka_unit_test(statement_words_are_names_anywhere_else),
        cmocka_unit_test(numbers_and_strings_have_their_forms),
        cmocka_unit_test(an_empty_program_is_valid),
        cmocka_unit_test(a_binary_file_is_refused),
        cmocka_unit_test(a_message_shows_its_line_and_counts_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
