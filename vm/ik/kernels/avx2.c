#define SOLVER mm_ik_solve_avx2

#include "vm/ik/kernels/solve.h"
