/* Times frames, and prints what `mm bench --json` does. */
#ifndef MM_BENCH_TIMING_H
#define MM_BENCH_TIMING_H

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <time.h>

static inline double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

static inline double least_ms(void (*draw)(double time, void *user), void *user, long frames) {
    double least = INFINITY;
    for (long i = 0; i < frames; i++) {
        const double start = now_ms();
        draw((double)i / 60, user);
        least = fmin(least, now_ms() - start);
    }
    return least;
}

static inline void print_result(double ms_min, size_t draws, double checksum) {
    printf("{\"ms_min\": %.9g, \"draws\": %zu, \"checksum\": %.17g}\n", ms_min, draws, checksum);
}

#endif
