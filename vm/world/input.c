#include "vm/world/input.h"

#include <math.h>

/* In ticks. Times are typed as decimals, and 2.05 * 60 is a little under 123. */
#define ROUNDING 1e-6

#define LAST_TICK 0x1p62

static uint64_t whole_ticks(double ticks) {
    return ticks <= 0 ? 0 : (uint64_t)(ticks < LAST_TICK ? ticks : LAST_TICK);
}

uint64_t mm_ticks_before(double time) {
    return whole_ticks(floor(MM_TICKS_PER_SECOND * time + ROUNDING));
}

uint64_t mm_tick_of_event(double time) {
    const uint64_t tick = whole_ticks(ceil(MM_TICKS_PER_SECOND * time - ROUNDING));
    return tick > 0 ? tick : 1;
}

double mm_just_after(uint64_t tick) {
    return tick > 0 ? ((double)tick + 2 * ROUNDING) / MM_TICKS_PER_SECOND : 0;
}

/* ---- Events ---- */

static int compare_events(const void *left, const void *right) {
    const mm_event *a = left;
    const mm_event *b = right;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

bool mm_events_merge(mm_events *events, mm_event *added, size_t count) {
    if (!mm_array_reserve(events, events->count + count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        added[i].sequence = i;
    }
    if (count > 1) {
        qsort(added, count, sizeof *added, compare_events);
    }
    size_t old = events->count;
    events->count += count;
    while (count > 0) {
        mm_event *last = &events->items[old + count - 1];
        const bool old_is_later = old > 0 && events->items[old - 1].time > added[count - 1].time;
        *last = old_is_later ? events->items[--old] : added[--count];
    }
    return true;
}

/* How many events come no later than `time` and act no later than `tick`. */
static size_t count_until(const mm_events *events, double time, uint64_t tick) {
    size_t low = 0;
    size_t high = events->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const double when = events->items[middle].time;
        if (when <= time && mm_tick_of_event(when) <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t mm_events_until(const mm_events *events, double time) {
    return count_until(events, time, UINT64_MAX);
}

size_t mm_events_until_tick(const mm_events *events, uint64_t tick) {
    return count_until(events, INFINITY, tick);
}

size_t mm_events_until_frame(const mm_events *events, double time) {
    const double after_tick = mm_just_after(mm_ticks_before(time));
    return mm_events_until(events, fmax(time + ROUNDING / MM_TICKS_PER_SECOND, after_tick));
}

/* ---- The keyboard and mouse ---- */

static void apply(mm_controls *controls, const mm_event *event) {
    switch (event->type) {
    case MM_EVENT_DOWN:
        controls->pressed |= mm_key_bit((mm_key)event->subject) & ~controls->held;
        controls->held |= mm_key_bit((mm_key)event->subject);
        break;
    case MM_EVENT_UP:
        controls->held &= ~mm_key_bit((mm_key)event->subject);
        break;
    case MM_EVENT_MOUSE:
        controls->motion[0] += event->values[0];
        controls->motion[1] += event->values[1];
        break;
    case MM_EVENT_POINTER:
        controls->pointer[0] = event->values[0];
        controls->pointer[1] = event->values[1];
        break;
    case MM_EVENT_ASPECT:
        controls->aspect = event->values[0];
        break;
    default:
        break;
    }
}

void mm_controls_apply(mm_controls *controls, const mm_events *events, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        apply(controls, &events->items[i]);
    }
}

void mm_controls_advance(mm_controls *controls, const mm_events *events, uint64_t from,
                         uint64_t to) {
    const size_t latest = mm_events_until_tick(events, to - 1);
    if (from + 1 < to) {
        mm_controls_apply(controls, events, mm_events_until_tick(events, from), latest);
    }
    controls->pressed = 0;
    controls->motion[0] = controls->motion[1] = 0;
    mm_controls_apply(controls, events, latest, mm_events_until_tick(events, to));
}

mm_key mm_intent_arrow(unsigned intent) {
    return (mm_key)(MM_KEY_UP + intent % 4);
}

bool mm_intent_is_held(unsigned intent, mm_keys held) {
    const unsigned row = held & mm_key_bit(MM_KEY_CTRL) ? 1 : held & mm_key_bit(MM_KEY_ALT) ? 2 : 0;
    return intent / 4 == row && (held & mm_key_bit(mm_intent_arrow(intent)));
}
