/* Kernels that multiply each lane's matrix on the right. */
#ifndef MM_KERNELS_TRANSFORMS_H
#define MM_KERNELS_TRANSFORMS_H

#include "vm/lanes/kernels/sequences.h"
#include "vm/maths/formulas.h"

static bool apply_sequence(const mm_sequence_job *job, size_t span) {
    return run_sequence(job, span);
}

/* Multiplying by 1 and adding -0 change no number. */
static bool read_amount(amounts *out, const mm_slot *operand, bool is_angle, size_t span) {
    return find_amount(out, operand, (mm_amount){1, -0.0, is_angle}, mm_mask_of_first(span), span);
}

static bool rotate(mm_matrices *m, size_t axis, const mm_slot *angle, size_t span) {
    amounts turn[2];
    const bool fit = read_amount(turn, angle, true, span);
    EACH_VECTOR (lane, span) {
        EACH_ROW (row) {
            turn_row(cell(m, row, (axis + 1) % 3, lane), cell(m, row, (axis + 2) % 3, lane),
                     lanes_of(turn[0].of, lane), lanes_of(turn[1].of, lane));
        }
    }
    return fit;
}

/* The axis of a turn, 1 long. */
static void find_axes(amounts out[3], const mm_slot vector[3], size_t span) {
    spread room[3];
    const feed xs = feed_of(&vector[0], &room[0]);
    const feed ys = feed_of(&vector[1], &room[1]);
    const feed zs = feed_of(&vector[2], &room[2]);
    EACH_BLOCK (first, span) {
        const double *x = block_of(xs, first);
        const double *y = block_of(ys, first);
        const double *z = block_of(zs, first);
        ACROSS (i) {
            const double length = mm_length(x[i], y[i], z[i]);
            out[0].of[first + i] = (float)(x[i] / length);
            out[1].of[first + i] = (float)(y[i] / length);
            out[2].of[first + i] = (float)(z[i] / length);
        }
    }
}

/* Rodrigues: of each row, the part along the axis stays, and the rest goes round it. */
static void rotate_about(mm_matrices *m, const mm_slot vector_and_angle[4], size_t span) {
    amounts axis[3];
    amounts turn[2];
    find_axes(axis, vector_and_angle, span);
    read_amount(turn, &vector_and_angle[3], true, span);
    EACH_VECTOR (lane, span) {
        const floats x = lanes_of(axis[0].of, lane);
        const floats y = lanes_of(axis[1].of, lane);
        const floats z = lanes_of(axis[2].of, lane);
        const floats cosine = lanes_of(turn[0].of, lane);
        const floats sine = lanes_of(turn[1].of, lane);
        EACH_ROW (row) {
            const floats u = *cell(m, row, 0, lane);
            const floats v = *cell(m, row, 1, lane);
            const floats w = *cell(m, row, 2, lane);
            const floats along = u * x + v * y + w * z;
            *cell(m, row, 0, lane) = along * x + (u - along * x) * cosine + (v * z - w * y) * sine;
            *cell(m, row, 1, lane) = along * y + (v - along * y) * cosine + (w * x - u * z) * sine;
            *cell(m, row, 2, lane) = along * z + (w - along * z) * cosine + (u * y - v * x) * sine;
        }
    }
}

static bool translate(mm_matrices *m, size_t axis, const mm_slot *distance, size_t span) {
    amounts steps;
    const bool fit = read_amount(&steps, distance, false, span);
    EACH_VECTOR (lane, span) {
        EACH_ROW (row) {
            *cell(m, row, 3, lane) += *cell(m, row, axis, lane) * lanes_of(steps.of, lane);
        }
    }
    return fit;
}

static void translate_all(mm_matrices *m, const mm_slot distances[3], size_t span) {
    amounts steps[3];
    for (size_t axis = 0; axis < 3; axis++) {
        read_amount(&steps[axis], &distances[axis], false, span);
    }
    EACH_VECTOR (lane, span) {
        cells moved;
        load_cells(&moved, m, lane);
        translate_cells(&moved, lanes_of(steps[0].of, lane), lanes_of(steps[1].of, lane),
                        lanes_of(steps[2].of, lane));
        EACH_ROW (row) {
            *cell(m, row, 3, lane) = moved.at[row][3];
        }
    }
}

static bool scale(mm_matrices *m, size_t axis, const mm_slot *factor, size_t span) {
    amounts sizes;
    const bool fit = read_amount(&sizes, factor, false, span);
    EACH_VECTOR (lane, span) {
        EACH_ROW (row) {
            *cell(m, row, axis, lane) *= lanes_of(sizes.of, lane);
        }
    }
    return fit;
}

#endif
