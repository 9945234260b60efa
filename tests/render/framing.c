/* Automatic framing, and views. No OpenGL is needed. */
#include "vm/view/framing.h"
#include "tests/support/scene.h"

#include <stdio.h>

static mm_framing framing_of(const char *source) {
    test_scene scene = scene_open(source);
    const mm_framing framing = mm_framing_of_world(scene.world, scene.program);
    scene_close(&scene);
    return framing;
}

static void it_holds_the_whole_motion(void **state) {
    (void)state;
    const mm_framing walk = framing_of("duration 8\n translate x t\n drawSphere 1");
    assert_near(walk.low.x, -1, 1e-6);
    assert_near(walk.high.x, 9, 1e-6);
    /* Evenly spaced samples would all see this one at rest. */
    const mm_framing swing = framing_of("duration 31\n translate y 5*sin(tau*t)\n drawSphere 1");
    assert_near(swing.high.y, 6, 0.1);
    assert_near(swing.low.y, -6, 0.1);
}

static void wide_ground_is_left_out(void **state) {
    (void)state;
    assert_near(framing_of("drawPlane 100, 100\n drawCone 1, 2").high.x, 1, 1e-6);
    assert_near(framing_of("drawBox -50,-1,-50, 50,0,50\n drawCone 1, 2").high.x, 1, 1e-6);
    assert_near(framing_of("func h(a, b) = a\n terrain g = h, 90, 4\n texturedModel g\n"
                           "drawCone 1, 2")
                    .high.x,
                1, 1e-6);
}

static void other_flat_things_are_kept(void **state) {
    (void)state;
    assert_near(framing_of("drawPlane 100, 100").high.x, 50, 1e-6);
    assert_near(framing_of("drawPlane 3, 3\n drawCone 1, 2").high.x, 1.5, 1e-6);
    assert_true(framing_of("drawSphere 0.1\n rotate y 1\n drawBox 0,0,0, 20,0.1,0.1").high.x > 10);
    assert_near(
        framing_of("drawSphere 1\n repeat 20\n translate x 1\n drawPlane 1, 1\n end").high.x, 20.5,
        1e-6);
}

static void an_error_only_ends_the_sampling(void **state) {
    (void)state;
    assert_near(framing_of("translate x sqrt(1 - t)\n drawSphere 1").high.x, 2, 1e-6);
    assert_false(framing_of("").found);
}

static void a_box_fits_and_fills_any_picture(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        const double aspect = exp(2.6 * test_random(&seed) - 1.3);
        const double size = exp(20 * test_random(&seed) - 10);
        const mm_vector low = {size, -size, 0};
        const mm_vector high = {size * (1 + test_random(&seed)), size * test_random(&seed),
                                size * test_random(&seed)};
        char source[200];
        snprintf(source, sizeof source, "drawBox %.9g,%.9g,0, %.9g,%.9g,%.9g", low.x, low.y, high.x,
                 high.y, high.z);
        const mm_framing framing = framing_of(source);
        const mm_orbit orbit = mm_framing_orbit(&framing, aspect);
        const mm_view view = mm_orbit_view(&orbit);
        double furthest = 0;
        for (int i = 0; i < 8; i++) {
            const mm_vector corner = {i & 1 ? low.x : high.x, i & 2 ? low.y : high.y,
                                      i & 4 ? low.z : high.z};
            double x = 0;
            double y = 0;
            assert_true(mm_view_project(&view, aspect, corner, &x, &y));
            furthest = fmax(furthest, fmax(fabs(x - 0.5), fabs(y - 0.5)));
        }
        assert_near(furthest, 0.43, 0.015);
    }
}

static void a_ray_and_an_orbit_lead_back_to_their_view(void **state) {
    (void)state;
    mm_orbit orbit = {{1, 2, 3}, 5, 0.7, -0.4, {.fov = 1}};
    const mm_view view = mm_orbit_view(&orbit);
    const mm_orbit again = mm_orbit_from_view(&view, 5);
    assert_near(again.yaw, 0.7, 1e-6);
    assert_near(again.pitch, -0.4, 1e-6);
    assert_near(again.target.z, 3, 1e-5);

    double x = 0;
    double y = 0;
    const mm_vector ray = mm_view_ray(&view, 2, 0.9, 0.2);
    assert_true(
        mm_view_project(&view, 2, mm_vector_add(mm_affine_origin(&view.matrix), ray), &x, &y));
    assert_near(x, 0.9, 1e-5);
    assert_near(y, 0.2, 1e-5);

    mm_orbit_pan(&orbit, 0.25, 0.125);
    const mm_view panned = mm_orbit_view(&orbit);
    assert_true(mm_view_project(&panned, 1, (mm_vector){1, 2, 3}, &x, &y));
    assert_near(x, 0.75, 1e-5);
    assert_near(y, 0.625, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_the_whole_motion),
        cmocka_unit_test(wide_ground_is_left_out),
        cmocka_unit_test(other_flat_things_are_kept),
        cmocka_unit_test(an_error_only_ends_the_sampling),
        cmocka_unit_test(a_box_fits_and_fills_any_picture),
        cmocka_unit_test(a_ray_and_an_orbit_lead_back_to_their_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
