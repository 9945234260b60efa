/* Every count of threads gives the bits of one. CI also runs this under ThreadSanitizer. */
#include "tests/vm/digest.h"
#include "tests/vm/random_program.h"

#include <pthread.h>

static void any_count_of_threads_gives_the_bits_of_one(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        mm_program *program = random_program(seed, 1500, seed % 3 ? FIRST_WORDS : ALL_WORDS);
        const digest alone = digest_of(program, (mm_tuning){.threads = 1});
        const digest shared = digest_of(program, (mm_tuning){.threads = 2 + (int)seed % 4});
        assert_true(shared.bits == alone.bits);
        assert_int_equal(shared.runs, alone.runs);
        mm_program_free(program);
    }
}

static void the_first_error_wins_whichever_thread_meets_one(void **state) {
    (void)state;
    test_scene scene = scene_open("repeat 100000 as i\n"
                                  " drawSphere 1 / (i - 99000)\n"
                                  " drawSphere 1 / (i - 70000)\nend\n");
    mm_world_set_threads(scene.world, 4);
    const char *message = scene_error(&scene, 0);
    assert_contains(message, "scene.mm:3:");
    assert_contains(message, "round 70000");
    assert_int_equal(mm_report_error_count(scene.report), 1);
    scene_close(&scene);
}

static void limits_count_the_work_of_all_threads(void **state) {
    (void)state;
    for (uint64_t most = 99999; most <= 100000; most++) {
        mm_limits *limits = mm_limits_new();
        mm_limits_set(limits, "draws", most);
        test_scene scene = scene_open_limited("repeat 100000 as i\n drawSphere i\nend\n", limits);
        mm_world_set_threads(scene.world, 3);
        assert_int_equal(mm_world_draw(scene.world, 0, NULL) != NULL, most == 100000);
        scene_close(&scene);
        mm_limits_free(limits);
    }
}

typedef struct caller {
    pthread_t thread;
    bool strayed;
} caller;

static double double_the_time(int var_id, double time, void *user) {
    caller *c = user;
    c->strayed |= !pthread_equal(c->thread, pthread_self());
    return var_id == 0 ? 2 * time : NAN;
}

static void the_callback_stays_on_the_callers_thread(void **state) {
    (void)state;
    test_scene scene = scene_open("var fed\nvar own = fed + 1\n"
                                  "repeat 50000 as i\n drawSphere own + i\nend\n"
                                  "repeat 50000 as i\n drawSphere eval(own, i)\nend\n");
    caller c = {pthread_self(), false};
    mm_world_set_eval(scene.world, double_the_time, &c);
    mm_world_set_threads(scene.world, 4);
    const mm_frame *frame = scene_draw(&scene, 3);
    assert_true(mm_frame_draw(frame, 49999).operands->at[0] == 7 + 49999);
    assert_true(mm_frame_draw(frame, 99999).operands->at[0] == 2 * 49999 + 1);
    assert_false(c.strayed);
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_count_of_threads_gives_the_bits_of_one),
        cmocka_unit_test(the_first_error_wins_whichever_thread_meets_one),
        cmocka_unit_test(limits_count_the_work_of_all_threads),
        cmocka_unit_test(the_callback_stays_on_the_callers_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
