/* Matrices in vector registers. With many lanes, a vector holds one cell of several lanes, and a
 * column is three vectors. For a lane alone, one vector holds the whole column. A kernel that loops
 * over ROWS is therefore right for both. */
#ifndef MM_KERNELS_VECTORS_H
#define MM_KERNELS_VECTORS_H

#include "vm/lanes/kernels/blocks.h"

#if BLOCK > 1 && defined(__AVX2__)
#define FLOATS 8
#else
#define FLOATS 4
#endif

typedef float floats __attribute__((vector_size(FLOATS * sizeof(float)), may_alias));
typedef uint32_t words __attribute__((vector_size(FLOATS * sizeof(float)), may_alias));

enum {
    ROWS = BLOCK == 1 ? 1 : 3,
    VECTOR_LANES = BLOCK == 1 ? 1 : FLOATS
};

/* NOLINTBEGIN(bugprone-macro-parentheses): the first operand of each is a name being declared */
#define EACH_VECTOR(lane, span)                                                                    \
    for (size_t lane = 0; lane < (BLOCK == 1 ? ((void)(span), 1U) : (span)); lane += VECTOR_LANES)
#define EACH_ROW(row) _Pragma("GCC unroll 3") for (size_t row = 0; row < ROWS; row++)
#define EACH_COLUMN(column) _Pragma("GCC unroll 4") for (size_t column = 0; column < 4; column++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Subtracting 0 changes no number, not even -0. */
MM_INLINE floats splat(float number) {
    return number - (floats){0};
}

/* From an array with a number for each lane, which starts a cache line. */
MM_INLINE floats lanes_of(const float *numbers, size_t lane) {
    return BLOCK == 1 ? splat(numbers[0]) : *(const floats *)&numbers[lane];
}

/* As MM_CELL(), in floats from the start, for a lane that starts a vector. */
MM_INLINE size_t cell_offset(size_t row, size_t column, size_t lane) {
    if (BLOCK == 1) {
        return 4 * column;
    }
    const size_t within = FLOATS == MM_TILE_LANES ? 0 : lane % MM_TILE_LANES;
    return 12 * (lane - within) + (4 * row + column) * MM_TILE_LANES + within;
}

MM_INLINE floats *cell(mm_matrices *m, size_t row, size_t column, size_t lane) {
    return (floats *)((float *)m + cell_offset(row, column, lane));
}

MM_INLINE floats read_cell(const mm_matrices *m, size_t row, size_t column, size_t lane) {
    return *(const floats *)((const float *)m + cell_offset(row, column, lane));
}

/* The matrices of one vector of lanes. */
typedef struct cells {
    floats at[ROWS][4];
} cells;

MM_INLINE void load_cells(cells *out, const mm_matrices *from, size_t lane) {
    const floats *first =
        __builtin_assume_aligned((const float *)from + cell_offset(0, 0, lane), sizeof(floats));
    EACH_ROW (row) {
        EACH_COLUMN (column) {
            out->at[row][column] = first[cell_offset(row, column, 0) / FLOATS];
        }
    }
}

MM_INLINE void store_cells(mm_matrices *to, size_t lane, const cells *m) {
    floats *first = __builtin_assume_aligned(cell(to, 0, 0, lane), sizeof(floats));
    EACH_ROW (row) {
        EACH_COLUMN (column) {
            first[cell_offset(row, column, 0) / FLOATS] = m->at[row][column];
        }
    }
}

#endif
