/* What instructions leave in a frame. */
#include "tests/support/scene.h"
#include "vm/frame/frame.h"
#include "vm/maths/maths.h"

static void assert_column(const mm_affine *m, int column, double x, double y, double z) {
    assert_near(m->row[0][column], x, 1e-6);
    assert_near(m->row[1][column], y, 1e-6);
    assert_near(m->row[2][column], z, 1e-6);
}

static void a_turn_is_the_same_after_thirty_days(void **state) {
    (void)state;
    test_scene scene = scene_open("rotate y 2*pi*t\ndrawSphere 1\n");
    for (int days = 0; days <= 30; days += 30) {
        const mm_draw draw = mm_frame_draw(scene_draw(&scene, days * 86400 + 0.1), 0);
        assert_column(draw.matrix, 0, cos(0.2 * MM_PI), 0, -sin(0.2 * MM_PI));
    }
    scene_close(&scene);
}

static void a_push_left_open_does_not_pile_up(void **state) {
    (void)state;
    test_scene scene = scene_open("translate x 1\npush\ntranslate x 1\ndrawSphere 1\n");
    for (int i = 0; i < 10000; i++) {
        assert_column(mm_frame_draw(scene_draw(&scene, i), 0).matrix, 3, 2, 0, 0);
    }
    assert_int_equal(mm_report_warning_count(scene.report), 1);
    scene_close(&scene);
}

