/* The choice of a device, on machines that this file stands in for by being their EGL. */
#include "tests/support/unit.h"

#include "render/context/context.h"
#include "vm/base/report.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

typedef struct device {
    const char *name; /* NULL if it has no driver */
    const char *extensions;
} device;

static const device SOFTWARE = {"llvmpipe (LLVM 15)", "EGL_MESA_device_software"};
static const device UNKNOWN_CARD = {"llvmpipe (LLVM 15)", "EGL_EXT_device_drm"};
static const device BROKEN_CARD = {NULL, "EGL_EXT_device_drm"};
static const device GPU = {"Big GPU", "EGL_EXT_device_drm"};
static const device SURFACELESS = {"surfaceless", ""};

static const device *const *devices; /* ends with NULL */
static const device *current;
static int open_contexts;

static EGLBoolean query_devices(EGLint most, EGLDeviceEXT *found, EGLint *count) {
    for (*count = 0; *count < most && devices[*count]; ++*count) {
        found[*count] = (void *)devices[*count];
    }
    return EGL_TRUE;
}

static const char *query_device_string(EGLDeviceEXT asked, EGLint name) {
    return ((const device *)asked)->extensions;
}

static const char *get_string(unsigned name) {
    return current->name;
}

mm_gl_function eglGetProcAddress(const char *procname) {
    if (strcmp(procname, "eglQueryDevicesEXT") == 0) {
        return (mm_gl_function)query_devices;
    }
    return strcmp(procname, "glGetString") == 0 ? (mm_gl_function)get_string
                                                : (mm_gl_function)query_device_string;
}

const char *eglQueryString(EGLDisplay dpy, EGLint name) {
    return "EGL_EXT_platform_device EGL_MESA_platform_surfaceless";
}

EGLDisplay eglGetPlatformDisplay(EGLenum platform, void *native_display,
                                 const EGLAttrib *attrib_list) {
    return platform == EGL_PLATFORM_DEVICE_EXT ? native_display : (void *)&SURFACELESS;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
EGLBoolean eglInitialize(EGLDisplay dpy, EGLint *major, EGLint *minor) {
    return ((const device *)dpy)->name != NULL;
}

EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint *attrib_list) {
    open_contexts++;
    return dpy;
}

EGLBoolean eglDestroyContext(EGLDisplay dpy, EGLContext ctx) {
    open_contexts--;
    return EGL_TRUE;
}

EGLBoolean eglMakeCurrent(EGLDisplay dpy, EGLSurface draw, EGLSurface read, EGLContext ctx) {
    current = ctx;
    return EGL_TRUE;
}

EGLBoolean eglBindAPI(EGLenum api) {
    return EGL_TRUE;
}

EGLBoolean eglTerminate(EGLDisplay dpy) {
    return EGL_TRUE;
}

EGLBoolean eglReleaseThread(void) {
    return EGL_TRUE;
}

#define MACHINE(...) (devices = (const device *const[]){__VA_ARGS__, NULL})

static const device *opened(int number) {
    mm_context context;
    const device *result = mm_context_open_device(&context, number, NULL) ? current : NULL;
    mm_context_close(&context);
    assert_int_equal(open_contexts, 0);
    return result;
}

static void a_gpu_comes_before_all_that_draws_in_software(void **state) {
    MACHINE(&SOFTWARE, &UNKNOWN_CARD, &BROKEN_CARD, &GPU);
    assert_ptr_equal(opened(MM_BEST_DEVICE), &GPU);
}

static void software_serves_where_no_gpu_works(void **state) {
    MACHINE(&BROKEN_CARD, &SOFTWARE);
    assert_ptr_equal(opened(MM_BEST_DEVICE), &SOFTWARE);
    MACHINE(&BROKEN_CARD);
    assert_ptr_equal(opened(MM_BEST_DEVICE), &SURFACELESS);
}

static void mesas_switch_asks_for_software(void **state) {
    MACHINE(&GPU, &SOFTWARE);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    assert_ptr_equal(opened(MM_BEST_DEVICE), &SOFTWARE);
    unsetenv("LIBGL_ALWAYS_SOFTWARE");
}

static void a_chosen_device_is_used_or_nothing_is(void **state) {
    MACHINE(&GPU, &BROKEN_CARD, &SOFTWARE);
    assert_ptr_equal(opened(3), &SOFTWARE);
    assert_null(opened(2));
    assert_null(opened(4));
}

static void the_list_numbers_them_as_a_choice_does(void **state) {
    MACHINE(&SOFTWARE, &BROKEN_CARD, &GPU);
    mm_buffer text = {0};
    assert_true(mm_context_list_devices(&text, NULL));
    assert_string_equal(mm_buffer_text(&text), "1  llvmpipe (LLVM 15), software\n"
                                               "2  has no driver for OpenGL 3.3\n"
                                               "3  Big GPU, the default\n");
    assert_int_equal(open_contexts, 0);
    mm_buffer_free(&text);
}

int main(void) {
    unsetenv("LIBGL_ALWAYS_SOFTWARE");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gpu_comes_before_all_that_draws_in_software),
        cmocka_unit_test(software_serves_where_no_gpu_works),
        cmocka_unit_test(mesas_switch_asks_for_software),
        cmocka_unit_test(a_chosen_device_is_used_or_nothing_is),
        cmocka_unit_test(the_list_numbers_them_as_a_choice_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
