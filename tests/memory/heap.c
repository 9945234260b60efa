#include "tests/memory/heap.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_BLOCKS = 1 << 16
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
} heap;

void heap_watch(size_t granted, size_t refusals) {
    heap.watching = true;
    heap.granted = granted;
    heap.refusals = refusals;
    heap.tally = (heap_tally){0};
}

void heap_relent(void) {
    heap.refusals = 0;
}

heap_tally heap_end_watch(void) {
    heap.watching = false;
    heap.refusals = 0;
    return heap.tally;
}

static bool grant(size_t size) {
    pthread_mutex_lock(&lock);
    const bool refused = heap.granted == 0 && heap.refusals > 0;
    heap.granted -= heap.granted > 0;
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
