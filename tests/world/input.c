/* Keys, the mouse, `set` events, and the files that hold them. */
#include "tests/world/play.h"

static const char listener[] =
    "param stride = 1, 0, 9\n"
    "state held = 0\nstate presses = 0\nstate dx = 0\nstate dy = 0\nstate walked = 0\n"
    "on tick\n set held = held + key(\"w\")\n set presses = presses + pressed(\"w\")\n"
    " set dx = mouseDx\n set dy = mouseDy\n set walked = walked + stride\nend\n"
    "translate mouseX, mouseY, stride\ndrawSphere 1\n";

static mm_vector drawn_at(const test_scene *scene, double time) {
    return mm_affine_origin(mm_frame_draw(scene_draw(scene, time), 0).matrix);
}

static void an_event_acts_from_the_first_tick_at_or_after_its_time(void **state) {
    (void)state;
    test_scene scene = scene_open(listener);
    give_input(&scene, "2.05 down w\n2.1 down w\n2.1001 up w\n");
    play_to(&scene, 122);
    assert_near(state_of(&scene, "held"), 0, 0);
    play_to(&scene, 123);
    assert_near(state_of(&scene, "held"), 1, 0);
    play_to(&scene, 200);
    assert_near(state_of(&scene, "held"), 4, 0);
    assert_near(state_of(&scene, "presses"), 1, 0);
    scene_close(&scene);
}

static void a_tap_between_two_ticks_is_pressed_but_never_held(void **state) {
    (void)state;
    test_scene scene = scene_open(listener);
    give_input(&scene, "0.001 down w\n0.002 up w\n1 down w\n1 up w\n");
    play_to(&scene, 100);
    assert_near(state_of(&scene, "presses"), 2, 0);
    assert_near(state_of(&scene, "held"), 0, 0);
    scene_close(&scene);
}

static void the_mouse_moves_for_one_tick_and_the_pointer_stays(void **state) {
    (void)state;
    test_scene scene = scene_open(listener);
    assert_true(mm_world_input_mouse(scene.world, 0.99, 40, -3));
    assert_true(mm_world_input_mouse(scene.world, 1, 2, 1));
    assert_true(mm_world_input_pointer(scene.world, 1, 0.25, 0.75));
    assert_near(drawn_at(&scene, 0.999).x, 0.5, 0);
    play_to(&scene, 60);
    assert_near(state_of(&scene, "dx"), 42, 0);
    assert_near(state_of(&scene, "dy"), -2, 0);
    assert_near(drawn_at(&scene, 1.02).y, 0.75, 0);
    assert_near(state_of(&scene, "dx"), 0, 0);
    scene_close(&scene);
}

static void a_program_with_no_handlers_reads_input_at_any_time(void **state) {
    (void)state;
    test_scene scene = scene_open("translate key(\"w\"), pressed(\"w\"), mouseDx\ndrawSphere 1\n");
    give_input(&scene, "1 down w\n1 mouse 5 0\n1e9 up w\n");
    const double times[] = {1e8, 1, 0.5, 1.02, 1e300, 1};
    const double sums[] = {1, 7, 0, 1, 0, 7};
    for (size_t i = 0; i < MM_COUNT_OF(times); i++) {
        const mm_vector at = drawn_at(&scene, times[i]);
        assert_near(at.x + at.y + at.z, sums[i], 0);
    }
    assert_true(mm_world_input_key(scene.world, 0.5, "W", true));
    assert_near(drawn_at(&scene, 1).y, 0, 0);
    assert_int_equal(mm_world_ticks(scene.world), 0);
    scene_close(&scene);
}

/* ---- Intents ---- */

static const char intents[] =
    "state bits = 0\non tick\n set bits = (movingForward + 2*movingBack + 4*turningLeft +\n"
    " 8*turningRight + 16*(movingUp + 2*movingDown + 4*slidingLeft + 8*slidingRight) +\n"
    " 256*(lookingUp + 2*lookingDown + 4*twistingCounterClockwise + 8*twistingClockwise))\nend\n";

