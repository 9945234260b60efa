/* Input: a list of events in time order, and what they come to at a tick. */
#ifndef MM_WORLD_INPUT_H
#define MM_WORLD_INPUT_H

#include "vm/base/array.h"
#include "vm/world/keys.h"

/* ---- Ticks ---- */

enum {
    MM_TICKS_PER_SECOND = 60
};

static inline double mm_tick_time(uint64_t tick) {
    return (double)tick / MM_TICKS_PER_SECOND;
}

/* How many ticks come before the frame at a time. */
uint64_t mm_ticks_before(double time);

/* The tick that applies an event of that time, from 1. */
uint64_t mm_tick_of_event(double time);

/* A time so soon after a tick that it shares the tick's frame, but its events wait for the next. */
double mm_just_after(uint64_t tick);

/* ---- Events ---- */

typedef enum mm_event_type {
    MM_EVENT_DOWN,
    MM_EVENT_UP,
    MM_EVENT_MOUSE,
    MM_EVENT_POINTER,
    MM_EVENT_SET,
    MM_EVENT_ASPECT,
    MM_EVENT_TYPE_COUNT
} mm_event_type;

typedef struct mm_event {
    double time; /* 0 or more */
    mm_event_type type;
    uint32_t subject;  /* a key, or a variable */
    double values[2];  /* x and y; an aspect; or a variable's value, which NaN releases */
    uint64_t sequence; /* orders the events of one time */
} mm_event;

typedef MM_ARRAY(mm_event) mm_events;

/* Merges in `added`, which may be in any order and is sorted on the way. Events of one time keep
 * the order in which they came. False, adding nothing, when memory runs out. */
bool mm_events_merge(mm_events *events, mm_event *added, size_t count);

/* How many there are up to and including a time, or a tick. */
size_t mm_events_until(const mm_events *events, double time);
size_t mm_events_until_tick(const mm_events *events, uint64_t tick);

/* How many there are by the frame at a time. A `set` shows there without waiting for a tick. */
size_t mm_events_until_frame(const mm_events *events, double time);

/* ---- The keyboard and mouse ---- */

typedef struct mm_controls {
    mm_keys held;
    mm_keys pressed;
    double motion[2];
    double pointer[2];
    double aspect; /* the width of the view over its height */
} mm_controls;

static inline mm_controls mm_controls_at_rest(void) {
    return (mm_controls){.pointer = {0.5, 0.5}, .aspect = 16.0 / 9};
}

void mm_controls_apply(mm_controls *controls, const mm_events *events, size_t first, size_t end);

/* From how they were at one tick to how they are at any later one. */
void mm_controls_advance(mm_controls *controls, const mm_events *events, uint64_t from,
                         uint64_t to);

/* The twelve intents, counted in the order of their opcodes. */
mm_key mm_intent_arrow(unsigned intent);
bool mm_intent_is_held(unsigned intent, mm_keys held);

#endif
