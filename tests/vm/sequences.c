/* A sequence puts off its loads, stores and checks. Long ones still give the bits of exact code. */
#include "tests/vm/digest.h"
#include "vm/base/buffer.h"

static const char *const steps[] = {
    "rotate x 0.3*i - 2", "rotate y 0.7",      "rotate z t",          "rotate y 0.01*sin(i)",
    "translate z 0.5",    "translate x 1 - i", "translate 1, i/9, t", "translate 1, 2, 3",
    "scale 1.01",         "scale y cos(i)",    "scale 1 + i/999"};

/* `draws` is the share of the lines that draw, so that each kind of room runs out in some. */
static void write_figure(mm_buffer *text, uint64_t *seed, int lines, double draws) {
    int depth = 0;
    for (int line = 0; line < lines; line++) {
        const double choice = test_random(seed);
        const size_t step = (size_t)(test_random(seed) * 1000) % MM_COUNT_OF(steps);
        if (choice < 0.2) {
            mm_buffer_append_text(text, "push\n");
            depth++;
        } else if (choice < 0.37 && depth > 0) {
            mm_buffer_append_text(text, "pop\n");
            depth--;
        } else if (choice > 0.99) {
            mm_buffer_printf(text, "color 1, 0, %d/9\n", depth);
        } else {
            mm_buffer_printf(text, "%s\n",
                             test_random(seed) < draws ? "drawSphere 1" : steps[step]);
        }
    }
    for (; depth > 0; depth--) {
        mm_buffer_append_text(text, "pop\n");
    }
}

static digest expect_exact_bits(const char *source) {
    test_scene scene = scene_open(source);
    const digest exact = exact_digest_of(scene.program);
    assert_true(digest_of(scene.program, (mm_tuning){.width = 1}).bits == exact.bits);
    digest wide = exact;
    for (mm_isa isa = MM_ISA_PLAIN; isa <= MM_ISA_AVX512; isa++) {
        wide = digest_of(scene.program, (mm_tuning){.isa = isa});
        assert_true(wide.bits == exact.bits);
    }
    scene_close(&scene);
    return wide;
}

static void long_figures_give_the_same_bits_in_all_lanes_or_some(void **state) {
    (void)state;
    for (uint64_t round = 1; round <= 60; round++) {
        uint64_t seed = round;
        const int lines = round % 3 ? 12 : 400;
        const double draws = 0.02 + 0.2 * (double)(round % 5);
        mm_buffer text = {0};
        mm_buffer_append_text(&text, "repeat 75 as i\npush\n");
        write_figure(&text, &seed, lines, draws);
        mm_buffer_printf(&text, "if hash(i) < 0.%d\n", 1 + (int)round % 9);
        write_figure(&text, &seed, lines, draws);
        mm_buffer_append_text(&text, "else\npush\n");
        write_figure(&text, &seed, lines, draws);
        mm_buffer_append_text(&text, "pop\nend\ndrawSphere 2\npop\nend\n");
        const digest wide = expect_exact_bits(text.bytes);
        assert_true(!wide.failed && wide.runs < wide.draws);
        mm_buffer_free(&text);
    }
}

static void a_matrix_that_overflows_fails_only_where_it_is_drawn(void **state) {
    (void)state;
    static const struct {
        const char *lines;
        bool fails;
    } cases[] = {
        {"push\nscale big\ndrawSphere 1\nscale 0\ndrawSphere 1\npop\ndrawSphere 1\n", true},
        {"push\ntranslate x big\ndrawSphere 1\npop\nrotate x i\ndrawSphere 1\n", true},
        {"drawSphere 1\npush\nscale big\npop\ndrawSphere 1\nscale big\n", false},
        {"scale big\nif i != 9\ndrawSphere 1\nend\n", false},
        {"rotate x big*big\n", true},
        {"translate x big*big\n", true},
        {"if i != 9\nrotate x big*big\ntranslate x big*big\ndrawSphere 1\nend\n", false},
    };
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        mm_buffer text = {0};
        mm_buffer_printf(&text,
                         "repeat 20 as i\nlet big = select(i == 9, 1e30, 1)\n"
                         "push\nscale 1e10\n%spop\nend\n",
                         cases[i].lines);
        const digest wide = expect_exact_bits(text.bytes);
        assert_int_equal(wide.failed, cases[i].fails);
        assert_true(wide.failed || wide.runs < wide.draws);
        mm_buffer_free(&text);
    }
}

/* The inner copy of the `if` is decided while translating, inside the block of the outer one. */
static void a_def_is_inlined_in_itself(void **state) {
    (void)state;
    const digest wide = expect_exact_bits("def grow n\nif n > 0\ndrawSphere 1\ngrow 0\nelse\n"
                                          "drawSphere 2\nend\nend\n"
                                          "repeat 10 as i\ngrow i % 2\nend\n");
    assert_int_equal(wide.draws, 2 * 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_figures_give_the_same_bits_in_all_lanes_or_some),
        cmocka_unit_test(a_matrix_that_overflows_fails_only_where_it_is_drawn),
        cmocka_unit_test(a_def_is_inlined_in_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
