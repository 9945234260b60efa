/* Text and labels: where they land, and that any script reads rightly. */
#include "tests/render/rig.h"
#include "vm/base/report.h"

typedef struct extent {
    int left, top, right, bottom;
} extent;

static extent ink_of(const char *source) {
    const picture *shot = shoot_clear(source);
    extent ink = {SIDE, SIDE, 0, 0};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            if (shot->at[y][x].alpha > 100) {
                ink = (extent){x < ink.left ? x : ink.left, y < ink.top ? y : ink.top,
                               x >= ink.right ? x + 1 : ink.right, y + 1};
            }
        }
    }
    return ink;
}

static void text_is_placed_and_sized(void **state) {
    (void)state;
    const extent centred = ink_of("text 0.5,0.5, 0.25, \"HH\"");
    assert_near(centred.left + centred.right, SIDE, 2);
    assert_near(centred.top + centred.bottom, SIDE, 3);
    assert_near(centred.bottom - centred.top, 32 * 1493.0 / 2384, 1); /* DejaVu's capitals */
    assert_in_range(ink_of("text 0,0, 0.25, \"H\"").left, 0, 4);
    assert_in_range(ink_of("text 1,1, 0.25, \"H\"").right, SIDE - 4, SIDE);
    const extent two_lines = ink_of("text 0.5,0.5, 0.25, \"HH\\nH\"");
    assert_int_equal(two_lines.bottom - two_lines.top, centred.bottom - centred.top + 32);
}

static void text_is_utf8(void **state) {
    (void)state;
    assert_int_equal(worst_difference(shoot("text 0.5,0.5, 0.5, \"H\""),
                                      shoot("text 0.5,0.5, 0.5, \"\xce\x97\"")), /* Greek eta */
                     0);
    assert_true(ink_of("text 0,0, 0.5, \"\xc3\x89\"").top < ink_of("text 0,0, 0.5, \"E\"").top);
}

static void text_of_any_size_or_place_is_safe(void **state) {
    (void)state;
    assert_near(covered_area(shoot_clear("text 1e30,0, 0.1, \"a\"\n text 0,-1e30, 0.1, \"a\"\n"
                                         "text 0,0, 0, \"a\"\n text 0,0, 1, \"\"\n"
                                         "drawRect 1e30,0, 0.1,0.1")),
                0, 0);
    assert_near(covered_area(shoot_clear("text 0.5,0.5, 1e30, \"I\"")), 64, 0);
}

static void text_align_puts_that_point_on_the_place(void **state) {
    (void)state;
    const extent centred = ink_of("text 0.5,0.5, 0.25, \"HH\"");
    const extent moved = ink_of("textAlign 0.5, 0.5\n text 0.75,0.25, 0.25, \"HH\"");
    assert_int_equal(moved.left - centred.left, 32);
    assert_int_equal(moved.top - centred.top, -32);
    assert_in_range(ink_of("textAlign 1, 0\n text 0.5,0.5, 0.25, \"H\\nHH\"").right, 60, 64);
}

static void a_label_follows_its_point_in_front_of_all(void **state) {
    (void)state;
    const char *as_text = FRONT "textAlign 0.5, 0.5\n text 0.75,0.375, 0.2, \"H\"";
    assert_int_equal(
        worst_difference(shoot(as_text), shoot(FRONT "translate 4,2,-4\n label 0.2, \"H\"")), 0);
    assert_near(covered_area(shoot_clear(FRONT "translate z 5\n label 0.2, \"H\"")), 0, 0);
    const picture *shot = shoot(FRONT SQUARE "translate z -1\n color 1,0,0\n label 1, \"I\"");
    assert_color(pixel_at(shot, 0, 0), 255, 0, 0, 0);
}

static void need_a_shaper(void) {
    const mm_text_shaper shaper = mm_system_shaper_new();
    mm_system_shaper_free(shaper);
    if (!shaper.measure) {
        print_message("This build has no Pango.\n");
        skip();
    }
}

static double ink_between(const picture *shot, int left, int right) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        sum += i % SIDE >= left && i % SIDE < right ? shot->at[i / SIDE][i % SIDE].alpha : 0;
    }
    return sum;
}

static void hebrew_runs_from_the_right_and_arabic_joins(void **state) {
    (void)state;
    need_a_shaper();
    const picture *shot = shoot_clear("text 0.5,0.5, 0.22, \"שמש      ו\"");
    assert_true(ink_between(shot, SIDE / 2, SIDE) > 4 * ink_between(shot, 0, SIDE / 2));

    const extent word = ink_of("text 0.5,0.5, 0.3, \"سلم\"");
    shot = shoot_clear("text 0.5,0.5, 0.3, \"سلم\"");
    for (int x = word.left; x < word.right; x++) {
        assert_true(ink_between(shot, x, x + 1) > 200);
    }
}

/* The count of warnings from drawing it twice. */
static size_t warnings_of(const char *source, const char *expected) {
    test_scene scene = scene_open(source);
    const mm_render_options options = {SIDE, SIDE, .view = {mm_affine_identity(), {.fov = 1}}};
    for (int i = 0; i < 2; i++) {
        assert_true(
            mm_renderer_draw(rig_renderer(), scene_draw(&scene, 0), &options, scene.report));
    }
    const size_t count = scene.report->warnings;
    assert_contains(mm_report_text(scene.report), expected);
    mm_renderer_forget_program(rig_renderer());
    scene_close(&scene);
    return count;
}

static void a_character_that_no_font_has_gets_one_warning(void **state) {
    (void)state;
    assert_int_equal(warnings_of("text 0,0, 0.2, \"a\xf4\x8f\xbf\xbd\"", "U+10FFFD"), 1);
    assert_int_equal(warnings_of("text 0,0, 0.2, \"a\"", ""), 0);
}

static void the_systems_fonts_serve(void **state) {
    (void)state;
    need_a_shaper();
    if (warnings_of("text 0,0, 0.4, \"你好得分\"", "") > 0) {
        print_message("This system has no Chinese font.\n");
        skip();
    }
    assert_true(worst_difference(shoot("text 0.5,0.5, 0.4, \"你好\""),
                                 shoot("text 0.5,0.5, 0.4, \"得分\"")) > 100);
    const extent ink = ink_of("text 0.5,0.5, 0.4, \"你好\"");
    assert_near(ink.right - ink.left, 2 * 0.4 * SIDE * 2048 / 2384, 5); /* each is an em wide */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_placed_and_sized),
        cmocka_unit_test(text_is_utf8),
        cmocka_unit_test(text_of_any_size_or_place_is_safe),
        cmocka_unit_test(text_align_puts_that_point_on_the_place),
        cmocka_unit_test(a_label_follows_its_point_in_front_of_all),
        cmocka_unit_test(hebrew_runs_from_the_right_and_arabic_joins),
        cmocka_unit_test(a_character_that_no_font_has_gets_one_warning),
        cmocka_unit_test(the_systems_fonts_serve),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
