/* What a viewer relies on: uploads, draw calls, overlays, and pictures with no history. */
#include "tests/render/rig.h"
#include "vm/base/report.h"

#include <stdio.h>

static const char *textured_scene(void) {
    static char source[4096];
    const char *root = getenv("MM_SOURCE_DIR");
    assert_non_null(root);
    snprintf(source, sizeof source,
             "texture grass = \"%s/assets/grass.png\"\n texture fur = \"%s/assets/fur.png\"\n"
             "mesh m\n face fur\n point 0,0,0\n point 1,0,0\n point 0,1,0\n end\n" FRONT
             "texturedModel m\n drawRect 0,0, 0.1,0.1, grass\n text 1,1, 0.2, \"{}\", t\n"
             "repeat 5 as i\n rotate y t\n translate x 0.3\n coin grass, fur, 3 + 7*t\n end\n"
             "useTexture grass\n translate y -1 - t/10\n drawPlane 9, 9\n drawSphere 0.1 + t/10",
             root, root);
    return source;
}

static void each_asset_is_uploaded_once(void **state) {
    (void)state;
    const mm_render_statistics before = mm_renderer_statistics(rig_renderer());
    test_scene scene = scene_open(textured_scene());
    for (int i = 0; i < 40; i++) {
        shoot_frame(scene_draw(&scene, i / 4.0), (mm_render_options){.quality = i / 8});
    }
    const mm_render_statistics after = mm_renderer_statistics(rig_renderer());
    assert_int_equal(after.texture_uploads - before.texture_uploads, 2);
    assert_int_equal(after.mesh_uploads - before.mesh_uploads, 1);
    mm_renderer_forget_program(rig_renderer());
    scene_close(&scene);
}

static void a_picture_owes_nothing_to_earlier_ones(void **state) {
    (void)state;
    const picture alone = *shoot(textured_scene());
    test_scene scene = scene_open(textured_scene());
    for (int i = 9; i > 0; i--) {
        shoot_frame(scene_draw(&scene, i),
                    (mm_render_options){.quality = i / 2, .wireframe = i % 2, .normals = i == 1});
    }
    assert_int_equal(
        worst_difference(&alone, shoot_frame(scene_draw(&scene, 0), (mm_render_options){0})), 0);
    mm_renderer_forget_program(rig_renderer());
    scene_close(&scene);
}

static mm_render_statistics statistics_of(const char *source) {
    test_scene scene = scene_open(source);
    shoot_frame(scene_draw(&scene, 0), (mm_render_options){0});
    const mm_render_statistics statistics = mm_renderer_statistics(rig_renderer());
    mm_renderer_forget_program(rig_renderer());
    scene_close(&scene);
    return statistics;
}

static void a_crowd_takes_a_handful_of_calls(void **state) {
    (void)state;
    rig_pose_as_gpu(true);
    const mm_render_statistics statistics = statistics_of(
        FRONT "repeat 20000 as i\n push\n translate hash(i), hash(i, 1), 0\n color hash(i),1,1\n"
              "drawBox 0,0,0, 0.01*hash(i, 2),0.01,0.01\n pop\n end");
    rig_pose_as_gpu(false);
    assert_int_equal(statistics.shapes, 20000);
    assert_in_range(statistics.draw_calls, 1, 4);
}

static void what_is_unseen_or_small_costs_little(void **state) {
    (void)state;
    assert_int_equal(statistics_of(FRONT SQUARE "translate x 5.1\n" SQUARE).shapes, 1);
    assert_int_equal(statistics_of(FRONT SQUARE "translate x 4.9\n" SQUARE).shapes, 2);
    assert_true(8 * statistics_of(FRONT "drawSphere 0.05").triangles <
                statistics_of(FRONT "drawSphere 3").triangles);
}

#define TWO_SQUARES FRONT "translate x -2\n" SQUARE "translate x 4\n" SQUARE

