#define _XOPEN_SOURCE 700 /* for realpath() */

#include "vm/base/system.h"

#include <stdint.h>

#if defined(_WIN32)

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int mm_processor_count(void) {
    return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

size_t mm_stack_limit(void) {
    ULONG_PTR low;
    ULONG_PTR high;
    GetCurrentThreadStackLimits(&low, &high);
    return high - low;
}

bool mm_executable_path(mm_buffer *out) {
    char path[MAX_PATH];
    const DWORD size = GetModuleFileNameA(NULL, path, sizeof path);
    if (size == 0 || size == sizeof path) {
        return false;
    }
    mm_buffer_append(out, path, size);
    return !out->failed;
}

#elif defined(__EMSCRIPTEN__)

#include <emscripten/stack.h>

int mm_processor_count(void) {
    return 1; /* the browser's build has no threads */
}

size_t mm_stack_limit(void) {
    return emscripten_stack_get_base() - emscripten_stack_get_end();
}

bool mm_executable_path(mm_buffer *out) {
    (void)out;
    return false;
}

#else

#include <limits.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

int mm_processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

size_t mm_stack_limit(void) {
    struct rlimit stack;
    return getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < SIZE_MAX
               ? (size_t)stack.rlim_cur
               : SIZE_MAX;
}

bool mm_executable_path(mm_buffer *out) {
    char link[PATH_MAX] = "/proc/self/exe";
#ifdef __APPLE__
    if (_NSGetExecutablePath(link, &(uint32_t){sizeof link}) != 0) {
        return false;
    }
#endif
    char path[PATH_MAX];
    if (!realpath(link, path)) {
        return false;
    }
    mm_buffer_append_text(out, path);
    return !out->failed;
}

#endif
