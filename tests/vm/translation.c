/* What the translator makes of a program, and what running it costs. */
#include "tests/support/scene.h"
#include "vm/base/buffer.h"
#include "vm/translator/translator.h"
#include "vm/world/world.h"

typedef struct translated {
    test_scene scene;
    mm_translator *translator;
    const mm_routine *routine; /* of the top level */
} translated;

static translated translate(const char *source, mm_mode mode) {
    translated t = {scene_open(source), NULL, NULL};
    t.translator = mm_translator_new(t.scene.program);
    assert_non_null(t.translator);
    t.routine = mm_translate_function(t.translator, t.scene.program->draw, mode);
    assert_non_null(t.routine);
    return t;
}

static void release(translated *t) {
    mm_translator_free(t->translator);
    scene_close(&t->scene);
}

static void expect_ops(const char *source, mm_mode mode, const char *expected) {
    static const char *const fused[] = {"term", "sinOfTerm", "cosOfTerm", "sequence", "ownField"};
    translated t = translate(source, mode);
    mm_buffer names = {0};
    for (size_t i = 0; i < t.routine->op_count; i++) {
        const uint16_t opcode = t.routine->ops[i].opcode;
        mm_buffer_printf(&names, "%s%s", i > 0 ? " " : "",
                         opcode < MM_OPCODE_COUNT ? mm_opcode_describe((mm_opcode)opcode)->name
                                                  : fused[opcode - MM_OPCODE_COUNT]);
    }
    assert_string_equal(names.bytes, expected);
    mm_buffer_free(&names);
    release(&t);
}

static void two_limbs_become_one_sine_and_one_sequence(void **state) {
    (void)state;
    const char *source = "def limb side, phase\n push\n  translate side, 0, 0\n"
                         "  if side != 0\n   rotate x 0.5*side*sin(3*t + phase)\n  end\n"
                         "  drawSphere 1\n pop\nend\n"
                         "repeat 9 as i\n limb -1, i\n limb 1, i\nend\n";
    expect_ops(source, MM_MODE_OPTIMISED, "t * repeat sinOfTerm sequence end return");
    expect_ops(source, MM_MODE_EXACT, "repeat call call end return");
}

static void a_short_chain_is_unrolled_and_other_loops_are_not(void **state) {
    (void)state;
    expect_ops("repeat 3.5 as i\n rotate x t\n drawSphere i + 1\nend\n", MM_MODE_OPTIMISED,
               "t sequence return");
    expect_ops("repeat 1000\n rotate x t\nend\n", MM_MODE_OPTIMISED,
               "t repeat sequence end return");
    expect_ops("repeat 8\n push\n rotate x t\n pop\nend\n", MM_MODE_OPTIMISED,
               "t repeat sequence end return");
}

static void only_what_cannot_fail_is_hoisted_or_dropped(void **state) {
    (void)state;
    expect_ops("let unused = sin(t)\n", MM_MODE_OPTIMISED, "return");
    expect_ops("var v = t\nrepeat t\n let unused = v + 1\nend\n", MM_MODE_OPTIMISED,
               "t repeat variable + end return");
    expect_ops("repeat 9 as i\n if i\n  drawSphere t/2\n end\nend\n", MM_MODE_OPTIMISED,
               "repeat if t / drawSphere end end return");
}

static void places_are_used_again(void **state) {
    (void)state;
    mm_buffer source = {0};
    for (int i = 0; i < 20000; i++) {
        mm_buffer_printf(&source, "translate x sin(t + %d) * cos(t - %d)\n", i, i);
    }
    translated t = translate(source.bytes, MM_MODE_OPTIMISED);
    assert_in_range(t.routine->place_count, 2, MM_MOST_SEQUENCE_ROWS + 2);
    release(&t);
    mm_buffer_free(&source);
}

