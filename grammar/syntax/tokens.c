/* Lexemes to the parser's tokens: keeps the place, tells words by where they stand, and joins
 * lines. */
#include "grammar/syntax/reader.h"

#include "vm/base/number.h"
#include "vm/base/text.h"
#include "vm/maths/maths.h"

#include <math.h>
#include <string.h>

static void advance_to(mm_reader *reader, const char *text) {
    for (; reader->text < text; reader->text++) {
        reader->place.column += mm_starts_character(*reader->text);
    }
}

/* A word that is not reserved starts its statement only where it could be nothing else. */
static bool starts_statement(const mm_reader *reader, const mm_word *word) {
    const mm_keyword keyword = word->builtin->keyword;
    if (keyword == MM_NO_KEYWORD || mm_keyword_is_reserved(keyword)) {
        return keyword != MM_NO_KEYWORD;
    }
    if (keyword == MM_KEYWORD_BODY) {
        return mm_is_inside(reader, MM_NODE_ACTOR);
    }
    return !mm_is_inside(reader, MM_NODE_TRACK) &&
           (!word->is_own_def || mm_is_in_std(reader->assembly, reader->place));
}

static int first_word_kind(const mm_reader *reader, const mm_word *word) {
    if (starts_statement(reader, word)) {
        return mm_keyword_token(word->builtin->keyword);
    }
    return mm_is_inside(reader, MM_NODE_TRACK) ? MM_TOKEN_NAME : MM_TOKEN_INSTRUCTION;
}

/* Few words are reserved, so `as`, `every` and the statement words are names everywhere else. */
static int word_kind(const mm_reader *reader, const mm_word *word) {
    const size_t before = reader->tokens.count;
    if (before == 0) {
        return first_word_kind(reader, word);
    }
    const mm_token *previous = &reader->tokens.items[before - 1];
    const int statement = reader->tokens.items[0].kind;
    if (statement == MM_TOKEN_ELSE && before == 1 && mm_word_is(word, "if")) {
        return MM_TOKEN_IF;
    }
    if (mm_takes_as(statement) && mm_token_ends_value(previous) && mm_word_is(word, "as")) {
        return MM_TOKEN_AS;
    }
    return statement == MM_TOKEN_TRACK && previous->kind == MM_TOKEN_NAME &&
                   mm_word_is(word, "every")
               ? MM_TOKEN_EVERY
               : MM_TOKEN_NAME;
}

static void read_word(mm_reader *reader, mm_token *token) {
    token->word = mm_vocabulary_word(&reader->assembly->vocabulary, token->text, token->size);
    mm_need(reader->assembly, token->word != NULL);
    if (token->kind == MM_TOKEN_NAME) {
        token->kind = word_kind(reader, token->word);
    }
    if (token->kind != MM_TOKEN_NAME && token->kind != MM_TOKEN_INSTRUCTION &&
        token->kind != MM_TOKEN_AXIS) {
        token->word = NULL;
    }
}

static void read_number(mm_token *token) {
    const bool in_degrees = mm_number_parse(token->text, token->size, &token->number) < token->size;
    if (in_degrees) {
        token->number = mm_radians(token->number);
    }
    if (!isfinite(token->number)) {
        token->kind = MM_TOKEN_HUGE_NUMBER;
    }
}

static int read_token(mm_reader *reader, int kind, size_t size, MM_YYSTYPE *value) {
    mm_need(reader->assembly, mm_array_reserve(&reader->tokens, reader->tokens.count + 1));
    mm_token *token = &reader->tokens.items[reader->tokens.count];
    *token = (mm_token){kind, reader->place, reader->text, size, .word = NULL};
    if (kind == MM_TOKEN_NUMBER) {
        read_number(token);
    } else if (kind == MM_TOKEN_NAME || kind == MM_TOKEN_AXIS) {
        read_word(reader, token);
    } else if (kind == '(') {
        mm_check_nesting(reader, ++reader->parentheses, token->place);
    } else if (kind == ')' && reader->parentheses > 0) {
        reader->parentheses--;
    }
    value->token = reader->tokens.count++;
    return token->kind;
}

static void read_comment(mm_reader *reader, size_t size) {
    mm_check_comment(reader, reader->text, size);
    if (reader->assembly->is_for_editor) {
        mm_append(reader->assembly, &mm_reader_file(reader)->comments,
                  (mm_token){MM_TOKEN_COMMENT, reader->place, reader->text, size, .word = NULL});
    }
}

static const char *skip_blanks(const char *text) {
    for (;;) {
        text += strspn(text, " \t\f\v\n");
        if (*text != '#' && *text != ';' && strncmp(text, "//", 2) != 0) {
            return text;
        }
        text += strcspn(text, "\n");
    }
}

/* Whether the next line can be nothing but a new statement. A forgotten ) or a stray comma then
 * costs its own line, and not those that follow. */
static bool comes_statement(const mm_reader *reader, const mm_token *last) {
    const char *next = skip_blanks(reader->text);
    const size_t size = strspn(next, MM_NAME_CHARACTERS);
    if (mm_token_ends_value(last)) {
        return size > 0 && !(*next >= '0' && *next <= '9') && !mm_text_is_word(next, size, "and") &&
               !mm_text_is_word(next, size, "or");
    }
    /* `end` may be a name too, but then it would hardly stand alone, left of its statement. */
    const char *after = next + size + strspn(next + size, " \t");
    const char *line = next;
    while (line[-1] != '\n') {
        line--;
    }
    return mm_text_is_word(next, size, "end") && (*after == '\n' || *after == '\0') &&
           (size_t)(next - line) + 1 < reader->tokens.items[0].place.column;
}

/* Whether a statement ends here. */
static bool read_line_end(mm_reader *reader) {
    const uint32_t line = reader->place.line;
    reader->text++;
    reader->place = (mm_place){reader->place.source, line + 1, 1};
    if (reader->tokens.count == 0) {
        return false;
    }
    const mm_token *last = &reader->tokens.items[reader->tokens.count - 1];
    const bool is_open = last->kind == ',' || reader->parentheses > 0;
    reader->has_ended = !is_open || mm_is_inside(reader, MM_NODE_TRACK) ||
                        (last->place.line == line && comes_statement(reader, last));
    return reader->has_ended;
}

int mm_yylex(MM_YYSTYPE *value, mm_reader *reader) {
    for (;;) {
        const mm_lexeme lexeme = mm_scan(reader->scanner);
        advance_to(reader, lexeme.text);
        reader->last_lexeme = lexeme.text;
        if (lexeme.kind == MM_TOKEN_COMMENT) {
            read_comment(reader, lexeme.size);
        } else if (lexeme.kind == MM_TOKEN_YYEOF) {
            reader->has_ended = reader->tokens.count > 0;
            return reader->has_ended ? MM_TOKEN_NEWLINE : MM_TOKEN_YYEOF;
        } else if (lexeme.kind != MM_TOKEN_NEWLINE) {
            return read_token(reader, lexeme.kind, lexeme.size, value);
        } else if (read_line_end(reader)) {
            return MM_TOKEN_NEWLINE;
        }
    }
}
