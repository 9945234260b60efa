/* All that drawing a program gives, in one number. */
#ifndef MM_TESTS_DIGEST_H
#define MM_TESTS_DIGEST_H

#include "tests/support/scene.h"
#include "vm/world/inspect.h"

typedef struct digest {
    uint64_t bits; /* of every draw, joint, scene command and message, in program order */
    bool failed;
    size_t draws;
    size_t runs; /* fewer than the draws if lanes were used */
} digest;

/* Of two frames, drawn one after the other by a new world. */
digest digest_of(const mm_program *program, mm_tuning tuning);

/* The same, by exact routines at width 1, as the debugger draws. */
digest exact_digest_of(const mm_program *program);

#endif
