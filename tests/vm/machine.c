/* The call-by-call API, through its public header. */
#include "tests/support/unit.h"

#include <motionmachine/machine.h>

#define PI 3.14159265358979323846

static int open_machine(void **state) {
    *state = mm_machine_new(3);
    return *state ? 0 : 1;
}

static int close_machine(void **state) {
    mm_machine_free(*state);
    return 0;
}

static void assert_origin(const mm_machine *m, double x, double y, double z) {
    float top[16];
    mm_top_matrix(m, top);
    assert_near(top[12], x, 1e-6);
    assert_near(top[13], y, 1e-6);
    assert_near(top[14], z, 1e-6);
    assert_true(top[15] == 1);
}

static double scaled_time(int var_id, double time, void *user) {
    return var_id == 0 ? time * *(double *)user : NAN;
}

static void transforms_add_up_in_local_coordinates(void **state) {
    mm_machine *m = *state;
    mm_rotate(m, 1, -1, PI / 2);
    mm_translate(m, 0, -1, 1);
    assert_origin(m, 0, 0, -1);
    mm_rotate(m, 2, -1, PI / 2);
    mm_translate(m, 0, -1, 2);
    assert_origin(m, 0, 2, -1);
    mm_rotate(m, 0, -1, PI / 2);
    mm_translate(m, 1, -1, 3);
    assert_origin(m, 3, 2, -1);
    assert_null(mm_error(m));
}

static void overflow_and_underflow_change_nothing(void **state) {
    mm_machine *m = *state;
    assert_null(mm_machine_new(0));
    for (int level = 1; level <= 2; level++) {
        assert_true(mm_push(m));
        mm_translate(m, 0, -1, 1);
    }
    assert_false(mm_push(m));
    assert_contains(mm_error(m), "overflow");
    assert_origin(m, 2, 0, 0);
    assert_true(mm_pop(m));
    assert_origin(m, 1, 0, 0);
    assert_true(mm_pop(m));
    assert_false(mm_pop(m));
    assert_origin(m, 0, 0, 0);
    assert_contains(mm_error(m), "overflow");
}

static void variables_come_from_the_callback_at_the_frames_time(void **state) {
    mm_machine *m = *state;
    double factor = 10;
    assert_true(mm_eval(m, 0, 1) == 0);
    assert_contains(mm_error(m), "no eval callback");
    mm_set_eval(m, scaled_time, &factor);
    mm_begin_frame(m, 0.5);
    mm_translate(m, 1, 0, 99);
    assert_origin(m, 0, 5, 0);
    assert_true(mm_eval(m, 0, 2) == 20);
    assert_null(mm_error(m));
    mm_translate(m, 1, 1, 99);
    assert_origin(m, 0, 5, 0);
    assert_contains(mm_error(m), "variable 1");
}

static void a_faulty_call_is_skipped_and_named(void **state) {
    mm_machine *m = *state;
    mm_rotate(m, 3, -1, 1);
    assert_contains(mm_error(m), "axis 3");
    mm_begin_frame(m, 0);
    mm_translate(m, 0, -1, NAN);
    assert_contains(mm_error(m), "NaN");
    mm_color(m, INFINITY, 0, 0, 1);
    mm_draw_box(m, 0, 0, 0, 1, 1e39, 1);
    assert_origin(m, 0, 0, 0);
    assert_int_equal(mm_frame_draw_count(mm_machine_frame(m)), 0);
    mm_begin_frame(m, 0);
    mm_translate(m, 0, -1, 3e38);
    mm_translate(m, 0, -1, 3e38);
    mm_draw_box(m, 0, 0, 0, 1, 1, 1);
    assert_contains(mm_error(m), "too large");
}

