/* Light, shadow, materials, blending, sky and fog. */
#include "tests/render/rig.h"

#include <stdio.h>

/* It falls at 45 degrees, towards +x. */
#define SLANTED_LIGHT "push\n lookAt 1,-1,0\n light 1,1,1\n pop\n material 0, 1\n"

static void a_mirrored_cube_looks_the_same(void **state) {
    (void)state;
    static const char *const MIRRORS[] = {"scale x -1", "scale y -1", "scale -1"};
    for (size_t i = 0; i < MM_COUNT_OF(MIRRORS); i++) {
        char source[100];
        snprintf(source, sizeof source, "%s\n drawBox -1,-1,-1, 1,1,1", MIRRORS[i]);
        assert_in_range(worst_difference(shoot(source), shoot("drawBox -1,-1,-1, 1,1,1")), 0, 2);
    }
}

/* The light that one white lamp adds to a face, which goes as the cosine between them. */
static double lamplight(const char *lamp, const char *shape) {
    double linear[2];
    for (int on = 0; on < 2; on++) {
        char source[400];
        snprintf(source, sizeof source,
                 ABOVE "push\n lookAt %s\n light %d,%d,%d\n pop\n color 0.8,0.8,0.8\n"
                       "material 0, 1\n%s",
                 lamp, on, on, on, shape);
        linear[on] = pow(pixel_at(shoot(source), 0, 0).green / 255.0, 2);
    }
    return linear[1] - linear[0];
}

static void a_stretched_face_is_lit_by_its_true_normal(void **state) {
    (void)state;
    const char *face = "scale 2,1,1\n rotate z -45deg\n drawPlane 2, 2";
    const double full = lamplight("0,-1,0", "drawPlane 2, 2");
    assert_near(lamplight("-1,0,0", face) / full, 0.447, 0.015);
    assert_near(lamplight("0,-1,0", face) / full, 0.894, 0.015);
    assert_near(lamplight("0,0,-1", face) / full, 0, 0.015);
}

static void a_flattened_shape_and_a_planes_back_are_lit(void **state) {
    (void)state;
    const double full = lamplight("0,-1,0", "drawPlane 2, 2");
    assert_true(full > 0.4);
    assert_near(lamplight("0,-1,0", "scale 1,0,1\n drawSphere 2"), full, 0.02);
    assert_near(lamplight("0,-1,0", "rotate x pi\n drawPlane 2, 2"), full, 0.02);
}

static void lights_add_up_in_their_colours(void **state) {
    (void)state;
    const pixel dark = pixel_at(shoot(FRONT "light 0,0,0\n material 0, 1\n" SQUARE), 0, 0);
    const pixel lit =
        pixel_at(shoot(FRONT "light 1,0,0\n light 0,1,0\n material 0, 1\n" SQUARE), 0, 0);
    assert_true(lit.red > dark.red + 80 && lit.green > dark.green + 80);
    assert_int_equal(lit.blue, dark.blue);
    const char *many = FRONT "repeat 8\n light 0,0,0\n end\n repeat 99\n light 0.2,0,0\n end\n"
                             "material 0, 1\n" SQUARE;
    assert_true(pixel_at(shoot(many), 0, 0).red > dark.red + 80);
}

static bool is_shaded(const picture *shot, double x, double y) {
    return pixel_at(shot, x, y).green < 0.8 * pixel_at(shot, -3.5, -3.5).green;
}

/* The slab is 1 above the ground, so its shadow is shifted by 1, and spans x from 0 to 2. */
static void check_slabs_shadow(const char *source) {
    for (int quality = 0; quality < MM_QUALITY_LOWEST; quality++) {
        const picture *shot = shoot_with(source, (mm_render_options){.quality = quality});
        assert_true(is_shaded(shot, 1.8, 0.8) && is_shaded(shot, 1.8, -0.8));
        assert_false(is_shaded(shot, 2.2, 0) || is_shaded(shot, 1.8, 1.2));
        assert_false(is_shaded(shot, 0, 0));
    }
}

