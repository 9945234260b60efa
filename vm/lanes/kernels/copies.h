/* Kernels that move matrices about. */
#ifndef MM_KERNELS_COPIES_H
#define MM_KERNELS_COPIES_H

#include "vm/lanes/kernels/blocks.h"

#include <math.h>
#include <string.h>

#if BLOCK > 1 && defined(__SSE2__)
#include <immintrin.h>
#endif

enum {
    CELLS = 12
};

static void fill(mm_matrices *to, const mm_affine *matrix, size_t span) {
    for (size_t cell = 0; cell < CELLS; cell++) {
        const float number = matrix->row[cell / 4][cell % 4];
        EACH_BLOCK (first, span) {
            ACROSS (i) {
                to->at[cell / 4][cell % 4][first + i] = number;
            }
        }
    }
}

static void copy(mm_matrices *to, const mm_matrices *from, size_t span) {
    EACH_BLOCK (first, span) {
        for (size_t cell = 0; cell < CELLS; cell++) {
            memcpy(&to->at[cell / 4][cell % 4][first], &from->at[cell / 4][cell % 4][first],
                   BLOCK * sizeof(float));
        }
    }
}

static void copy_lanes(mm_matrices *to, const mm_matrices *from, mm_mask mask, size_t span) {
    EACH_BLOCK (first, span) {
        const uint32_t bits = (uint32_t)(mask >> first);
        for (size_t cell = 0; cell < CELLS; cell++) {
            float *old = &to->at[cell / 4][cell % 4][first];
            const float *new = &from->at[cell / 4][cell % 4][first];
            ACROSS (i) {
                const float if_inside = new[i];
                const float if_outside = old[i];
                old[i] = bits & lane_bit(i) ? if_inside : if_outside;
            }
        }
    }
}

/* One block of lanes, as whole matrices. */
MM_INLINE void transpose(mm_affine *out, const mm_matrices *from, size_t first) {
#if BLOCK > 1 && defined(__SSE2__)
    for (size_t i = 0; i < BLOCK; i += 4) {
        for (size_t row = 0; row < 3; row++) {
            __m128 a = _mm_load_ps(&from->at[row][0][first + i]);
            __m128 b = _mm_load_ps(&from->at[row][1][first + i]);
            __m128 c = _mm_load_ps(&from->at[row][2][first + i]);
            __m128 d = _mm_load_ps(&from->at[row][3][first + i]);
            _MM_TRANSPOSE4_PS(a, b, c, d);
            _mm_storeu_ps(out[i].row[row], a);
            _mm_storeu_ps(out[i + 1].row[row], b);
            _mm_storeu_ps(out[i + 2].row[row], c);
            _mm_storeu_ps(out[i + 3].row[row], d);
        }
    }
#else
    for (size_t i = 0; i < BLOCK; i++) {
        out[i] = mm_matrices_get(from, first + i);
    }
#endif
}

/* A sum is finite only if all its terms are. */
MM_INLINE float row_sum(const mm_matrices *m, size_t row, size_t lane) {
    return (m->at[row][0][lane] + m->at[row][1][lane]) +
           (m->at[row][2][lane] + m->at[row][3][lane]);
}

static bool store(mm_affine *out, const mm_matrices *from, mm_mask mask, size_t span) {
    const mm_mask whole = mm_mask_of_first(BLOCK);
    float sums[BLOCK] = {0};
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            sums[i] += row_sum(from, 0, first + i) + row_sum(from, 1, first + i) +
                       row_sum(from, 2, first + i);
        }
        const mm_mask wanted = mask >> first & whole;
        if (BLOCK == 1 || wanted == whole) {
            transpose(out, from, first);
            out += BLOCK;
        } else if (wanted) {
            mm_affine block[BLOCK];
            transpose(block, from, first);
            MM_EACH_LANE (lane, wanted) {
                *out++ = block[lane];
            }
        }
    }
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < BLOCK; i++) {
        sum += sums[i];
    }
    return isfinite(sum);
}

#endif