static void later_draws_can_be_ghosts_and_one_highlighted(void **state) {
    (void)state;
    const picture *shot =
        shoot_with(TWO_SQUARES,
                   (mm_render_options){.clear_background = true, .ghosts = true, .first_ghost = 1});
    assert_int_equal(pixel_at(shot, -2, 0).alpha, 255);
    assert_in_range(pixel_at(shot, 2, 0).alpha, 20, 80);
    shot = shoot_with(TWO_SQUARES, (mm_render_options){.highlights = true, .highlight = 1});
    assert_true(pixel_at(shot, 2, 0).red > pixel_at(shot, 2, 0).blue + 100);
    assert_near(pixel_at(shot, -2, 0).red, pixel_at(shot, -2, 0).blue, 20);
    const mm_render_options listed = {.highlighted = (bool[]){false, true}};
    shot = shoot_with(TWO_SQUARES, listed);
    assert_in_range(pixel_at(shot, 2, 0).red - pixel_at(shot, 2, 0).blue, 25, 80);
}

static void lines_have_their_width_and_may_be_on_top(void **state) {
    (void)state;
    mm_line line = {{-4, 0, -4}, {4, 0, -4}, {1, 0, 0, 1}, .width = 4};
    const mm_render_options options = {.clear_background = true, .lines = &line, .line_count = 1};
    assert_near(covered_area(shoot_with(FRONT, options)), 4 * 0.25, 0.01);
    assert_true(pixel_at(shoot_with(FRONT SQUARE, options), 0, 0).green > 100);
    line.on_top = true;
    assert_color(pixel_at(shoot_with(FRONT SQUARE, options), 0, 0), 255, 0, 0, 0);

    line = (mm_line){{0, -1, 0}, {0, -1, 50}, {1, 0, 0, 1}, .width = 4}; /* it passes the eye */
    assert_near(covered_area(shoot_with(FRONT, options)), 3 * 0.25, 0.01);
}

static void wireframe_and_normals_show(void **state) {
    (void)state;
    const char *ball = FRONT "drawSphere 2";
    const picture *plain = shoot_clear(ball);
    mm_render_options options = {.clear_background = true, .wireframe = true};
    assert_true(mean_difference(plain, shoot_with(ball, options)) > 1);
    options = (mm_render_options){.clear_background = true, .normals = true};
    assert_true(covered_area(shoot_with(ball, options)) > covered_area(plain) + 0.1);
}

static void the_screen_can_be_hidden(void **state) {
    (void)state;
    const mm_render_options options = {.clear_background = true, .hide_screen = true};
    assert_near(covered_area(shoot_with("drawRect 0,0, 1,1\n text 0,0, 1, \"a\"", options)), 0, 0);
    const mm_render_options last = {.clear_background = true, .hidden_hud_items = 1};
    assert_near(covered_area(shoot_with("drawRect 0,0, 1,0.5\n drawRect 0,0, 1,1", last)), 32, 0);
}

static void a_size_past_the_limit_is_refused(void **state) {
    (void)state;
    test_scene scene = scene_open("");
    const mm_render_options options = {.width = 1 << 20, .height = 1};
    assert_false(mm_renderer_draw(rig_renderer(), scene_draw(&scene, 0), &options, scene.report));
    assert_contains(mm_report_text(scene.report), "1048576x1");
    assert_false(mm_renderer_check_size(rig_renderer(), 0, 10, NULL));
    scene_close(&scene);
}

typedef struct asked {
    size_t count;
    size_t most; /* it cancels after so many */
} asked;

static bool count_step(size_t done, size_t total, void *user) {
    asked *steps = user;
    assert_true(done <= total);
    return ++steps->count < steps->most;
}

static void slices_make_the_same_picture(void **state) {
    (void)state;
    static const char *const HEAVY[] = {
        FRONT "repeat 500 as i\n push\n color hash(i),1,1, 0.5 + i % 2\n"
              "translate 6*hash(i, 1) - 3, 6*hash(i, 2) - 3, 0\n drawSphere 1.5\n pop\n end",
        FRONT "func h(a, b) = sin(a*b)\n terrain g = h, 8, 1300\n rotate x 1\n texturedModel g"};
    for (size_t i = 0; i < MM_COUNT_OF(HEAVY); i++) {
        asked steps = {.most = SIZE_MAX};
        mm_render_options options = {.quality = i == 0 ? MM_QUALITY_BEST : MM_QUALITY_LOWEST};
        const picture *whole = shoot_with(HEAVY[i], options);
        options.progress = (mm_progress){count_step, &steps};
        assert_int_equal(worst_difference(whole, shoot_with(HEAVY[i], options)), 0);
        assert_true(steps.count > 0);
    }
}

