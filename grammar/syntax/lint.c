/* Lines that are valid, but whose spelling suggests that something else was meant. */
#include "grammar/syntax/reader.h"

#include "vm/base/number.h"

#include <string.h>

enum {
    LONGEST_EXCERPT = 40
};

static int excerpt_size(const char *text, size_t size) {
    size_t kept = size < LONGEST_EXCERPT ? size : LONGEST_EXCERPT;
    while (kept > 0 && (text[kept - 1] == ' ' || ((unsigned char)text[kept] & 0xc0) == 0x80)) {
        kept--;
    }
    return (int)kept;
}

/* `push; pop`. A comment after the semicolon, as in `push; // save`, is only a habit from C. */
static void check_semicolon(mm_reader *reader, const char *rest, size_t size) {
    if (size > 0 && *rest != '#' && *rest != ';' && strncmp(rest, "//", 2) != 0) {
        mm_warning_at(reader->assembly, reader->place,
                      "';' starts a comment, so '%.*s' is ignored; give it a line of its own, or "
                      "put a space before the ';'",
                      excerpt_size(rest, size), rest);
    }
}

/* Whether what follows a comment's first word reads as more of the line, and not as prose. */
static bool goes_on_as_code(const mm_reader *reader, const char *after) {
    const size_t blank = strspn(after, " \t");
    const char *next = after + blank;
    if (*next == '\0' || *next == '\n' || *next == '#' || strncmp(next, "as ", 3) == 0 ||
        (*next == ')' && reader->parentheses > 0)) {
        return true;
    }
    const size_t sign = *next == ',' ? 1 : blank > 0 ? strspn(next, "+-*/%<>=!") : 0;
    const bool defines = sign == 1 && *next == '='; /* as in "0 = off" */
    return sign > 0 && !defines && strspn(next + sign + strspn(next + sign, " "), "0123456789") > 0;
}

/* The size of the number that starts a comment, or of a name that touches the slashes. */
static size_t divisor_size(const char *rest, bool touches) {
    double number = 0;
    const size_t size =
        *rest == '-' || *rest == '+' ? 0 : mm_number_parse(rest, strcspn(rest, "\n"), &number);
    return size == 0 && touches ? strspn(rest, MM_NAME_CHARACTERS) : size;
}

/* `repeat n // 2` */
static void check_slashes(mm_reader *reader, const mm_token *last, const char *rest, bool touches) {
    const size_t size = mm_token_ends_value(last) ? divisor_size(rest, touches) : 0;
    if (size > 0 && goes_on_as_code(reader, rest + size)) {
        const bool is_whole = last->kind == MM_TOKEN_NAME || last->kind == MM_TOKEN_NUMBER;
        mm_warning_at(reader->assembly, reader->place,
                      "'//' starts a comment, and does not divide; to divide and round down "
                      "write: floor(%.*s / %.*s)",
                      is_whole ? excerpt_size(last->text, last->size) : 3,
                      is_whole ? last->text : "...", excerpt_size(rest, size), rest);
    }
}

void mm_check_comment(mm_reader *reader, const char *comment, size_t size) {
    const size_t count = reader->tokens.count;
    if (*comment == '#' || count == 0 ||
        reader->tokens.items[count - 1].place.line != reader->place.line) {
        return;
    }
    const mm_token *last = &reader->tokens.items[count - 1];
    const bool touches = last->text + last->size == comment;
    const size_t mark = *comment == ';' ? 1 : 2;
    const size_t blank = strspn(comment + mark, " \t");
    if (*comment == '/') {
        check_slashes(reader, last, comment + mark + blank, touches && blank == 0);
    } else if (touches && reader->parentheses == 0) {
        check_semicolon(reader, comment + mark + blank, size - mark - blank);
    }
}

/* `scale 1 -1 -1` */
void mm_check_signs(mm_reader *reader) {
    if (reader->lopsided_sign == 0) {
        return;
    }
    const mm_token *sign = &reader->tokens.items[reader->lopsided_sign];
    const int statement = reader->tokens.items[0].kind;
    mm_buffer *advice = mm_phrase_start(reader->assembly);
    if (mm_token_keyword(statement) == MM_NO_KEYWORD || statement == MM_TOKEN_SPAWN ||
        statement == MM_TOKEN_REACH) {
        mm_buffer_append_text(advice, ", or for separate operands write: ");
        mm_quote_with_commas(reader, 0, reader->tokens.count);
    }
    mm_warning_at(reader->assembly, sign->place,
                  "this '%c' %s, though it is spaced like a sign; put a space after it%s",
                  sign->kind, sign->kind == '-' ? "subtracts" : "adds",
                  mm_phrase_text(reader->assembly));
}
