/* The kernel that samples a track. */
#ifndef MM_KERNELS_TRACKS_H
#define MM_KERNELS_TRACKS_H

#include "vm/lanes/kernels/blocks.h"
#include "vm/maths/formulas.h"

/* Where a block's times fall on a track of two keys or more. */
typedef struct places {
    double time[BLOCK]; /* within the first round of a loop */
    double
        lenient[BLOCK];   /* a hair later, so that a time that rounds to just before a key has it */
    int32_t key[BLOCK];   /* the key that starts its segment */
    double length[BLOCK]; /* of that segment */
    double share[BLOCK];  /* of the way along it */
} places;

MM_INLINE void wrap_times(const mm_track *track, const double *times, places *at) {
    const double start = mm_track_key_time(track, 0);
    const double length = mm_track_key_time(track, track->key_count - 1) - start;
    const double hair = 1e-9 * length / (double)track->key_count;
    const double rate = track->loops ? 1 / length : 0;
    ACROSS (i) {
        const double leeway = hair + fabs(times[i]) * 1e-15;
        at->time[i] = times[i] - mm_floor((times[i] + leeway - start) * rate) * length;
        at->lenient[i] = at->time[i] + leeway;
    }
}

MM_INLINE void find_even_keys(const mm_track *track, places *at) {
    const double every = track->every;
    const double last = (double)(track->key_count - 2);
    ACROSS (i) {
        double key = at->lenient[i] / every;
        key = key > 0 ? key : 0;
        at->key[i] = (int32_t)(key < last ? key : last);
        at->length[i] = every;
        at->share[i] = (at->time[i] - at->key[i] * every) / every;
    }
}

/* A binary search that takes the same number of steps in every lane. */
MM_INLINE void search_keys(const mm_track *track, places *at) {
    const double *times = track->times;
    ACROSS (i) {
        at->key[i] = 0;
    }
    for (int32_t left = (int32_t)track->key_count - 1; left > 1; left -= left / 2) {
        const int32_t half = left / 2;
        ACROSS (i) {
            at->key[i] += times[at->key[i] + half] <= at->lenient[i] ? half : 0;
        }
    }
    ACROSS (i) {
        at->length[i] = times[at->key[i] + 1] - times[at->key[i]];
        at->share[i] = (at->time[i] - times[at->key[i]]) / at->length[i];
    }
}

/* Hermite's cubic, held between its keys against rounding. */
MM_INLINE double smooth_between(double from, double to, double leaving, double arriving, double k) {
    const double rise = to - from;
    const double bend = k * (1 - k) * ((1 - k) * (leaving - rise) - k * (arriving - rise));
    return mm_clamp(mm_mix(from, to, k) + bend, mm_min(from, to), mm_max(from, to));
}

MM_INLINE void interpolate(const mm_track *track, const places *at, double *out) {
    const double *values = track->values;
    const double *slopes = track->slopes;
    if (track->curve == MM_CURVE_STEP) {
        const double end = mm_track_key_time(track, track->key_count - 1);
        ACROSS (i) {
            out[i] = values[at->key[i] + (at->lenient[i] >= end ? 1 : 0)] + at->time[i] * 0;
        }
    } else if (track->curve == MM_CURVE_LINEAR) {
        ACROSS (i) {
            const int32_t key = at->key[i];
            out[i] = mm_mix(values[key], values[key + 1], mm_clamp(at->share[i], 0, 1));
        }
    } else {
        ACROSS (i) {
            const int32_t key = at->key[i];
            out[i] = smooth_between(values[key], values[key + 1], slopes[key] * at->length[i],
                                    slopes[key + 1] * at->length[i], mm_clamp(at->share[i], 0, 1));
        }
    }
}

/* A time that is not finite gives NaN. The track has two keys or more. */
static void sample(const mm_track *track, const mm_slot *time, double *out, size_t span) {
    spread room;
    const feed times = feed_of(time, &room);
    EACH_BLOCK (first, span) {
        places at;
        wrap_times(track, block_of(times, first), &at);
        if (track->times) {
            search_keys(track, &at);
        } else {
            find_even_keys(track, &at);
        }
        interpolate(track, &at, out + first);
    }
}

#endif
