/* Memory that is given out piece by piece, never moves, and is released all at once. A zeroed
 * arena is empty. */
#ifndef MM_BASE_ARENA_H
#define MM_BASE_ARENA_H

#include <stddef.h>
#include <stdint.h>

typedef struct mm_arena {
    struct mm_arena_block *first;
    struct mm_arena_block *current;
    char *next;
    size_t left;
} mm_arena;

enum {
    MM_ARENA_ALIGNMENT = _Alignof(max_align_t), /* all that malloc() promises */
    MM_CACHE_LINE = 64
};

void *mm_arena_take_block(mm_arena *arena, size_t size);

/* Uninitialised. NULL when memory runs out. */
static inline void *mm_arena_take(mm_arena *arena, size_t size) {
    if (size >= arena->left) {
        return mm_arena_take_block(arena, size);
    }
    const size_t padded = (size + MM_ARENA_ALIGNMENT - 1) & ~(size_t)(MM_ARENA_ALIGNMENT - 1);
    void *piece = arena->next;
    arena->next += padded;
    arena->left -= padded;
    return piece;
}

/* As mm_arena_take(), at the start of a cache line. */
static inline void *mm_arena_take_lines(mm_arena *arena, size_t size) {
    char *piece = mm_arena_take(arena, size + MM_CACHE_LINE - MM_ARENA_ALIGNMENT);
    return piece ? piece + -(uintptr_t)piece % MM_CACHE_LINE : NULL;
}

/* `count` zeroed items. NULL when memory runs out. */
void *mm_arena_zeroed(mm_arena *arena, size_t count, size_t item_size);

/* A copy of `size` bytes, followed by a NUL. NULL when memory runs out. */
void *mm_arena_copy(mm_arena *arena, const void *bytes, size_t size);

/* Takes back every piece, and keeps the memory for the next ones. */
void mm_arena_reset(mm_arena *arena);

void mm_arena_free(mm_arena *arena);

#endif
