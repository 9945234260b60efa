/* What variables came to at other times. Under `eval` a formula runs at each read, so variables
 * that read each other twice over would otherwise take exponential time. A zeroed memo is empty. */
#ifndef MM_INTERPRETER_MEMO_H
#define MM_INTERPRETER_MEMO_H

#include "vm/program/value.h"

#include <stddef.h>

typedef struct mm_memo {
    struct mm_memo_entry *entries; /* a hash table; the owner frees it */
    size_t capacity;
    size_t count;
    uint64_t generation; /* entries of any other count as empty */
} mm_memo;

static inline void mm_memo_clear(mm_memo *memo) {
    memo->generation++;
    memo->count = 0;
}

bool mm_memo_find(const mm_memo *memo, uint32_t variable, double time, mm_value *value);

/* A memo that has grown very large clears itself. False when memory runs out. */
bool mm_memo_add(mm_memo *memo, uint32_t variable, double time, mm_value value);

#endif
