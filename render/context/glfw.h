/* What the viewer's window and the hidden one share. */
#ifndef MM_RENDER_CONTEXT_GLFW_H
#define MM_RENDER_CONTEXT_GLFW_H

#include <GLFW/glfw3.h>

#if defined(__SANITIZE_ADDRESS__)
#define MM_CHECKS_LEAKS
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define MM_CHECKS_LEAKS
#endif
#endif

#ifdef MM_CHECKS_LEAKS
#include <sanitizer/lsan_interface.h>
#endif

/* Asks that the next window have the OpenGL that the renderer needs. */
static inline void mm_glfw_hint_opengl(void) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
}

/* Once GLFW unloads the OpenGL driver, all that the driver's globals held looks leaked. So with
 * AddressSanitizer the check for leaks comes first, in place of the one at exit. */
static inline void mm_glfw_end(void) {
#ifdef MM_CHECKS_LEAKS
    __lsan_do_leak_check();
#endif
    glfwTerminate();
}

#endif
