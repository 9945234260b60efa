/* The table of limits. */
#ifndef MM_BASE_LIMITS_H
#define MM_BASE_LIMITS_H

#include <motionmachine/limits.h>

/* X(id, name for --limit, default, what it counts) */
#define MM_LIMIT_TABLE(X)                                                                          \
    X(INSTRUCTIONS, "instructions", 200000000, "instructions in one frame, tick or assembly")      \
    X(STACK, "stack", 4096, "matrices on the stack")                                               \
    X(CALLS, "calls", 4096, "calls inside one another")                                            \
    X(SPAWNS, "spawns", 4096, "spawns inside one another")                                         \
    X(NESTING, "nesting", 1000, "levels of nested syntax")                                         \
    X(INCLUDES, "includes", 64, "includes inside one another")                                     \
    X(DRAWS, "draws", 4000000, "draws in one frame")                                               \
    X(ACTORS, "actors", 1000000, "live actors")                                                    \
    X(SEEK, "seek", 86400, "seconds simulated by one seek")                                        \
    X(SOURCE, "source", 268435456, "bytes of source text")                                         \
    X(ASSETS, "assets", 2147483648, "bytes of decoded assets")                                     \
    X(TEXTURE, "texture", 16384, "pixels along a texture's side")                                  \
    X(TERRAIN, "terrain", 4096, "cells along a terrain's side")                                    \
    X(SIDES, "sides", 4096, "sides on a coin")                                                     \
    X(FRAMES, "frames", 10000000, "frames in one film or exported animation")                      \
    X(OUTPUT, "output", 8589934592, "bytes in one exported file")                                  \
    X(VERTICES, "vertices", 8000000, "vertices of surfaces, curves and meshes in one frame")

typedef enum mm_limit {
#define X(id, name, initial, counts) MM_LIMIT_##id,
    MM_LIMIT_TABLE(X)
#undef X
    MM_LIMIT_COUNT
} mm_limit;

struct mm_limits {
    uint64_t most[MM_LIMIT_COUNT];
};

typedef struct mm_limit_text {
    char text[160];
} mm_limit_text;

/* A copy of `limits`, or the defaults for NULL. */
mm_limits mm_limits_or_defaults(const mm_limits *limits);

const char *mm_limit_name(mm_limit limit);

/* The message for going past a limit: what it counts, its value, and how to raise it. */
mm_limit_text mm_limit_message(const mm_limits *limits, mm_limit limit);

#endif
