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
        const size_t source = lanes[lane];
        EACH_ROW (row) {
            EACH_COLUMN (column) {
                *MM_CELL(to, false, row, column, lane) = *MM_CELL(from, false, row, column, source);
            }
        }
    }
}

#endif
