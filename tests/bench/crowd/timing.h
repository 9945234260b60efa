/* What the benchmark's C programs share: timing frames, and handing the last one to bench.py. */
#ifndef MM_BENCH_TIMING_H
#define MM_BENCH_TIMING_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <time.h>

static inline double clock_ms(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* Frames go from t = 1 to t = 2, so that the last is the same however many there are. On a busy
 * machine a long frame always waits for other programs, so its processor time counts if that is
 * less. */
static inline double least_ms(void (*draw)(double time, void *user), void *user, long frames) {
    double least = INFINITY;
    for (long left = frames; left-- > 0;) {
        const bool is_long = least > 1;
        const double used = is_long ? clock_ms(CLOCK_PROCESS_CPUTIME_ID) : 0;
        const double start = clock_ms(CLOCK_MONOTONIC);
        draw(2 - (double)left / (double)frames, user);
        least = fmin(least, clock_ms(CLOCK_MONOTONIC) - start);
        least = is_long ? fmin(least, clock_ms(CLOCK_PROCESS_CPUTIME_ID) - used) : least;
    }
    return least;
}

/* The output is the time on a line, and then the last frame's results as floats. */
static inline void put_time(double ms) {
    printf("%.9g\n", ms);
}

static inline void put_floats(const float *numbers, size_t count) {
    fwrite(numbers, sizeof *numbers, count, stdout);
}

#endif
