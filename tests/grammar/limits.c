/* The limits on assembling, from both sides; and long inputs that are within them. */
#include "tests/grammar/sources.h"

enum {
    CHAIN = 20000
};

static mm_limits *limit(const char *name, uint64_t value) {
    mm_limits *limits = mm_limits_new();
    assert_true(mm_limits_set(limits, name, value));
    return limits;
}

/* `enough` is the least at which the source assembles. */
static void expect_limit(const char *source, const char *name, uint64_t enough, const char *error) {
    mm_limits *limits = limit(name, enough);
    expect_messages_within(source, limits, "");
    assert_true(mm_limits_set(limits, name, enough - 1));
    expect_messages_within(source, limits, error);
    mm_limits_free(limits);
}

static mm_buffer nested(const char *start, const char *open, const char *middle, const char *close,
                        size_t depth) {
    mm_buffer source = {0};
    mm_buffer_append_text(&source, start);
    append_repeated(&source, open, depth);
    mm_buffer_append_text(&source, middle);
    append_repeated(&source, close, depth);
    return source;
}

static void expect_nesting(const char *start, const char *open, const char *middle,
                           const char *close) {
    static const char error[] = "*error: past the limit of 1000 *--limit nesting=N";
    mm_buffer source = nested(start, open, middle, close, 1001);
    expect_limit(source.bytes, "nesting", 1001, error);
    mm_buffer_free(&source);
    source = nested(start, open, middle, close, 100000);
    expect_messages_within(source.bytes, NULL, error);
    mm_buffer_free(&source);
}

static void expressions_nest_to_the_limit(void **state) {
    (void)state;
    expect_nesting("scale ", "(", "t", ")");
    expect_nesting("scale ", "abs(", "t", ")");
    expect_nesting("scale ", "-", "t", "");
    expect_nesting("scale ", "", "t", " + t");
    expect_nesting("const a = ", "1^", "1", "");
    expect_nesting("scale ", "t and (", "t", ")");
    expect_nesting("scale ", "choose(t, t, ", "t", ")");
}

static void blocks_nest_to_the_limit(void **state) {
    (void)state;
    expect_nesting("", "if t\n", "", "end\n");
    expect_nesting("", "repeat 1\n", "", "end\n");
}

static void no_limit_lets_nesting_overflow_the_stack(void **state) {
    (void)state;
    mm_limits *limits = limit("nesting", 1000000000);
    mm_buffer inner = nested("scale ", "t or -(", "t", ")", 2000);
    mm_buffer_append_char(&inner, '\n');
    mm_buffer source = nested("", "if t\n", inner.bytes, "end\n", 4000);
    expect_messages_within(source.bytes, limits, "");
    mm_buffer_free(&source);
    mm_buffer_free(&inner);
    source = nested("scale ", "-", "t", "", 100000);
    expect_messages_within(source.bytes, limits, "1:*error: past 4000 levels of nested syntax");
    mm_buffer_free(&source);
    mm_limits_free(limits);
}

static void other_limits_hold_on_both_sides(void **state) {
    (void)state;
    expect_limit("scale 1234", "source", 10, "*error: past the limit of 9 *--limit source=N");
    expect_limit("terrain g = max, 1, 8", "terrain", 8, "1:9: error: *--limit terrain=N");
    expect_limit("func f(n) = select(n, f(n - 1), 0)\nconst a = f(2)", "calls", 3,
                 "1:23: error: *--limit calls=N\n*note\n*note\n*note");
    expect_limit("mesh m\npush\nface\npoint 0,0,0\npoint 1,0,0\npoint 0,1,0\npop\nend", "stack", 2,
                 "2:1: error: *--limit stack=N\nnote");
    expect_messages_within("terrain g = max, 1, 4097", NULL, "1:9: error: *--limit terrain=N");
    expect_messages_within("terrain g = max, 1, 1e30", NULL, "1:9: error: *--limit terrain=N");
}

