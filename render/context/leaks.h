/* For builds with AddressSanitizer. Once GLFW unloads the OpenGL driver, all that the driver's
 * globals held looks leaked, so the check for leaks has to come first. */
#ifndef MM_RENDER_CONTEXT_LEAKS_H
#define MM_RENDER_CONTEXT_LEAKS_H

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

/* Call it just before glfwTerminate(). It takes the place of the check at exit. */
static inline void mm_check_leaks_early(void) {
#ifdef MM_CHECKS_LEAKS
    __lsan_do_leak_check();
#endif
}

#endif
