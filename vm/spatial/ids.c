#include "vm/spatial/ids.h"

#include <string.h>

enum {
    SHORT_LIST = 48,
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS
};

static void sort_by_insertion(uint64_t *ids, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const uint64_t id = ids[i];
        size_t at = i;
        for (; at > 0 && ids[at - 1] > id; at--) {
            ids[at] = ids[at - 1];
        }
        ids[at] = id;
    }
}

static void sort_by_digit(uint64_t *ids, uint64_t *spare, size_t count, int shift) {
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(ids[i] >> shift) % DIGITS + 1]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        spare[starts[(ids[i] >> shift) % DIGITS]++] = ids[i];
    }
    memcpy(ids, spare, count * sizeof *ids);
}

/* Not qsort(), which allocates on each call. */
bool mm_ids_sort(mm_ids *ids) {
    if (ids->count <= SHORT_LIST) {
        sort_by_insertion(ids->items, ids->count);
        return true;
    }
    if (!mm_array_reserve(ids, 2 * ids->count)) {
        return false;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < ids->count; i++) {
        differing |= ids->items[i] ^ ids->items[0];
    }
    for (int shift = 0; differing != 0; shift += DIGIT_BITS, differing >>= DIGIT_BITS) {
        sort_by_digit(ids->items, ids->items + ids->count, ids->count, shift);
    }
    return true;
}
