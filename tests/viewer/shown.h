/* A program as the viewer holds it, without a window. */
#ifndef MM_TESTS_VIEWER_SHOWN_H
#define MM_TESTS_VIEWER_SHOWN_H

#include "tests/support/scene.h"

#include "render/studio/session.h"

typedef struct shown {
    test_scene scene;
    mm_studio_setup setup;
    mm_session session;
} shown;

static inline void shown_open(shown *self, const char *source, double time) {
    self->scene = scene_open(source);
    self->setup = (mm_studio_setup){.title = "scene.mm", .world = self->scene.world, .time = time};
    assert_true(mm_session_open(&self->session, &self->setup, NULL));
}

static inline void shown_close(shown *self) {
    mm_session_close(&self->session);
    scene_close(&self->scene);
}

#endif
