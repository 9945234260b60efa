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

/* Items from the front or back of `a` and of `b`: by turns, or as two pairs. A vector of eight is
 * two halves, which do the same side by side. */
#if FLOATS == 8
#define BY_TURNS(a, b, back)                                                                       \
    ((back) ? SHUFFLE(a, b, 2, 10, 3, 11, 6, 14, 7, 15) : SHUFFLE(a, b, 0, 8, 1, 9, 4, 12, 5, 13))
#define PAIRS(a, b, back)                                                                          \
    ((back) ? SHUFFLE(a, b, 2, 3, 10, 11, 6, 7, 14, 15) : SHUFFLE(a, b, 0, 1, 8, 9, 4, 5, 12, 13))
#else
#define BY_TURNS(a, b, back) ((back) ? SHUFFLE(a, b, 2, 6, 3, 7) : SHUFFLE(a, b, 0, 4, 1, 5))
#define PAIRS(a, b, back) ((back) ? SHUFFLE(a, b, 2, 3, 6, 7) : SHUFFLE(a, b, 0, 1, 4, 5))
#endif

/* From a row's four cells, that row of lanes i and i + 1, for an i of 0 or 2. */
MM_INLINE void gather_rows(floats *out, size_t stride, const floats in[4], size_t i) {
    const floats left = BY_TURNS(in[0], in[1], i == 2);
    const floats right = BY_TURNS(in[2], in[3], i == 2);
    out[0] = PAIRS(left, right, false);
    out[stride] = PAIRS(left, right, true);
}

/* The six rows of two neighbouring matrices. The high halves hold those of four lanes further on.
 */
MM_INLINE void store_rows(mm_affine *out, const floats rows[6]) {
    float *to = (float *)out;
#if FLOATS == 8
#pragma GCC unroll 6
    for (size_t n = 0; n < 12; n += 2) {
        const floats one = rows[n % 6];
        const floats next = rows[n % 6 + 1];
        const floats halves = n < 6 ? SHUFFLE(one, next, 0, 1, 2, 3, 8, 9, 10, 11)
                                    : SHUFFLE(one, next, 4, 5, 6, 7, 12, 13, 14, 15);
        memcpy(to + 4 * (n < 6 ? n : n + 6), &halves, sizeof halves);
    }
#else
#pragma GCC unroll 6
    for (size_t n = 0; n < 6; n++) {
        memcpy(to + 4 * n, &rows[n], sizeof rows[n]);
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
