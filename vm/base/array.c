#include "vm/base/array.h"

#include <stdint.h>

void *mm_array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    size_t grown = *capacity < 8 ? 8 : *capacity + *capacity / 2;
    if (grown < wanted) {
        grown = wanted;
    }
    void *moved = grown <= PTRDIFF_MAX / item_size ? realloc(items, grown * item_size) : NULL;
    if (!moved) {
        return items;
    }
    *capacity = grown;
    return moved;
}