static void a_shadow_falls_where_the_light_says(void **state) {
    (void)state;
    check_slabs_shadow(ABOVE SLANTED_LIGHT "drawPlane 5000, 5000\n drawBox -1,0.98,-1, 1,1,1");
}

static void a_near_shadow_is_as_sharp_in_a_wide_field(void **state) {
    (void)state;
    check_slabs_shadow(ABOVE SLANTED_LIGHT
                       "drawPlane 5000, 5000\n drawBox -1,0.98,-1, 1,1,1\n"
                       "repeat 200 as i\n push\n rotate y i\n translate x 20 + 5*i\n"
                       "drawCone 0.3, 1\n pop\n end");
}

static void what_is_out_of_view_still_casts(void **state) {
    (void)state;
    const picture *shot = shoot(ABOVE SLANTED_LIGHT "drawPlane 50, 50\n translate -20,20,0\n"
                                                    "drawSphere 1");
    assert_true(is_shaded(shot, 0, 0));
    assert_false(is_shaded(shot, 0, 1.2));
}

static void see_through_shapes_cast_nothing(void **state) {
    (void)state;
    assert_false(is_shaded(shoot(ABOVE SLANTED_LIGHT "drawPlane 50, 50\n color 1,1,1,0.5\n"
                                                     "drawBox -1,0.98,-1, 1,1,1"),
                           1.8, 0));
}

static void a_lit_face_does_not_shade_itself(void **state) {
    (void)state;
    for (int quality = 0; quality < MM_QUALITY_LOWEST; quality++) {
        const picture *shot = shoot_with(ABOVE "push\n lookAt 5,-1,2\n light 1,1,1\n pop\n"
                                               "material 0, 1\n drawBox -9,-9,-9, 9,0,9",
                                         (mm_render_options){.quality = quality});
        for (int i = 0; i < SIDE * SIDE; i++) {
            const pixel seen = shot->at[i / SIDE][i % SIDE];
            assert_near(seen.green, shot->at[0][0].green, 1);
        }
    }
}

static void metal_mirrors_the_sky_in_its_own_colour(void **state) {
    (void)state;
    const picture *shot = shoot(FRONT "light 0,0,0\n color 1,0.8,0.4\n material 1, 0.2\n"
                                      "drawSphere 2");
    const pixel upper = pixel_at(shot, 0, 0.6);
    assert_true(upper.red > 200 && upper.blue < upper.red / 2);
    assert_true(pixel_at(shot, 0, -0.6).red < upper.red - 50);
}

static void a_smooth_surface_has_a_highlight(void **state) {
    (void)state;
    const char *smooth = FRONT "light 1,1,1\n color 1,0,0\n material 0, 0.3\n drawSphere 2";
    const char *rough = FRONT "light 1,1,1\n color 1,0,0\n material 0, 1\n drawSphere 2";
    assert_true(pixel_at(shoot(smooth), 0, 0).green > 200);
    assert_true(pixel_at(shoot(smooth), 1, 0).green < 70);
    assert_int_equal(pixel_at(shoot(rough), 0, 0).green, 0);
}

static void glow_shows_with_no_light(void **state) {
    (void)state;
    assert_true(
        pixel_at(shoot(FRONT "light 0,0,0\n color 0,1,0\n material 0,1,1\n" SQUARE), 0, 0).green >
        240);
}

static void see_through_shapes_blend_from_back_to_front(void **state) {
    (void)state;
#define NEAR_RED "push\n translate z 1\n color 1,0,0,0.5\n drawSprite 200\n pop\n"
#define FAR_GREEN "color 0,1,0,0.5\n drawSprite 200\n"
#define BLUE_SKY "sky 0,0,1, 0,0,1\n"
    assert_color(pixel_at(shoot(FRONT BLUE_SKY NEAR_RED FAR_GREEN), 0, 0), 128, 64, 64, 2);
    assert_color(pixel_at(shoot(FRONT BLUE_SKY FAR_GREEN NEAR_RED), 0, 0), 128, 64, 64, 2);
    const pixel on_clear = pixel_at(shoot_clear(FRONT BLUE_SKY NEAR_RED FAR_GREEN), 0, 0);
    assert_color(on_clear, 170, 85, 0, 2);
    assert_near(on_clear.alpha, 191, 2);
}

