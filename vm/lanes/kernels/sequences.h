/* The kernel that runs an mm_sequence. */
#ifndef MM_KERNELS_SEQUENCES_H
#define MM_KERNELS_SEQUENCES_H

#include "vm/lanes/kernels/transpose.h"
#include "vm/lanes/kernels/turns.h"

MM_INLINE void translate_along(cells *m, size_t axis, floats distance) {
    EACH_ROW (row) {
        m->at[row][3] += m->at[row][axis] * distance;
    }
}

MM_INLINE void translate_cells(cells *m, floats x, floats y, floats z) {
    EACH_ROW (row) {
        m->at[row][3] += m->at[row][0] * x + m->at[row][1] * y + m->at[row][2] * z;
    }
}

/* About an axis, the next column turns towards the one after that. */
MM_INLINE void turn_row(floats *u, floats *v, floats cosine, floats sine) {
    const floats old = *u;
    *u = old * cosine + *v * sine;
    *v = *v * cosine - old * sine;
}

MM_INLINE void turn_cells(cells *m, size_t axis, floats cosine, floats sine) {
    EACH_ROW (row) {
        turn_row(&m->at[row][(axis + 1) % 3], &m->at[row][(axis + 2) % 3], cosine, sine);
    }
}

MM_INLINE void scale_cells(cells *m, floats x, floats y, floats z) {
    EACH_ROW (row) {
        m->at[row][0] *= x;
        m->at[row][1] *= y;
        m->at[row][2] *= z;
    }
}

MM_INLINE floats add_cells(floats sum, const cells *m) {
    EACH_ROW (row) {
        sum += (m->at[row][0] + m->at[row][1]) + (m->at[row][2] + m->at[row][3]);
    }
    return sum;
}

MM_INLINE floats number_of(const mm_sequence_step *step, size_t index, const amounts *rows,
                           size_t lane) {
    return step->is_fixed ? splat(step->numbers[index])
                          : lanes_of(rows[step->row + index].of, lane);
}

/* The next vector's matrices will go just after these, so it starts to fetch that memory. */
MM_INLINE void prefetch_after(const mm_affine *drawn) {
    const size_t size = BLOCK == 1 ? 0 : VECTOR_LANES * sizeof *drawn;
#pragma GCC unroll 6
    for (size_t i = size; i < 2 * size; i += MM_CACHE_LINE) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside the array */
        __builtin_prefetch((const void *)((uintptr_t)drawn + i), 1);
    }
}

/* All the steps, for the vector that starts at `lane`. It adds what it checks to `sum`. */
MM_INLINE void run_steps(const mm_sequence_job *job, const amounts *rows, size_t lane,
                         mm_affine *out, size_t stride, floats *sum) {
#define NUMBER(index) number_of(step, index, rows, lane)
    cells m;
    load_cells(&m, job->matrices[MM_FIRST_MATRIX], lane);
    for (const mm_sequence_step *next = job->sequence->steps;;) {
        const mm_sequence_step *step = next++;
        switch ((mm_step_kind)step->kind) {
        case MM_STEP_TRANSLATE_X:
            translate_along(&m, 0, NUMBER(0));
            break;
        case MM_STEP_TRANSLATE_Y:
            translate_along(&m, 1, NUMBER(0));
            break;
        case MM_STEP_TRANSLATE_Z:
            translate_along(&m, 2, NUMBER(0));
            break;
        case MM_STEP_ROTATE_X:
            turn_cells(&m, 0, NUMBER(0), NUMBER(1));
            break;
        case MM_STEP_ROTATE_Y:
            turn_cells(&m, 1, NUMBER(0), NUMBER(1));
            break;
        case MM_STEP_ROTATE_Z:
            turn_cells(&m, 2, NUMBER(0), NUMBER(1));
            break;
        case MM_STEP_TRANSLATE:
            translate_cells(&m, NUMBER(0), NUMBER(1), NUMBER(2));
            break;
        case MM_STEP_SCALE:
            scale_cells(&m, NUMBER(0), NUMBER(1), NUMBER(2));
            break;
        case MM_STEP_CHECK_AND_DRAW:
            *sum = add_cells(*sum, &m);
            __attribute__((fallthrough));
        case MM_STEP_DRAW:
            if (MM_LIKELY(out)) {
                prefetch_after(out);
                transpose(out, &m);
                out += stride;
            }
            break;
        case MM_STEP_LOAD:
            load_cells(&m, job->matrices[step->matrix], lane);
            break;
        case MM_STEP_STORE:
            store_cells(job->matrices[step->matrix], lane, &m);
            break;
        case MM_STEP_END:
            return;
        default:
            __builtin_unreachable();
        }
    }
#undef NUMBER
}

/* A sum is finite only if all its terms are. One that is not may have overflowed, or have a term
 * from a lane that is not drawn, so then each matrix is looked at. */
MM_INLINE bool are_finite(floats sum, const mm_sequence_job *job) {
    uint64_t halves[FLOATS / 2];
    const words is_wrong = (words)(sum * 0 != 0);
    memcpy(halves, &is_wrong, sizeof halves);
    uint64_t any = 0;
    for (size_t i = 0; i < FLOATS / 2; i++) {
        any |= halves[i];
    }
    for (size_t i = 0; !MM_LIKELY(!any) && i < job->sequence->shape_count * job->count; i++) {
        if (!mm_affine_is_finite(&job->drawn[i])) {
            return false;
        }
    }
    return true;
}

MM_INLINE bool run_sequence(const mm_sequence_job *job, size_t span) {
    const mm_sequence *sequence = job->sequence;
    amounts rows[MM_MOST_SEQUENCE_ROWS];
    amounts *row = rows;
    for (size_t i = 0; i < sequence->amount_count; i++) {
        if (!find_amount(row, &job->operands[i], sequence->amounts[i], job->mask, span)) {
            return false;
        }
        row += sequence->amounts[i].is_angle ? 2 : 1;
    }

    const size_t count = BLOCK == 1 ? 1 : job->count;
    mm_affine *next = job->drawn;
    floats sum = splat(0);
    EACH_VECTOR (lane, span) {
        const mm_mask all = mm_mask_of_first(VECTOR_LANES);
        const mm_mask active = BLOCK == 1 ? all : job->mask >> lane & all;
        /* A whole vector of active lanes goes straight to the frame, and others by way of this. */
        mm_affine staged[BLOCK == 1 ? 1 : MM_MOST_SEQUENCE_SHAPES * VECTOR_LANES];
        const bool is_direct = active == all || !next;
        if (active != 0) {
            run_steps(job, rows, lane, is_direct ? next : staged, is_direct ? count : VECTOR_LANES,
                      &sum);
        }
        if (is_direct) {
            next = next ? next + VECTOR_LANES : NULL;
            continue;
        }
        MM_EACH_LANE (i, active) {
            for (size_t shape = 0; shape < sequence->shape_count; shape++) {
                next[shape * count] = staged[shape * VECTOR_LANES + i];
            }
            next++;
        }
    }
    return !job->drawn || are_finite(sum, job);
}

#endif
