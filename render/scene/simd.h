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

MM_INLINE mm_float4 mm_splat4(float value) {
    return (mm_float4){value, value, value, value};
}

MM_INLINE mm_float4 mm_load4(const float from[4]) {
    mm_float4 out;
    memcpy(&out, from, sizeof out);
    return out;
}

MM_INLINE void mm_store4(float to[4], mm_float4 value) {
    memcpy(to, &value, sizeof value);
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
    return fminf(fminf(a[0], a[1]), fminf(a[2], a[3]));
}

MM_INLINE float mm_greatest_of4(mm_float4 a) {
    return -mm_least_of4(-a);
}

MM_INLINE double mm_sum_of4(mm_float4 a) {
    return (double)a[0] + a[1] + a[2] + a[3];
}

/* out[i] holds the i-th float of each of the four. */
MM_INLINE void mm_transpose4(const float *a, const float *b, const float *c, const float *d,
                             mm_float4 out[4]) {
    const mm_float4 rows[4] = {mm_load4(a), mm_load4(b), mm_load4(c), mm_load4(d)};
    mm_float4 low[2];
    mm_float4 high[2];
    for (size_t i = 0; i < 2; i++) {
        const mm_float4 p = rows[2 * i];
        const mm_float4 q = rows[2 * i + 1];
        low[i] = (mm_float4){p[0], q[0], p[1], q[1]};
        high[i] = (mm_float4){p[2], q[2], p[3], q[3]};
    }
    out[0] = (mm_float4){low[0][0], low[0][1], low[1][0], low[1][1]};
    out[1] = (mm_float4){low[0][2], low[0][3], low[1][2], low[1][3]};
    out[2] = (mm_float4){high[0][0], high[0][1], high[1][0], high[1][1]};
    out[3] = (mm_float4){high[0][2], high[0][3], high[1][2], high[1][3]};
}

#endif
