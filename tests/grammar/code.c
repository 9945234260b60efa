/* The bytecode is tight. */
#include "tests/grammar/sources.h"

static void expect_listing(const char *source, const char *expected) {
    mm_buffer listing = listing_of(source, strlen(source));
    assert_string_equal(listing.bytes, expected);
    mm_buffer_free(&listing);
}

static void constants_are_folded(void **state) {
    (void)state;
    expect_listing("const a = 2\nlet b = a + 1\nscale -b*sqrt(4)*t", "-6 t * scale return");
    expect_listing("func f(n) = n*n\nconst a = f(3)\nscale a + 1", "10 scale return");
    expect_listing("scale select(1, t, 2*t) + choose(3, 0, t)", "t t + scale return");
    expect_listing("var a = 2\nscale a", "variable:0 scale return 2 return");
}

static void what_cannot_run_is_left_out(void **state) {
    (void)state;
    expect_listing("const debug = 0\n"
                   "if debug and t\n"
                   "scale 1\n"
                   "else if t\n"
                   "scale 2\n"
                   "else if 1\n"
                   "scale 3\n"
                   "else\n"
                   "scale 4\n"
                   "end",
                   "t if 2 scale else 3 scale end return");
    expect_listing("repeat 0.5\nscale 2\nend", "return");
    expect_listing("include \"std/moves.mm\"\ndef unused\nturnLeft 1\nend\nmoveUp 1",
                   "1 call:1 return local:0 translate:1 return");
}

static void a_block_drops_its_own_lets(void **state) {
    (void)state;
    expect_listing("repeat 3 as i\nlet a = i\nlet b = 2\nlet c = t\nscale a, b, c\nend",
                   "3 repeat local:0 t local:1 2 local:2 scale drop:2 end return");
}

static void logic_is_selection(void **state) {
    (void)state;
    expect_listing("scale t and t", "t select t not not else 0 end scale return");
    expect_listing("scale t or t < 1", "t select 1 else t 1 < end scale return");
    expect_listing("if t and t\nend", "t select t else 0 end if end return");
}

static void optional_operands_are_left_out(void **state) {
    (void)state;
    expect_listing("camera\ncoin none", "camera none coin return");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_are_folded),
        cmocka_unit_test(what_cannot_run_is_left_out),
        cmocka_unit_test(a_block_drops_its_own_lets),
        cmocka_unit_test(logic_is_selection),
        cmocka_unit_test(optional_operands_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
