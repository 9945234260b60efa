/* cmocka, with the headers that it needs first. */
#ifndef MM_TESTS_UNIT_H
#define MM_TESTS_UNIT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        const double got = (actual);                                                               \
        const double wanted = (expected);                                                          \
        if (!(fabs(got - wanted) <= (tolerance))) {                                                \
            fail_msg("%s is %.17g, not %.17g", #actual, got, wanted);                              \
        }                                                                                          \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *whole = (text);                                                                \
        if (!whole || !strstr(whole, (part))) {                                                    \
            fail_msg("expected \"%s\" in:\n%s", (part), whole ? whole : "(null)");                 \
        }                                                                                          \
    } while (0)

/* A seeded stream in [0, 1), for property tests. */
static inline double test_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11) * 0x1p-53;
}

#endif
