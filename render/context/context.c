#include "render/context/context.h"

#include "render/context/glfw.h"

#ifdef MM_WITH_EGL
static const char *const EGL_FAILURE =
    "EGL found no OpenGL 3.3 driver (Mesa has one for any machine)";
#else
static const char *const EGL_FAILURE = "this build has no EGL, so it needs a display";

bool mm_context_open_egl(mm_context *context) {
    (void)context;
    return false;
}
#endif

static void close_window(mm_context *context) {
    glfwDestroyWindow(context->handle);
    mm_glfw_end();
}

static GLFWwindow *open_window(void) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    mm_glfw_hint_opengl();
    return glfwCreateWindow(16, 16, "mm", NULL, NULL);
}

bool mm_context_open(mm_context *context, mm_report *report) {
    *context = (mm_context){0};
    if (mm_context_open_egl(context)) {
        return true;
    }
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    GLFWwindow *window = glfwInit() ? open_window() : NULL;
    if (!window) {
        const char *cause = NULL;
        glfwGetError(&cause);
        mm_report_error(report, NULL, "cannot draw: %s, and a hidden window failed: %s",
                        EGL_FAILURE, cause ? cause : "no cause was given");
        glfwTerminate();
        return false;
    }
    glfwMakeContextCurrent(window);
    *context = (mm_context){.load = glfwGetProcAddress, .close = close_window, .handle = window};
    return true;
}

void mm_context_close(mm_context *context) {
    if (context->close) {
        context->close(context);
    }
    *context = (mm_context){0};
}
