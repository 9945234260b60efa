/* Programs made from a seed, which use all that drawing can. Some end in a run-time error. */
#ifndef MM_TESTS_RANDOM_PROGRAM_H
#define MM_TESTS_RANDOM_PROGRAM_H

#include <motionmachine/program.h>

/* Its main loop has `rounds` rounds, and it has as many actors. The caller owns it. */
mm_program *random_program(uint64_t seed, int rounds);

#endif
