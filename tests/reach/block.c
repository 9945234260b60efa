/* What a `reach` block means, against geometry worked out by hand. */
#include "tests/reach/joints.h"

#include "tests/vm/digest.h"
#include "vm/base/buffer.h"

/* Two bones of length 1 in the plane z = 0. Reaching (1, 1), the elbow is at (1, 0) or (0, 1). */
#define ARM(shoulder, elbow)                                                                       \
    "hinge z " shoulder "\ntranslate x 1\njoint \"elbow\"\nhinge z " elbow                         \
    "\ntranslate x 1\njoint \"hand\"\n"

typedef struct place {
    const char *joint;
    mm_vector at;
} place;

#define assert_places(source, ...) check_places(source, (const place[]){__VA_ARGS__, {0}})

static void check_places(const char *source, const place *places) {
    test_scene scene = scene_open(source);
    const mm_frame *frame = scene_draw(&scene, 0);
    for (; places->joint; places++) {
        if (!(miss(frame, places->joint, places->at) < 1e-3)) {
            const mm_vector at = mm_affine_origin(joint_named(frame, places->joint));
            fail_msg("\"%s\" is at %g, %g, %g in:\n%s", places->joint, at.x, at.y, at.z, source);
        }
    }
    scene_close(&scene);
}

static void the_angles_choose_among_the_solutions_and_limits_outrank_them(void **state) {
    (void)state;
    assert_places("reach \"hand\", 1,1,0\n" ARM("0.3", "1") "end\n", {"hand", {1, 1, 0}},
                  {"elbow", {1, 0, 0}});
    assert_places("reach \"hand\", 1,1,0\n" ARM("1000*tau + 1.2", "-1") "end\n",
                  {"elbow", {0, 1, 0}});
    assert_places("reach \"hand\", 1,1,0\n" ARM("0.3", "1, -2, 0") "end\n", {"hand", {1, 1, 0}},
                  {"elbow", {0, 1, 0}});
}

static void it_comes_as_near_as_it_can(void **state) {
    (void)state;
    assert_places("reach \"hand\", 0,9,4\n" ARM("0.3", "1") "end\n", {"hand", {0, 2, 0}});
    assert_places("reach \"hand\", -9,0,0\n" ARM("0", "0") "end\n", {"hand", {-2, 0, 0}});
    assert_places("reach \"hand\", 1.2,0,0\n" ARM("0", "0, 0, 3") "end\n",
                  {"elbow", {0.6, -0.8, 0}});
    assert_places("reach \"hand\", 1,5,0\n" ARM("0, 0, 0", "0") "end\n", {"hand", {1, 1, 0}});
}

static void the_goal_is_in_the_world_under_any_scale_or_mirror(void **state) {
    (void)state;
    assert_places(
        "translate 5,0,0\nscale -3,0.5,1\nreach \"hand\", 2,0.5,0\n" ARM("0.3", "1") "end\n",
        {"hand", {2, 0.5, 0}}, {"elbow", {2, 0, 0}});
    assert_places("reach \"hand\", 1,1.5,0.5\nhinge y 0\nscale 2,1,0.5\n" ARM("0.3", "1") "end\n",
                  {"hand", {1, 1.5, 0.5}});
    assert_places("reach \"hand\", 1,1,0\nscale 0\n" ARM("0.3", "1") "end\n", {"hand", {0, 0, 0}});
}

static void only_the_hinges_that_carry_the_first_such_joint_turn(void **state) {
    (void)state;
    assert_places("def finger\n push\n hinge z 0\n translate x 1\n joint \"finger\"\n pop\nend\n"
                  "def arm\n" ARM(
                      "0.3", "1") "end\n"
                                  "hinge z 0\nreach \"hand\", 1,1,0\nfinger\narm\n"
                                  "hinge z 0\ntranslate x 1\njoint \"hand\"\njoint \"last\"\nend\n"
                                  "translate x 1\njoint \"after\"\n",
                  {"finger", {1, 0, 0}}, {"hand", {1, 1, 0}}, {"last", {1, 2, 0}},
                  {"after", {1, 3, 0}});
    assert_places("reach \"hand\", 1,1,0\nhinge z 0\ntranslate x 1\njoint \"lost\"\nidentity\n" ARM(
                      "0.3", "1") "end\n",
                  {"lost", {1, 0, 0}}, {"hand", {1, 1, 0}});
    assert_places("reach \"hand\", 1,1,0\njoint \"hand\"\nend\n", {"hand", {0, 0, 0}});
}

static void count_line(const char *line, void *user) {
    (void)line;
    ++*(int *)user;
}

static void the_body_acts_once(void **state) {
    (void)state;
    test_scene scene =
        scene_open("let n = 0\nreach \"hand\", 1,1,0\nset n = n + 1\nprint \"once\"\n"
                   "drawSphere 1\n" ARM("0.3", "1") "end\nidentity\ntranslate x n\njoint \"n\"\n");
    int lines = 0;
    mm_world_set_print(scene.world, count_line, &lines);
    const mm_frame *frame = scene_draw(&scene, 0);
    assert_int_equal(lines, 1);
    assert_int_equal(frame->draw_count, 1);
    assert_int_equal(frame->joint_count, 3);
    assert_near(miss(frame, "n", (mm_vector){1, 0, 0}), 0, 0);
    scene_close(&scene);
}

