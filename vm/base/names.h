/* A hash table from runs of bytes to numbers. It points at its keys, which must outlive it. A
 * zeroed table is empty. */
#ifndef MM_BASE_NAMES_H
#define MM_BASE_NAMES_H

#include <motionmachine/api.h>

typedef struct mm_names {
    struct mm_name_slot *slots;
    size_t count;
    size_t capacity;
} mm_names;

/* MM_NO_INDEX for an unknown key. */
uint32_t mm_names_find(const mm_names *names, const void *key, size_t size);

/* Adds the key, or replaces its value. False when memory runs out. */
bool mm_names_put(mm_names *names, const void *key, size_t size, uint32_t value);

void mm_names_free(mm_names *names);

#endif