static void inlining_does_not_multiply_a_program(void **state) {
    (void)state;
    mm_buffer source = {0};
    mm_buffer_append_text(&source, "def d0\ndrawSphere 1\nend\nd30\n");
    for (int level = 1; level <= 30; level++) {
        mm_buffer_printf(&source, "def d%d\n", level);
        for (int call = 0; call < 50; call++) {
            mm_buffer_printf(&source, "d%d\n", level - 1);
        }
        mm_buffer_append_text(&source, "end\n");
    }
    translated t = translate(source.bytes, MM_MODE_OPTIMISED);
    size_t total = 0;
    for (uint32_t i = 0; i < t.scene.program->functions.count; i++) {
        total += mm_translate_function(t.translator, i, MM_MODE_OPTIMISED)->op_count;
    }
    assert_in_range(total, t.scene.program->code.count, 100000);
    release(&t);
    mm_buffer_free(&source);
}

static void ignore_step(const mm_step *step, void *user) {
    (void)step, (void)user;
}

/* Gives the instructions that the frame was charged for. */
static uint64_t draw_tuned(const test_scene *scene, mm_tuning tuning, const mm_frame **frame) {
    mm_world_tune(scene->world, &tuning);
    *frame = scene_draw(scene, 3);
    return mm_interpreter_spent(scene->world->simulation.vm);
}

static void optimised_routines_pay_for_every_instruction(void **state) {
    (void)state;
    test_scene scene = scene_open(
        "var wave = sin(t)\nparam size = 2, 0, 9\nfunc pick3(n) = choose(n, 1, wave, size*wave)\n"
        "def part side, n\n if side > 0\n  push\n  rotate x pick3(n)\n  drawSphere 1\n  pop\n"
        " else\n  repeat n % 3\n   drawSphere size + size\n  end\n end\nend\n"
        "repeat 100 as i\n part 1, i\n part -1, i\n part i % 2, i\nend\n");
    const mm_frame *frame;
    const uint64_t exact = draw_tuned(&scene, (mm_tuning){.observer = ignore_step}, &frame);
    assert_int_equal(draw_tuned(&scene, (mm_tuning){.width = 1}, &frame), exact);
    assert_int_equal(draw_tuned(&scene, (mm_tuning){0}, &frame), exact);
    scene_close(&scene);
}

/* Each variable reads the two before it, so without a memo the last would take 10^8 reads. */
static void under_eval_a_variable_is_worked_out_once_for_each_time(void **state) {
    (void)state;
    for (size_t shifts = 0; shifts < 2; shifts++) {
        mm_buffer source = {0};
        mm_buffer_append_text(&source, "var v0 = t\nvar v1 = t\n");
        for (int i = 2; i < 40; i++) {
            mm_buffer_printf(&source,
                             shifts ? "var v%d = (eval(v%d, t - 1) + eval(v%d, t + 1))/2\n"
                                    : "var v%d = (v%d + v%d)/2\n",
                             i, i - 1, i - 2);
        }
        mm_buffer_append_text(&source, "repeat 8 as i\n drawSphere eval(v39, t + 1000*i)\nend\n");
        test_scene scene = scene_open(source.bytes);
        for (int width = 1; width <= 64; width += 63) {
            const mm_frame *frame;
            assert_in_range(draw_tuned(&scene, (mm_tuning){.width = width}, &frame), 1,
                            shifts ? 500000 : 30000);
            assert_int_equal(frame->run_count, width == 1 ? 8 : 1);
            assert_true(mm_frame_draw(frame, 7).operands->at[0] == 7003);
        }
        scene_close(&scene);
        mm_buffer_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_limbs_become_one_sine_and_one_sequence),
        cmocka_unit_test(a_short_chain_is_unrolled_and_other_loops_are_not),
        cmocka_unit_test(only_what_cannot_fail_is_hoisted_or_dropped),
        cmocka_unit_test(places_are_used_again),
        cmocka_unit_test(inlining_does_not_multiply_a_program),
        cmocka_unit_test(optimised_routines_pay_for_every_instruction),
        cmocka_unit_test(under_eval_a_variable_is_worked_out_once_for_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
