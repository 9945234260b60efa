/* Point and spot lights, ambient light and unlit paint, against the arithmetic of the manual. */
#include "tests/render/rig.h"

#include <stdio.h>

#define GROUND "material 0, 1\n drawPlane 50, 50\n"
#define DARK ABOVE "ambient 0,0,0\n"

/* In the units of `light`, squared, as the shaders count it. */
static double light_at(const picture *shot, double x, double y) {
    return pow(pixel_at(shot, x, y).green / 255.0, 2) / 0.8;
}

static void with_no_light_a_shape_is_black(void **state) {
    (void)state;
    assert_color(pixel_at(shoot(DARK "material 1, 0.2\n drawSphere 2"), 0.3, 0.3), 0, 0, 0, 0);
    assert_color(pixel_at(shoot(ABOVE "ambient 0.2,0.4,0.8\n" GROUND), 0, 0), 51, 102, 204, 1);
}

static void unlit_paint_is_exact_until_the_next_material(void **state) {
    (void)state;
    assert_color(pixel_at(shoot(DARK "unlit\n color 1,0.6,0.2\n drawSphere 2"), 1, 0), 255, 153, 51,
                 0);
    assert_color(pixel_at(shoot(DARK "unlit\n" GROUND), 1, 0), 0, 0, 0, 0);
}

static void a_point_light_falls_as_the_inverse_square(void **state) {
    (void)state;
    const picture *shot = shoot(DARK GROUND "translate y 2\n pointLight 1,1,1, 4");
    for (int i = 0; i < 4; i++) {
        const double x = i + 1 / 32.0;
        const double distance = hypot(x, 2);
        const double eased = 1 - pow(distance / 4, 4);
        assert_near(light_at(shot, x, 0), eased * (2 / distance) / (distance * distance), 0.003);
    }
    assert_near(light_at(shot, 3.6, 0), 0, 0);
}

static void many_lights_add_up(void **state) {
    (void)state;
    const picture *shot =
        shoot(DARK GROUND "translate y 1\n repeat 64\n pointLight 0.1,0.1,0.1, 99\n end");
    assert_near(light_at(shot, 0, 0), 0.64, 0.01);
    shot =
        shoot(DARK GROUND "repeat 200 as i\n push\n translate 900 + i, 1, 0\n pointLight 1,1,1, 2\n"
                          "pop\n end\n translate y 1\n pointLight 0.5,0.5,0.5, 99");
    assert_near(light_at(shot, 0, 0), 0.25, 0.01);
}

/* It is 3 above the ground, in a bulb, and its cone meets the ground 3 from the middle. */
#define SPOT                                                                                       \
    "push\n translate y 3\n rotate x -90deg\n spotLight 2,2,2, 50, 90deg\n drawSphere 0.01\n "     \
    "pop\n"

static void a_spot_light_has_a_soft_cone(void **state) {
    (void)state;
    const picture *shot = shoot(DARK GROUND SPOT);
    assert_near(light_at(shot, 1, 0), 4 * 3 / pow(10, 1.5), 0.01);
    assert_true(light_at(shot, 2.5, 0) > 0.01 && light_at(shot, 2.5, 0) < 0.1);
    assert_near(light_at(shot, 3.05, 0), 0, 0);
}

/* The slab is halfway up, so its shadow is twice its size, and spans x from 1 to 2. */
static void the_first_spot_light_casts_shadows(void **state) {
    (void)state;
    static const char *const OTHERS[] = {"", "light 0.01,0.01,0.01", "pointLight 0,0,0, 1"};
    for (size_t i = 0; i < MM_COUNT_OF(OTHERS); i++) {
        char source[400];
        snprintf(source, sizeof source,
                 DARK GROUND "%s\n" SPOT "drawBox 0.5,1.49,-0.25, 1,1.5,0.25", OTHERS[i]);
        const picture *shot = shoot(source);
        assert_near(light_at(shot, 1.9, 0.4), 0, 0.001);
        assert_true(light_at(shot, 2.1, 0) > 0.05 && light_at(shot, 1.8, 0.6) > 0.05);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_light_a_shape_is_black),
        cmocka_unit_test(unlit_paint_is_exact_until_the_next_material),
        cmocka_unit_test(a_point_light_falls_as_the_inverse_square),
        cmocka_unit_test(many_lights_add_up),
        cmocka_unit_test(a_spot_light_has_a_soft_cone),
        cmocka_unit_test(the_first_spot_light_casts_shadows),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
