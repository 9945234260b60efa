/* A file that is being formatted: where its tokens stood, and where they go. */
#ifndef MM_EDITOR_LAYOUT_H
#define MM_EDITOR_LAYOUT_H

#include "grammar/syntax/token_kinds.h"
#include "grammar/tree/assembly.h"

/* Where a token or comment stands, in characters from 0. */
typedef struct mm_columns {
    size_t column;
    size_t end;
} mm_columns;

/* The tokens that start in one line of the text. */
typedef struct mm_layout_line {
    size_t first;
    size_t end;
    size_t indent; /* for a comment that has the line to itself */
} mm_layout_line;

typedef struct mm_layout {
    mm_assembly *assembly;
    const mm_text_file *file;
    const mm_token *tokens;
    mm_layout_line *lines; /* by their numbers, with an empty one before and after */
    size_t *indents;       /* of each statement */
    mm_columns *written;   /* of each token, in the text */
    mm_columns *old;       /* before this pass */
    mm_columns *new;
    size_t *open_parentheses;
    mm_columns *comments;
} mm_layout;

/* Fills `new`. */
void mm_place_code(const mm_layout *f);

/* After that, gives the column of each comment. */
const size_t *mm_place_comments(const mm_layout *f);

#endif
