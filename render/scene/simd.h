/* Four floats at a time, in the vector types that GCC and Clang share. They become SSE, NEON or
 * WebAssembly's SIMD. Nothing worked out here reaches a trace. */
#ifndef MM_RENDER_SCENE_SIMD_H
#define MM_RENDER_SCENE_SIMD_H

#include "vm/base/compiler.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

typedef float mm_float4 __attribute__((vector_size(16)));
typedef int32_t mm_int4 __attribute__((vector_size(16))); /* a comparison gives 0 or -1 in each */

typedef float mm_loose_float4 __attribute__((vector_size(16), aligned(4), may_alias));

/* Picks four of the eight floats of `a` and `b`. */
#ifdef __clang__
#define MM_SHUFFLE4(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define MM_SHUFFLE4(a, b, ...) __builtin_shuffle(a, b, (mm_int4){__VA_ARGS__})
#endif

MM_INLINE mm_float4 mm_splat4(float value) {
    return (mm_float4){value, value, value, value};
}

MM_INLINE mm_float4 mm_load4(const float from[4]) {
    return *(const mm_loose_float4 *)from;
}

MM_INLINE void mm_store4(float to[4], mm_float4 value) {
    *(mm_loose_float4 *)to = value;
}

MM_INLINE mm_float4 mm_abs4(mm_float4 value) {
    return (mm_float4)((mm_int4)value & INT32_MAX);
}

MM_INLINE mm_float4 mm_select4(mm_int4 condition, mm_float4 then, float otherwise) {
    return (mm_float4)((condition & (mm_int4)then) | (~condition & (mm_int4)mm_splat4(otherwise)));
}

/* GCC does not find these three instructions by itself. */
#ifdef __SSE__
#define mm_min4 _mm_min_ps
#define mm_max4 _mm_max_ps
#define mm_sqrt4 _mm_sqrt_ps
#else
MM_INLINE mm_float4 mm_min4(mm_float4 a, mm_float4 b) {
    return (mm_float4)(((a < b) & (mm_int4)a) | (~(a < b) & (mm_int4)b));
}

MM_INLINE mm_float4 mm_max4(mm_float4 a, mm_float4 b) {
    return -mm_min4(-a, -b);
}

MM_INLINE mm_float4 mm_sqrt4(mm_float4 a) {
    return (mm_float4){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}
#endif

MM_INLINE float mm_least_of4(mm_float4 a) {
    const mm_float4 pairs = mm_min4(a, MM_SHUFFLE4(a, a, 2, 3, 0, 1));
    return pairs[0] < pairs[1] ? pairs[0] : pairs[1];
}

MM_INLINE float mm_greatest_of4(mm_float4 a) {
    return -mm_least_of4(-a);
}

/* In how many of the four it holds. */
MM_INLINE size_t mm_count4(mm_int4 condition) {
    return (size_t) - (condition[0] + condition[1] + condition[2] + condition[3]);
}

MM_INLINE double mm_sum_of4(mm_float4 a) {
    return (double)a[0] + a[1] + a[2] + a[3];
}

/* out[i] holds the i-th float of each of the four. */
MM_INLINE void mm_transpose4(const float *a, const float *b, const float *c, const float *d,
                             mm_float4 out[4]) {
    const mm_float4 low_ab = MM_SHUFFLE4(mm_load4(a), mm_load4(b), 0, 4, 1, 5);
    const mm_float4 low_cd = MM_SHUFFLE4(mm_load4(c), mm_load4(d), 0, 4, 1, 5);
    const mm_float4 high_ab = MM_SHUFFLE4(mm_load4(a), mm_load4(b), 2, 6, 3, 7);
    const mm_float4 high_cd = MM_SHUFFLE4(mm_load4(c), mm_load4(d), 2, 6, 3, 7);
    out[0] = MM_SHUFFLE4(low_ab, low_cd, 0, 1, 4, 5);
    out[1] = MM_SHUFFLE4(low_ab, low_cd, 2, 3, 6, 7);
    out[2] = MM_SHUFFLE4(high_ab, high_cd, 0, 1, 4, 5);
    out[3] = MM_SHUFFLE4(high_ab, high_cd, 2, 3, 6, 7);
}

#endif
