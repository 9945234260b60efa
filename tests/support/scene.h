/* Source text to a program, a world and its frames. A step that goes wrong fails the test, with
 * the report. Link mm_grammar. */
#ifndef MM_TESTS_SCENE_H
#define MM_TESTS_SCENE_H

#include "tests/support/unit.h"

#include <motionmachine/assemble.h>
#include <motionmachine/world.h>

typedef struct test_scene {
    mm_report *report;
    mm_program *program;
    mm_world *world;
} test_scene;

/* The source is called scene.mm in messages, and the seed is 0. `limits` may be NULL. */
static inline test_scene scene_open_limited(const char *source, const mm_limits *limits) {
    test_scene scene = {.report = mm_report_new()};
    assert_non_null(scene.report);
    scene.program = mm_assemble(source, strlen(source), "scene.mm", limits, scene.report);
    if (!scene.program) {
        fail_msg("%s", mm_report_text(scene.report));
    }
    scene.world = mm_world_new(scene.program, 0, limits);
    assert_non_null(scene.world);
    return scene;
}

static inline test_scene scene_open(const char *source) {
    return scene_open_limited(source, NULL);
}

static inline const mm_frame *scene_draw(const test_scene *scene, double time) {
    const mm_frame *frame = mm_world_draw(scene->world, time, scene->report);
    if (!frame) {
        fail_msg("%s", mm_report_text(scene->report));
    }
    return frame;
}

/* For a frame that must end in a run-time error: the messages, which last until the next call. */
static inline const char *scene_error(const test_scene *scene, double time) {
    mm_report_clear(scene->report);
    assert_null(mm_world_draw(scene->world, time, scene->report));
    return mm_report_text(scene->report);
}

static inline void scene_close(test_scene *scene) {
    mm_world_free(scene->world);
    mm_program_free(scene->program);
    mm_report_free(scene->report);
    *scene = (test_scene){0};
}

#endif
