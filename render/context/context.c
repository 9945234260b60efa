#include "render/context/context.h"

#include "render/context/egl.h"
#include "render/context/hidden_window.h"

#include <stdlib.h>
#include <string.h>

#ifdef MM_WITH_EGL
static const char *const EGL_FAILURE =
    "EGL found no OpenGL 3.3 driver (Mesa has one for any machine)";
#else
static const char *const EGL_FAILURE = "this build has no EGL";
#endif

/* The driver's name for the device of the current context. */
static const char *device_name(const mm_context *context) {
    enum {
        RENDERER = 0x1F01 /* GL_RENDERER */
    };
    const char *(*get_string)(unsigned) = (const char *(*)(unsigned))context->load("glGetString");
    const char *name = get_string ? get_string(RENDERER) : NULL;
    return name ? name : "unnamed";
}

/* Mesa also draws in software for a card that it has no driver for, and only the name shows it. */
static bool is_software(const mm_context *context) {
    const char *name = device_name(context);
    return strstr(name, "llvmpipe") || strstr(name, "softpipe");
}

/* The number of the device that it opens, or 0 for none. */
static int open_best_device(mm_context *context) {
    const int count = mm_egl_count_devices();
    const char *forced = getenv("LIBGL_ALWAYS_SOFTWARE"); /* Mesa's switch */
    const bool wants_gpu = !forced || strcmp(forced, "0") == 0 || strcmp(forced, "false") == 0;
    for (int device = 1; wants_gpu && device <= count; device++) {
        if (!mm_egl_is_software(device) && mm_egl_open_device(context, device)) {
            if (!is_software(context)) {
                return device;
            }
            mm_context_close(context);
        }
    }
    for (int device = 1; device <= count; device++) {
        if (mm_egl_is_software(device) && mm_egl_open_device(context, device)) {
            return device;
        }
    }
    return 0;
}

bool mm_context_open(mm_context *context, mm_report *report) {
    *context = (mm_context){0};
    return open_best_device(context) != 0 || mm_egl_open_surfaceless(context) ||
           mm_hidden_window_open(context, EGL_FAILURE, report);
}

bool mm_context_open_device(mm_context *context, int device, mm_report *report) {
    if (device == MM_BEST_DEVICE) {
        return mm_context_open(context, report);
    }
    *context = (mm_context){0};
    const int count = mm_egl_count_devices();
    if (count == 0) {
        return mm_report_error(report, NULL, "cannot choose a device: %s", EGL_FAILURE);
    }
    if (device < 1 || device > count) {
        return mm_report_error(report, NULL, "there is no device %d; '--device list' shows the %s",
                               device, count == 1 ? "only one" : "ones that there are");
    }
    return mm_egl_open_device(context, device) ||
           mm_report_error(report, NULL, "device %d has no driver for OpenGL 3.3", device);
}

void mm_context_close(mm_context *context) {
    if (context->close) {
        context->close(context);
    }
    *context = (mm_context){0};
}

bool mm_context_list_devices(mm_buffer *text, mm_report *report) {
    const int count = mm_egl_count_devices();
    if (count == 0) {
        return mm_report_error(report, NULL, "cannot list the devices: %s", EGL_FAILURE);
    }
    mm_context context = {0};
    const int best = open_best_device(&context);
    mm_context_close(&context);
    for (int device = 1; device <= count; device++) {
        if (mm_egl_open_device(&context, device)) {
            mm_buffer_printf(text, "%d  %s%s%s\n", device, device_name(&context),
                             is_software(&context) ? ", software" : "",
                             device == best ? ", the default" : "");
            mm_context_close(&context);
        } else {
            mm_buffer_printf(text, "%d  has no driver for OpenGL 3.3\n", device);
        }
    }
    return !text->failed || mm_report_no_memory(report);
}
