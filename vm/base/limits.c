#include "vm/base/limits.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Beyond any machine, and small enough that a limit is exact as a double and safe to scale. */
#define HIGHEST_LIMIT (UINT64_C(1) << 50)

static const struct {
    const char *name;
    uint64_t initial;
    const char *counts;
} table[] = {
#define X(id, name, initial, counts) {name, initial, counts},
    MM_LIMIT_TABLE(X)
#undef X
};

mm_limits mm_limits_or_defaults(const mm_limits *limits) {
    if (limits) {
        return *limits;
    }
    mm_limits defaults;
    for (size_t i = 0; i < MM_LIMIT_COUNT; i++) {
        defaults.most[i] = table[i].initial;
    }
    return defaults;
}

mm_limits *mm_limits_new(void) {
    mm_limits *limits = malloc(sizeof *limits);
    if (limits) {
        *limits = mm_limits_or_defaults(NULL);
    }
    return limits;
}

void mm_limits_free(mm_limits *limits) {
    free(limits);
}

bool mm_limits_set(mm_limits *limits, const char *name, uint64_t value) {
    for (size_t i = 0; i < MM_LIMIT_COUNT && value > 0; i++) {
        if (strcmp(table[i].name, name) == 0) {
            limits->most[i] = value < HIGHEST_LIMIT ? value : HIGHEST_LIMIT;
            return true;
        }
    }
    return false;
}

const char *mm_limit_name(mm_limit limit) {
    return table[limit].name;
}

mm_limit_text mm_limit_message(const mm_limits *limits, mm_limit limit) {
    mm_limit_text out;
    snprintf(out.text, sizeof out.text,
             "past the limit of %" PRIu64 " %s; raise it with --limit %s=N", limits->most[limit],
             table[limit].counts, table[limit].name);
    return out;
}