static void each_intent_follows_its_arrow_and_modifier(void **state) {
    (void)state;
    test_scene scene = scene_open(intents);
    const char *arrows[] = {"up", "down", "left", "right"};
    const int shifts[] = {0, 4, 8, 4}; /* plain, Ctrl, Alt, both */
    for (int i = 0; i < 16; i++) {
        assert_true(mm_world_release_keys(scene.world, i + 1));
        assert_true(mm_world_input_key(scene.world, i + 1, arrows[i % 4], true));
        assert_true(mm_world_input_key(scene.world, i + 1, "ctrl", i / 4 & 1));
        assert_true(mm_world_input_key(scene.world, i + 1, "alt", i / 4 & 2));
        play_to(&scene, 60 * (i + 1));
        assert_near(state_of(&scene, "bits"), 1 << (i % 4 + shifts[i / 4]), 0);
    }
    scene_close(&scene);
}

static void no_intent_sticks_whatever_the_order_of_release(void **state) {
    (void)state;
    test_scene scene = scene_open(intents);
    give_input(&scene, "1 down up\n2 down ctrl\n3 up up\n4 up ctrl\n5 down left\n5 down alt\n");
    assert_true(mm_world_release_keys(scene.world, 6));
    const double bits[] = {0, 1, 16, 0, 0, 1024, 0};
    for (int second = 0; second <= 6; second++) {
        play_to(&scene, 60 * second);
        assert_near(state_of(&scene, "bits"), bits[second], 0);
    }
    scene_close(&scene);
}

static mm_reads reads_of(const char *source) {
    test_scene scene = scene_open(source);
    const mm_reads reads = mm_program_reads(scene.program);
    scene_close(&scene);
    return reads;
}

static void a_program_reads_only_what_its_reachable_code_names(void **state) {
    (void)state;
    mm_reads reads = reads_of("def unused\n translate x key(\"b\") + mouseDx\nend\n"
                              "translate pressed(\"A\"), mouseY, slidingLeft\nprint \"c\"\n");
    assert_int_equal(reads.keys, mm_key_bit(MM_KEY_A) | mm_key_bit(MM_KEY_LEFT) |
                                     mm_key_bit(MM_KEY_CTRL) | mm_key_bit(MM_KEY_ALT));
    assert_true(reads.pointer && !reads.motion);
    reads = reads_of("func held(name) = key(name)\ntranslate held(\"tab\"), mouseDy, 0\n");
    assert_int_equal(reads.keys, mm_key_bit(MM_KEY_TAB));
    assert_true(reads.motion && !reads.pointer);
}

/* ---- Variables ---- */

static double seven(int var_id, double time, void *user) {
    (void)var_id, (void)time, (void)user;
    return 7;
}

static void a_set_event_outranks_the_host_which_outranks_the_callback(void **state) {
    (void)state;
    test_scene scene = scene_open(listener);
    play_to(&scene, 10);
    mm_world_set_eval(scene.world, seven, NULL);
    play_to(&scene, 10);
    assert_near(state_of(&scene, "walked"), 70, 0);
    play_to(&scene, 0);
    assert_true(mm_world_set_variable(scene.world, 0, 2));
    give_input(&scene, "1 set stride 3\n2 set stride none\n");
    play_to(&scene, 130);
    assert_near(state_of(&scene, "walked"), 59 * 2 + 60 * 3 + 11 * 7, 0);
    const double strides[] = {2, 3, 7};
    for (int second = 2; second >= 0; second--) {
        mm_value stride;
        assert_true(mm_world_variable_at(scene.world, 0, second, &stride, scene.report));
        assert_near(stride.number, strides[second], 0);
    }
    assert_int_equal(mm_world_ticks(scene.world), 130);
    scene_close(&scene);
}

static void a_slider_shows_at_once_and_leaves_the_past_alone(void **state) {
    (void)state;
    test_scene scene = scene_open(listener);
    for (int stride = 4; stride <= 5; stride++) {
        scene_draw(&scene, 1);
        assert_true(mm_world_set_variable(scene.world, 0, stride));
        assert_near(drawn_at(&scene, 1).z, stride, 0);
        assert_near(state_of(&scene, "walked"), 60, 0);
    }
    assert_near(drawn_at(&scene, 0.99).z, 1, 0);
    play_to(&scene, 62);
    assert_near(state_of(&scene, "walked"), 70, 0);
    scene_close(&scene);
}

