/* From a block of lanes to whole matrices: the one step that compilers do not vectorise well.
 * Streaming writes past the caches, to whole cache lines, without first reading what was there. */
#ifndef MM_KERNELS_TRANSPOSE_H
#define MM_KERNELS_TRANSPOSE_H

#include "vm/lanes/kernels/blocks.h"

#if BLOCK > 1 && defined(__AVX2__)
#include <immintrin.h>

MM_INLINE void put(float *to, __m256 numbers, bool streams) {
    streams ? _mm256_stream_ps(to, numbers) : _mm256_storeu_ps(to, numbers);
}

/* One row of eight lanes. Vector k has that of lane k in its low half, and of k + 4 in its high. */
MM_INLINE void transpose_row(__m256 out[4], const mm_matrices *from, size_t row, size_t first) {
    const __m256 a = _mm256_load_ps(&from->at[row][0][first]);
    const __m256 b = _mm256_load_ps(&from->at[row][1][first]);
    const __m256 c = _mm256_load_ps(&from->at[row][2][first]);
    const __m256 d = _mm256_load_ps(&from->at[row][3][first]);
    const __m256 low[] = {_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d)};
    const __m256 high[] = {_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d)};
    out[0] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[1] = _mm256_shuffle_ps(low[0], low[1], _MM_SHUFFLE(3, 2, 3, 2));
    out[2] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(1, 0, 1, 0));
    out[3] = _mm256_shuffle_ps(high[0], high[1], _MM_SHUFFLE(3, 2, 3, 2));
}

MM_INLINE void transpose(mm_affine *out, const mm_matrices *from, size_t first, bool streams) {
    enum {
        LOW_HALVES = 0x20,
        HIGH_HALVES = 0x31
    };
    for (size_t i = 0; i < BLOCK; i += 8) {
        __m256 rows[3][4];
        for (size_t row = 0; row < 3; row++) {
            transpose_row(rows[row], from, row, first + i);
        }
        /* Four matrices are twelve rows, stored two at a time. */
        float *to = (float *)&out[i];
#pragma GCC unroll 6
        for (size_t n = 0; n < 12; n += 2) {
            const __m256 one = rows[n % 3][n / 3];
            const __m256 next = rows[(n + 1) % 3][(n + 1) / 3];
            put(to + 4 * n, _mm256_permute2f128_ps(one, next, LOW_HALVES), streams);
            put(to + 4 * (n + 12), _mm256_permute2f128_ps(one, next, HIGH_HALVES), streams);
        }
    }
}

#elif BLOCK > 1 && defined(__SSE2__)
#include <xmmintrin.h>

MM_INLINE void put(float *to, __m128 numbers, bool streams) {
    streams ? _mm_stream_ps(to, numbers) : _mm_storeu_ps(to, numbers);
}

MM_INLINE void transpose(mm_affine *out, const mm_matrices *from, size_t first, bool streams) {
    for (size_t i = 0; i < BLOCK; i += 4) {
        for (size_t row = 0; row < 3; row++) {
            __m128 a = _mm_load_ps(&from->at[row][0][first + i]);
            __m128 b = _mm_load_ps(&from->at[row][1][first + i]);
            __m128 c = _mm_load_ps(&from->at[row][2][first + i]);
            __m128 d = _mm_load_ps(&from->at[row][3][first + i]);
            _MM_TRANSPOSE4_PS(a, b, c, d);
            put(out[i].row[row], a, streams);
            put(out[i + 1].row[row], b, streams);
            put(out[i + 2].row[row], c, streams);
            put(out[i + 3].row[row], d, streams);
        }
    }
}

#else

MM_INLINE void transpose(mm_affine *out, const mm_matrices *from, size_t first, bool streams) {
    (void)streams;
    for (size_t i = 0; i < BLOCK; i++) {
        out[i] = mm_matrices_get(from, first + i);
    }
}

#endif

#endif
