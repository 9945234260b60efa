/* A studio as a face holds it, paused, with a picture of 400 by 400. */
#ifndef MM_TESTS_VIEWER_FACE_H
#define MM_TESTS_VIEWER_FACE_H

#include "tests/support/scene.h"

#include "render/studio/actions.h"

typedef struct face {
    test_scene scene;
    mm_studio *studio;
    int patience; /* how many more times it lets work go on */
} face;

static inline bool may_go_on(size_t done, size_t total, void *user) {
    (void)done, (void)total;
    face *self = user;
    return self->patience-- > 0;
}

static inline void finish(face *self) {
    self->patience = INT32_MAX;
    while (mm_studio_advance(self->studio, 0)) {
    }
    mm_studio_picture(self->studio);
}

static inline void face_open(face *self, const char *source) {
    *self = (face){.scene = scene_open(source), .patience = INT32_MAX};
    const mm_studio_setup setup = {.title = "scene.mm",
                                   .world = self->scene.world,
                                   .paused = true,
                                   .progress = {may_go_on, self}};
    self->studio = mm_studio_new(&setup, NULL);
    assert_non_null(self->studio);
    mm_studio_resize(self->studio, 400, 400, 10);
    finish(self);
}

static inline void face_close(face *self) {
    mm_studio_free(self->studio);
    scene_close(&self->scene);
}

#endif
