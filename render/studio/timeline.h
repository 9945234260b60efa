/* The viewer's clock: which time is shown, how it moves, and what the bar spans. */
#ifndef MM_RENDER_STUDIO_TIMELINE_H
#define MM_RENDER_STUDIO_TIMELINE_H

#include <stdbool.h>

enum {
    MM_TIMELINE_RATE = 60 /* single frames in a second; the same as ticks */
};

typedef struct mm_time_span {
    double start;
    double length;
} mm_time_span;

typedef struct mm_timeline {
    double time;
    double reached; /* the latest time shown so far */
    double speed;
    bool playing;
    bool loops; /* otherwise time runs on past the duration */

    /* The bar shows all of a game, so its span doubles as needed. For any other program it spans
     * one duration, and turns a page when the time leaves it. */
    mm_time_span span;
    double duration;
    bool is_game;
} mm_timeline;

/* Playing, from time 0. */
mm_timeline mm_timeline_start(double duration, bool is_game);

/* For another program, at the same time. */
void mm_timeline_refit(mm_timeline *timeline, double duration, bool is_game);

/* Lets real time pass. A stall counts for little, so that a slow program is not asked for ever more
 * ticks a frame. */
void mm_timeline_pass(mm_timeline *timeline, double seconds);

void mm_timeline_go(mm_timeline *timeline, double time);

/* Forgets what was shown after the present. */
void mm_timeline_cut(mm_timeline *timeline);

/* Pauses, on the whole frame that is `frames` away. */
void mm_timeline_step(mm_timeline *timeline, int frames);

/* Goes to the whole frame nearest to a share of the span, from 0 to 1. */
void mm_timeline_scrub(mm_timeline *timeline, double share);

/* Doubles the speed that many times, or halves it, within bounds. */
void mm_timeline_shift_speed(mm_timeline *timeline, int doublings);

/* The time between the ruler's numbers: 1, 2 or 5 times a power of ten, and the least that needs
 * no more than `most` of them. */
double mm_time_span_ruler_step(mm_time_span span, double most);

static inline double mm_time_span_time(mm_time_span span, double share) {
    return span.start + share * span.length;
}

static inline double mm_time_span_share(mm_time_span span, double time) {
    return (time - span.start) / span.length;
}

static inline bool mm_time_span_equals(mm_time_span a, mm_time_span b) {
    return a.start == b.start && a.length == b.length;
}

#endif
