/* Every compiler and processor gives the same bits. This only records them: against_cglm.c and
 * maths.c check that they are right. CI runs it from gcc and from clang. */
#include "tests/vm/digest.h"
#include "tests/vm/random_program.h"

static void random_programs_give_the_recorded_bits(void **state) {
    (void)state;
    uint64_t bits = 0;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        mm_program *program = random_program(seed, 20, FIRST_WORDS);
        const digest drawn = digest_of(program, (mm_tuning){0});
        /* A message holds the path of the source. */
        bits = bits * 31 + (drawn.failed ? 0 : drawn.bits);
        mm_program_free(program);
    }
    assert_int_equal(bits, 0x000d52622d126157);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_programs_give_the_recorded_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
