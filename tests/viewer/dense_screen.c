/* Makes GLFW act as it does on a Retina screen, where the window and the pointer are measured in
 * units of two pixels. While there is a file named "minimised", the window has no size. */
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <unistd.h>

void __real_glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height);
GLFWcursorposfun __real_glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback);

void __wrap_glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height);
void __wrap_glfwGetWindowSize(GLFWwindow *window, int *width, int *height);
void __wrap_glfwGetWindowContentScale(GLFWwindow *window, float *across, float *down);
GLFWcursorposfun __wrap_glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback);

static GLFWcursorposfun viewer_callback;

void __wrap_glfwGetFramebufferSize(GLFWwindow *window, int *width, int *height) {
    __real_glfwGetFramebufferSize(window, width, height);
    if (access("minimised", F_OK) == 0) {
        *width = *height = 0;
        fputs("minimised\n", stderr);
    }
}

void __wrap_glfwGetWindowSize(GLFWwindow *window, int *width, int *height) {
    __wrap_glfwGetFramebufferSize(window, width, height);
    *width /= 2;
    *height /= 2;
}

void __wrap_glfwGetWindowContentScale(GLFWwindow *window, float *across, float *down) {
    (void)window;
    *across = 2;
    if (down) {
        *down = 2;
    }
}

static void on_pointer(GLFWwindow *window, double x, double y) {
    viewer_callback(window, x / 2, y / 2);
}

GLFWcursorposfun __wrap_glfwSetCursorPosCallback(GLFWwindow *window, GLFWcursorposfun callback) {
    viewer_callback = callback;
    return __real_glfwSetCursorPosCallback(window, on_pointer);
}
