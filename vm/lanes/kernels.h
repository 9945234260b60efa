/* The loops over lanes. They are written once, in kernels/, and compiled for a single lane and for
 * each instruction set. Each works on lanes 0 to span - 1, active or not, and may go on to the end
 * of a block of 16. */
#ifndef MM_LANES_KERNELS_H
#define MM_LANES_KERNELS_H

#include "vm/lanes/isa.h"
#include "vm/lanes/sequence.h"
#include "vm/lanes/slot.h"
#include "vm/maths/affine.h"
#include "vm/maths/waves.h"
#include "vm/program/fused.h"

enum {
    MM_TILE_LANES = 8
};

/* A matrix for each lane. Lanes lie in tiles, so that a kernel goes through memory in order. A lane
 * that runs alone has all of its matrix in one cache line. */
typedef union mm_matrices {
    alignas(MM_CACHE_LINE) float tiles[MM_MOST_LANES / MM_TILE_LANES][3][4][MM_TILE_LANES];
    float alone[4][4]; /* column, row. The fourth row is padding */
} mm_matrices;

/* One number of a lane's matrix. */
#define MM_CELL(m, is_alone, row, column, lane)                                                    \
    ((is_alone) ? &(m)->alone[column][row]                                                         \
                : &(m)->tiles[(lane) / MM_TILE_LANES][row][column][(lane) % MM_TILE_LANES])

/* One run of an mm_sequence. */
typedef struct mm_sequence_job {
    const mm_sequence *sequence;
    const mm_slot *operands; /* numbers */
    mm_mask mask;
    size_t count;     /* of the lanes in that */
    mm_affine *drawn; /* if not NULL, it gets those lanes' matrices for each shape in turn */
    mm_matrices *matrices[MM_SEQUENCE_MATRICES];
} mm_sequence_job;

/* Some operand varies, and `out` may be its own numbers. */
typedef void mm_formula_kernel(const mm_slot *operands, size_t count, double *out, size_t span);

/* False, perhaps with the matrices spoilt, if the amount in some lane does not fit in a float. */
typedef bool mm_axis_kernel(mm_matrices *m, size_t axis, const mm_slot *amount, size_t span);

typedef struct mm_kernels {
    const char *name;

    mm_formula_kernel *formulas[MM_ALL_OPCODE_COUNT]; /* those of vm/maths/formulas.h */
    void (*sample)(const mm_track *track, const mm_slot *time, double *out, size_t span);
    void (*select)(mm_mask mask, const mm_slot *inside, const mm_slot *outside, double *out,
                   size_t span);
    /* The lanes whose numbers are further than `bound` from 0, or NaN. */
    mm_mask (*beyond)(const double *numbers, double bound, size_t span);

    /* False if, in a lane of the mask, an amount does not fit in a float, or a drawn matrix is not
     * finite. */
    bool (*sequence)(const mm_sequence_job *job, size_t span);
    mm_axis_kernel *rotate;
    mm_axis_kernel *translate;
    mm_axis_kernel *scale;
    void (*translate_all)(mm_matrices *m, const mm_slot distances[3], size_t span);
    void (*rotate_about)(mm_matrices *m, const mm_slot vector_and_angle[4], size_t span);

    void (*fill)(mm_matrices *to, const mm_affine *matrix, size_t span);
    void (*copy)(mm_matrices *to, const mm_matrices *from, size_t span);
    void (*copy_lanes)(mm_matrices *to, const mm_matrices *from, mm_mask mask, size_t span);
    /* Lane i gets the matrix of lane lanes[i], for exactly `span` lanes. Both sides are wide. */
    void (*gather)(mm_matrices *to, const mm_matrices *from, const uint8_t *lanes, size_t span);
} mm_kernels;

extern const mm_kernels mm_single_kernels; /* for lane 0 alone */
extern const mm_kernels mm_plain_kernels;
extern const mm_kernels mm_avx2_kernels;
extern const mm_kernels mm_avx512_kernels;

/* If the processor lacks that instruction set, those of the best that it has. */
const mm_kernels *mm_kernels_for(mm_isa isa);

static inline mm_affine mm_matrices_get(const mm_matrices *m, bool is_alone, size_t lane) {
    mm_affine matrix;
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 4; column++) {
            matrix.row[row][column] = *MM_CELL(m, is_alone, row, column, lane);
        }
    }
    return matrix;
}

/* The x, y and z of every lane's origin. */
static inline void mm_matrices_origins(const mm_matrices *m, bool is_alone,
                                       float out[3][MM_MOST_LANES]) {
    for (size_t axis = 0; axis < 3; axis++) {
        out[axis][0] = m->alone[3][axis];
        for (size_t tile = 0; !is_alone && tile < MM_COUNT_OF(m->tiles); tile++) {
            memcpy(&out[axis][tile * MM_TILE_LANES], m->tiles[tile][axis][3],
                   sizeof m->tiles[tile][axis][3]);
        }
    }
}

static inline void mm_matrices_set(mm_matrices *m, bool is_alone, size_t lane,
                                   const mm_affine *matrix) {
    for (size_t column = 0; column < 4; column++) {
        for (size_t row = 0; row < 3; row++) {
            *MM_CELL(m, is_alone, row, column, lane) = matrix->row[row][column];
        }
        if (is_alone) {
            m->alone[column][3] = 0;
        }
    }
}

#endif
