/* The user's own line, put right, for a message to show. */
#include "grammar/syntax/reader.h"

enum {
    LONGEST_QUOTE = 120
};

static bool is_spaced(const mm_reader *reader, size_t index) {
    const mm_token *token = &reader->tokens.items[index];
    return index > 0 && token[-1].text + token[-1].size < token->text;
}

bool mm_sign_is_lopsided(const mm_reader *reader, size_t token) {
    const mm_token *sign = &reader->tokens.items[token];
    return (sign->kind == '+' || sign->kind == '-') && is_spaced(reader, token) &&
           sign[-1].place.line == sign->place.line && token + 1 < reader->tokens.count &&
           !is_spaced(reader, token + 1);
}

/* False once the phrase is long enough. */
static bool quote_token(const mm_reader *reader, size_t index, const char *gap) {
    mm_buffer *phrase = &reader->assembly->phrase;
    const mm_token *token = &reader->tokens.items[index];
    const bool fits = phrase->size + token->size <= LONGEST_QUOTE;
    mm_buffer_append_text(phrase, gap);
    mm_buffer_append(phrase, fits ? token->text : "...", fits ? token->size : 3);
    return fits;
}

void mm_quote_tokens(const mm_reader *reader, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        if (!quote_token(reader, i, i > first && is_spaced(reader, i) ? " " : "")) {
            return;
        }
    }
}

static bool lacks_comma(const mm_reader *reader, size_t index) {
    const mm_token *token = &reader->tokens.items[index];
    const int statement = reader->tokens.items[0].kind;
    const bool has_name =
        statement == MM_TOKEN_SPAWN || statement == MM_TOKEN_DEF || statement == MM_TOKEN_ACTOR;
    if (!mm_token_ends_value(&token[-1]) ||
        (index == 2 && (has_name || token[-1].kind == MM_TOKEN_AXIS)) ||
        (token->kind == '(' && token[-1].kind == MM_TOKEN_NAME)) {
        return false;
    }
    return mm_token_starts_value(token) || mm_sign_is_lopsided(reader, index);
}

void mm_quote_with_commas(const mm_reader *reader, size_t first, size_t end) {
    bool is_first = true;
    for (size_t i = first; i < end; i++) {
        const char lead = reader->tokens.items[i].text[0];
        if (lead == '[' || lead == ']') {
            continue;
        }
        const char *gap = is_first                 ? ""
                          : lacks_comma(reader, i) ? ", "
                          : is_spaced(reader, i)   ? " "
                                                   : "";
        is_first = false;
        if (!quote_token(reader, i, gap)) {
            return;
        }
    }
}
