/* What every Motion Machine header shares.
 *
 * Space is right-handed, with y up and -z forward. Angles are radians, times are seconds, and a
 * matrix is 16 floats in column-major order. Text is UTF-8.
 *
 * The libraries hold no global state, and never print or exit. An object serves one thread at a
 * time unless its header says otherwise. Each *_free function accepts NULL. */
#ifndef MOTIONMACHINE_API_H
#define MOTIONMACHINE_API_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MM_VERSION "1.1.0"

/* The number of nothing, where a field or result is a uint32_t. */
#define MM_NO_INDEX UINT32_MAX

/* These two macros mark the declarations of the headers, and are not for hosts to use. */
#ifdef __cplusplus
#define MM_LINKAGE extern "C"
#else
#define MM_LINKAGE extern
#endif

#if defined(__GNUC__)
#define MM_API MM_LINKAGE __attribute__((visibility("default")))
#else
#define MM_API MM_LINKAGE
#endif

/* Gives a variable's value at a time, or NaN to decline. It must be pure, and is called only on
 * the thread that called the library. */
typedef double mm_eval_function(int var_id, double time, void *user);

#endif
