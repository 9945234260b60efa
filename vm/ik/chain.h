/* Inverse kinematics: how to turn a chain of hinges so that its tip lands on a goal. Each lane has
 * a chain of its own, and gets the same bits whatever the other lanes hold. */
#ifndef MM_IK_CHAIN_H
#define MM_IK_CHAIN_H

#include "vm/lanes/kernels.h"

enum {
    MM_IK_SCRATCH_FLOATS = 256
};

/* A number for each lane. */
typedef struct mm_ik_numbers {
    alignas(MM_CACHE_LINE) float lanes[MM_MOST_LANES];
} mm_ik_numbers;

/* A hinge, as it was measured. Turns are counted from the angle that it had then. */
typedef struct mm_ik_hinge {
    mm_matrices frame;   /* in the world, just before it; in tiles, even for a lane alone */
    size_t axis;         /* the column of that which it turns about */
    mm_ik_numbers angle; /* within a turn of 0 */
    mm_ik_numbers least; /* at most 0, and finite */
    mm_ik_numbers most;  /* at least 0, and finite */
    mm_ik_numbers turn;  /* the result */
    alignas(MM_CACHE_LINE) float scratch[MM_IK_SCRATCH_FLOATS];
} mm_ik_hinge;

typedef struct mm_ik_chain {
    mm_ik_hinge *const *hinges; /* from the root to the tip */
    size_t count;               /* at least 1 */
    const mm_ik_numbers *tip;   /* x, y and z in the world, as measured */
    const mm_ik_numbers *goal;
    mm_mask lanes;
} mm_ik_chain;

/* Sets each hinge's turn in those lanes, within its limits, and gives how many steps that took in
 * all of them. A chain that has no length, is scaled flat or is not finite gets turns of 0. */
typedef uint64_t mm_ik_solver(const mm_ik_chain *chain);

mm_ik_solver mm_ik_solve_plain, mm_ik_solve_avx2;

/* The quickest that this processor has, and `isa` allows. */
mm_ik_solver *mm_ik_solver_for(mm_isa isa);

#endif
