/* Which frames a trace shows, and in what depth. */
#ifndef MM_CLI_TRACE_REQUEST_H
#define MM_CLI_TRACE_REQUEST_H

#include "cli/common/options.h"

typedef struct cli_trace_request {
    const char *times; /* numbers between commas; NULL for time 0 alone */
    bool steps;
} cli_trace_request;

/* The rows of --time and --steps, for a struct that starts with a cli_trace_request. */
/* clang-format off */
#define CLI_TRACE_OPTIONS                                                                          \
    {"--time", NULL, "T[,T...]", cli_read_times, offsetof(cli_trace_request, times),               \
     "the frames to trace, in seconds (default 0)"},                                               \
    {"--steps", NULL, NULL, cli_read_flag, offsetof(cli_trace_request, steps),                     \
     "show the stack after each push, pop, transform and draw"}
/* clang-format on */

cli_reader cli_read_times; /* const char * */

/* Takes the first time off a list, which becomes NULL after the last. False if it is no number. */
bool cli_next_time(const char **times, double *time);

#endif
