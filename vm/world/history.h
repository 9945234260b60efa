/* Snapshots of a run, evenly spaced. When they outgrow their memory, every other one goes and the
 * spacing doubles. */
#ifndef MM_WORLD_HISTORY_H
#define MM_WORLD_HISTORY_H

#include "vm/world/state.h"

/* A zeroed history keeps nothing. */
typedef struct mm_history {
    size_t most_bytes;
    size_t bytes;
    unsigned doublings;
    MM_ARRAY(mm_state) snapshots; /* in order */
} mm_history;

void mm_history_limit(mm_history *history, size_t most_bytes);

/* For a tick that it does not have: keeps a copy if one is due. Without the memory for it, going
 * back is only slower. */
void mm_history_offer(mm_history *history, const mm_state *state);

/* The latest at or before a tick, or NULL. */
const mm_state *mm_history_find(const mm_history *history, uint64_t tick);

/* Forgets this tick and all later ones. */
void mm_history_forget(mm_history *history, uint64_t tick);

/* Forgets this tick and all earlier ones. */
void mm_history_forget_until(mm_history *history, uint64_t tick);

void mm_history_free(mm_history *history);

#endif
