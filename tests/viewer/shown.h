/* A program as the viewer holds it, without a window. */
#ifndef MM_TESTS_VIEWER_SHOWN_H
#define MM_TESTS_VIEWER_SHOWN_H

#include "tests/support/scene.h"

#include "render/studio/session.h"

typedef struct shown {
    test_scene scene;
    mm_viewer_setup setup;
    mm_subject subject;
} shown;

static inline void shown_open(shown *self, const char *source, double time) {
    self->scene = scene_open(source);
    self->setup = (mm_viewer_setup){.title = "scene.mm", .world = self->scene.world, .time = time};
    assert_true(mm_subject_open(&self->subject, &self->setup, NULL));
}

static inline void shown_close(shown *self) {
    mm_subject_close(&self->subject);
    scene_close(&self->scene);
}

#endif
