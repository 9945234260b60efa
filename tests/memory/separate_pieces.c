/* An arena that asks malloc() for each piece. Linked ahead of the library, it takes the place of
 * the real one, so that any piece can be refused, and ASan sees a write past the end of any. */
#include "vm/base/arena.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

typedef struct mm_arena_block {
    struct mm_arena_block *next;
    alignas(MM_ARENA_ALIGNMENT) char bytes[];
} block;

/* The arena never has anything left, so mm_arena_take() always comes here. */
void *mm_arena_take_block(mm_arena *arena, size_t size) {
    block *piece = size <= PTRDIFF_MAX / 2 ? malloc(sizeof *piece + size) : NULL;
    if (!piece) {
        return NULL;
    }
    piece->next = arena->first;
    arena->first = piece;
    return piece->bytes;
}

void *mm_arena_zeroed(mm_arena *arena, size_t count, size_t item_size) {
    void *piece = count <= PTRDIFF_MAX / item_size ? mm_arena_take(arena, count * item_size) : NULL;
    return piece ? memset(piece, 0, count * item_size) : NULL;
}

void *mm_arena_copy(mm_arena *arena, const void *bytes, size_t size) {
    void *copy = mm_arena_zeroed(arena, size + 1, 1);
    return copy && size > 0 ? memcpy(copy, bytes, size) : copy;
}

void mm_arena_free(mm_arena *arena) {
    while (arena->first) {
        block *dead = arena->first;
        arena->first = dead->next;
        free(dead);
    }
}

void mm_arena_reset(mm_arena *arena) {
    mm_arena_free(arena);
}
