/* Readers for the options of commands that draw. Each is followed by the type of its place. */
#ifndef MM_CLI_COMMON_VIEW_OPTIONS_H
#define MM_CLI_COMMON_VIEW_OPTIONS_H

#include "cli/common/options.h"

typedef struct cli_size {
    int width;
    int height;
} cli_size;

cli_reader cli_read_size;    /* cli_size */
cli_reader cli_read_quality; /* mm_quality */

/* Whether `text` is two whole numbers, with one of `separators` between them. */
bool cli_parse_pair(const char *text, const char *separators, uint64_t *a, uint64_t *b);

#endif