static void look_at_keeps_scale_and_has_its_special_cases(void **state) {
    (void)state;
    test_scene scene = scene_open("scale 2, 3, 4\npush\nlookAt 5, 0, 0\ndrawSphere ahead.x\npop\n"
                                  "rotate y pi/2\nlookAt 0, 0, 0\ndrawSphere 1\n"
                                  "lookAt 0, 9, 0\ndrawSphere ahead.y\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    assert_column(mm_frame_draw(frame, 0).matrix, 2, -4, 0, 0);
    assert_column(mm_frame_draw(frame, 0).matrix, 1, 0, 3, 0);
    assert_column(mm_frame_draw(frame, 1).matrix, 0, 0, 0, -4);
    assert_column(mm_frame_draw(frame, 2).matrix, 0, 0, 0, -4);
    assert_true(mm_frame_draw(frame, 0).operands->at[0] == 1);
    assert_true(mm_frame_draw(frame, 2).operands->at[0] == 1);
    scene_close(&scene);
}

static void pop_restores_the_paint_and_the_joint(void **state) {
    (void)state;
    test_scene scene = scene_open("joint \"hip\"\ncolor 1, 0, 0\n"
                                  "repeat 8 as i\n push\n translate x i\n joint \"leg{} {{}}\", i\n"
                                  " joint \"foot\"\n color 0, 1, 0, 0.5\n material 1, 0.25, 2\n"
                                  " drawSphere 1\n pop\n drawSphere 2\nend\njoint \"tail\"\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    const mm_paint *inner = mm_frame_draw(frame, 14).paint;
    const mm_paint *outer = mm_frame_draw(frame, 15).paint;
    assert_true(inner->color[3] == 0.5F && inner->glow == 2 && inner->has_material);
    assert_true(outer->color[0] == 1 && outer->color[3] == 1 && !outer->has_material);

    float matrix[16];
    assert_int_equal(mm_frame_joint_count(frame), 18);
    assert_string_equal(mm_frame_joint_name(frame, 7), "leg3 {}");
    assert_true(mm_frame_joint_matrix(frame, 7, matrix) && matrix[12] == 3);
    assert_true(mm_frame_joint_parent(frame, 0) == -1 && mm_frame_joint_parent(frame, 7) == 0);
    assert_true(mm_frame_joint_parent(frame, 8) == 7 && mm_frame_joint_parent(frame, 17) == 0);
    scene_close(&scene);
}

static void the_last_camera_wins_and_its_view_is_its_inverse(void **state) {
    (void)state;
    test_scene scene =
        scene_open("repeat 10 as i\n push\n translate x i\n rotate y pi/2\n scale 5\n"
                   " if i == 6\n camera\n end\n if i == 2\n camera 1\n end\n pop\nend\n");
    float matrix[16];
    float view[16];
    double fov;
    assert_true(mm_frame_camera(scene_draw(&scene, 0), matrix, view, &fov));
    assert_near(fov, MM_PI / 3, 1e-15);
    assert_near(matrix[12], 6, 0);
    assert_near(matrix[8], 1, 1e-6);
    assert_near(view[14], -6, 1e-6);
    scene_close(&scene);
}

static void operands_left_out_take_their_defaults(void **state) {
    (void)state;
    test_scene scene = scene_open("coin none\ncoin none, none, 5.9\ndrawSprite 2\n"
                                  "text 0, 1, 0.1, \"{} {.2} {} {}\", 3, pi, 1/3, \"a\"\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    float at[6];
    assert_true(mm_frame_draw_operands(frame, 0, at, 6) == 3 && at[1] == -1 && at[2] == 8);
    assert_true(mm_frame_draw_operands(frame, 1, at, 6) == 3 && at[2] == 5);
    assert_true(mm_frame_draw_operands(frame, 2, at, 6) == 2 && at[0] == 2 && at[1] == -1);
    assert_string_equal(frame->commands.items[0]->text, "3 3.14 0.333333 a");
    scene_close(&scene);
}

static void a_projection_is_fixed_in_the_frame_that_made_it(void **state) {
    (void)state;
    test_scene scene = scene_open("translate 10, 0, 0\nrotate y pi/2\nprojectTexture none, 4\n"
                                  "translate 2, 5, -1\ndrawSphere 1\n");
    const mm_draw draw = mm_frame_draw(scene_draw(&scene, 0), 0);
    const mm_vector at = mm_affine_origin(draw.matrix);
    const double expected[] = {0.5, 0.25};
    for (size_t i = 0; i < 2; i++) {
        const float *row = draw.paint->projection[i];
        assert_near(row[0] * at.x + row[1] * at.y + row[2] * at.z + row[3], expected[i], 1e-6);
    }
    scene_close(&scene);
}

static void actors_of_mixed_kinds_are_listed_in_spawn_order(void **state) {
    (void)state;
    test_scene scene = scene_open("actor a n\n on draw\n drawSphere n\n end\nend\n"
                                  "actor b n\n on draw\n joint \"b\"\n drawCone n, 1\n end\nend\n"
                                  "on start\n repeat 100 as i\n spawn a i\n spawn b i\n end\nend\n"
                                  "each b as it\n drawPlane it.n, 1\nend\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    for (size_t i = 0; i < 100; i++) {
        assert_true(mm_frame_draw(frame, i).operands->at[0] == (float)i);
        assert_int_equal(mm_frame_draw_actor(frame, i), 0);
        assert_int_equal(mm_frame_draw_actor(frame, 100 + 2 * i), 2 * i + 1);
        assert_string_equal(mm_frame_draw_op(frame, 101 + 2 * i), "drawCone");
        assert_int_equal(mm_frame_joint_actor(frame, i), 2 * i + 2);
    }
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_is_the_same_after_thirty_days),
        cmocka_unit_test(a_push_left_open_does_not_pile_up),
        cmocka_unit_test(look_at_keeps_scale_and_has_its_special_cases),
        cmocka_unit_test(pop_restores_the_paint_and_the_joint),
        cmocka_unit_test(the_last_camera_wins_and_its_view_is_its_inverse),
        cmocka_unit_test(operands_left_out_take_their_defaults),
        cmocka_unit_test(a_projection_is_fixed_in_the_frame_that_made_it),
        cmocka_unit_test(actors_of_mixed_kinds_are_listed_in_spawn_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
