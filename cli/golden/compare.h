/* Comparing plain traces. Blank lines, comments and spacing do not count, and numbers need only be
 * near each other. */
#ifndef MM_CLI_GOLDEN_COMPARE_H
#define MM_CLI_GOLDEN_COMPARE_H

#include <stdbool.h>
#include <stddef.h>

/* A place in a trace, at the start of a line. */
typedef struct cli_cursor {
    const char *text;
    size_t line;
} cli_cursor;

/* Moves on to a line that counts, or to the end. */
void cli_skip_blank_lines(cli_cursor *cursor);

/* Whether the lines of `entry` come next, and no more of that entry. If so, moves past them. */
bool cli_take_entry(cli_cursor *cursor, const char *entry);

/* The bytes of the entry that starts here: a line, and the rows of numbers that follow it. */
size_t cli_entry_size(const char *text);

#endif
