#include "vm/base/names.h"

#include <stdlib.h>
#include <string.h>

typedef struct mm_name_slot {
    const void *key; /* NULL in a free slot */
    size_t size;
    uint32_t hash;
    uint32_t value;
} slot;

static uint32_t hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    }
    return (uint32_t)(hash ^ (hash >> 32));
}

static slot *slot_for(const mm_names *names, const void *key, size_t size, uint32_t hash) {
    for (size_t i = hash;; i++) {
        slot *found = &names->slots[i & (names->capacity - 1)];
        if (!found->key ||
            (found->hash == hash && found->size == size && memcmp(found->key, key, size) == 0)) {
            return found;
        }
    }
}

static bool grow(mm_names *names) {
    mm_names grown = {.count = names->count, .capacity = names->slots ? names->capacity * 2 : 32};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; names->slots && i < names->capacity; i++) {
        const slot *old = &names->slots[i];
        if (old->key) {
            *slot_for(&grown, old->key, old->size, old->hash) = *old;
        }
    }
    free(names->slots);
    *names = grown;
    return true;
}

uint32_t mm_names_find(const mm_names *names, const void *key, size_t size) {
    const slot *found = names->slots ? slot_for(names, key, size, hash_bytes(key, size)) : NULL;
    return found && found->key ? found->value : MM_NO_INDEX;
}

bool mm_names_put(mm_names *names, const void *key, size_t size, uint32_t value) {
    if (names->count >= names->capacity / 2 && !grow(names)) {
        return false;
    }
    const uint32_t hash = hash_bytes(key, size);
    slot *found = slot_for(names, key, size, hash);
    names->count += !found->key;
    *found = (slot){key, size, hash, value};
    return true;
}

void mm_names_free(mm_names *names) {
    free(names->slots);
    *names = (mm_names){0};
}
