/* The blocks of shots, moving geometry, reaching and bones. */
#include "tests/grammar/sources.h"

#define FACE "def flap\nface\npoint 0,0,0\npoint 1,0,0\npoint 0,1,0\nend\n"

static void shots_follow_one_another(void **state) {
    (void)state;
    static const char source[] = "shot 2 as k\ntranslate x 1\nprint \"a{}\", k\nend\n"
                                 "print \"{}\", here.x\n"
                                 "shot half(2) as k\nlet twice = 2*k\nprint \"b{}\", twice\nend\n"
                                 "shot 4 as k\nprint \"c{}\", k\nend\nfunc half(n) = n/2";
    static const struct {
        double time;
        const char *prints;
    } frames[] = {{-1, "a0|0"}, {1, "a0.5|0"},  {2, "0|b0"}, {2.5, "0|b1"},
                  {3, "0|c0"},  {4, "0|c0.25"}, {9, "0|c1"}};
    for (size_t i = 0; i < MM_COUNT_OF(frames); i++) {
        expect_prints_at(source, frames[i].time, frames[i].prints);
    }
    expect_prints_at("shot 0.1\nend\nshot 0.1\nend\nshot 0.1\nend\nshot 1\nprint \"d\"\nend", 0.3,
                     "d");
    test_scene scene = open_clean(source);
    assert_near(mm_program_duration(scene.program), 7, 0);
    scene_close(&scene);
    scene = open_clean("shot 1\nend\nduration 3");
    assert_near(mm_program_duration(scene.program), 3, 0);
    scene_close(&scene);
    EXPECT_MESSAGES(
        {"shot t\nend", "1:6: error: 't' cannot be used here"},
        {"shot 0\nend", "1:6: error: a shot must last"},
        {"shot 1e308\nend\nshot 1e308\nend", "3:6: error: the shots are too long"},
        {"shot 1\n  shot 1\n  end\nend", "2:3: error: 'shot' belongs at the top level"},
        {"shot 1\n  scale 1\nshot 1\n  scale 1\nend", "1:1: error: this 'shot' has no 'end'"},
        {"shot 1\npush\nend", "2:1: error: this 'push' has no 'pop'\n3:1: note"});
}

static void blocks_become_their_opcodes(void **state) {
    (void)state;
    static const test_case cases[] = {
        {"surface 2, 3 as u, v\nlet w = u\nscale v*w\nend",
         "2 3 surface local:0 local:1 local:2 * scale drop:1 end return"},
        {"curve 2, t, \"j\" as u\nscale u\nend", "2 t j curve local:0 scale end return"},
        {"curve 2, 1\nend\nmesh\nend", "2 1 curve end mesh end return"},
        {"reach \"j\", 1,2,3\nhinge y 0\nend", "j 1 2 3 reach 0 hinge:1 end return"},
        {"MOVEBONE 2\nend", "2 moveBone end return"}};
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        mm_buffer listing = listing_of(cases[i].source, strlen(cases[i].source));
        assert_string_equal(listing.bytes, cases[i].expected);
        mm_buffer_free(&listing);
    }
    EXPECT_MESSAGES(
        {"surface 2 as u, v\nend",
         "1:1: error: 'surface' cannot take 1 operand; write: surface COLUMNS"},
        {"surface 2, 2 as u\nscale u\nend", "1:17: error: 'surface' needs two names"},
        {"surface 2, 2 as u, u\nend", "1:20: error: 'surface' has the name 'u' twice"},
        {"curve 2, 2 as u, v\nend", "1:15: error: 'curve' needs one name"},
        {"surface 2 2 as u, v\nscale u\nend", "1:11: error: operands are separated by commas"},
        {"reach 1, 1,2,3\nend", "1:7: error: 'reach' needs a string here"},
        {"on tick\ncurve 2, 2\nend\nend", "2:1: error: 'curve' cannot be used in a tick"},
        {"moveBone 1\nplay 0, t\nend", "2:1: error: 'play' cannot be used inside 'moveBone'"},
        {"on tick\naccelerate 0,1,0\nend", "2:1: error: 'accelerate' belongs in an actor's"},
        {"label 1, \"{}\"", "1:10: error: this string has 1 {}"},
        {"hinge x 0, -90, 90", "1:12: warning: angles are in radians"});
}

static void a_face_needs_a_mesh_through_any_defs(void **state) {
    (void)state;
    EXPECT_MESSAGES({FACE "def wing\nflap\nend\nmesh\nwing\nend\nmesh m\nwing\nend", ""},
                    {FACE "def wing\nmesh\nflap\nend\nend\nwing", ""},
                    {"point 0,0,0", "1:1: error: 'point' cannot be used outside an inline mesh"},
                    {FACE "mesh\nflap\nend\nflap",
                     "10:1: error: 'flap' runs 'face', which cannot be used outside\n2:1: note"});
}

