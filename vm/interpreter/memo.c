#include "vm/interpreter/memo.h"

#include "vm/maths/waves.h"

#include <stdlib.h>

enum {
    LEAST_CAPACITY = 256,
    MOST_CAPACITY = 1 << 20
};

typedef struct mm_memo_entry {
    uint64_t stamp; /* its generation plus 1, so that zeroed entries are empty */
    uint64_t time;  /* as bits, since a formula can tell 0 from -0 */
    uint32_t variable;
    mm_value value;
} entry;

static bool is_used(const mm_memo *memo, const entry *e) {
    return e->stamp == memo->generation + 1;
}

/* The entry for that key, or the empty one where it belongs. */
static entry *entry_for(const mm_memo *memo, uint32_t variable, uint64_t time) {
    for (size_t i = (size_t)mm_stir(mm_stir(time) + variable);; i++) {
        entry *e = &memo->entries[i & (memo->capacity - 1)];
        if (!is_used(memo, e) || (e->variable == variable && e->time == time)) {
            return e;
        }
    }
}

bool mm_memo_find(const mm_memo *memo, uint32_t variable, double time, mm_value *value) {
    const entry *e = memo->count > 0 ? entry_for(memo, variable, mm_bits_of(time)) : NULL;
    if (!e || !is_used(memo, e)) {
        return false;
    }
    *value = e->value;
    return true;
}

static bool grow(mm_memo *memo) {
    mm_memo larger = *memo;
    larger.capacity = memo->capacity > 0 ? 2 * memo->capacity : LEAST_CAPACITY;
    larger.entries = calloc(larger.capacity, sizeof *larger.entries);
    if (!larger.entries) {
        return false;
    }
    for (size_t i = 0; i < memo->capacity; i++) {
        const entry *e = &memo->entries[i];
        if (is_used(memo, e)) {
            *entry_for(&larger, e->variable, e->time) = *e;
        }
    }
    free(memo->entries);
    *memo = larger;
    return true;
}

bool mm_memo_add(mm_memo *memo, uint32_t variable, double time, mm_value value) {
    if (memo->count == MOST_CAPACITY / 2) {
        mm_memo_clear(memo);
    } else if (memo->count == memo->capacity / 2 && !grow(memo)) {
        return false;
    }
    entry *e = entry_for(memo, variable, mm_bits_of(time));
    memo->count += !is_used(memo, e);
    *e = (entry){memo->generation + 1, mm_bits_of(time), variable, value};
    return true;
}
