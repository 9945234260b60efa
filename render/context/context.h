/* An OpenGL context for drawing with no window to show. */
#ifndef MM_RENDER_CONTEXT_CONTEXT_H
#define MM_RENDER_CONTEXT_CONTEXT_H

#include "render/gl/renderer.h"

typedef struct mm_context {
    mm_gl_loader *load;
    void (*close)(struct mm_context *context);
    void *display;
    void *handle;
} mm_context;

/* Makes one current on this thread: through EGL, which needs no display, or failing that in a
 * hidden window, which needs the main thread. False, with the cause in `report`, if neither works.
 * Closing a hidden window shuts down GLFW. */
bool mm_context_open(mm_context *context, mm_report *report);
void mm_context_close(mm_context *context);

/* The first of those ways; it always fails in a build without EGL. */
bool mm_context_open_egl(mm_context *context);

#endif
