/* Where things land in the picture, against areas and places worked out by hand. */
#include "tests/render/rig.h"
#include "vm/maths/maths.h"

#include <stdio.h>

/* From so far off that perspective does not count, with the same 16 pixels a unit. */
#define FAR "push\n translate z 4000\n camera 2*atan(0.001)\n pop\n"

static void each_shape_covers_its_outline(void **state) {
    (void)state;
    static const struct {
        const char *source;
        double area;
    } CASES[] = {
        {FAR "drawBox -1,-2,-1, 2,1,1", 9},
        {FAR "drawSphere 3", 9 * MM_PI},
        {FAR "drawCylinder 2, 3", 12},
        {FAR "drawCone 2, 3", 6},
        {FAR "translate x -2\n drawRod 4,0,0, 1", 8 + MM_PI},
        {FAR "rotate x 90deg\n drawPlane 2, 5", 10},
        {FAR "rotate x -90deg\n drawPlane 2, 5", 10},
        {FAR "rotate y 1\n drawSprite 6", 9 * MM_PI / 3}, /* the mean of (1 - r^2)^2 is a third */
        {FAR "rotate y 90deg\n scale 3\n coin none", 9 * 2 * 1.41421356},
        {FAR "rotate y 90deg\n scale 3\n coin none, none, 4", 18},
        {FAR "scale 1,1,0\n drawSphere 3", 9 * MM_PI},
        {FAR "scale 0\n drawSphere 3", 0},
        {FAR "mesh m\n face\n point 0,0,0\n point 3,0,0\n point 0,2,0\n end\n texturedModel m", 3},
        {FAR "func h(a, b) = 1 + a/2\n terrain g = h, 4, 7\n rotate x 90deg\n texturedModel g", 16},
        {FRONT "drawSphere 2", 16 * MM_PI / 3}, /* its outline is 30 degrees from its centre */
        {FRONT "translate z 2\n" SQUARE, 16},
        {FRONT "translate z 5\n" SQUARE, 0},
        {FRONT "drawBox -9,-9,-9, 9,9,9", 64}, /* from inside */
    };
    for (size_t i = 0; i < MM_COUNT_OF(CASES); i++) {
        const double area = covered_area(shoot_clear(CASES[i].source));
        if (fabs(area - CASES[i].area) > 0.02 * CASES[i].area) {
            fail_msg("%s\ncovers %g, not %g", CASES[i].source, area, CASES[i].area);
        }
    }
}

static void x_runs_right_and_y_up(void **state) {
    (void)state;
    const picture *shot = shoot_clear(FRONT "drawBox 1,2,0, 2,3,0");
    assert_int_equal(shot->at[16][80].alpha, 255);
    assert_int_equal(shot->at[31][95].alpha, 255);
    assert_near(covered_area(shot), 1, 1e-9);
}

static void edges_are_smoothed_only_at_the_better_qualities(void **state) {
    (void)state;
    const char *source = FRONT "drawBox -1,-1,0, 1 + 1/32,1,0"; /* halfway across a pixel */
    mm_render_options options = {.clear_background = true};
    assert_near(pixel_at(shoot_with(source, options), 1.01, 0).alpha, 128, 2);
    options.quality = MM_QUALITY_MEDIUM;
    assert_int_equal(pixel_at(shoot_with(source, options), 1.01, 0).alpha % 255, 0);
}

static void every_quality_shows_the_same_scene(void **state) {
    (void)state;
    for (int quality = 0; quality < MM_QUALITY_COUNT; quality++) {
        const mm_render_options options = {.quality = quality, .clear_background = true};
        const picture *shot = shoot_with(FRONT "translate 2,1,0\n" SQUARE, options);
        assert_near(covered_area(shot), 4, 0.3);
        assert_int_equal(pixel_at(shot, 2, 1).alpha, 255);
    }
}

/* An octagon would cover a tenth less than its circle. */
static void a_large_sphere_is_round_at_every_quality(void **state) {
    (void)state;
    for (int quality = 0; quality < MM_QUALITY_COUNT; quality++) {
        const mm_render_options options = {.quality = quality, .clear_background = true};
        assert_near(covered_area(shoot_with(FAR "drawSphere 3", options)) / (9 * MM_PI), 1, 0.06);
    }
}