static void a_slow_picture_can_be_abandoned(void **state) {
    (void)state;
    const picture before = *shoot(FRONT SQUARE);
    test_scene scene = scene_open(FRONT "repeat 300000\n drawSphere 3\n end");
    const mm_frame *frame = scene_draw(&scene, 0);
    asked steps = {.most = 2};
    const mm_render_options options = {SIDE, SIDE, mm_view_of_frame(frame, NULL),
                                       .progress = {count_step, &steps}};
    assert_false(mm_renderer_draw(rig_renderer(), frame, &options, scene.report));
    assert_string_equal(mm_report_text(scene.report), "");
    assert_in_range(mm_renderer_statistics(rig_renderer()).draw_calls, 2, 4);
    mm_renderer_forget_program(rig_renderer());
    scene_close(&scene);
    assert_int_equal(worst_difference(&before, shoot(FRONT SQUARE)), 0);
}

static void text_waits_for_a_font(void **state) {
    (void)state;
    const char *source = "text 0,0, 1, \"a\"";
    mm_renderer_set_font(rig_renderer(), (mm_font){0});
    assert_near(covered_area(shoot_clear(source)), 0, 0);
    assert_true(mm_renderer_statistics(rig_renderer()).lacked_font);
    mm_renderer_set_font(rig_renderer(), (mm_font){mm_fonts[MM_FONT_SANS].bytes});
    assert_true(covered_area(shoot_clear(source)) > 1);
    assert_false(mm_renderer_statistics(rig_renderer()).lacked_font);
}

typedef struct banded {
    const uint8_t *whole;
    size_t row_size;
    size_t rows;
    size_t bands;
    size_t wrong; /* bytes */
} banded;

static bool compare_rows(const uint8_t *pixels, int rows, void *user) {
    banded *seen = user;
    const uint8_t *whole = seen->whole + seen->rows * seen->row_size;
    for (size_t i = 0; i < (size_t)rows * seen->row_size; i++) {
        seen->wrong += abs(pixels[i] - whole[i]) > 2;
    }
    seen->rows += (size_t)rows;
    seen->bands++;
    return true;
}

static void a_huge_picture_comes_in_bands_that_join(void **state) {
    (void)state;
    test_scene scene = scene_open(FRONT "rotate 1,1,1, 1\n drawBox 0,0,0, 0.2,3,0.2\n"
                                        "text 0.5,0.5, 0.3, \"I\"\n drawRect 0,1, 0.1,0.4");
    const mm_frame *frame = scene_draw(&scene, 0);
    const mm_render_options options = {4100, 4100, mm_view_of_frame(frame, NULL),
                                       .quality = MM_QUALITY_HIGH};
    uint8_t *whole = malloc((size_t)4 * 4100 * 4100);
    assert_true(whole && mm_renderer_draw(rig_renderer(), frame, &options, NULL));
    mm_renderer_read(rig_renderer(), whole);
    banded seen = {.whole = whole, .row_size = (size_t)4 * 4100};
    assert_true(mm_renderer_draw_rows(rig_renderer(), frame, &options, compare_rows, &seen, NULL));
    assert_int_equal(seen.rows, 4100);
    assert_int_equal(seen.bands, 5);
    assert_in_range(seen.wrong, 0, 300); /* a few samples on edges round the other way */
    free(whole);
    mm_renderer_forget_program(rig_renderer());
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_asset_is_uploaded_once),
        cmocka_unit_test(a_picture_owes_nothing_to_earlier_ones),
        cmocka_unit_test(a_crowd_takes_a_handful_of_calls),
        cmocka_unit_test(what_is_unseen_or_small_costs_little),
        cmocka_unit_test(later_draws_can_be_ghosts_and_one_highlighted),
        cmocka_unit_test(lines_have_their_width_and_may_be_on_top),
        cmocka_unit_test(wireframe_and_normals_show),
        cmocka_unit_test(the_screen_can_be_hidden),
        cmocka_unit_test(a_size_past_the_limit_is_refused),
        cmocka_unit_test(slices_make_the_same_picture),
        cmocka_unit_test(a_slow_picture_can_be_abandoned),
        cmocka_unit_test(text_waits_for_a_font),
        cmocka_unit_test(a_huge_picture_comes_in_bands_that_join),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
