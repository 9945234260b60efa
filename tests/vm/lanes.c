/* Every width and instruction set gives the bits, and the first error, of exact routines. */
#include "tests/vm/digest.h"
#include "tests/vm/random_program.h"

#include <stdio.h>

enum {
    PROGRAMS = 120
};

static void any_width_and_instruction_set_gives_the_bits_of_one_lane(void **state) {
    (void)state;
    static const int widths[] = {64, 2, 7, 16, 33};
    int in_lanes = 0;
    int failing = 0;
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
        mm_program *program =
            random_program(seed, 50 + (int)seed % 30, seed % 2 ? ALL_WORDS : FIRST_WORDS);
        const digest serial = exact_digest_of(program);
        assert_true(digest_of(program, (mm_tuning){.width = 1}).bits == serial.bits);
        assert_int_equal(serial.runs, serial.draws);
        for (mm_isa isa = MM_ISA_PLAIN; isa <= MM_ISA_AVX512; isa++) {
            for (size_t i = 0; i < 2 && mm_isa_is_available(isa); i++) {
                const int width = widths[i == 0 ? 0 : 1 + (seed + isa) % 4];
                const digest wide = digest_of(program, (mm_tuning){.width = width, .isa = isa});
                if (wide.bits != serial.bits) {
                    fail_msg("program %d differs at width %d with %s", (int)seed, width,
                             mm_isa_name(isa));
                }
                /* A frame that fell back to width 1 would agree, and prove nothing. */
                assert_true(serial.failed || wide.runs < wide.draws);
            }
        }
        in_lanes += !serial.failed;
        failing += serial.failed;
        mm_program_free(program);
    }
    assert_true(in_lanes > PROGRAMS / 2 && failing > 5);
    for (mm_isa isa = MM_ISA_PLAIN; isa <= MM_ISA_AVX512; isa++) {
        if (mm_isa_is_available(isa)) {
            printf("checked with %s\n", mm_isa_name(isa));
        }
    }
}

static size_t runs_of(const char *source) {
    test_scene scene = scene_open(source);
    const digest serial = exact_digest_of(scene.program);
    const digest wide = digest_of(scene.program, (mm_tuning){0});
    assert_true(!serial.failed && wide.bits == serial.bits);
    scene_close(&scene);
    return wide.runs / 2;
}

static void independent_rounds_fill_their_lanes(void **state) {
    (void)state;
    assert_int_equal(runs_of("repeat 128 as i\n drawSphere i\nend\n"), 2);
    assert_int_equal(runs_of("repeat 8\n repeat 8 as i\n drawSphere i\n end\nend\n"), 1);
    assert_int_equal(runs_of("repeat 11 as n\n repeat n\n drawSphere n\n end\nend\n"), 1);
    assert_int_equal(runs_of("actor a\n on draw\n drawSphere 1\n end\nend\n"
                             "on start\n repeat 64\n spawn a\n end\nend\n"),
                     1);
}

static void rounds_that_build_on_each_other_stay_in_order(void **state) {
    (void)state;
    assert_int_equal(runs_of("repeat 64\n translate x 1\n drawSphere 1\nend\n"), 64);
    assert_int_equal(runs_of("def tint\n color 1,0,0\nend\nrepeat 64\n drawSphere 1\n tint\nend\n"),
                     64);
}

static void a_warning_in_lanes_comes_once_and_prints_keep_their_order(void **state) {
    (void)state;
    test_scene scene =
        scene_open("var unset\nrepeat 64 as i\n if i == 9\n print \"{}\", unset\n end\n"
                   " print \"round {}\", i\nend\n");
    assert_true(exact_digest_of(scene.program).bits ==
                digest_of(scene.program, (mm_tuning){0}).bits);
    scene_close(&scene);
}

static void deep_recursion_inside_lanes_is_sound(void **state) {
    (void)state;
    runs_of("func sum(n) = select(n < 1, 0, n + sum(n - 1))\n"
            "repeat 64 as i\n drawSphere sum(60*i)\nend\n");
    runs_of("def dive n\n drawSphere n\n repeat select(n < 200, 2, 0) as i\n"
            "  dive select(i, n + 1, 999)\n end\nend\ndive 0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_width_and_instruction_set_gives_the_bits_of_one_lane),
        cmocka_unit_test(independent_rounds_fill_their_lanes),
        cmocka_unit_test(rounds_that_build_on_each_other_stay_in_order),
        cmocka_unit_test(a_warning_in_lanes_comes_once_and_prints_keep_their_order),
        cmocka_unit_test(deep_recursion_inside_lanes_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
