/* From vectors of lanes to whole matrices, as a frame keeps them. */
#ifndef MM_KERNELS_TRANSPOSE_H
#define MM_KERNELS_TRANSPOSE_H

#include "vm/lanes/kernels/vectors.h"

#if FLOATS == 8
#include <immintrin.h>

/* Vector k gets item k of all four in its low half, and item k + 4 in its high half. */
MM_INLINE void transpose_four(floats out[4], const floats in[4]) {
    const __m256 low[] = {_mm256_unpacklo_ps(in[0], in[1]), _mm256_unpacklo_ps(in[2], in[3])};
    const __m256 high[] = {_mm256_unpackhi_ps(in[0], in[1]), _mm256_unpackhi_ps(in[2], in[3])};
    out[0] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
}

MM_INLINE void transpose(mm_affine *out, const cells *m) {
    enum {
        LOW_HALVES = 0x20,
        HIGH_HALVES = 0x31
    };
    floats rows[3][4];
    EACH_ROW (row) {
        transpose_four(rows[row], m->at[row]);
    }
    /* Four matrices are twelve rows, stored two at a time. */
    float *to = (float *)out;
#pragma GCC unroll 6
    for (size_t n = 0; n < 12; n += 2) {
        const __m256 one = rows[n % 3][n / 3];
        const __m256 next = rows[(n + 1) % 3][(n + 1) / 3];
        _mm256_storeu_ps(to + 4 * n, _mm256_permute2f128_ps(one, next, LOW_HALVES));
        _mm256_storeu_ps(to + 4 * (n + 12), _mm256_permute2f128_ps(one, next, HIGH_HALVES));
    }
}

#else

/* Items 0 to 3 are those of `a`, and 4 to 7 those of `b`. */
#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (words){__VA_ARGS__})
#endif

/* Vector k gets item k of all four. */
MM_INLINE void transpose_four(floats out[4], const floats in[4]) {
    const floats low[] = {SHUFFLE(in[0], in[1], 0, 4, 1, 5), SHUFFLE(in[2], in[3], 0, 4, 1, 5)};
    const floats high[] = {SHUFFLE(in[0], in[1], 2, 6, 3, 7), SHUFFLE(in[2], in[3], 2, 6, 3, 7)};
    out[0] = SHUFFLE(low[0], low[1], 0, 1, 4, 5);
    out[1] = SHUFFLE(low[0], low[1], 2, 3, 6, 7);
    out[2] = SHUFFLE(high[0], high[1], 0, 1, 4, 5);
    out[3] = SHUFFLE(high[0], high[1], 2, 3, 6, 7);
}

MM_INLINE void transpose(mm_affine *out, const cells *m) {
    EACH_ROW (row) {
        floats rows[4];
        transpose_four(rows, m->at[row]);
#pragma GCC unroll 4
        for (size_t k = 0; k < (BLOCK == 1 ? 3 : 4); k++) {
            memcpy(BLOCK == 1 ? out->row[k] : out[k].row[row], &rows[k], sizeof rows[k]);
        }
    }
}

#endif

#endif
