/* Hints for compilers that take them. */
#ifndef MM_BASE_COMPILER_H
#define MM_BASE_COMPILER_H

/* To gcc for Windows, `printf` is Microsoft's, which has no %zu. The build uses mingw's own. */
#if defined(__MINGW32__) && !defined(__clang__)
#define MM_PRINTF_STYLE gnu_printf
#else
#define MM_PRINTF_STYLE printf
#endif

#if defined(__GNUC__)
#define MM_PRINTF(index) __attribute__((format(MM_PRINTF_STYLE, index, (index) + 1)))
#define MM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#else
#define MM_PRINTF(index)
#define MM_LIKELY(condition) (condition)
#endif

/* A build that asks for no inlining gets none, so a debugger or gcov sees each function once. */
#if defined(__GNUC__) && !defined(__NO_INLINE__)
#define MM_INLINE static inline __attribute__((always_inline))
#else
#define MM_INLINE static inline
#endif

#define MM_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