static void at_one_depth_they_blend_in_program_order_even_from_lanes(void **state) {
    (void)state;
    const picture *shot = shoot(FRONT "sky 0,0,0, 0,0,0\n repeat 4 as i\n push\n if i % 2\n"
                                      "color 1,0,0,0.5\n drawSprite 200\n else\n"
                                      "color 0,1,0,0.5\n drawSprite 200\n end\n pop\n end");
    assert_color(pixel_at(shot, 0, 0), 255 * (1 / 2.0 + 1 / 8.0), 255 * (1 / 4.0 + 1 / 16.0), 0, 2);
}

/* A tetrahedron whose slanted face is towards the eye, and its three others. */
#define SLANTED_FACE "face\n point 2,-1,-1\n point -1,2,-1\n point -1,-1,2\n"
#define BACK_FACE "face\n point -1,-1,-1\n point -1,2,-1\n point 2,-1,-1\n"
#define SIDE_FACES                                                                                 \
    "face\n point -1,-1,-1\n point 2,-1,-1\n point -1,-1,2\n"                                      \
    "face\n point -1,-1,-1\n point -1,-1,2\n point -1,2,-1\n"
#define GLASS(faces) "mesh m\n" faces "end\n color 1,1,1,0.5\n texturedModel m\n"

static void a_see_through_mesh_shows_its_back_only_if_open_or_from_inside(void **state) {
    (void)state;
    static const struct {
        const char *source;
        int alpha;
    } CASES[] = {
        {FRONT GLASS(SLANTED_FACE BACK_FACE SIDE_FACES), 128},
        {FRONT "scale z -1\n" GLASS(SLANTED_FACE BACK_FACE SIDE_FACES), 128},
        {FRONT GLASS(SLANTED_FACE BACK_FACE), 191},
        {FRONT "translate 3,3,7\n scale 6\n" GLASS(SLANTED_FACE BACK_FACE SIDE_FACES), 128},
    };
    for (size_t i = 0; i < MM_COUNT_OF(CASES); i++) {
        assert_near(pixel_at(shoot_clear(CASES[i].source), -0.2, -0.2).alpha, CASES[i].alpha, 2);
    }
}

static void a_solid_shape_hides_a_see_through_one(void **state) {
    (void)state;
    const picture *shot = shoot(FRONT "color 0,0,0\n material 0, 1\n" SQUARE
                                      "translate z -1\n color 1,0,0\n drawSprite 200");
    assert_color(pixel_at(shot, 0, 0), 0, 0, 0, 0);
    assert_color(pixel_at(shot, 1.5, 0), 255, 0, 0, 2);
}

static void the_sky_runs_from_horizon_to_zenith(void **state) {
    (void)state;
    assert_color(pixel_at(shoot("sky 0,0,1, 1,0.5,0\n camera"), 0, -0.01), 255, 128, 0, 1);
    assert_color(pixel_at(shoot("sky 0,0,1, 1,0.5,0\n rotate x pi/2\n camera"), 0, 0), 0, 0, 255,
                 1);
}

static void fog_all_but_hides_what_is_at_its_distance(void **state) {
    (void)state;
#define BLACK_SQUARE "color 0,0,0\n material 0, 1\n" SQUARE
    assert_near(pixel_at(shoot(FRONT "fog 1,1,1, 4\n" BLACK_SQUARE), 0, 0).red, 250, 2);
    assert_near(pixel_at(shoot(FRONT "fog 1,1,1, 100\n" BLACK_SQUARE), 0, 0).red, 0, 2);
    assert_color(pixel_at(shoot(FRONT "fog 1,0,1, 100"), 0, 0), 255, 0, 255, 0);
}

