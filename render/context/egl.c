#include "render/context/egl.h"

#ifdef MM_WITH_EGL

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

static bool has_word(const char *extensions, const char *name) {
    return extensions && strstr(extensions, name);
}

static bool has_extension(const char *name) {
    return has_word(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS), name);
}

static int find_devices(EGLDeviceEXT devices[MOST_DEVICES]) {
    const PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && has_extension("EGL_EXT_platform_device") && query(MOST_DEVICES, devices, &count)
               ? count
               : 0;
}

static EGLDeviceEXT find_device(int number) {
    EGLDeviceEXT devices[MOST_DEVICES];
    return number >= 1 && number <= find_devices(devices) ? devices[number - 1] : EGL_NO_DEVICE_EXT;
}

int mm_egl_count_devices(void) {
    EGLDeviceEXT devices[MOST_DEVICES];
    return find_devices(devices);
}

bool mm_egl_is_software(int device) {
    const PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    return query &&
           has_word(query(find_device(device), EGL_EXTENSIONS), "EGL_MESA_device_software");
}

bool mm_egl_open_device(mm_context *context, int device) {
    EGLDeviceEXT found = find_device(device);
    return found != EGL_NO_DEVICE_EXT &&
           open_on(context, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, found, NULL));
}

bool mm_egl_open_surfaceless(mm_context *context) {
    return has_extension("EGL_MESA_platform_surfaceless") &&
           open_on(context, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

#else

int mm_egl_count_devices(void) {
    return 0;
}

bool mm_egl_is_software(int device) {
    (void)device;
    return false;
}

bool mm_egl_open_device(mm_context *context, int device) {
    (void)device;
    return mm_egl_open_surfaceless(context);
}

bool mm_egl_open_surfaceless(mm_context *context) {
    (void)context;
    return false;
}

#endif
