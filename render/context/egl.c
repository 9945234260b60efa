#include "render/context/context.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

enum {
    MOST_DEVICES = 16
};

/* The display stays initialised: EGL gives the whole process the same one, and counts no users. */
static void close_egl(mm_context *context) {
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(context->display, context->handle);
    eglReleaseThread();
}

/* It needs EGL_KHR_no_config_context and EGL_KHR_surfaceless_context, and fails without them. */
static bool open_on(mm_context *context, EGLDisplay display) {
    static const EGLint WANTED[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                    EGL_NONE};
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    EGLContext handle = eglBindAPI(EGL_OPENGL_API)
                            ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, WANTED)
                            : EGL_NO_CONTEXT;
    if (handle == EGL_NO_CONTEXT ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, handle)) {
        eglTerminate(display);
        return false;
    }
    *context = (mm_context){eglGetProcAddress, close_egl, display, handle};
    return true;
}

/* For drivers that have no surfaceless platform. */
static bool open_on_a_device(mm_context *context) {
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query || !query(MOST_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        if (open_on(context, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL))) {
            return true;
        }
    }
    return false;
}

bool mm_context_open_egl(mm_context *context) {
    const char *extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    if (!extensions) {
        return false;
    }
    if (strstr(extensions, "EGL_MESA_platform_surfaceless") &&
        open_on(context, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL))) {
        return true;
    }
    return strstr(extensions, "EGL_EXT_platform_device") && open_on_a_device(context);
}
