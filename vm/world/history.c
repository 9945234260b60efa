#include "vm/world/history.h"

enum {
    FIRST_SPACING = MM_TICKS_PER_SECOND / 2,
    MOST_SNAPSHOTS = 4096
};

static bool is_due(const mm_history *history, uint64_t tick) {
    return tick % ((uint64_t)FIRST_SPACING << history->doublings) == 0;
}

static void discard(mm_history *history, mm_state *snapshot) {
    history->bytes -= mm_state_bytes(snapshot);
    mm_state_free(snapshot);
}

static void thin(mm_history *history) {
    history->doublings++;
    size_t kept = 0;
    for (size_t i = 0; i < history->snapshots.count; i++) {
        mm_state *snapshot = &history->snapshots.items[i];
        if (is_due(history, snapshot->tick)) {
            history->snapshots.items[kept++] = *snapshot;
        } else {
            discard(history, snapshot);
        }
    }
    history->snapshots.count = kept;
}

void mm_history_limit(mm_history *history, size_t most_bytes) {
    history->most_bytes = most_bytes;
    while (history->bytes > most_bytes) {
        thin(history);
    }
    history->doublings = history->snapshots.count > 0 ? history->doublings : 0;
}

/* The index of the first snapshot after a tick. */
static size_t index_after(const mm_history *history, uint64_t tick) {
    size_t index = history->snapshots.count;
    while (index > 0 && history->snapshots.items[index - 1].tick > tick) {
        index--;
    }
    return index;
}

/* False if it takes so much thinning that this tick is no longer due. */
static bool make_room(mm_history *history, uint64_t tick, size_t bytes) {
    while (is_due(history, tick) && (history->bytes > history->most_bytes - bytes ||
                                     history->snapshots.count == MOST_SNAPSHOTS)) {
        thin(history);
    }
    return is_due(history, tick);
}

void mm_history_offer(mm_history *history, const mm_state *state) {
    const size_t bytes = mm_state_bytes(state);
    if (bytes > history->most_bytes || !make_room(history, state->tick, bytes)) {
        return;
    }
    mm_state copy = {0};
    const size_t index = index_after(history, state->tick);
    if (!mm_state_copy(&copy, state) || !mm_array_push(&history->snapshots, copy)) {
        mm_state_free(&copy);
        return;
    }
    mm_state *place = history->snapshots.items + index;
    memmove(place + 1, place, (history->snapshots.count - 1 - index) * sizeof *place);
    memcpy(place, &copy, sizeof copy);
    history->bytes += bytes;
}

const mm_state *mm_history_find(const mm_history *history, uint64_t tick) {
    const size_t index = index_after(history, tick);
    return index > 0 ? &history->snapshots.items[index - 1] : NULL;
}

void mm_history_forget(mm_history *history, uint64_t tick) {
    const size_t kept = tick > 0 ? index_after(history, tick - 1) : 0;
    while (history->snapshots.count > kept) {
        discard(history, &history->snapshots.items[--history->snapshots.count]);
    }
    history->doublings = kept > 0 ? history->doublings : 0;
}

void mm_history_forget_until(mm_history *history, uint64_t tick) {
    const size_t count = index_after(history, tick);
    mm_state *snapshots = history->snapshots.items;
    for (size_t i = 0; i < count; i++) {
        discard(history, &snapshots[i]);
    }
    if (count > 0) {
        history->snapshots.count -= count;
        memmove(snapshots, snapshots + count, history->snapshots.count * sizeof *snapshots);
    }
}

void mm_history_free(mm_history *history) {
    mm_history_forget(history, 0);
    free(history->snapshots.items);
    *history = (mm_history){0};
}