static void a_reach_warns_of_moves_that_read_the_world(void **state) {
    (void)state;
#define REACH(body) "reach \"hand\", 1,1,1\n" body "joint \"hand\"\naim y 0,0,0\nend\n"
    EXPECT_MESSAGES(
        {REACH("hinge y 0\naim x 0,0,0\n"), "3:1: warning: 'aim' comes after a hinge"},
        {REACH("arm\n") "def arm\nhinge y 0\nlet h = here.y\nscale h\nend",
         "8:9: warning: 'here' comes after"},
        {REACH("repeat 2\nlookAt 0,0,0\nhinge y 0\nend\n"), "3:1: warning: 'lookAt'"},
        {REACH("hinge y 0\naim 1,1,0, 0,0,0\naim x 0,0,0\n"), "3:1: warning: 'aim'"},
        {"reach select(t, \"a\", \"b\"), 1,1,1\nhinge y 0\njoint \"{}\", t\nscale up.y\n"
         "joint \"b\"\nend",
         "4:7: warning: 'up'"},
        {REACH("aim x 0,0,0\nhinge y 0\ncolor here.x, 1, 1\n"), ""},
        {REACH("hinge y 0\npush\naim x 0,0,0\njoint \"eye\"\npop\n"), ""},
        {REACH("hinge y 0\nidentity\naim x 0,0,0\n"), ""},
        {REACH("f\n") "def f\nif t\nf\nf\nend\nend", ""});
}

static void the_warning_gives_up_on_a_very_deep_chain(void **state) {
    (void)state;
    for (size_t depth = 200; depth <= 201; depth++) {
        mm_buffer source = {0};
        mm_buffer_append_text(&source, "reach \"hand\", 1,1,1\nhinge y 0\naim x 0,0,0\n");
        append_repeated(&source, "push\n", depth);
        mm_buffer_append_text(&source, "joint \"hand\"\n");
        append_repeated(&source, "pop\n", depth);
        mm_buffer_append_text(&source, "end\n");
        expect_messages_within(source.bytes, NULL, depth == 200 ? "3:1: warning: 'aim'" : "");
        mm_buffer_free(&source);
    }
}

static void a_reach_warns_of_a_hinge_that_only_poses_a_bone(void **state) {
    (void)state;
#define BEND "moveBone 1\nhinge y 0\nend\n"
    EXPECT_MESSAGES(
        {REACH(BEND "identity\natBone 2\n"), "3:1: warning: the 'reach' of line 1 cannot turn a"},
        {REACH("moveBone 1\nbend\nend\natBone 2\n") "def bend\nhinge 1,1,0, 0\nend",
         "10:1: warning: *'reachBone'"},
        {"def f m\nreach \"hand\", 1,1,1\n" BEND "texturedModel m\nend\nend",
         "4:1: warning: *'moveBone'"},
        {"def f m\n" REACH(BEND "texturedModel m\nhinge x 0\n") "end", ""},
        {"def f m\n" REACH(BEND "useRig m\natBone 2\n") "end", ""},
        {REACH("hinge x 0\nmoveBone 1\nrotate y 1\nend\natBone 2\n"), ""},
        {"def f m\n" REACH(BEND BEND "atBone 2\nuseRig m\n") "end", "4:1: warning: *'moveBone'"},
        {"def f m\nreach \"hand\", 1,1,1\nhinge y 0\ntexturedModel m\nend\nend", ""},
        {REACH("push\n" BEND "pop\natBone 2\n"), ""},
        {"reach \"hand\", 1,1,1\nmoveBone 1\nhinge y 0\njoint \"hand\"\nend\natBone 2\nend", ""});
}

static void habits_are_shown_our_way(void **state) {
    (void)state;
    EXPECT_MESSAGES({"ortho 2", "1:1: error: *write: orthoCamera HEIGHT"},
                    {"torus 2, 1", "1:1: error: *std/shapes.mm*drawTorus"},
                    {"beginShape", "1:1: error: *between 'mesh' and 'end'"},
                    {"while (t < 1) {\nscale 2\n}", "1:1: error: *repeat MOST"});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_follow_one_another),
        cmocka_unit_test(blocks_become_their_opcodes),
        cmocka_unit_test(a_face_needs_a_mesh_through_any_defs),
        cmocka_unit_test(a_reach_warns_of_moves_that_read_the_world),
        cmocka_unit_test(the_warning_gives_up_on_a_very_deep_chain),
        cmocka_unit_test(a_reach_warns_of_a_hinge_that_only_poses_a_bone),
        cmocka_unit_test(habits_are_shown_our_way)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