static void a_see_through_shape_shows_through_the_one_around_it(void **state) {
    (void)state;
#define OUTER(shape) "push\n color 1,0,0,0.8\n" shape "\n pop\n"
#define INNER(move) "push\n color 0,0,1,0.8\n" move "\n drawSphere 0.6\n pop\n"
    static const char *const SOURCES[] = {
        FRONT OUTER("drawSphere 1.5") INNER(""),
        FRONT OUTER("drawSphere 1.5") INNER("translate z 0.8"),
        FRONT OUTER("drawBox -0.7,-0.7,-3, 0.7,0.7,3") INNER("translate z 2"),
    };
    for (size_t i = 0; i < MM_COUNT_OF(SOURCES); i++) {
        const pixel seen = pixel_at(shoot_clear(SOURCES[i]), 0, 0);
        assert_true(seen.red > 2 * seen.blue && seen.blue > 20);
    }
}

#define PANE(z) "face\n point -2,-2," z "\n point 2,-2," z "\n point 2,2," z "\n point -2,2," z "\n"

/* The red one is in front until they are turned over. */
static void panes_of_one_mesh_blend_in_order(void **state) {
    (void)state;
    for (int degrees = 0; degrees < 360; degrees += 60) {
        char source[600];
        snprintf(source, sizeof source,
                 FRONT "rotate y %ddeg\n mesh\n color 1,0,0,0.8\n" PANE(
                     "0.05") "color 0,0,1,0.8\n" PANE("-0.05") "end",
                 degrees);
        const picture *shot = shoot_clear(source);
        for (int i = -2; i <= 2; i++) {
            const pixel seen = pixel_at(shot, 0.2 * i, 0.1);
            assert_int_equal(seen.red > seen.blue, degrees < 90 || degrees > 270);
        }
    }
}

/* Its radius is under four pixels, and a texture keeps it on the ordinary path. */
static void a_distant_box_looks_as_a_near_one_would(void **state) {
    (void)state;
    const char *root = getenv("MM_SOURCE_DIR");
    for (int seed = 0; seed < 8; seed++) {
        picture shots[2];
        for (int textured = 0; textured < 2; textured++) {
            char source[4096];
            snprintf(
                source, sizeof source,
                FRONT
                "func r(i) = 6*hash(%d, i) - 3\n material 0, 1\n if %d\n"
                "useTexture \"%s/tests/render/white.png\"\n end\n translate r(0), r(1), 0\n"
                "rotate r(2), r(3), r(4), r(5)\n scale x sign(r(6))\n drawBox 0,0,0, 0.2,0.15,0.1",
                seed, textured, root);
            shots[textured] = *shoot_with(source, (mm_render_options){.quality = MM_QUALITY_HIGH});
            assert_int_equal(mm_renderer_statistics(rig_renderer()).triangles, textured ? 24 : 12);
        }
        assert_in_range(worst_difference(&shots[0], &shots[1]), 0, 3);
    }
}

/* Boxes of every slant, some flat and some mirrored. Unless `paint` varies, each run of 64 is one
 * cluster: in view, out of it, or across its edge. */
static picture shoot_specks(const char *camera, const char *paint, mm_quality quality) {
    char source[1024];
    snprintf(source, sizeof source,
             "push\n translate z 4\n %s\n pop\n func r(i, k) = 2*hash(i, k) - 1\n"
             "repeat 8192 as i\n push\n let run = floor(i/64)\n %s\n"
             "translate 5*r(run, 0) + r(i, 1)/2, 4*r(run, 2) + r(i, 3)/2, r(i, 4)/2\n"
             "rotate r(i, 5), r(i, 6), r(i, 7), 3*r(i, 8)\n"
             "scale sign(r(run, 9)), 1, (run %% 5 > 0)*(1 + r(i, 10)/2)\n"
             "drawBox 0,0,0, 0.08,0.03,0.02\n pop\n end",
             camera, paint);
    return *shoot_with(source, (mm_render_options){.quality = quality});
}

