/* Parallel views, lines, and meshes that a frame holds, against areas worked out by hand. */
#include "tests/render/rig.h"
#include "vm/maths/maths.h"

#include <stdio.h>

/* As FRONT, with the same 16 pixels a unit at every depth. */
#define PARALLEL "push\n translate z 4\n orthoCamera 8\n pop\n"

static void each_covers_its_outline(void **state) {
    (void)state;
    static const struct {
        const char *source;
        double area;
    } CASES[] = {
        {PARALLEL "translate 2,2,-900\n" SQUARE, 4},
        {PARALLEL "translate 4,0,3.9\n" SQUARE, 2},
        {PARALLEL "translate z 4.1\n" SQUARE, 0},
        {PARALLEL "translate z -50\n drawSphere 3", 9 * MM_PI},
        {PARALLEL "translate 3,3,3\n rotate y 45deg\n drawBox 0,0,0, 0.25,0.25,0.25", 0.0884},
        {FRONT "drawLine -2,0,0, 2,0,0, 1/16", 2},
        {FRONT "translate z -4\n drawLine -2,0,0, 2,0,0, 1/16", 1},
        {PARALLEL "color 1,1,1,0.5\n drawLine -2,0,-9, 2,0,0, 1/16", 1},
        {FRONT "surface 4, 2 as u, v\n translate 3*u, 2*v, 0\n end", 6},
        {PARALLEL "curve 8, 0.5 as u\n translate x 3*u\n end", 3},
        {FRONT "mesh\n face\n point 0,0,0\n point 3,0,0\n point 0,2,0\n end", 3},
        {FRONT
         "repeat 3 as i\n surface 2, 2 as u, v\n translate u + i - 3, (i + 1)*v, 0\n end\n end",
         6},
        {FRONT "surface 1, 1 as u, v\n translate 2*u, 2*v, 0\n color 1,1,1, u\n end", 2},
    };
    for (size_t i = 0; i < MM_COUNT_OF(CASES); i++) {
        const double area = covered_area(shoot_clear(CASES[i].source));
        if (fabs(area - CASES[i].area) > 0.05 * CASES[i].area) {
            fail_msg("%s\ncovers %g, not %g", CASES[i].source, area, CASES[i].area);
        }
    }
}

static void a_surface_is_drawn_anew_in_each_frame(void **state) {
    (void)state;
    test_scene scene = scene_open(FRONT "surface 1, 1 as u, v\n translate t*u, v, 0\n end");
    for (int time = 1; time <= 3; time++) {
        const mm_render_options options = {.clear_background = true, .wireframe = time == 2};
        assert_near(covered_area(shoot_frame(scene_draw(&scene, time), options)), time, 0.2);
    }
    mm_renderer_forget_program(rig_renderer());
    scene_close(&scene);
}

static void a_line_is_unlit_and_hidden_by_what_is_in_front(void **state) {
    (void)state;
    const picture *shot = shoot(
        FRONT
        "color 1,0.6,0\n drawLine -9,0,-1, 9,0,-1, 0.05\n color 0,0,0\n material 0, 1\n" SQUARE
        "color 0,0,1,0.5\n translate x 2\n unlit\n" SQUARE);
    assert_color(pixel_at(shot, -2, 0), 255, 153, 0, 0);
    assert_color(pixel_at(shot, 0, 0), 0, 0, 0, 0);
    assert_color(pixel_at(shot, 2, 0), 128, 77, 128, 2);
}

/* A slab 1 above the ground, under light at 45 degrees, shades x from 0 to 2. */
static void a_parallel_view_has_shadows_even_from_a_surface(void **state) {
    (void)state;
    const picture *shot =
        shoot("push\n translate y 4\n rotate x -90deg\n orthoCamera 8\n pop\n"
              "push\n lookAt 1,-1,0\n light 1,1,1\n pop\n material 0, 1\n drawPlane 900, 900\n"
              "surface 1, 1 as u, v\n translate 2*u - 1, 1 + v/2, 1 - 2*v\n end");
    const double lit = pixel_at(shot, -3, -3).green;
    assert_true(pixel_at(shot, 1.9, -0.8).green < 0.8 * lit);
    assert_near(pixel_at(shot, 2.2, -0.8).green, lit, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_covers_its_outline),
        cmocka_unit_test(a_surface_is_drawn_anew_in_each_frame),
        cmocka_unit_test(a_line_is_unlit_and_hidden_by_what_is_in_front),
        cmocka_unit_test(a_parallel_view_has_shadows_even_from_a_surface),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
