/* An OpenGL context for drawing with no window to show. */
#ifndef MM_RENDER_CONTEXT_CONTEXT_H
#define MM_RENDER_CONTEXT_CONTEXT_H

#include "render/gl/renderer.h"
#include "vm/base/buffer.h"

typedef struct mm_context {
    mm_gl_loader *load;
    void (*close)(struct mm_context *context);
    void *display;
    void *handle;
} mm_context;

/* Devices are counted from 1. */
enum {
    MM_BEST_DEVICE = 0
};

/* Makes one current on this thread: on a GPU if there is one, or else in software. It goes through
 * EGL, which needs no display. Failing that it uses a hidden window, which needs the main thread,
 * and whose closing shuts down GLFW. False, with the cause in `report`, if neither works. */
bool mm_context_open(mm_context *context, mm_report *report);

/* The same for MM_BEST_DEVICE. For any other it is that device of the list, or nothing. */
bool mm_context_open_device(mm_context *context, int device, mm_report *report);

void mm_context_close(mm_context *context);

/* Appends a line for each device: its number, its name, and whether it is software or the one that
 * MM_BEST_DEVICE gives. False, with the cause in `report`, if there is none. */
bool mm_context_list_devices(mm_buffer *text, mm_report *report);

#endif
