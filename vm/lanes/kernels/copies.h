/* Kernels that copy matrices. */
#ifndef MM_KERNELS_COPIES_H
#define MM_KERNELS_COPIES_H

#include "vm/lanes/kernels/vectors.h"

static void fill(mm_matrices *to, const mm_affine *matrix, size_t span) {
    if (BLOCK == 1) {
        mm_matrices_set(to, true, 0, matrix);
        return;
    }
    cells m;
    EACH_ROW (row) {
        EACH_COLUMN (column) {
            m.at[row][column] = splat(matrix->row[row][column]);
        }
    }
    EACH_VECTOR (lane, span) {
        store_cells(to, lane, &m);
    }
}

static void copy(mm_matrices *to, const mm_matrices *from, size_t span) {
    EACH_VECTOR (lane, span) {
        cells m;
        load_cells(&m, from, lane);
        store_cells(to, lane, &m);
    }
}

/* Only wide matrices have lanes to leave out. */
static void copy_lanes(mm_matrices *to, const mm_matrices *from, mm_mask mask, size_t span) {
    words bits;
    for (size_t i = 0; i < FLOATS; i++) {
        bits[i] = lane_bit(i);
    }
    EACH_VECTOR (lane, span) {
        const words inside = (words)((bits & (uint32_t)(mask >> lane)) == bits);
        EACH_ROW (row) {
            EACH_COLUMN (column) {
                floats *old = cell(to, row, column, lane);
                *old = (floats)(((words)read_cell(from, row, column, lane) & inside) |
                                ((words)*old & ~inside));
            }
        }
    }
}

static void gather(mm_matrices *to, const mm_matrices *from, const uint8_t *lanes, size_t span) {
    for (size_t lane = 0; lane < span; lane++) {
        float *first = (float *)to->tiles[lane / MM_TILE_LANES] + lane % MM_TILE_LANES;
        const float *source =
            (const float *)from->tiles[lanes[lane] / MM_TILE_LANES] + lanes[lane] % MM_TILE_LANES;
#pragma GCC unroll 12
        for (size_t i = 0; i < 12; i++) {
            first[i * MM_TILE_LANES] = source[i * MM_TILE_LANES];
        }
    }
}

#endif
