/* The kernel that runs an mm_move. */
#ifndef MM_KERNELS_MOVES_H
#define MM_KERNELS_MOVES_H

#include "vm/lanes/kernels/transpose.h"

#include <float.h>

/* A turn for each lane. */
typedef struct turns {
    alignas(MM_CACHE_LINE) float cosines[BLOCK == 1 ? 1 : MM_MOST_LANES];
    float sines[BLOCK == 1 ? 1 : MM_MOST_LANES];
} turns;

MM_INLINE void set_turn(turns *out, size_t lane, mm_turn turn) {
    out->cosines[lane] = turn.cosine;
    out->sines[lane] = turn.sine;
}

MM_INLINE void spread_turn(turns *out, mm_turn turn, size_t span) {
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            set_turn(out, first + i, turn);
        }
    }
}

/* Most joints turn by little, and their angles need no reducing. False if these do. */
MM_INLINE bool find_small_turns(turns *out, term angles, size_t span) {
    alignas(MM_CACHE_LINE) float narrowed[MM_MOST_LANES];
    uint32_t signs = 0;
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        narrowed[lane] = (float)term_at(angles, lane);
        signs |= float_bits(MM_SMALL_ANGLE) - float_bits(fabsf(narrowed[lane]));
    }
    if (signs >> 31) {
        return false;
    }
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            set_turn(out, first + i, mm_small_turn(narrowed[first + i]));
        }
    }
    return true;
}

MM_INLINE void set_quartered(float *rest, uint32_t *quarter_turns, mm_quartered angle) {
    *rest = angle.rest;
    *quarter_turns = angle.quarter_turns;
}

/* False if an angle of the mask does not fit in a float. */
MM_INLINE bool find_large_turns(turns *out, term angles, mm_mask mask, size_t span) {
    alignas(MM_CACHE_LINE) double wholes[MM_MOST_LANES];
    alignas(MM_CACHE_LINE) float rests[MM_MOST_LANES];
    alignas(MM_CACHE_LINE) uint32_t quarters[MM_MOST_LANES];
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            wholes[first + i] = term_at(angles, first + i);
            set_quartered(&rests[first + i], &quarters[first + i], mm_quarter(wholes[first + i]));
        }
    }
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            set_turn(out, first + i,
                     mm_quartered_turn((mm_quartered){rests[first + i], quarters[first + i]}));
        }
    }
    bool fit = true;
    MM_EACH_LANE (lane, are_within(wholes, FLT_MAX, span) ? 0 : mask) {
        fit &= fabs(wholes[lane]) <= FLT_MAX;
    }
    return fit;
}

MM_INLINE bool find_turns(turns *out, const mm_slot *angle, mm_mask mask, size_t span) {
    if (BLOCK > 1 && (mm_slots_tags(angle, MM_TERM_OPERANDS) & MM_VARIES)) {
        alignas(MM_CACHE_LINE) double room[MM_MOST_LANES];
        const term angles = read_term(angle, room, span);
        return find_small_turns(out, angles, span) || find_large_turns(out, angles, mask, span);
    }
    const double number = angle[0].number * angle[1].number + angle[2].number;
    spread_turn(out, mm_turn_of_one(number), span);
    return fabs(number) <= FLT_MAX;
}

MM_INLINE void translate_row(floats row[4], floats x, floats y, floats z) {
    row[3] += row[0] * x + row[1] * y + row[2] * z;
}

/* About an axis, the next column turns towards the one after that. */
MM_INLINE void turn_cells(cells *m, size_t axis, floats cosine, floats sine) {
    EACH_ROW (row) {
        const floats u = m->at[row][(axis + 1) % 3];
        const floats v = m->at[row][(axis + 2) % 3];
        m->at[row][(axis + 1) % 3] = u * cosine + v * sine;
        m->at[row][(axis + 2) % 3] = v * cosine - u * sine;
    }
}

MM_INLINE void move_cells(cells *m, const mm_move *move, size_t axis, const mm_matrices *from,
                          const turns *turned, size_t lane) {
    load_cells(m, from, lane);
    if (move->translate_axis < MM_ALL_AXES) {
        EACH_ROW (row) {
            m->at[row][3] += read_cell(from, row, move->translate_axis, lane) * move->distances[0];
        }
    } else if (move->translate_axis == MM_ALL_AXES) {
        EACH_ROW (row) {
            translate_row(m->at[row], splat(move->distances[0]), splat(move->distances[1]),
                          splat(move->distances[2]));
        }
    }
    if (move->fixed_axis != MM_NO_AXIS) {
        const floats cosine = splat(move->fixed_turn.cosine);
        const floats sine = splat(move->fixed_turn.sine);
        if (move->fixed_axis == 0) {
            turn_cells(m, 0, cosine, sine);
        } else if (move->fixed_axis == 1) {
            turn_cells(m, 1, cosine, sine);
        } else {
            turn_cells(m, 2, cosine, sine);
        }
    }
    if (axis != MM_NO_AXIS) {
        turn_cells(m, axis, lanes_of(turned->cosines, lane), lanes_of(turned->sines, lane));
    }
    if (move->scales) {
        EACH_ROW (row) {
            m->at[row][0] *= move->factors[0];
            m->at[row][1] *= move->factors[1];
            m->at[row][2] *= move->factors[2];
        }
    }
}

