/* A watch on the project's own allocations. The linker sends them here; those inside shared
 * libraries go unseen. */
#ifndef MM_TESTS_MEMORY_HEAP_H
#define MM_TESTS_MEMORY_HEAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct heap_tally {
    size_t refused;
    size_t leaked;  /* blocks that were given out and not freed */
    size_t largest; /* request, in bytes */
} heap_tally;

/* Starts the watch. It grants `granted` requests, refuses the next `refusals`, and grants the rest.
 */
void heap_watch(size_t granted, size_t refusals);

/* From now on, a request that comes through the same calls as an earlier one of its watch is
 * granted and not counted, until the first refusal. That shortens a sweep of very many requests. */
void heap_skip_repeats(void);

/* Grants every request from now on. */
void heap_relent(void);

heap_tally heap_end_watch(void);

#endif
