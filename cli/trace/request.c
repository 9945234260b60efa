#include "cli/trace/request.h"

#include "vm/base/number.h"

#include <math.h>
#include <string.h>

static const double MOST_STEPS = 1e9;

/* Reads a number and the spaces around it. */
static bool read_number(const char **text, double *value) {
    const char *start = *text + strspn(*text, " \t");
    const size_t size = strcspn(start, ",: \t");
    *text = start + size + strspn(start + size, " \t");
    return cli_parse_number(start, size, value);
}

static bool read_after_colon(const char **text, double *value) {
    return *(*text)++ == ':' && read_number(text, value);
}

/* Reads T, or A:B:STEP. */
static bool begin_item(cli_times *times) {
    const char *text = times->rest;
    *times = (cli_times){.count = 1};
    if (!read_number(&text, &times->start)) {
        return false;
    }
    if (*text == ':') {
        double end = 0;
        if (!read_after_colon(&text, &end) || !read_after_colon(&text, &times->step)) {
            return false;
        }
        /* 0.3 / 0.1 is a hair below 3, yet the range 0:0.3:0.1 includes its end. */
        const double steps = floor((end - times->start) / times->step + 1e-6);
        if (!(steps >= 0 && steps < MOST_STEPS)) {
            return false;
        }
        times->count = (uint64_t)steps + 1;
    }
    times->rest = *text == ',' ? text + 1 : NULL;
    return *text == ',' || *text == '\0';
}

/* Rounds away the error of the sum, so that the time is what one would type: 0.3, not
 * 0.30000000000000004. */
static double time_in_range(const cli_times *times, uint64_t index) {
    const double offset = (double)index * times->step;
    const double decimals = 13 - floor(log10(fmax(fabs(times->start), fabs(offset))));
    double time = times->start + offset;
    if (decimals >= 0 && decimals <= MM_MOST_DECIMALS) {
        const mm_number_text typed = mm_number_fixed(time, (int)decimals);
        mm_number_parse(typed.text, strlen(typed.text), &time);
    }
    return time;
}

bool cli_next_time(cli_times *times, double *time) {
    if (times->taken == times->count && !(times->rest && begin_item(times))) {
        return false;
    }
    *time = times->taken == 0 ? times->start : time_in_range(times, times->taken);
    times->taken++;
    return true;
}

size_t cli_count_times(const char *list) {
    size_t count = 0;
    for (cli_times times = {.rest = list}; times.rest && begin_item(&times);) {
        count += (size_t)times.count;
    }
    return count;
}

const char *cli_read_times(const char *text, void *place) {
    const char **list = place;
    if (*list) {
        return "all of its times in one list, such as 0,0.5,1";
    }
    for (cli_times times = {.rest = text}; times.rest;) {
        if (!begin_item(&times)) {
            return strchr(text, ':') ? "a range A:B:STEP, such as 0:2:0.5, whose step leads from A "
                                       "to B in under a billion steps"
                                     : "seconds, such as 0.5 or 0,0.5,1";
        }
    }
    *list = text;
    return NULL;
}
