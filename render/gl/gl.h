/* OpenGL's functions, which glad keeps in a struct. */
#ifndef MM_RENDER_GL_GL_H
#define MM_RENDER_GL_GL_H

#include <glad/gl.h>
#include <stddef.h>

typedef GladGLContext mm_gl;

/* OpenGL takes an offset into a buffer as a pointer. */
static inline const void *mm_gl_offset(size_t offset) {
    return (const void *)offset; /* NOLINT(performance-no-int-to-ptr) */
}

#endif