static void bad_input_from_a_host_is_refused(void **state) {
    (void)state;
    test_scene scene = scene_open(listener);
    assert_false(mm_world_input_key(scene.world, 1, "escape", true));
    assert_false(mm_world_input_key(scene.world, NAN, "w", true));
    assert_false(mm_world_input_mouse(scene.world, 1, INFINITY, 0));
    assert_false(mm_world_input_pointer(scene.world, 1, 0, NAN));
    assert_false(mm_world_set_variable(scene.world, 1, 0));
    assert_false(mm_world_set_variable(scene.world, 0, INFINITY));
    assert_false(mm_world_input_set(scene.world, 1, -1, 0));
    assert_near(mm_world_input_end(scene.world), 0, 0);
    scene_close(&scene);
}

/* ---- Files ---- */

static void assert_recording(const mm_world *world, const char *expected) {
    mm_buffer text = {0};
    mm_world_write_input(world, &text);
    assert_string_equal(mm_buffer_text(&text), expected);
    mm_buffer_free(&text);
}

#define HEADING "# Motion Machine input, version 1\n"

static void assert_reads_as_the_sample(const char *bytes, size_t size) {
    test_scene scene = scene_open(listener);
    assert_true(mm_world_input_text(scene.world, bytes, size, "input.txt", scene.report));
    assert_recording(scene.world, HEADING "0.5 down w\n1 mouse 40 -3\n1 pointer 0.25 0.5\n"
                                          "2.5 set stride 1.2\n");
    scene_close(&scene);
}

static void every_form_of_a_file_gives_the_same_events(void **state) {
    (void)state;
    const char *forms[] = {
        HEADING "0.5 down w\n1.0 mouse 40 -3\n1 pointer 0.25 0.5\n2.5 set stride 1.2\n",
        "\xef\xbb\xbf.5 DOWN W\r\n\r\n1 mouse +40 -3\r\n1 pointer .25 .5\r\n25e-1 set stride 1.2",
        "\t0.5\tdown\xc2\xa0w # caf\xe9\r1 mouse 40 -3  \r1 pointer 0.25 0.5#\r2.5 set stride "
        "1.2\r",
        "2.5 set stride 1.2\n1 mouse 40 -3\n0.5 down w\n1 pointer 0.25 0.5\n"};
    for (size_t i = 0; i < MM_COUNT_OF(forms); i++) {
        assert_reads_as_the_sample(forms[i], strlen(forms[i]));
    }
    char wide[512] = "\xff\xfe";
    for (size_t i = 0; forms[0][i]; i++) {
        wide[2 + 2 * i] = forms[0][i];
    }
    assert_reads_as_the_sample(wide, 2 + 2 * strlen(forms[0]));
}

static void a_bad_file_adds_nothing_and_says_where_and_why(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"1 down w\nsoon up w\n", "input.txt:2:1: error: expected a time in seconds, not 'soon'"},
        {"-1 down w\n", ":1:1: error: expected a time of 0 or more"},
        {"0,5 down w\n", ":1:1: error: '0,5' has a comma"},
        {"1e999 down w\n", ":1:1: error: '1e999' is too large"},
        {"1s down w\n", "not '1s'"},
        {"1\n", ":1:2: error: expected an event"},
        {"1 dwon w\n", ":1:3: error: unknown event 'dwon'; did you mean 'down'?"},
        {"1 release w\n", "the events are down, up, mouse, pointer, aspect and set"},
        {"1 up\n", "expected a key, as in `2 up w`"},
        {"1 down spcae\n", ":1:8: error: unknown key 'spcae'; did you mean 'space'?"},
        {"1 down escape\n", "the keys are the letters"},
        {"1 down w s\n", ":1:10: error: expected the end of the line"},
        {"1 mouse 4\n", "expected a number for y"},
        {"1 pointer nan 0\n", "expected a number for x"},
        {"1 set strid 1\n", "unknown variable 'strid'; did you mean 'stride'?"},
        {"1 set stride=1\n", "a space and its value"},
        {"1 set stride\n", "expected a value"},
        {"1 bad\n2 worse\n", "input.txt:2:3"},
        {"# Motion Machine input, version 2\n1 wheel 3\n", "version 2, from a later"},
        {"1 down aéééééééééééééééééééééééééééééé\n", "'aéééééééééééééééééééé';"}};
    test_scene scene = scene_open(listener);
    for (size_t i = 0; i < MM_COUNT_OF(cases); i++) {
        mm_report_clear(scene.report);
        assert_false(mm_world_input_text(scene.world, cases[i][0], strlen(cases[i][0]), "input.txt",
                                         scene.report));
        assert_contains(mm_report_text(scene.report), cases[i][1]);
    }
    assert_recording(scene.world, HEADING);
    scene_close(&scene);
}

