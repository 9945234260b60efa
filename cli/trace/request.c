#include "cli/trace/request.h"

#include <string.h>

bool cli_next_time(const char **times, double *time) {
    const char *start = *times + strspn(*times, " \t");
    const size_t size = strcspn(start, ", \t");
    const char *end = start + size + strspn(start + size, " \t");
    *times = *end == ',' ? end + 1 : NULL;
    return cli_parse_number(start, size, time) && (*end == ',' || *end == '\0');
}

const char *cli_read_times(const char *text, void *place) {
    const char **times = place;
    if (*times) {
        return "all of its times in one list, such as 0,0.5,1";
    }
    for (const char *rest = text; rest;) {
        double time = 0;
        if (!cli_next_time(&rest, &time)) {
            return "seconds, such as 0.5 or 0,0.5,1";
        }
    }
    *times = text;
    return NULL;
}