static void a_distant_crowd_looks_the_same_whichever_way_it_goes(void **state) {
    (void)state;
    static const char *const cameras[] = {"camera 90deg", "orthoCamera 8", "camera 90deg"};
    for (size_t i = 0; i < MM_COUNT_OF(cameras); i++) {
        const mm_quality quality = i < 2 ? MM_QUALITY_BEST : MM_QUALITY_LOWEST;
        const picture quick = shoot_specks(cameras[i], "", quality);
        const mm_render_statistics sieved = mm_renderer_statistics(rig_renderer());
        const bool sieves = strncmp(mm_renderer_device(rig_renderer()), "llvmpipe", 8) == 0;
        rig_pose_as_gpu(true);
        const picture plain = shoot_specks(cameras[i], "color 1 + i, 1, 1", quality);
        const mm_render_statistics whole = mm_renderer_statistics(rig_renderer());
        rig_pose_as_gpu(false);
        assert_in_range(whole.shapes, 5000, 7500);
        assert_int_equal(sieved.shapes, whole.shapes);
        assert_true(!sieves || sieved.triangles < whole.triangles * 9 / 10);
        assert_true(mean_difference(&quick, &plain) < 0.02);
    }
}

static size_t calls_for_crowd(const char *camera, const char *ground) {
    char source[400];
    snprintf(
        source, sizeof source,
        "push\n rotate x -0.5\n translate z %s\n camera\n pop\n %s\n repeat 400 as i\n push\n"
        "translate 3*(i %% 20) - 30, 0, 3*floor(i/20) - 30\n drawBox 0,0,0, 0.3,1,0.3\n pop\n end",
        camera, ground);
    shoot(source);
    return mm_renderer_statistics(rig_renderer()).draw_calls;
}

static void only_distant_specks_with_no_ground_lose_their_shadows(void **state) {
    (void)state;
    assert_int_equal(calls_for_crowd("200", ""), 1);
    assert_true(calls_for_crowd("200", "drawPlane 70, 70") > 2);
    assert_true(calls_for_crowd("20", "") > 2);
}

/* The ridge is 1 high along x = 0, and light at 45 degrees throws its shadow to x = 1. */
static void a_hill_shades_its_far_side(void **state) {
    (void)state;
    const picture *shot = shoot(ABOVE SLANTED_LIGHT "func h(a, b) = max(0, 1 - 4*abs(a))\n"
                                                    "terrain g = h, 8, 32\n texturedModel g");
    assert_true(is_shaded(shot, 0.8, 0));
    assert_false(is_shaded(shot, 1.2, 0) || is_shaded(shot, -0.6, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_distant_crowd_looks_the_same_whichever_way_it_goes),
        cmocka_unit_test(a_mirrored_cube_looks_the_same),
        cmocka_unit_test(a_stretched_face_is_lit_by_its_true_normal),
        cmocka_unit_test(a_flattened_shape_and_a_planes_back_are_lit),
        cmocka_unit_test(lights_add_up_in_their_colours),
        cmocka_unit_test(a_shadow_falls_where_the_light_says),
        cmocka_unit_test(a_near_shadow_is_as_sharp_in_a_wide_field),
        cmocka_unit_test(what_is_out_of_view_still_casts),
        cmocka_unit_test(see_through_shapes_cast_nothing),
        cmocka_unit_test(a_lit_face_does_not_shade_itself),
        cmocka_unit_test(metal_mirrors_the_sky_in_its_own_colour),
        cmocka_unit_test(a_smooth_surface_has_a_highlight),
        cmocka_unit_test(glow_shows_with_no_light),
        cmocka_unit_test(see_through_shapes_blend_from_back_to_front),
        cmocka_unit_test(at_one_depth_they_blend_in_program_order_even_from_lanes),
        cmocka_unit_test(a_see_through_mesh_shows_its_back_only_if_open_or_from_inside),
        cmocka_unit_test(a_solid_shape_hides_a_see_through_one),
        cmocka_unit_test(the_sky_runs_from_horizon_to_zenith),
        cmocka_unit_test(fog_all_but_hides_what_is_at_its_distance),
        cmocka_unit_test(a_see_through_shape_shows_through_the_one_around_it),
        cmocka_unit_test(panes_of_one_mesh_blend_in_order),
        cmocka_unit_test(a_distant_box_looks_as_a_near_one_would),
        cmocka_unit_test(only_distant_specks_with_no_ground_lose_their_shadows),
        cmocka_unit_test(a_hill_shades_its_far_side),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
