/* A frame, as the public header shows it. */
#include "vm/frame/frame.h"

#include <string.h>

double mm_frame_time(const mm_frame *frame) {
    return frame->time;
}

const mm_program *mm_frame_program(const mm_frame *frame) {
    return frame->program;
}

size_t mm_frame_draw_count(const mm_frame *frame) {
    return frame->draw_count;
}

const char *mm_frame_draw_op(const mm_frame *frame, size_t draw) {
    return draw < frame->draw_count ? mm_opcode_describe(mm_frame_draw(frame, draw).op)->name
                                    : NULL;
}

bool mm_frame_draw_matrix(const mm_frame *frame, size_t draw, float out[16]) {
    if (draw >= frame->draw_count) {
        return false;
    }
    mm_affine_to_columns(mm_frame_draw(frame, draw).matrix, out);
    return true;
}

bool mm_frame_draw_color(const mm_frame *frame, size_t draw, float out[4]) {
    if (draw >= frame->draw_count) {
        return false;
    }
    memcpy(out, mm_frame_draw(frame, draw).paint->color, 4 * sizeof *out);
    return true;
}

size_t mm_frame_draw_operands(const mm_frame *frame, size_t draw, float *out, size_t capacity) {
    if (draw >= frame->draw_count) {
        return 0;
    }
    const mm_draw found = mm_frame_draw(frame, draw);
    const size_t count = mm_opcode_letter_count(found.op);
    for (size_t i = 0; i < count && i < capacity; i++) {
        out[i] = found.operands->at[i];
    }
    return count;
}

uint64_t mm_frame_draw_actor(const mm_frame *frame, size_t draw) {
    return draw < frame->draw_count ? mm_frame_draw(frame, draw).actor : 0;
}

size_t mm_frame_joint_count(const mm_frame *frame) {
    return frame->joint_count;
}

const char *mm_frame_joint_name(const mm_frame *frame, size_t joint) {
    return joint < frame->joint_count ? mm_frame_joint(frame, joint)->name : NULL;
}

bool mm_frame_joint_matrix(const mm_frame *frame, size_t joint, float out[16]) {
    if (joint >= frame->joint_count) {
        return false;
    }
    mm_affine_to_columns(&mm_frame_joint(frame, joint)->matrix, out);
    return true;
}

uint64_t mm_frame_joint_actor(const mm_frame *frame, size_t joint) {
    return joint < frame->joint_count ? mm_frame_joint(frame, joint)->actor : 0;
}

ptrdiff_t mm_frame_joint_parent(const mm_frame *frame, size_t joint) {
    const mm_joint *parent =
        joint < frame->joint_count ? mm_frame_joint(frame, joint)->parent : NULL;
    return parent ? (ptrdiff_t)parent->index : -1;
}

uint32_t mm_frame_joint_address(const mm_frame *frame, size_t joint) {
    return joint < frame->joint_count ? mm_frame_joint(frame, joint)->pc : MM_NO_INDEX;
}

/* In program order the top level comes first, and then the actors by their ids. */
ptrdiff_t mm_frame_find_joint(const mm_frame *frame, uint64_t actor, const char *name) {
    size_t first = 0;
    for (size_t end = frame->joint_count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (mm_frame_joint(frame, middle)->actor < actor) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (size_t i = first; i < frame->joint_count && mm_frame_joint(frame, i)->actor == actor;
         i++) {
        if (strcmp(mm_frame_joint(frame, i)->name, name) == 0) {
            return (ptrdiff_t)i;
        }
    }
    return -1;
}

bool mm_frame_camera(const mm_frame *frame, float matrix[16], float view[16], double *fov) {
    if (!frame->camera) {
        return false;
    }
    if (matrix) {
        mm_affine_to_columns(&frame->camera->view.matrix, matrix);
    }
    if (view) {
        mm_affine inverse = mm_affine_identity();
        mm_affine_invert(&frame->camera->view.matrix, &inverse);
        mm_affine_to_columns(&inverse, view);
    }
    if (fov) {
        *fov = frame->camera->view.projection.fov;
    }
    return true;
}
