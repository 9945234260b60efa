/* Kernels that move matrices about. */
#ifndef MM_KERNELS_COPIES_H
#define MM_KERNELS_COPIES_H

#include "vm/lanes/kernels/blocks.h"
#include "vm/lanes/kernels/transpose.h"

#include <math.h>
#include <string.h>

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

/* Compilers turn a plain loop into memcpy, and that into moves of half the width. */
MM_INLINE void copy_block(float *to, const float *from) {
#if BLOCK > 1 && defined(__AVX2__)
    _mm256_store_ps(to, _mm256_load_ps(from));
    _mm256_store_ps(to + 8, _mm256_load_ps(from + 8));
#else
    memcpy(to, from, BLOCK * sizeof *to);
#endif
}

static void copy(mm_matrices *to, const mm_matrices *from, size_t span) {
    EACH_BLOCK (first, span) {
        for (size_t cell = 0; cell < CELLS; cell++) {
            copy_block(&to->at[cell / 4][cell % 4][first], &from->at[cell / 4][cell % 4][first]);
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

MM_INLINE float row_sum(const mm_matrices *m, size_t row, size_t lane) {
    return (m->at[row][0][lane] + m->at[row][1][lane]) +
           (m->at[row][2][lane] + m->at[row][3][lane]);
}

/* A sum is finite only if all its terms are, and only then is 0 times it 0, of either sign. */
MM_INLINE bool look_finite(const mm_matrices *m, size_t span) {
    uint32_t bits = 0;
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        const float sum = row_sum(m, 0, lane) + row_sum(m, 1, lane) + row_sum(m, 2, lane);
        bits |= float_bits(sum * 0);
    }
    return bits << 1 == 0;
}

static bool store(mm_affine *out, const mm_matrices *from, mm_mask mask, size_t span,
                  bool is_cold) {
    const mm_mask whole = mm_mask_of_first(BLOCK);
    const bool is_finite = look_finite(from, span);
    EACH_BLOCK (first, span) {
        const mm_mask wanted = BLOCK == 1 ? whole : mask >> first & whole;
        if (BLOCK > 1 && is_cold && mask == mm_mask_of_first(MM_MOST_LANES)) {
            transpose(out, from, first, true);
            out += BLOCK;
        } else if (wanted == whole) {
            transpose(out, from, first, false);
            out += BLOCK;
        } else if (wanted) {
            mm_affine block[BLOCK];
            transpose(block, from, first, false);
            MM_EACH_LANE (lane, wanted) {
                *out++ = block[lane];
            }
        }
    }
    return is_finite;
}

#endif