MM_INLINE floats sum_of(const cells *m) {
    floats sum = (m->at[0][0] + m->at[0][1]) + (m->at[0][2] + m->at[0][3]);
#pragma GCC unroll 2
    for (size_t row = 1; row < ROWS; row++) {
        sum += (m->at[row][0] + m->at[row][1]) + (m->at[row][2] + m->at[row][3]);
    }
    return sum;
}

/* A sum is finite only if all its terms are. One that is not may have overflowed, or have a term
 * from a lane that is not drawn, so then each matrix is looked at. */
MM_INLINE bool are_finite(floats sum, const mm_affine *matrices, mm_mask mask) {
    uint64_t pairs[FLOATS / 2];
    const words is_wrong = (words)(sum * 0 != 0);
    memcpy(pairs, &is_wrong, sizeof pairs);
    uint64_t any = 0;
    for (size_t i = 0; i < FLOATS / 2; i++) {
        any |= pairs[i];
    }
    for (size_t i = 0; !MM_LIKELY(!any) && i < mm_mask_count(mask); i++) {
        if (!mm_affine_is_finite(&matrices[i])) {
            return false;
        }
    }
    return true;
}

/* Stores take the most time, so in place it leaves out the columns that are as they were. */
MM_INLINE void store_moved(mm_matrices *to, const cells *m, size_t axis, bool stores_axis,
                           bool stores_origin, size_t lane) {
    EACH_COLUMN (column) {
        if (column == 3 ? stores_origin : column != axis || stores_axis) {
            EACH_ROW (row) {
                *cell(to, row, column, lane) = m->at[row][column];
            }
        }
    }
}

/* The next draws will most likely be written just after these, so it starts to fetch that memory.
 */
MM_INLINE void prefetch_next_draws(const mm_affine *drawn, size_t lane) {
    if (BLOCK == 1) {
        return;
    }
    const uintptr_t next =
        (uintptr_t)drawn + (MM_MOST_LANES + lane) * sizeof *drawn + MM_CACHE_LINE;
#pragma GCC unroll 6
    for (size_t i = 0; i < VECTOR_LANES * sizeof *drawn; i += MM_CACHE_LINE) {
        __builtin_prefetch((const void *)(next + i), 1); /* NOLINT(performance-no-int-to-ptr) */
    }
}

/* Each axis gets a loop of its own. It returns the sum of all that it wrote to `out`. */
MM_INLINE floats move_lanes(const mm_move_job *job, size_t axis, const turns *turned,
                            mm_affine *out, size_t span) {
    const mm_move *move = job->move;
    const mm_matrices *from = job->from;
    mm_matrices *to = job->to;
    const mm_affine *drawn = job->drawn;
    const bool stores_axis =
        BLOCK == 1 || to != from || move->scales || move->fixed_axis != MM_NO_AXIS;
    const bool stores_origin = BLOCK == 1 || to != from || move->translate_axis != MM_NO_AXIS;
    floats sum = splat(-0.0F);
    EACH_VECTOR (lane, span) {
        cells m;
        move_cells(&m, move, axis, from, turned, lane);
        if (to) {
            store_moved(to, &m, axis, stores_axis, stores_origin, lane);
        }
        if (out) {
            sum += sum_of(&m);
            prefetch_next_draws(drawn, lane);
            transpose(out + lane, &m);
        }
    }
    return sum;
}

MM_INLINE bool run_move(const mm_move_job *job, size_t span) {
    const mm_move *move = job->move;
    turns turned;
    const bool fit =
        move->rotate_axis == MM_NO_AXIS || find_turns(&turned, job->angle, job->mask, span);

    /* Whole vectors of active lanes go straight to the frame, and others by way of `all`. */
    mm_affine all[BLOCK == 1 ? 1 : MM_MOST_LANES];
    const bool is_whole =
        BLOCK == 1 || (job->mask == mm_mask_of_first(span) && span % VECTOR_LANES == 0);
    mm_affine *out = is_whole || !job->drawn ? job->drawn : all;
    const floats sum = move->rotate_axis == 0   ? move_lanes(job, 0, &turned, out, span)
                       : move->rotate_axis == 1 ? move_lanes(job, 1, &turned, out, span)
                       : move->rotate_axis == 2 ? move_lanes(job, 2, &turned, out, span)
                                                : move_lanes(job, MM_NO_AXIS, &turned, out, span);
    if (!out) {
        return fit;
    }
    mm_affine *next = job->drawn;
    MM_EACH_LANE (lane, is_whole ? 0 : job->mask) {
        *next++ = all[lane];
    }
    return fit && are_finite(sum, job->drawn, job->mask);
}

#endif
