/* Which frames a trace shows, and in what depth. */
#ifndef MM_CLI_TRACE_REQUEST_H
#define MM_CLI_TRACE_REQUEST_H

#include "cli/common/options.h"

typedef struct cli_trace_request {
    const char *times; /* times, or ranges A:B:STEP, between commas; NULL for time 0 alone */
    bool steps;
} cli_trace_request;

/* The rows of --time and --steps, for a struct that starts with a cli_trace_request. */
/* clang-format off */
#define CLI_TRACE_OPTIONS                                                                          \
    {"--time", NULL, "T[,T...]", cli_read_times, offsetof(cli_trace_request, times),               \
     "times in seconds, or ranges A:B:STEP (default 0)"},                                               \
    {"--steps", NULL, NULL, cli_read_flag, offsetof(cli_trace_request, steps),                     \
     "show the stack after each push, pop, transform and draw"}
/* clang-format on */

cli_reader cli_read_times; /* const char * */

/* Goes through a list of times. Set `rest` to the list, and leave the others zero. */
typedef struct cli_times {
    const char *rest; /* the items not yet begun; NULL after the last */
    double start;     /* of the present item, which is a range of `count` times */
    double step;
    uint64_t count;
    uint64_t taken;
} cli_times;

/* False after the last, or at an item that cli_read_times() would refuse. */
bool cli_next_time(cli_times *times, double *time);

size_t cli_count_times(const char *list);

#endif
