/* Finding the known word that a mistyped one was meant to be. */
#ifndef MM_BASE_SPELLING_H
#define MM_BASE_SPELLING_H

#include <stddef.h>

typedef struct mm_spelling {
    const char *typed;
    size_t size;
    const char *nearest; /* the first of the best so far; NULL while none is near enough */
    size_t bound;        /* a better one needs fewer edits than this */
} mm_spelling;

/* `typed`, and each word considered, must outlive the result. */
mm_spelling mm_spelling_of(const char *typed, size_t size);

/* A edit is a letter added, dropped, changed or swapped with the next. Letter case is no edit. */
void mm_spelling_consider(mm_spelling *spelling, const char *word);

#endif
