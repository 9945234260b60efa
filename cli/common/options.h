/* Options, described by tables. One row gives an option its parsing and its line of help. */
#ifndef MM_CLI_COMMON_OPTIONS_H
#define MM_CLI_COMMON_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Stores the value of `text` in `place`, and returns NULL; or returns what it expected, as in
 * "a number above 0". `text` lasts as long as the command, and is NULL for a flag. */
typedef const char *cli_reader(const char *text, void *place);

/* A table ends with a NULL name. */
typedef struct cli_option {
    const char *name;  /* "--size" */
    const char *alias; /* "-s", or NULL */
    const char *value; /* as the help shows it, "WxH"; NULL for a flag */
    cli_reader *read;
    size_t offset; /* of its place, in the struct that the table describes */
    const char *help;
} cli_option;

/* The row that `size` bytes name, by name or alias; or NULL. */
const cli_option *cli_option_find(const cli_option *table, const char *name, size_t size);

/* Reads `text` into the struct that the option's table describes, as a cli_reader does. */
const char *cli_option_read(const cli_option *option, const char *text, void *values);

/* Each reader is followed by the type of its place. */
cli_reader cli_read_flag;     /* bool */
cli_reader cli_read_path;     /* const char *, not empty */
cli_reader cli_read_number;   /* double, finite */
cli_reader cli_read_positive; /* double, finite and above 0 */
cli_reader cli_read_count;    /* int, 1 or more */
cli_reader cli_read_whole;    /* uint64_t */

/* For writing a reader: whether all `size` bytes are a finite number, or a whole one. */
bool cli_parse_number(const char *text, size_t size, double *value);
bool cli_parse_whole(const char *text, size_t size, uint64_t *value);

#endif