static void one_budget_of_instructions_serves_the_whole_assembly(void **state) {
    (void)state;
    static const char one[] = "terrain a = max, 1, 99\n";
    static const char two[] = "terrain a = max, 1, 99\nterrain b = max, 1, 99\n";
    mm_limits *limits = limit("instructions", 60000); /* 10,000 heights of 4 instructions each */
    expect_messages_within(one, limits, "");
    expect_messages_within(two, limits, "2:*error: *--limit instructions=N\nnote");
    mm_limits_free(limits);
}

static void meshes_count_as_assets(void **state) {
    (void)state;
    mm_limits *limits = limit("assets", 1000);
    expect_messages_within("terrain a = max, 1, 1", limits, "");
    expect_messages_within("terrain a = max, 1, 9", limits, "1:9: error: *--limit assets=N");
    expect_messages_within("mesh m\nface\nrepeat 1e6 as i\npoint i,0,0\nend\nend", limits,
                           "4:1: error: *--limit assets=N\n*note\nnote");
    mm_limits_free(limits);
}

static void long_chains_are_no_nesting(void **state) {
    (void)state;
    mm_buffer source = {0};
    for (int i = 0; i < CHAIN; i++) {
        mm_buffer_printf(&source, "const c%d = next(c%d)\ndef d%d\nd%d\nend\n", i, i + 1, i, i + 1);
    }
    mm_buffer_printf(&source, "const c%d = 0\ndef d%d\nrestart\nend\n", CHAIN, CHAIN);
    mm_buffer_append_text(&source, "func next(n) = n + 1\nif t < 0\n");
    append_repeated(&source, "else if t > 5\n", 3000);
    mm_buffer_append_text(&source, "else\nprint \"{}\", c0\nend\n");
    expect_prints_at(source.bytes, 1, "20000");

    mm_buffer_append_text(&source, "d0\n");
    expect_messages_within(source.bytes, NULL,
                           "*error: 'd0' runs 'restart'\n*\n*\n*\n*\n*\n*\n*'d20000' uses it here");
    mm_buffer_free(&source);
}

static void a_long_cycle_is_shown_in_part(void **state) {
    (void)state;
    mm_buffer source = {0};
    for (int i = 0; i < CHAIN; i++) {
        mm_buffer_printf(&source, "var v%d = v%d\n", i, (i + 1) % CHAIN);
    }
    expect_messages_within(source.bytes, NULL, "1:5: error: *v0 -> v1 *v8 -> ... -> v0");
    mm_buffer_free(&source);
}

static void operands_are_counted_in_sixteen_bits(void **state) {
    (void)state;
    mm_buffer source = nested("print \"\"", ", 1", "", "", MM_MOST_OPERANDS);
    expect_messages_within(source.bytes, NULL, "1:1: error: 'print' cannot take 65536 operands");
    mm_buffer_clear(&source);
    mm_buffer_append_text(&source, "def f a");
    for (int i = 1; i < MM_MOST_OPERANDS; i++) {
        mm_buffer_printf(&source, ", a%d", i);
    }
    const size_t fitting = source.size;
    mm_buffer_append_text(&source, "\nend");
    expect_messages_within(source.bytes, NULL, "");
    source.size = fitting;
    mm_buffer_append_text(&source, ", b\nend");
    expect_messages_within(source.bytes, NULL, "1:5: error: 'f' has more than 65535 operands");
    mm_buffer_free(&source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(expressions_nest_to_the_limit),
        cmocka_unit_test(blocks_nest_to_the_limit),
        cmocka_unit_test(no_limit_lets_nesting_overflow_the_stack),
        cmocka_unit_test(other_limits_hold_on_both_sides),
        cmocka_unit_test(one_budget_of_instructions_serves_the_whole_assembly),
        cmocka_unit_test(meshes_count_as_assets),
        cmocka_unit_test(long_chains_are_no_nesting),
        cmocka_unit_test(a_long_cycle_is_shown_in_part),
        cmocka_unit_test(operands_are_counted_in_sixteen_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
