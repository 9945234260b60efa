/* The kernel that samples a track. Looking up keys is a walk of its own, since it cannot be vector
 * code, and would stop the arithmetic around it from being so. */
#ifndef MM_KERNELS_TRACKS_H
#define MM_KERNELS_TRACKS_H

#include "vm/lanes/kernels/blocks.h"
#include "vm/maths/formulas.h"

enum {
    TRACK_LANES = BLOCK == 1 ? 1 : MM_MOST_LANES,
    FEW_KEYS = 16 /* so many are all compared with the time, which is quicker than a search */
};

/* Where each lane's time falls on a track of two keys or more. */
typedef struct places {
    alignas(MM_CACHE_LINE) double time[TRACK_LANES]; /* within the first round of a loop */
    /* A hair later, so that a time that rounds to just before a key has that key. */
    double lenient[TRACK_LANES];
    double length[TRACK_LANES]; /* of the segment that it is in */
    double share[TRACK_LANES];  /* of the way along that, from 0 to 1 */
    int32_t key[TRACK_LANES];   /* which starts that */
} places;

/* For each lane, what a table has for its key and for the next. */
typedef struct pairs {
    alignas(MM_CACHE_LINE) double at[2][TRACK_LANES];
} pairs;

MM_INLINE void look_up(pairs *restrict out, const double *table, const places *at, size_t span) {
    EACH_BLOCK (first, span) {
        ACROSS (i) {
            out->at[0][first + i] = table[at->key[first + i]];
            out->at[1][first + i] = table[at->key[first + i] + 1];
        }
    }
}

/* As mm_clamp(share, 0, 1), in two instructions. */
MM_INLINE double held(double share) {
    share = 0 > share ? 0 : share;
    return 1 < share ? 1 : share;
}

MM_INLINE void wrap_times(const mm_track *track, feed times, places *at, size_t span) {
    const double start = mm_track_key_time(track, 0);
    const double length = mm_track_key_time(track, track->key_count - 1) - start;
    const double hair = 1e-9 * length / (double)track->key_count;
    const double rate = track->loops ? 1 / length : 0;
    EACH_BLOCK (first, span) {
        const double *block = block_of(times, first);
        ACROSS (i) {
            const double leeway = hair + fabs(block[i]) * 1e-15;
            const double time = block[i] - mm_floor((block[i] + leeway - start) * rate) * length;
            at->time[first + i] = time;
            at->lenient[first + i] = time + leeway;
        }
    }
}

MM_INLINE void find_even_keys(const mm_track *track, places *at, size_t span) {
    const double every = track->every;
    const double last = (double)(track->key_count - 2);
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        double key = at->lenient[lane] / every;
        key = key > 0 ? key : 0;
        key = mm_floor(key < last ? key : last);
        at->key[lane] = (int32_t)key;
        at->length[lane] = every;
        at->share[lane] = held((at->time[lane] - key * every) / every);
    }
}

MM_INLINE void count_keys(const mm_track *track, places *at, size_t span) {
    const double second = track->key_count > 2 ? track->times[1] : NAN; /* never the last */
    EACH_BLOCK (first, span) {
        double passed[BLOCK];
        ACROSS (i) {
            passed[i] = second <= at->lenient[first + i] ? 1.0 : 0.0;
        }
        for (size_t key = 2; key + 1 < track->key_count; key++) {
            const double time = track->times[key];
            ACROSS (i) {
                passed[i] += time <= at->lenient[first + i] ? 1.0 : 0.0;
            }
        }
        ACROSS (i) {
            at->key[first + i] = (int32_t)passed[i];
        }
    }
}

/* A binary search that takes the same number of steps in every lane. */
MM_INLINE void search_keys(const mm_track *track, places *at, size_t span) {
    memset(at->key, 0, sizeof at->key);
    for (int32_t left = (int32_t)track->key_count - 1; left > 1; left -= left / 2) {
        const int32_t half = left / 2;
        for (size_t lane = 0; lane < whole_blocks(span); lane++) {
            at->key[lane] += track->times[at->key[lane] + half] <= at->lenient[lane] ? half : 0;
        }
    }
}

MM_INLINE void find_uneven_keys(const mm_track *track, places *at, size_t span) {
    if (track->key_count <= FEW_KEYS) {
        count_keys(track, at, span);
    } else {
        search_keys(track, at, span);
    }
    pairs times;
    look_up(&times, track->times, at, span);
    for (size_t lane = 0; lane < whole_blocks(span); lane++) {
        at->length[lane] = times.at[1][lane] - times.at[0][lane];
        at->share[lane] = held((at->time[lane] - times.at[0][lane]) / at->length[lane]);
    }
}

/* Hermite's cubic, held between its keys against rounding. */
MM_INLINE double smooth_between(double from, double to, double leaving, double arriving, double k) {
    const double rise = to - from;
    const double bend = k * (1 - k) * ((1 - k) * (leaving - rise) - k * (arriving - rise));
    return mm_clamp(mm_mix(from, to, k) + bend, mm_min(from, to), mm_max(from, to));
}

MM_INLINE void interpolate(const mm_track *track, const places *at, double *restrict out,
                           size_t span) {
    pairs values;
    look_up(&values, track->values, at, span);
    const double *from = values.at[0];
    const double *to = values.at[1];
    if (track->curve == MM_CURVE_STEP) {
        const double end = mm_track_key_time(track, track->key_count - 1);
        for (size_t i = 0; i < whole_blocks(span); i++) {
            out[i] = (at->lenient[i] >= end ? to[i] : from[i]) + at->time[i] * 0;
        }
    } else if (track->curve == MM_CURVE_LINEAR) {
        for (size_t i = 0; i < whole_blocks(span); i++) {
            out[i] = mm_mix(from[i], to[i], at->share[i]);
        }
    } else {
        pairs slopes;
        look_up(&slopes, track->slopes, at, span);
        for (size_t i = 0; i < whole_blocks(span); i++) {
            out[i] = smooth_between(from[i], to[i], slopes.at[0][i] * at->length[i],
                                    slopes.at[1][i] * at->length[i], at->share[i]);
        }
    }
}

/* A time that is not finite gives NaN. The track has two keys or more. */
static void sample(const mm_track *track, const mm_slot *time, double *out, size_t span) {
    spread room;
    places at;
    wrap_times(track, feed_of(time, &room), &at, span);
    if (track->times) {
        find_uneven_keys(track, &at, span);
    } else {
        find_even_keys(track, &at, span);
    }
    interpolate(track, &at, out, span);
}

#endif
