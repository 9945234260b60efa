/* What a host reads of a frame's lights, words and weather; and what it gets where there are none.
 */
#include "tests/support/scene.h"

static void assert_floats(const float *found, const float *expected, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_near(found[i], expected[i], 1e-6);
    }
}

static void each_part_is_read_and_any_array_may_be_null(void **state) {
    (void)state;
    test_scene scene =
        scene_open("translate 1, 2, 3\northoCamera 6\nlight 1, 0, 0\n"
                   "spotLight 0, 1, 0, 8, 0.5\nambient 0, 0, 0.5\nfog 1, 0, 1, 9\n"
                   "sky 0,0,1, 1,1,1\nlabel 0.25, \"mid\"\ntext 0.5, 0.25, 0.1, \"a\"\n"
                   "textAlign 0, 1\nlabel 0.5, \"low\"\ntext 0.5, 0.25, 0.1, \"b\"\n"
                   "joint \"j\"\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    float matrix[16];
    float color[4];
    float reach[2];
    double layout[4];
    assert_true(mm_frame_camera(frame, NULL, NULL, NULL));
    assert_near(mm_frame_camera_height(frame), 6, 0);
    assert_true(mm_frame_light_count(frame) == 1 && mm_frame_light(frame, 0, NULL, NULL));
    assert_true(mm_frame_local_light(frame, 0, matrix, color, reach));
    assert_floats(matrix + 12, (float[]){1, 2, 3}, 3);
    assert_floats(reach, (float[]){8, 0.5F}, 2);
    assert_true(mm_frame_ambient(frame, color) && color[2] == 0.5F);
    assert_true(mm_frame_fog(frame, color) == 9 && color[0] == 1 && color[1] == 0);
    assert_int_equal(mm_frame_sky_texture(frame), -1);

    assert_string_equal(mm_frame_label(frame, 0, NULL, NULL, layout), "mid");
    assert_memory_equal(layout, ((double[]){0.25, 0.5, 0.5}), 3 * sizeof(double));
    assert_string_equal(mm_frame_label(frame, 1, NULL, NULL, layout), "low");
    assert_memory_equal(layout, ((double[]){0.5, 0, 1}), 3 * sizeof(double));
    assert_true(mm_frame_hud_item(frame, 0, NULL, NULL) && mm_frame_hud_align(frame, 0, NULL));
    assert_true(mm_frame_hud_align(frame, 0, layout) && layout[0] == 0.5 && layout[1] == 0.25);
    assert_true(mm_frame_hud_align(frame, 1, layout) && layout[0] == 0 && layout[1] == 1);

    const char *name = NULL;
    mm_frame_read_joints(frame, NULL, NULL, &name);
    mm_frame_read_joints(frame, matrix, NULL, NULL);
    assert_true(strcmp(name, "j") == 0 && matrix[14] == 3);
    scene_close(&scene);
}

static void an_empty_frame_has_nothing_at_any_index(void **state) {
    (void)state;
    test_scene scene = scene_open("");
    const mm_frame *frame = scene_draw(&scene, 0);
    float floats[16] = {7};
    double doubles[4] = {7};
    assert_true(mm_frame_camera_height(frame) == 0 && mm_frame_fog(frame, floats) == 0);
    assert_false(mm_frame_light(frame, 0, floats, floats) || mm_frame_ambient(frame, floats) ||
                 mm_frame_local_light(frame, 0, floats, floats, floats));
    assert_false(mm_frame_hud_item(frame, 0, doubles, floats) ||
                 mm_frame_hud_align(frame, 0, doubles) || mm_frame_hud_text(frame, 0));
    assert_null(mm_frame_label(frame, 0, floats, floats, doubles));
    assert_true(mm_frame_hud_texture(frame, 0) == -1 && mm_frame_sky_texture(frame) == -1);
    assert_true(mm_frame_draw_actor(frame, 0) == 0 && mm_frame_joint_actor(frame, 0) == 0);
    assert_int_equal(mm_frame_joint_parent(frame, 0), -1);
    mm_frame_read_joints(frame, floats, NULL, NULL);
    assert_true(floats[0] == 7 && doubles[0] == 7);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_is_read_and_any_array_may_be_null),
        cmocka_unit_test(an_empty_frame_has_nothing_at_any_index)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