static void a_frame_holds_its_boxes_and_their_colours(void **state) {
    mm_machine *m = *state;
    float numbers[16];
    mm_begin_frame(m, 2);
    mm_push(m);
    mm_color(m, 1, 0.5, 0, 1);
    mm_translate(m, 2, -1, 4);
    mm_draw_box(m, 1, 2, 3, 4, 5, 6);
    assert_int_equal(mm_frame_draw_count(mm_machine_frame(m)), 1);
    mm_pop(m);
    mm_draw_box(m, 0, 0, 0, 1, 1, 1);

    const mm_frame *frame = mm_machine_frame(m);
    assert_true(mm_frame_time(frame) == 2);
    assert_string_equal(mm_frame_draw_op(frame, 1), "drawBox");
    assert_true(mm_frame_draw_matrix(frame, 0, numbers) && numbers[14] == 4);
    assert_true(mm_frame_draw_color(frame, 0, numbers) && numbers[1] == 0.5F);
    assert_true(mm_frame_draw_color(frame, 1, numbers) && numbers[1] == 1);
    assert_true(mm_frame_draw_operands(frame, 0, numbers, 16) == 6 && numbers[5] == 6);

    assert_null(mm_frame_draw_op(frame, 2));
    assert_false(mm_frame_draw_matrix(frame, 2, numbers) || mm_frame_draw_color(frame, 2, numbers));
    assert_int_equal(mm_frame_draw_operands(frame, 2, numbers, 16), 0);
    assert_false(mm_frame_joint_name(frame, 0) || mm_frame_joint_matrix(frame, 0, numbers));
    assert_false(mm_frame_camera(frame, NULL, NULL, NULL));
    mm_begin_frame(m, 3);
    assert_int_equal(mm_frame_draw_count(mm_machine_frame(m)), 0);
}

#define machine_test(name) cmocka_unit_test_setup_teardown(name, open_machine, close_machine)

static void the_other_transforms_move_the_origin_as_geometry_says(void **state) {
    mm_machine *m = *state;
    mm_scale(m, 0, -1, 3);
    mm_rotate_about(m, 2, 2, 2, 2 * PI / 3); /* takes z to x */
    mm_translate(m, 2, -1, 1);
    assert_origin(m, 3, 0, 0);
    mm_identity(m);
    mm_multiply(m, (const double[]){1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 3});
    mm_look_at(m, 9, 2, 3);
    mm_translate(m, 2, -1, -1);
    assert_origin(m, 2, 2, 3);
    mm_aim(m, 0, 5, 0, 2, 2, 9, 1);
    mm_translate(m, 1, -1, 1);
    assert_origin(m, 2, 2, 4);
    assert_null(mm_error(m));
    mm_rotate_about(m, 0, 0, 0, 1);
    mm_aim(m, 1, 0, 0, NAN, 0, 0, 1);
    assert_string_equal(mm_error(m), "mm_rotate_about was given a vector of zero length");
    assert_origin(m, 2, 2, 4);
}

static void no_transform_takes_what_is_not_finite(void **state) {
    (void)state;
    mm_machine *m = mm_machine_new(4);
    for (int call = 0; call < 5; call++) {
        mm_begin_frame(m, 0);
        switch (call) {
        case 0:
            mm_rotate_about(m, 0, 1, 0, NAN);
            break;
        case 1:
            mm_multiply(m, (const double[12]){[11] = NAN});
            break;
        case 2:
            mm_look_at(m, NAN, 0, 0);
            break;
        default:
            mm_aim(m, 0, 0, 0, 1, 2, 3, call == 3 ? NAN : 1);
        }
        assert_contains(mm_error(m), call < 4 ? "NaN" : "zero length");
        float top[16];
        mm_top_matrix(m, top);
        assert_true(top[0] == 1 && top[5] == 1 && top[14] == 0);
    }
    mm_machine_free(m);
    mm_machine_free(NULL);
}

static void each_shape_is_drawn_under_its_name(void **state) {
    static const char *const names[] = {"drawSphere", "drawCylinder", "drawCone", "drawRod",
                                        "drawPlane"};
    mm_machine *m = *state;
    mm_draw_sphere(m, 1);
    mm_draw_cylinder(m, 1, 2);
    mm_draw_cone(m, 1, 2);
    mm_draw_rod(m, 1, 2, 3, 4);
    mm_draw_plane(m, 1, 2);
    mm_draw_plane(m, 1, INFINITY);
    assert_string_equal(mm_error(m), "mm_draw_plane was given infinity");
    const mm_frame *frame = mm_machine_frame(m);
    assert_int_equal(mm_frame_draw_count(frame), 5);
    for (size_t i = 0; i < 5; i++) {
        assert_string_equal(mm_frame_draw_op(frame, i), names[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_transform_takes_what_is_not_finite),
        machine_test(transforms_add_up_in_local_coordinates),
        machine_test(overflow_and_underflow_change_nothing),
        machine_test(variables_come_from_the_callback_at_the_frames_time),
        machine_test(a_faulty_call_is_skipped_and_named),
        machine_test(a_frame_holds_its_boxes_and_their_colours),
        machine_test(the_other_transforms_move_the_origin_as_geometry_says),
        machine_test(each_shape_is_drawn_under_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
