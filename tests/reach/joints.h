/* Reading a frame's joints by name. */
#ifndef MM_TESTS_REACH_JOINTS_H
#define MM_TESTS_REACH_JOINTS_H

#include "tests/support/scene.h"

#include "vm/frame/frame.h"

static inline const mm_affine *joint_named(const mm_frame *frame, const char *name) {
    for (size_t i = 0; i < frame->joint_count; i++) {
        if (strcmp(mm_frame_joint(frame, i)->name, name) == 0) {
            return &mm_frame_joint(frame, i)->matrix;
        }
    }
    fail_msg("there is no joint \"%s\"", name);
    return NULL;
}

static inline double miss(const mm_frame *frame, const char *name, mm_vector goal) {
    return mm_vector_length(mm_vector_subtract(mm_affine_origin(joint_named(frame, name)), goal));
}

#endif
