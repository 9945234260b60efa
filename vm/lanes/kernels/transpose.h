/* From vectors of lanes to whole matrices, as a frame keeps them. */
#ifndef MM_KERNELS_TRANSPOSE_H
#define MM_KERNELS_TRANSPOSE_H

#include "vm/lanes/kernels/vectors.h"

/* Items from 0 are those of `a`, and from FLOATS those of `b`. */
#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (words){__VA_ARGS__})
#endif

/* Items i and j of `a`, with k and l of `b`, in that order or by turns. A vector of eight is two
 * halves, which do the same side by side. */
#if FLOATS == 8
#define PAIRS(a, b, i) SHUFFLE(a, b, i, i + 1, i + 8, i + 9, i + 4, i + 5, i + 12, i + 13)
#define BY_TURNS(a, b, i) SHUFFLE(a, b, i, i + 8, i + 1, i + 9, i + 4, i + 12, i + 5, i + 13)
#else
#define PAIRS(a, b, i) SHUFFLE(a, b, i, i + 1, i + 4, i + 5)
#define BY_TURNS(a, b, i) SHUFFLE(a, b, i, i + 4, i + 1, i + 5)
#endif

/* Items i and i + 1 of each column of a row become two rows of matrices, `stride` apart. */
MM_INLINE void gather_rows(floats *out, size_t stride, const floats in[4], size_t i) {
    const floats left = i == 0 ? BY_TURNS(in[0], in[1], 0) : BY_TURNS(in[0], in[1], 2);
    const floats right = i == 0 ? BY_TURNS(in[2], in[3], 0) : BY_TURNS(in[2], in[3], 2);
    out[0] = PAIRS(left, right, 0);
    out[stride] = PAIRS(left, right, 2);
}

/* The six rows of two neighbouring matrices, and in vectors of eight, of two more. */
MM_INLINE void store_rows(mm_affine *out, const floats rows[6]) {
    float *to = (float *)out;
#pragma GCC unroll 6
    for (size_t n = 0; n < 6; n += FLOATS / 4) {
#if FLOATS == 8
        const floats low = SHUFFLE(rows[n], rows[n + 1], 0, 1, 2, 3, 8, 9, 10, 11);
        memcpy(to + 4 * n, &low, sizeof low);
#else
        memcpy(to + 4 * n, &rows[n], sizeof rows[n]);
#endif
    }
#if FLOATS == 8
#pragma GCC unroll 6
    for (size_t n = 0; n < 6; n += FLOATS / 4) {
        const floats high = SHUFFLE(rows[n], rows[n + 1], 4, 5, 6, 7, 12, 13, 14, 15);
        memcpy(to + 4 * (n + 12), &high, sizeof high);
    }
#endif
}

MM_INLINE void transpose(mm_affine *out, const cells *m) {
    floats rows[6];
    if (BLOCK == 1) {
        gather_rows(rows, 1, m->at[0], 0);
        gather_rows(rows + 2, 1, m->at[0], 2);
#pragma GCC unroll 3
        for (size_t row = 0; row < 3; row++) {
            memcpy(out->row[row], &rows[row], sizeof out->row[row]);
        }
        return;
    }
#pragma GCC unroll 2
    for (size_t lane = 0; lane < 4; lane += 2) {
        EACH_ROW (row) {
            gather_rows(&rows[row], 3, m->at[row], lane);
        }
        store_rows(out + lane, rows);
    }
}

#endif
