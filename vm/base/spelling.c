#include "vm/base/spelling.h"

#include "vm/base/text.h"

#include <string.h>

enum {
    MOST_EDITS = 3,
    LETTERS_PER_EDIT = 3
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return mm_text_is_word(&a, 1, (const char[]){b, '\0'});
}

/* The edits between two words, or `bound` if there are that many. So few are ever allowed that
 * trying each kind in turn is quicker than a table. */
static size_t count_edits(const char *a, size_t a_size, const char *b, size_t b_size,
                          size_t bound) {
    for (; a_size > 0 && b_size > 0 && same_letter(*a, *b); a_size--, b_size--) {
        a++;
        b++;
    }
    const size_t gap = a_size > b_size ? a_size - b_size : b_size - a_size;
    if (a_size == 0 || b_size == 0 || gap >= bound || bound == 1) {
        return a_size == 0 || b_size == 0 ? smaller(gap, bound) : bound;
    }
    size_t rest = count_edits(a + 1, a_size - 1, b + 1, b_size - 1, bound - 1);
    rest = count_edits(a + 1, a_size - 1, b, b_size, rest);
    rest = count_edits(a, a_size, b + 1, b_size - 1, rest);
    if (a_size > 1 && b_size > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0])) {
        rest = count_edits(a + 2, a_size - 2, b + 2, b_size - 2, rest);
    }
    return rest + 1;
}

mm_spelling mm_spelling_of(const char *typed, size_t size) {
    return (mm_spelling){typed, size, NULL, smaller(size / LETTERS_PER_EDIT, MOST_EDITS) + 1};
}

void mm_spelling_consider(mm_spelling *spelling, const char *word) {
    const size_t edits =
        count_edits(spelling->typed, spelling->size, word, strlen(word), spelling->bound);
    if (edits < spelling->bound) {
        spelling->nearest = word;
        spelling->bound = edits;
    }
}