/* The spine alone carries the head, so it stands up; the arm then starts from (0, 1). */
static void a_shared_spine_serves_the_outer_goal(void **state) {
    (void)state;
    assert_places("reach \"head\", 0,1,0\nreach \"hand\", 1,2,0\nhinge z 1\ntranslate x 1\n"
                  "push\n" ARM("-0.3", "-1") "pop\njoint \"head\"\nend\nend\n",
                  {"head", {0, 1, 0}}, {"elbow", {0, 2, 0}}, {"hand", {1, 2, 0}});
}

static void a_curve_traces_a_reaching_hand(void **state) {
    (void)state;
    test_scene scene = scene_open("def arm height\nreach \"hand\", 1,height,0\n" ARM(
        "0.3", "1") "end\nend\n"
                    "reach \"hand\", 1,1,0\ncurve 20, 0.01, \"hand\" as u\narm u\nend\n" ARM(
                        "0.3", "1") "end\n");
    const mm_frame *frame = scene_draw(&scene, 0);
    assert_near(miss(frame, "hand", (mm_vector){1, 1, 0}), 0, 2e-4);
    const mm_moving_mesh *tube = mm_frame_draw(frame, 0).mesh;
    for (size_t i = 0; i <= 20; i++) {
        assert_near(tube->points[0][i], 1, 2e-4);
        assert_near(tube->points[1][i], (double)i / 20, 2e-4);
    }
    scene_close(&scene);
}

static void faults_name_the_reach(void **state) {
    (void)state;
    test_scene scene = scene_open(
        "def arm\n" ARM("0", "0") "end\nreach select(t < 1, \"hand\", \"foot\"), 1,1,0\n"
                                  "repeat select(t > 2, 2000, 1)\nhinge x 0\nend\narm\nend\n");
    assert_contains(scene_error(&scene, 1),
                    "scene.mm:9:1: error: this 'reach' names no joint \"foot\"");
    assert_contains(scene_error(&scene, 3), "only 1024 hinges");
    assert_near(miss(scene_draw(&scene, 0), "hand", (mm_vector){1, 1, 0}), 0, 2e-4);
    scene_close(&scene);
}

/* An elbow straightens ever faster as its goal nears the edge of reach, so that part is left out.
 * Elsewhere, no joint's path may have a corner. */
static void a_moving_goal_makes_no_jitter(void **state) {
    (void)state;
    test_scene scene =
        scene_open("reach \"hand\", t*cos(t/3), t*sin(t/3), t/4\nrepeat 6\n"
                   "hinge y 0.1, -1, 1\nhinge z 0.2, -1, 1\ntranslate x 1/3\njoint \"bone\"\nend\n"
                   "joint \"hand\"\nend\n");
    mm_vector places[3][6];
    for (int step = 0; step < 1500; step++) {
        const double time = 1.2 + step / 500.0;
        const mm_frame *frame = scene_draw(&scene, time);
        for (size_t i = 0; i < 6; i++) {
            places[step % 3][i] = mm_affine_origin(&mm_frame_joint(frame, i)->matrix);
            if (step >= 2 && fabs(time * hypot(1, 0.25) - 2) > 0.06) {
                const mm_vector ends =
                    mm_vector_add(places[step % 3][i], places[(step + 1) % 3][i]);
                const mm_vector bend =
                    mm_vector_subtract(ends, mm_vector_scale(places[(step + 2) % 3][i], 2));
                assert_near(mm_vector_length(bend), 0, 1e-3);
            }
        }
    }
    scene_close(&scene);
}

static void lanes_threads_and_instruction_sets_give_the_same_bits(void **state) {
    (void)state;
    test_scene scene = scene_open(
        "def bone i\n if hash(i, 7) < 0.5\n  hinge y 0.2, -1, 1\n else\n  hinge hash(i), 1, 1, "
        "0.3\n end\n"
        " translate x 0.5\n drawSphere 0.1\nend\n"
        "repeat 300 as i\n push\n translate z i\n"
        " reach \"hand\", 3*hash(i, 1), hash(i, 2) + t, i + hash(i, 3)\n"
        "  repeat i % 4 as j\n   bone i + j\n  end\n"
        "  if i % 3 == 0\n   push\n   reach \"toe\", 0, -1, i\n    bone i\n    bone -i\n    joint "
        "\"toe\"\n   end\n   pop\n  end\n" ARM("0.3", "1, 0, 2") " end\n pop\nend\n");
    const digest exact = exact_digest_of(scene.program);
    assert_false(exact.failed);
    const mm_tuning tunings[] = {{.isa = MM_ISA_PLAIN}, {.width = 5}, {.threads = 3}, {.width = 1}};
    for (size_t i = 0; i < MM_COUNT_OF(tunings); i++) {
        const digest other = digest_of(scene.program, tunings[i]);
        assert_int_equal(other.bits, exact.bits);
        assert_true(tunings[i].width == 1 || other.runs < other.draws);
    }
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_angles_choose_among_the_solutions_and_limits_outrank_them),
        cmocka_unit_test(it_comes_as_near_as_it_can),
        cmocka_unit_test(the_goal_is_in_the_world_under_any_scale_or_mirror),
        cmocka_unit_test(only_the_hinges_that_carry_the_first_such_joint_turn),
        cmocka_unit_test(the_body_acts_once),
        cmocka_unit_test(a_shared_spine_serves_the_outer_goal),
        cmocka_unit_test(a_curve_traces_a_reaching_hand),
        cmocka_unit_test(faults_name_the_reach),
        cmocka_unit_test(a_moving_goal_makes_no_jitter),
        cmocka_unit_test(lanes_threads_and_instruction_sets_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
