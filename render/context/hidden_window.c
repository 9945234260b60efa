#include "render/context/hidden_window.h"

#ifdef MM_WITH_GLFW

#include "render/context/glfw.h"

static void close_window(mm_context *context) {
    glfwDestroyWindow(context->handle);
    mm_glfw_end();
}

static GLFWwindow *open_window(void) {
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    mm_glfw_hint_opengl();
    return glfwCreateWindow(16, 16, "mm", NULL, NULL);
}

bool mm_hidden_window_open(mm_context *context, const char *egl_failure, mm_report *report) {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    GLFWwindow *window = glfwInit() ? open_window() : NULL;
    if (!window) {
        const char *cause = NULL;
        glfwGetError(&cause);
        mm_report_error(report, NULL, "cannot draw: %s, and a hidden window failed: %s",
                        egl_failure, cause ? cause : "no cause was given");
        glfwTerminate();
        return false;
    }
    glfwMakeContextCurrent(window);
    *context = (mm_context){.load = glfwGetProcAddress, .close = close_window, .handle = window};
    return true;
}

#else

bool mm_hidden_window_open(mm_context *context, const char *egl_failure, mm_report *report) {
    (void)context;
    return mm_report_error(
        report, NULL, "cannot draw: %s, and a hidden window needs a build with GLFW", egl_failure);
}

#endif
