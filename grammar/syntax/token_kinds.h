/* What a token's kind says of it. */
#ifndef MM_SYNTAX_TOKEN_KINDS_H
#define MM_SYNTAX_TOKEN_KINDS_H

#include "grammar/syntax/parser.h"
#include "grammar/tree/text_file.h"

static inline int mm_keyword_token(mm_keyword keyword) {
    static const int kinds[] = {
#define X(id, spelling, form) MM_TOKEN_##id,
        MM_STATEMENT_WORDS(X)
#undef X
    };
    return kinds[keyword];
}

/* The statement word that a kind of token is, or MM_NO_KEYWORD. */
static inline mm_keyword mm_token_keyword(int kind) {
    mm_keyword keyword = 0;
    while (keyword < MM_NO_KEYWORD && mm_keyword_token(keyword) != kind) {
        keyword++;
    }
    return keyword;
}

/* Whether `as` is special in a statement that starts with that kind of token. */
static inline bool mm_takes_as(int kind) {
    return kind == MM_TOKEN_REPEAT || kind == MM_TOKEN_EACH || kind == MM_TOKEN_SURFACE ||
           kind == MM_TOKEN_CURVE || kind == MM_TOKEN_SHOT;
}

static inline bool mm_token_is_value(const mm_token *token) {
    const int kind = token->kind;
    return kind == MM_TOKEN_NAME || kind == MM_TOKEN_NUMBER || kind == MM_TOKEN_STRING ||
           kind == MM_TOKEN_SELF || kind == MM_TOKEN_OTHER || kind == MM_TOKEN_AXIS;
}

static inline bool mm_token_ends_value(const mm_token *token) {
    return mm_token_is_value(token) || token->kind == ')' || token->kind == ']';
}

static inline bool mm_token_starts_value(const mm_token *token) {
    return mm_token_is_value(token) || token->kind == '(' || token->kind == MM_TOKEN_NOT;
}

#endif
