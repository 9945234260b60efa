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

#elif defined(__EMSCRIPTEN__)

#include <emscripten/stack.h>

int mm_processor_count(void) {
    return 1; /* the browser's build has no threads */
}

size_t mm_stack_limit(void) {
    return emscripten_stack_get_base() - emscripten_stack_get_end();
}

#else

#include <sys/resource.h>
#include <unistd.h>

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

#endif
