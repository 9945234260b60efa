#include "render/studio/timeline.h"

#include <math.h>

static const double LONGEST_FRAME = 0.25;
static const double SLOWEST = 1.0 / 16;
static const double FASTEST = 8;
static const double SLACK = 1e-6; /* of a frame, for times that are whole but for rounding */

static void fit_span(mm_timeline *timeline) {
    mm_time_span *span = &timeline->span;
    span->length = timeline->duration;
    if (timeline->is_game) {
        span->start = 0;
        while (span->length < timeline->reached) {
            span->length *= 2;
        }
    } else if (timeline->time < span->start || timeline->time > span->start + span->length) {
        span->start = floor(timeline->time / span->length) * span->length;
    }
}

mm_timeline mm_timeline_start(double duration, bool is_game) {
    mm_timeline timeline = {.speed = 1, .playing = true};
    mm_timeline_refit(&timeline, duration, is_game);
    return timeline;
}

void mm_timeline_refit(mm_timeline *timeline, double duration, bool is_game) {
    timeline->duration = fmax(duration, 1.0 / MM_TIMELINE_RATE);
    timeline->is_game = is_game;
    timeline->span.start = 0;
    fit_span(timeline);
}

void mm_timeline_go(mm_timeline *timeline, double time) {
    timeline->time = fmax(time, 0);
    timeline->reached = fmax(timeline->reached, timeline->time);
    fit_span(timeline);
}

void mm_timeline_cut(mm_timeline *timeline) {
    timeline->reached = timeline->time;
    fit_span(timeline);
}

void mm_timeline_pass(mm_timeline *timeline, double seconds) {
    if (!timeline->playing) {
        return;
    }
    const mm_time_span span = timeline->span;
    double time = timeline->time + fmin(seconds, LONGEST_FRAME) * timeline->speed;
    if (timeline->loops) {
        time = span.start + fmod(time - span.start, span.length);
    }
    mm_timeline_go(timeline, time);
}

void mm_timeline_step(mm_timeline *timeline, int frames) {
    const double now = timeline->time * MM_TIMELINE_RATE;
    const double from = frames < 0 ? ceil(now - SLACK) : floor(now + SLACK);
    timeline->playing = false;
    mm_timeline_go(timeline, (from + frames) / MM_TIMELINE_RATE);
}

void mm_timeline_scrub(mm_timeline *timeline, double share) {
    const mm_time_span span = timeline->span;
    const double time = round(mm_time_span_time(span, share) * MM_TIMELINE_RATE) / MM_TIMELINE_RATE;
    mm_timeline_go(timeline, fmax(span.start, fmin(time, span.start + span.length)));
}

void mm_timeline_shift_speed(mm_timeline *timeline, int doublings) {
    timeline->speed = fmin(fmax(ldexp(timeline->speed, doublings), SLOWEST), FASTEST);
}

double mm_time_span_ruler_step(mm_time_span span, double most) {
    const double least = span.length / most;
    const double power = pow(10, floor(log10(least)));
    const double leading = least / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}
