/* A source file as its tokens and statements. The assembler needs those of one line at a time, so
 * only a run for an editor keeps them. */
#ifndef MM_TREE_TEXT_FILE_H
#define MM_TREE_TEXT_FILE_H

#include "grammar/tree/symbols.h"

typedef struct mm_token {
    int kind; /* an MM_TOKEN_ name from the parser, or a character */
    mm_place place;
    const char *text; /* in the source */
    size_t size;
    union {
        mm_word *word; /* of a NAME, INSTRUCTION or AXIS */
        double number;
    };
} mm_token;

typedef MM_ARRAY(mm_token) mm_tokens;

/* A line, with any that continue it. The numbers of other statements may be MM_NO_INDEX. */
typedef struct mm_statement {
    uint32_t first; /* of its tokens */
    uint32_t count;
    const char *end; /* the line end that finishes it, or the end of the file */
    uint32_t parent; /* opens the block that it is in; an `end` is outside the one that it closes */
    uint32_t partner; /* the `end` of a block's opener, the `pop` of a `push`, and the reverse */
    bool opens_block;
} mm_statement;

/* What a name stands for, if the program declares it. One of these at most is set. */
typedef struct mm_meaning {
    const mm_symbol *symbol;
    const mm_local *local;
    const mm_word *field; /* all actors' fields of one name are the same field */
} mm_meaning;

/* Goes with the program's source of the same index. */
typedef struct mm_text_file {
    bool is_std;
    bool is_parsed;
    const char *canonical_path; /* NULL in std/, and for text that is in no file */
    size_t depth;               /* of includes */
    const char **lines;         /* NULL until mm_find_lines() */
    size_t line_count;

    mm_tokens tokens;
    mm_tokens comments;
    MM_ARRAY(mm_statement) statements;
    mm_meaning *meanings; /* one for each token; NULL until there is any */
} mm_text_file;

/* How many of a file's tokens start before a place. */
static inline size_t mm_tokens_before(const mm_tokens *tokens, mm_place place) {
    size_t low = 0;
    for (size_t high = tokens->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (mm_place_is_before(tokens->items[middle].place, place)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The statement that holds a token. */
static inline const mm_statement *mm_statement_of(const mm_text_file *file, size_t token) {
    size_t low = 0;
    for (size_t high = file->statements.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (file->statements.items[middle].first <= token) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &file->statements.items[low];
}

#endif
