/* Arrays, and `set` on locals. */
#include "tests/grammar/sources.h"

#define PRIMES "const primes[] = 2, 3, 5, 7\n"

static void set_changes_a_local(void **state) {
    (void)state;
    EXPECT_PRINTS(
        {"let sum = 0\nrepeat 100 as i\nset sum = sum + i\nend\nprint \"{}\", sum", "4950"},
        {"let a = 1\nlet b = a\nif t\nset a = \"x\"\nend\nprint \"{} {}\", a, b", "x 1"},
        {"def f a, b\nset b = a + b\nprint \"{}\", b\nend\nlet c = 2\nf 1, c\nprint \"{}\", c",
         "3|2"},
        {"let a = 1\nif t\nlet a = 2\nset a = a + 1\nprint \"{}\", a\nend\nprint \"{}\", a", "3|1"},
        {"on start\nlet a = 1\nset a = 2\nprint \"{}\", a\nend", "2"});
    EXPECT_MESSAGES({"let s = 0\ns = s + 1", "2:1: error: *write: set s = s + 1"},
                    {"let s = 0\nrepeat 4 as i\nlet s = s + i # add\nscale s\nend",
                     "3:5: warning: *write: set s = s + i"},
                    {"repeat 4 as i\nlet i = i + 1\nscale i\nend", ""},
                    {"const c = 1\nset c = 2", "2:5: error: only state and locals can be set"},
                    {"shot 1 as k\nset k = 2\nend", "2:5: error: 'k' is given by its block"});
}

static void const_arrays(void **state) {
    (void)state;
    EXPECT_PRINTS(
        {PRIMES "repeat size(primes) as i\nprint \"{}\", primes[i]\nend", "2|3|5|7"},
        {PRIMES "print \"{} {} {}\", primes[0.3/0.1], primes[t*0.3/0.1], primes[1.9]", "7 7 3"},
        {PRIMES "func last(a) = a[size(a) - 1]\nvar v = last(primes)\nprint \"{}\", v", "7"},
        {"const a[] = \"x\", b\nconst b[] = 4, 5\nprint \"{}{}\", a[t - 1], a[t][t]", "x5"},
        {"func f(n) = n + 1\nfunc g(n) = \"s\"\nconst c = h(a)\nfunc h(b) = b[1] + b[0]\nconst a[] "
         "= 0, f(2), g(1)\n"
         "print \"{} {}\", c, a[2*t]",
         "3 s"},
        {PRIMES "if t < 0\nscale primes[9]\nend", ""});
    expect_same_code(PRIMES "scale primes[size(primes) - 1]", "scale 7");
    EXPECT_MESSAGES(
        {PRIMES "scale primes[4]", "2:14: error: the index 4 is outside an array of size 4"},
        {PRIMES "scale primes", "2:7: error: 'scale' needs a number here, not an array; for one"},
        {PRIMES "on tick\nset primes[0] = 1\nend", "3:5: error: a const array cannot be set"},
        {"scale t[0]", "1:7: error: '[]' needs an array here"},
        {"const a[] = 1, a[0]", "1:7: error: 'a' depends on itself"},
        {"const a[] = 1, t", "1:16: error: 't' cannot be used"});
}

static void state_arrays(void **state) {
    (void)state;
    EXPECT_PRINTS(
        {"state before = 1\nstate a[n] = before + 1\nstate after = a[2] + 1\nconst n = f(2)\nfunc "
         "f(k) = k + 1\n"
         "def bump list\nset list[1] = list[1] + 1\nend\non tick\nbump a\nset before = 9\nend\n"
         "print \"{} {} {} {} {}\", before, a[0], a[1], a[2], after",
         "9 2 62 2 3"},
        {"state a[2] = random()\nprint \"{}\", a[0] != a[1]", "1"},
        {"state a[3] = 0\nconst n = size(a)\nstate b[n + 1] = 0\nprint \"{}\", size(b)", "4"});
    EXPECT_MESSAGES(
        {"state a[0] = 0", "1:9: error: the size of an array is a whole number from 1"},
        {"state a[1.5] = 0", "1:9: error: the size*not 1.5"},
        {"state a[\"a\"] = 0", "1:9: error: the size*not a string"}, {"state a[2^20 - 1] = 0", ""},
        {"state a[2^20] = 0", "1:9: error: the size"},
        {"state a[t] = 0", "1:9: error: 't' cannot be used"},
        {"state a[2] = 0\nset a[0] = 1", "2:1: error: 'set' cannot be used while drawing"},
        {"state a[2] = 0\nvar v = a[0]", "2:9: error: the state 'a' cannot be used in a var"},
        {"state a[2] = 0\non tick\nset a = 1\nend", "3:5: error: an array is set one element"},
        {"actor k\nstate a[2] = 0\nend", "2:7: error: an actor's field holds one value"});
}

static void state_arrays_count_against_the_limit_on_assets(void **state) {
    (void)state;
    mm_limits *limits = mm_limits_new();
    assert_true(mm_limits_set(limits, "assets", 2560));
    expect_messages_within("state a[5] = 0\nstate b[5] = 0", limits, "");
    expect_messages_within("state a[5] = 0\nstate b[6] = 0", limits,
                           "2:9: error: *--limit assets=N");
    mm_limits_free(limits);
}

static void other_languages_arrays_are_explained(void **state) {
    (void)state;
    EXPECT_MESSAGES({"const a = [1, 2]", "1:11: error: *write: const a[] = A, B, ..."},
                    {"const a = 1, 2", "1:12: error: *write: const a[] = A, B, ..."},
                    {"const a[2] = 1, 2", "1:9: error: *write: const a[] = A, B, ..."},
                    {"let a[] = 1, 2", "1:6: error: *write: const a[] = A, B, ..."},
                    {"state a[] = 0", "1:9: error: *write: state a[COUNT] = VALUE"},
                    {"state a[2] = 0, 1", "1:15: error: *write: state a[COUNT] = VALUE"},
                    {"a[0] = 1", "1:1: error: *write: set a[0] = 1"},
                    {PRIMES "scale primes[0, 1]", "2:13: error: an array takes one index"},
                    {PRIMES "scale primes[0", "2:13: error: this '[' is never closed"},
                    {PRIMES "scale len(primes)", "2:7: error: *write: size(ARRAY)"});
}

static void the_debugger_is_told_their_names(void **state) {
    (void)state;
    test_scene scene = open_clean(PRIMES "state s[2] = 0\nrepeat 2 as i\nlet a = i\nscale a\nend");
    const mm_program *program = scene.program;
    assert_int_equal(program->array_names.count, 2);
    assert_string_equal(program->array_names.items[1].name, "s");
    assert_int_equal(mm_array_span_of(program->array_names.items[1].handle).count, 2);
    /* 2 repeat local:0 local:1 scale drop end */
    const mm_local_name *names = program->local_names.items;
    assert_int_equal(program->local_names.count, 2);
    assert_true(strcmp(names[0].name, "i") == 0 && names[0].slot == 0 && names[0].first == 2 &&
                names[0].end == 7);
    assert_true(strcmp(names[1].name, "a") == 0 && names[1].slot == 1 && names[1].first == 3 &&
                names[1].end == 6);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(set_changes_a_local),
        cmocka_unit_test(const_arrays),
        cmocka_unit_test(state_arrays),
        cmocka_unit_test(state_arrays_count_against_the_limit_on_assets),
        cmocka_unit_test(the_debugger_is_told_their_names),
        cmocka_unit_test(other_languages_arrays_are_explained)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