/* A line anywhere makes the renderer smooth the whole picture, not only where shapes may be. */
static void no_edge_is_cut_from_a_shape(void **state) {
    (void)state;
    const mm_line unseen = {{0, 0, 9}, {1, 0, 9}, {1, 1, 1, 1}, .width = 1};
    for (int seed = 0; seed < 20; seed++) {
        char source[400];
        snprintf(source, sizeof source,
                 FRONT "func r(i) = 6*hash(%d, i) - 3\n translate r(0), r(1), r(2)\n"
                       "rotate r(3), r(4), r(5), r(6)\n drawBox 0,0,0, r(7),r(8),r(9)",
                 seed);
        const mm_render_options whole = {
            .clear_background = true, .lines = &unseen, .line_count = 1};
        assert_near(covered_area(shoot_clear(source)), covered_area(shoot_with(source, whole)),
                    0.01);
    }
}

static const picture *shoot_at_scale(const char *scale) {
    char source[400];
    snprintf(source, sizeof source,
             "scale %s\n push\n translate 1,2,5\n rotate x -0.3\n camera\n pop\n drawPlane 20, 20\n"
             "color 1,0,0\n drawCone 1, 2\n color 0,0,1\n drawBox 0,0,0, 2,1,0.5",
             scale);
    return shoot(source);
}

static void a_scene_looks_the_same_at_any_scale(void **state) {
    (void)state;
    static const char *const SCALES[] = {"1e-12", "1e-4", "1e5", "1e15"};
    for (size_t i = 0; i < MM_COUNT_OF(SCALES); i++) {
        assert_near(mean_difference(shoot_at_scale("1"), shoot_at_scale(SCALES[i])), 0, 0.15);
    }
}

static void near_and_far_things_share_a_picture(void **state) {
    (void)state;
    const picture *shot = shoot("camera 90deg\n material 0,1,9\n"
                                "color 1,0,0\n drawBox 0,0,-0.01, 0.01,0.01,-0.01\n"
                                "color 0,1,0\n drawBox -3000,-3000,-3000, 0,0,-3000");
    assert_color(pixel_at(shot, 2, 2), 255, 0, 0, 4);
    assert_color(pixel_at(shot, -2, -2), 0, 255, 0, 4);
}

static void a_shape_too_large_for_floats_spoils_nothing(void **state) {
    (void)state;
    const picture *shot = shoot_clear(FRONT SQUARE "scale 1e30\n drawSphere 1e30");
    assert_near(covered_area(shot), 4, 1e-9);
}

static void a_rect_is_placed_by_its_own_same_point(void **state) {
    (void)state;
    const picture *shot = shoot_clear("color 1,0.5,0\n drawRect 1,0, 0.25,0.125\n"
                                      "color 0,0,1,0.5\n drawRect 0.5,0.5, 0.5,0.5");
    assert_color(shot->at[0][127], 255, 128, 0, 1);
    assert_color(shot->at[15][96], 255, 128, 0, 1);
    assert_color(shot->at[32][32], 0, 0, 255, 1);
    assert_near(covered_area(shot), 2 + 16 * 0.5, 0.1);
}

static void the_screen_blends_with_no_shape_in_view(void **state) {
    (void)state;
    for (int quality = 0; quality < MM_QUALITY_COUNT; quality++) {
        const picture *shot = shoot_with("sky 0,0,1, 0,0,1\n color 1,0,0,0.5\n drawRect 0,0, 1,1",
                                         (mm_render_options){.quality = quality});
        assert_color(pixel_at(shot, 0, 0), 128, 0, 128, 1);
        assert_int_equal(pixel_at(shot, 0, 0).alpha, 255);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_covers_its_outline),
        cmocka_unit_test(x_runs_right_and_y_up),
        cmocka_unit_test(edges_are_smoothed_only_at_the_better_qualities),
        cmocka_unit_test(every_quality_shows_the_same_scene),
        cmocka_unit_test(a_large_sphere_is_round_at_every_quality),
        cmocka_unit_test(no_edge_is_cut_from_a_shape),
        cmocka_unit_test(a_scene_looks_the_same_at_any_scale),
        cmocka_unit_test(near_and_far_things_share_a_picture),
        cmocka_unit_test(a_shape_too_large_for_floats_spoils_nothing),
        cmocka_unit_test(a_rect_is_placed_by_its_own_same_point),
        cmocka_unit_test(the_screen_blends_with_no_shape_in_view),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
