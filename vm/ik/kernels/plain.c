#define SOLVER mm_ik_solve_plain

#include "vm/ik/kernels/solve.h"
