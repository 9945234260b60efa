/* What the explanations of syntax errors share. */
#ifndef MM_SYNTAX_EXPLANATION_H
#define MM_SYNTAX_EXPLANATION_H

#include "grammar/syntax/reader.h"
#include "vm/base/text.h"

enum {
    MM_LONGEST_TOKEN_SHOWN = 40
};

typedef struct mm_syntax_fault {
    const mm_reader *reader;
    const mm_token *tokens;
    size_t count;
    size_t index;
    mm_token refused;  /* a NEWLINE, if the line ended too soon */
    mm_token previous; /* likewise, if the refused one is the first */
    mm_place place;    /* of the caret, which an explanation may move */
    mm_buffer *text;
    const char *fix; /* for the token at the caret, or NULL */
} mm_syntax_fault;

/* False, having said nothing, if the fault is not one that it knows. */
typedef bool mm_explanation(mm_syntax_fault *f);

mm_explanation mm_explain_expression;

/* Adds to the message, and gives true. */
static inline bool mm_say(const mm_syntax_fault *f, const char *format, ...) MM_PRINTF(2);

static inline bool mm_say(const mm_syntax_fault *f, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(f->text, format, arguments);
    va_end(arguments);
    return true;
}

/* For "%.*s". A long string is cut after its opening quote. */
static inline int mm_shown_size(const mm_token *token) {
    return token->size <= MM_LONGEST_TOKEN_SHOWN || token->kind == MM_TOKEN_NAME ? (int)token->size
                                                                                 : 1;
}

static inline bool mm_token_spells(const mm_token *token, const char *word) {
    return mm_text_is_word(token->text, token->size, word);
}

/* The ( that is open at a token; the count of tokens if there is none. */
static inline size_t mm_open_parenthesis(const mm_syntax_fault *f, size_t index) {
    for (size_t closed = 0; index-- > 0;) {
        closed += f->tokens[index].kind == ')';
        if (f->tokens[index].kind == '(' && closed-- == 0) {
            return index;
        }
    }
    return f->count;
}

#endif
