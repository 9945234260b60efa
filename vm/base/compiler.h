/* Hints for compilers that take them. */
#ifndef MM_BASE_COMPILER_H
#define MM_BASE_COMPILER_H

#if defined(__GNUC__)
#define MM_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define MM_INLINE static inline __attribute__((always_inline))
#define MM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#else
#define MM_PRINTF(format_index)
#define MM_INLINE static inline
#define MM_LIKELY(condition) (condition)
#endif

#define MM_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
