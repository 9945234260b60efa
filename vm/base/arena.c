#include "vm/base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_BLOCK = 16 << 10,
    LARGEST_USUAL_BLOCK = 1 << 20
};

typedef struct mm_arena_block {
    struct mm_arena_block *next;
    size_t size;
    alignas(MM_ARENA_ALIGNMENT) char bytes[];
} block;

static block *new_block(const block *previous, size_t wanted) {
    size_t size = previous ? previous->size * 2 : SMALLEST_BLOCK;
    if (size > LARGEST_USUAL_BLOCK) {
        size = LARGEST_USUAL_BLOCK;
    }
    if (size < wanted) {
        size = wanted;
    }
    block *made = malloc(sizeof *made + size);
    if (made) {
        made->size = size;
    }
    return made;
}

void *mm_arena_take_block(mm_arena *arena, size_t size) {
    if (size > PTRDIFF_MAX / 2) {
        return NULL;
    }
    const size_t padded = (size + MM_ARENA_ALIGNMENT - 1) & ~(size_t)(MM_ARENA_ALIGNMENT - 1);
    block **link = arena->current ? &arena->current->next : &arena->first;
    if (!*link || (*link)->size < padded) {
        block *made = new_block(arena->current, padded);
        if (!made) {
            return NULL;
        }
        made->next = *link ? (*link)->next : NULL;
        free(*link);
        *link = made;
    }
    arena->current = *link;
    arena->next = arena->current->bytes + padded;
    arena->left = arena->current->size - padded;
    return arena->current->bytes;
}

void *mm_arena_zeroed(mm_arena *arena, size_t count, size_t item_size) {
    void *piece = count <= PTRDIFF_MAX / item_size ? mm_arena_take(arena, count * item_size) : NULL;
    return piece ? memset(piece, 0, count * item_size) : NULL;
}

void *mm_arena_copy(mm_arena *arena, const void *bytes, size_t size) {
    char *copy = size < PTRDIFF_MAX ? mm_arena_take(arena, size + 1) : NULL;
    if (!copy) {
        return NULL;
    }
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    copy[size] = '\0';
    return copy;
}

void mm_arena_reset(mm_arena *arena) {
    *arena = (mm_arena){.first = arena->first};
}

void mm_arena_free(mm_arena *arena) {
    for (block *next = arena->first; next;) {
        block *dead = next;
        next = next->next;
        free(dead);
    }
    *arena = (mm_arena){0};
}
