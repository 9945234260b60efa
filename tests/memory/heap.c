#include "tests/memory/heap.h"

#include <execinfo.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BLOCKS = 1 << 16,
    CALLS_COMPARED = 7, /* the first few are the allocator's own */
    CHAIN_SLOTS = 1 << 16
};

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void __wrap_free(void *block);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct {
    bool watching;
    size_t granted;
    size_t refusals;
    heap_tally tally;
    void *blocks[MOST_BLOCKS];
    bool skips_repeats;
    bool has_met[CHAIN_SLOTS]; /* by the hash of a chain of calls */
} heap;

void heap_watch(size_t granted, size_t refusals) {
    heap.watching = true;
    heap.granted = granted;
    heap.refusals = refusals;
    heap.tally = (heap_tally){0};
    memset(heap.has_met, 0, sizeof heap.has_met);
}

void heap_skip_repeats(void) {
    heap.skips_repeats = true;
}

void heap_relent(void) {
    heap.refusals = 0;
}

heap_tally heap_end_watch(void) {
    heap.watching = false;
    heap.refusals = 0;
    return heap.tally;
}

static bool is_repeat(void) {
    void *calls[CALLS_COMPARED];
    uint64_t hash = 0;
    for (int i = backtrace(calls, CALLS_COMPARED); i-- > 0;) {
        hash = (hash ^ ((uintptr_t)calls[i] - (uintptr_t)&heap)) * 0x9e3779b97f4a7c15U;
    }
    bool *has_met = &heap.has_met[(hash >> 32) % CHAIN_SLOTS];
    const bool was_met = *has_met;
    *has_met = true;
    return was_met;
}

static bool grant(size_t size) {
    pthread_mutex_lock(&lock);
    const bool is_skipped =
        heap.skips_repeats && heap.refusals > 0 && heap.tally.refused == 0 && is_repeat();
    const bool refused = !is_skipped && heap.granted == 0 && heap.refusals > 0;
    heap.granted -= !is_skipped && heap.granted > 0;
    heap.refusals -= refused;
    heap.tally.refused += refused;
    heap.tally.largest = size > heap.tally.largest ? size : heap.tally.largest;
    pthread_mutex_unlock(&lock);
    return !refused;
}

static void *remember(void *block) {
    pthread_mutex_lock(&lock);
    if (block && heap.watching) {
        if (heap.tally.leaked == MOST_BLOCKS) {
            abort();
        }
        heap.blocks[heap.tally.leaked++] = block;
    }
    pthread_mutex_unlock(&lock);
    return block;
}

static void forget(const void *block) {
    pthread_mutex_lock(&lock);
    for (size_t i = heap.tally.leaked; block && i-- > 0;) {
        if (heap.blocks[i] == block) {
            heap.blocks[i] = heap.blocks[--heap.tally.leaked];
            break;
        }
    }
    pthread_mutex_unlock(&lock);
}

void *__wrap_malloc(size_t size) {
    return grant(size) ? remember(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return grant(count * size) ? remember(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    if (!grant(size)) {
        return NULL;
    }
    forget(block);
    return remember(__real_realloc(block, size));
}

void __wrap_free(void *block) {
    forget(block);
    __real_free(block);
}