static void a_recording_of_live_play_replays_to_the_same_state(void **state) {
    (void)state;
    test_scene live = scene_open(busy_game);
    uint64_t seed = 1;
    double time = 0;
    for (int frame = 1; frame <= 150; frame++) {
        const double now = mm_world_live_time(live.world);
        const double chance = test_random(&seed);
        assert_true(mm_world_input_key(live.world, now, frame % 3 ? "w" : "space", chance < 0.5));
        assert_true(mm_world_input_mouse(live.world, now, 0, chance / 3));
        assert_true(mm_world_input_pointer(live.world, now, chance, 0));
        assert_true(frame % 20 || mm_world_set_variable(live.world, 0, frame % 40 ? chance : NAN));
        time = frame % 2 ? time + chance / 20 : ceil(time * 60) / 60;
        scene_draw(&live, time);
    }
    mm_buffer recording = {0};
    mm_world_write_input(live.world, &recording);
    test_scene replay = scene_open(busy_game);
    give_input(&replay, mm_buffer_text(&recording));
    scene_draw(&replay, time);
    assert_int_equal(fingerprint(replay.world), fingerprint(live.world));
    assert_recording(replay.world, mm_buffer_text(&recording));
    mm_buffer_free(&recording);
    scene_close(&replay);
    scene_close(&live);
}

static void a_clone_takes_over_the_input_and_the_variables_by_name(void **state) {
    (void)state;
    test_scene old = scene_open("param gone = 0, 0, 9\nparam stride = 1, 0, 9\n");
    assert_true(mm_world_set_variable(old.world, 0, 8) && mm_world_set_variable(old.world, 1, 2));
    give_input(&old, "0.5 set gone 1\n1 set stride 3\n1 down w\n");
    test_scene scene = scene_open(listener);
    mm_world_free(scene.world);
    scene.world = mm_world_clone(old.world, scene.program);
    assert_recording(scene.world, HEADING "1 set stride 3\n1 down w\n");
    play_to(&scene, 60);
    assert_near(state_of(&scene, "walked"), 59 * 2 + 3, 0);
    assert_near(mm_world_input_end(scene.world), 1, 0);
    scene_close(&scene);
    scene_close(&old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_acts_from_the_first_tick_at_or_after_its_time),
        cmocka_unit_test(a_tap_between_two_ticks_is_pressed_but_never_held),
        cmocka_unit_test(the_mouse_moves_for_one_tick_and_the_pointer_stays),
        cmocka_unit_test(a_program_with_no_handlers_reads_input_at_any_time),
        cmocka_unit_test(each_intent_follows_its_arrow_and_modifier),
        cmocka_unit_test(no_intent_sticks_whatever_the_order_of_release),
        cmocka_unit_test(a_program_reads_only_what_its_reachable_code_names),
        cmocka_unit_test(a_set_event_outranks_the_host_which_outranks_the_callback),
        cmocka_unit_test(a_slider_shows_at_once_and_leaves_the_past_alone),
        cmocka_unit_test(bad_input_from_a_host_is_refused),
        cmocka_unit_test(every_form_of_a_file_gives_the_same_events),
        cmocka_unit_test(a_bad_file_adds_nothing_and_says_where_and_why),
        cmocka_unit_test(a_recording_of_live_play_replays_to_the_same_state),
        cmocka_unit_test(a_clone_takes_over_the_input_and_the_variables_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
