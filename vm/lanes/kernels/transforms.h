/* Kernels that multiply each lane's matrix on the right. */
#ifndef MM_KERNELS_TRANSFORMS_H
#define MM_KERNELS_TRANSFORMS_H

#include "vm/lanes/kernels/moves.h"
#include "vm/maths/formulas.h"

static bool apply_move(const mm_move_job *job, size_t span) {
    return run_move(job, span);
}

static bool rotate(mm_matrices *m, size_t axis, const mm_slot *angle, size_t span) {
    const mm_slot as_term[] = {*angle, mm_number_slot(1), mm_number_slot(-0.0)};
    mm_move move = mm_empty_move();
    move.rotate_axis = (uint8_t)axis;
    return apply_move(&(mm_move_job){&move, as_term, m, m, .mask = mm_mask_of_first(span)}, span);
}

/* The axis of a turn, 1 long, for each lane. */
typedef struct axes {
    alignas(MM_CACHE_LINE) float parts[3][BLOCK == 1 ? 1 : MM_MOST_LANES];
} axes;

static void find_axes(axes *out, const mm_slot vector[3], size_t span) {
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
            out->parts[0][first + i] = (float)(x[i] / length);
            out->parts[1][first + i] = (float)(y[i] / length);
            out->parts[2][first + i] = (float)(z[i] / length);
        }
    }
}

/* Rodrigues: of each row, the part along the axis stays, and the rest goes round it. */
static void rotate_about(mm_matrices *m, const mm_slot vector_and_angle[4], size_t span) {
    const mm_slot angle[] = {vector_and_angle[3], mm_number_slot(1), mm_number_slot(-0.0)};
    axes axis;
    turns turned;
    find_axes(&axis, vector_and_angle, span);
    find_turns(&turned, angle, 0, span);
    EACH_VECTOR (lane, span) {
        const floats x = lanes_of(axis.parts[0], lane);
        const floats y = lanes_of(axis.parts[1], lane);
        const floats z = lanes_of(axis.parts[2], lane);
        const floats cosine = lanes_of(turned.cosines, lane);
        const floats sine = lanes_of(turned.sines, lane);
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

/* An operand as a float for each lane. */
typedef struct amounts {
    alignas(MM_CACHE_LINE) float numbers[BLOCK == 1 ? 1 : MM_MOST_LANES];
} amounts;

MM_INLINE void narrow(const mm_slot *slot, amounts *out, size_t span) {
    spread room;
    const feed numbers = feed_of(slot, &room);
    EACH_BLOCK (first, span) {
        const double *block = block_of(numbers, first);
        ACROSS (i) {
            out->numbers[first + i] = (float)block[i];
        }
    }
}

MM_INLINE bool fits(const mm_slot *amount, size_t span) {
    return BLOCK > 1 && mm_slot_varies(amount) ? are_within(amount->lanes->numbers, FLT_MAX, span)
                                               : fabs(amount->number) <= FLT_MAX;
}

static bool translate(mm_matrices *m, size_t axis, const mm_slot *distance, size_t span) {
    amounts steps;
    narrow(distance, &steps, span);
    EACH_VECTOR (lane, span) {
        EACH_ROW (row) {
            *cell(m, row, 3, lane) += *cell(m, row, axis, lane) * lanes_of(steps.numbers, lane);
        }
    }
    return fits(distance, span);
}

static void translate_all(mm_matrices *m, const mm_slot distances[3], size_t span) {
    amounts steps[3];
    for (size_t axis = 0; axis < 3; axis++) {
        narrow(&distances[axis], &steps[axis], span);
    }
    EACH_VECTOR (lane, span) {
        cells moved;
        load_cells(&moved, m, lane);
        EACH_ROW (row) {
            translate_row(moved.at[row], lanes_of(steps[0].numbers, lane),
                          lanes_of(steps[1].numbers, lane), lanes_of(steps[2].numbers, lane));
            *cell(m, row, 3, lane) = moved.at[row][3];
        }
    }
}

static bool scale(mm_matrices *m, size_t axis, const mm_slot *factor, size_t span) {
    amounts sizes;
    narrow(factor, &sizes, span);
    EACH_VECTOR (lane, span) {
        EACH_ROW (row) {
            *cell(m, row, axis, lane) *= lanes_of(sizes.numbers, lane);
        }
    }
    return fits(factor, span);
}

#endif
