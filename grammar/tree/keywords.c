/* The table has a file to itself, so that a test can link in another with more words. */
#include "grammar/tree/words.h"

const mm_keyword_row mm_keywords[] = {
#define X(id, spelling, form) {spelling, form, MM_KEYWORD_##id},
    MM_STATEMENT_WORDS(X)
#undef X
        {0}};
