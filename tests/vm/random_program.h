/* Programs made from a seed, which use all that drawing can. Some end in a run-time error. */
#ifndef MM_TESTS_RANDOM_PROGRAM_H
#define MM_TESTS_RANDOM_PROGRAM_H

#include <motionmachine/program.h>

typedef enum random_words {
    FIRST_WORDS, /* those of release 1.0, which must keep their bits */
    ALL_WORDS
} random_words;

/* Its main loop has `rounds` rounds, and it has as many actors. The caller owns it. */
mm_program *random_program(uint64_t seed, int rounds, random_words words);

#endif
