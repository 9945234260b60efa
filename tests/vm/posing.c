/* Poses where they meet other words, and at their edges. The arm has three bones, 1 apart along x,
 * with the elbow bent by 0.2. "lift" turns the shoulder about z at 1.5 a second, and lengthens the
 * upper arm by 1 a second. */
#include "tests/support/scene.h"
#include "vm/base/buffer.h"
#include "vm/geometry/moving.h"
#include "vm/world/inspect.h"

#include <stdlib.h>

static test_scene open_posed(const char *lines) {
    mm_buffer source = {0};
    const char *root = getenv("MM_SOURCE_DIR");
    mm_buffer_printf(&source,
                     "mesh arm = \"%s/tests/format/version2/arm.gltf\"\n"
                     "mesh deer = \"%s/%s\"\n"
                     "mesh flat\nface\npoint 0,0,0\npoint 1,0,0\npoint 0,1,0\nend\nuseRig arm\n%s",
                     root, root,
                     strstr(lines, "deer") ? "assets/deer.glb" : "tests/format/version2/arm.gltf",
                     lines);
    const test_scene scene = scene_open(source.bytes);
    mm_buffer_free(&source);
    return scene;
}

static void expect_hand(const char *lines, double x, double y) {
    mm_buffer source = {0};
    mm_buffer_printf(&source, "%s\nidentity\natBone \"hand\"\njoint \"it\"", lines);
    test_scene scene = open_posed(source.bytes);
    const mm_frame *frame = scene_draw(&scene, 0);
    float matrix[16];
    assert_true(mm_frame_joint_matrix(frame, mm_frame_joint_count(frame) - 1, matrix));
    if (!(hypot(matrix[12] - x, matrix[13] - y) < 1e-3)) {
        fail_msg("the hand is at %g, %g after:\n%s", matrix[12], matrix[13], lines);
    }
    scene_close(&scene);
    mm_buffer_free(&source);
}

static void what_has_no_weight_or_no_size_leaves_the_pose(void **state) {
    (void)state;
    static const char *const idle[] = {"play 0, 1, 0",
                                       "play 0, 1, 1, \"hand\"",
                                       "reachBone 2, 0,1,0, 0",
                                       "scale 0\nreachBone 2, 0,1,0",
                                       "scale 0\nmoveBone 1\ntranslate x 1\nend",
                                       "play 0, 1\nuseRig deer\nuseRig arm",
                                       "curve 1, 1 as u\nplay 0, 1\ntexturedModel arm\nend",
                                       "texturedModel flat\ntexturedModel deer"};
    for (size_t i = 0; i < MM_COUNT_OF(idle); i++) {
        expect_hand(idle[i], 1 + cos(0.2), sin(0.2));
    }
}

static void a_limb_reaches_when_mirrored_straight_or_short_of_a_bone(void **state) {
    (void)state;
    expect_hand("moveBone 0\nscale z -1\nend\nreachBone 2, 0,1.5,0", 0, 1.5);
    expect_hand("moveBone 1\nrotate z -0.2\nend\nreachBone 2, 1,0,0", 1, 0);
    expect_hand("moveBone 1\nidentity\nend\nreachBone 2, 0,5,0", 0, 1);
    expect_hand("reachBone 2, 1,5,0, 1, 1", 1, 1);
    expect_hand("reachBone 2, -1.5,0,0", -1.5, 0);
}

static void a_curve_and_a_reach_know_a_rigs_bones_as_joints(void **state) {
    (void)state;
    test_scene scene = open_posed("curve 4, 0.1, \"elbow\" as u\nplay \"lift\", u\n"
                                  "texturedModel arm\nend\n"
                                  "reach \"elbow\", 0,1,0\nhinge z 1\ntexturedModel arm\nend");
    const mm_frame *frame = scene_draw(&scene, 0);
    const mm_moving_mesh *tube = mm_frame_draw(frame, 0).mesh;
    for (size_t i = 0; i <= 4; i++) {
        const double time = (double)i / 4;
        assert_near(tube->points[0][i], (1 + time) * cos(1.5 * time), 1e-3);
        assert_near(tube->points[1][i], (1 + time) * sin(1.5 * time), 1e-3);
    }
    assert_int_equal(frame->joint_count, 3);
    assert_near(mm_affine_origin(&mm_frame_joint(frame, 1)->matrix).y, 1, 2e-4);
    scene_close(&scene);
}

static void a_ray_meets_a_mesh_in_its_pose(void **state) {
    (void)state;
    test_scene scene = open_posed("state far = 0\nmoveBone 2\nidentity\ntranslate z -4\nend\n"
                                  "texturedModel arm\n"
                                  "on tick\ntranslate 0.2, 0.2, 0\nset far = pickDistance(9)\nend");
    scene_draw(&scene, 0.1);
    assert_near(mm_world_state(scene.world, "far"), 4, 1e-5);
    scene_close(&scene);
}

static void mistakes(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"useRig flat\natBone \"a\"", "has no bone \"a\"; it has none"},
        {"useRig deer\natBone \"zzzzzzzz\"", "and more, which `mm dis` lists"},
        {"morph \"frown\", 1", "has no morph target \"frown\"; it has \"curl\""},
        {"atBone -1", "no bone number -1"},
        {"atBone 0.5", "no bone number 0.5"},
        {"scale seconds(arm, 9 + t)", "no clip number 9"},
        {"play 0, 0, 1, \"foot\"", "no bone \"foot\""},
        {"reachBone \"foot\", 0,0,0", "no bone \"foot\""},
        {"reachBone 0, 0,0,0, 1, 1", "cannot turn 1 bone above"},
        {"moveBone \"foot\"\nend", "no bone \"foot\""},
        {"def f\nuseRig arm\nend\nmoveBone 0\nf\nend", "'useRig' cannot run inside 'moveBone'"},
        {"def f\nmorph 0, 1\nend\nmoveBone 0\nf\nend", "'morph' cannot run inside 'moveBone'"},
        {"moveBone 0\nscale 1e30\nscale 1e30\nend", "grown too large"},
        {"moveBone 0\nscale 1e30\nend\nscale 1e30\natBone 1\njoint \"j\"", "grown too large"},
        {"moveBone 0\nscale 1e30\nend\nscale 1e30\nmoveBone 1\nend", "grown too large"},
        {"moveBone 0\nscale 1e30\nend\nscale 1e30\ntexturedModel arm", "grown too large"}};
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        test_scene scene = open_posed(cases[i][0]);
        if (mm_world_draw(scene.world, 0, NULL)) {
            fail_msg("this draws:\n%s", cases[i][0]);
        }
        assert_contains(scene_error(&scene, 0), cases[i][1]);
        scene_close(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_has_no_weight_or_no_size_leaves_the_pose),
        cmocka_unit_test(a_limb_reaches_when_mirrored_straight_or_short_of_a_bone),
        cmocka_unit_test(a_curve_and_a_reach_know_a_rigs_bones_as_joints),
        cmocka_unit_test(a_ray_meets_a_mesh_in_its_pose), cmocka_unit_test(mistakes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
