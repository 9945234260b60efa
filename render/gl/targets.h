/* What is drawn into. A zeroed target has no storage yet; fitting one binds its framebuffer, and
 * gives false if OpenGL has no memory for it. */
#ifndef MM_RENDER_GL_TARGETS_H
#define MM_RENDER_GL_TARGETS_H

#include "render/gl/gl.h"

#include <stdbool.h>

typedef struct mm_target_form {
    int width;
    int height;
    int samples; /* 0 for no anti-aliasing */
    bool has_depth;
} mm_target_form;

typedef struct mm_target {
    mm_target_form form;
    GLuint framebuffer;
    GLuint buffers[2]; /* colour and depth */
} mm_target;

bool mm_target_fit(const mm_gl *gl, mm_target *target, mm_target_form form);
void mm_target_free(const mm_gl *gl, mm_target *target);

typedef struct mm_shadow_form {
    int side;
    int layers;
    bool is_shallow;   /* its depths have 16 bits, not a float's */
    bool copies_blank; /* to clear a layer, which llvmpipe does several times as fast that way */
} mm_shadow_form;

/* A depth texture with a layer for each shadow map. */
typedef struct mm_shadow_target {
    mm_shadow_form form;
    GLuint framebuffer;
    GLuint texture;
    GLuint blank; /* 0, or the framebuffer of a further layer that is kept cleared */
} mm_shadow_target;

/* It clears `layer`, and drawing then goes there. */
bool mm_shadow_target_fit(const mm_gl *gl, mm_shadow_target *target, mm_shadow_form form,
                          int layer);
void mm_shadow_target_free(const mm_gl *gl, mm_shadow_target *target);

#endif
