#include "cli/golden/compare.h"

#include "cli/common/options.h"

#include <math.h>
#include <string.h>

#define BLANKS " \t"
#define SEPARATORS BLANKS ","

#define ABSOLUTE_TOLERANCE 1e-4
#define RELATIVE_TOLERANCE 1e-5

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return *text == '\n' ? text + 1 : text;
}

static void advance(cli_cursor *cursor) {
    cursor->text = next_line(cursor->text);
    cursor->line++;
}

void cli_skip_blank_lines(cli_cursor *cursor) {
    while (*cursor->text != '\0' && strchr("#\n", cursor->text[strspn(cursor->text, BLANKS)])) {
        advance(cursor);
    }
}

/* A string is one word, whatever it holds. The size is 0 at the end of the line. */
static size_t word_size(const char *text) {
    if (*text != '"') {
        return strcspn(text, SEPARATORS "\n");
    }
    size_t size = 1;
    for (bool escaped = false; text[size] != '\0' && text[size] != '\n'; size++) {
        if (text[size] == '"' && !escaped) {
            return size + 1;
        }
        escaped = text[size] == '\\' && !escaped;
    }
    return size;
}

static bool words_agree(const char *a, size_t a_size, const char *b, size_t b_size) {
    double first = 0;
    double second = 0;
    if (a_size == b_size && memcmp(a, b, a_size) == 0) {
        return true;
    }
    if (!cli_parse_number(a, a_size, &first) || !cli_parse_number(b, b_size, &second)) {
        return false;
    }
    /* Counts and ids are exact, however large. */
    if (!memchr(a, '.', a_size) && !memchr(b, '.', b_size) && fabs(first - second) >= 1) {
        return false;
    }
    return fabs(first - second) <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * fabs(first);
}

static bool lines_agree(const char *a, const char *b) {
    for (;;) {
        a += strspn(a, SEPARATORS);
        b += strspn(b, SEPARATORS);
        const size_t a_size = word_size(a);
        const size_t b_size = word_size(b);
        if (!words_agree(a, a_size, b, b_size)) {
            return false;
        }
        if (a_size == 0) {
            return true;
        }
        a += a_size;
        b += b_size;
    }
}

/* Of a matrix, or of a level of the stack. */
static bool is_row(const char *line) {
    line += strspn(line, BLANKS);
    return *line != '\0' && strchr("[-0123456789", *line);
}

bool cli_take_entry(cli_cursor *cursor, const char *entry) {
    cli_cursor expected = *cursor;
    cli_cursor actual = {.text = entry};
    for (cli_skip_blank_lines(&actual); *actual.text != '\0'; advance(&actual)) {
        if (!lines_agree(expected.text, actual.text)) {
            return false;
        }
        advance(&expected);
        cli_skip_blank_lines(&expected);
    }
    if (is_row(expected.text)) {
        return false;
    }
    *cursor = expected;
    return true;
}

size_t cli_entry_size(const char *text) {
    const char *end = next_line(text);
    for (cli_cursor rest = {.text = end}; cli_skip_blank_lines(&rest), is_row(rest.text);) {
        advance(&rest);
        end = rest.text;
    }
    return (size_t)(end - text);
}
