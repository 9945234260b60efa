#include "cli/common/settings.h"

#include "vm/maths/maths.h"

#include <math.h>
#include <string.h>

enum {
    MOST_THREADS = 1024
};

/* As the language writes it: 1.2 or 30deg. */
static bool parse_value(const char *text, double *value) {
    const size_t size = strlen(text);
    if (size < 3 || strcmp(text + size - 3, "deg") != 0) {
        return cli_parse_number(text, size, value);
    }
    const bool parsed = cli_parse_number(text, size - 3, value);
    *value = mm_radians(*value);
    return parsed;
}

static const char *read_set(const char *text, void *place) {
    const char *equals = strchr(text, '=');
    cli_set set = {.name = text, .name_size = equals ? (size_t)(equals - text) : 0};
    if (set.name_size == 0 || !parse_value(equals + 1, &set.value)) {
        return "a variable's name and a number, such as stride=1.2 or tilt=30deg";
    }
    return mm_array_push((cli_sets *)place, set) ? NULL : "more memory than there is";
}

static const char *read_seed(const char *text, void *place) {
    cli_settings *settings = place;
    settings->has_seed = true;
    return cli_read_whole(text, &settings->seed);
}

static const char *read_threads(const char *text, void *place) {
    uint64_t count = 0;
    if (!cli_parse_whole(text, strlen(text), &count) || count > MOST_THREADS) {
        return "a whole number from 1 to 1024, or 0 for one a processor";
    }
    *(int *)place = (int)count;
    return NULL;
}

/* Large limits are easier to write as 1e9. */
static bool parse_limit_value(const char *text, uint64_t *value) {
    double number = 0;
    if (cli_read_positive(text, &number) || number != floor(number)) {
        return false;
    }
    *value = (uint64_t)fmin(number, 0x1p63);
    return true;
}

static const char *read_limit(const char *text, void *place) {
    const size_t size = strcspn(text, "=");
    uint64_t value = 0;
    if (text[size] != '=' || !parse_limit_value(text + size + 1, &value)) {
        return "a limit's name and a whole number above 0, such as draws=8000000";
    }
    for (mm_limit limit = 0; limit < MM_LIMIT_COUNT; limit++) {
        const char *name = mm_limit_name(limit);
        if (strlen(name) == size && memcmp(name, text, size) == 0) {
            mm_limits_set(place, name, value);
            return NULL;
        }
    }
#define X(id, name, initial, counts) " " name
    return "the name of a limit (one of" MM_LIMIT_TABLE(X) ")";
#undef X
}

const cli_option cli_world_options[] = {
    {"--set", NULL, "NAME=VALUE", read_set, offsetof(cli_settings, sets),
     "fix a variable; may be repeated"},
    {"--seed", NULL, "N", read_seed, 0, "the seed of random() (default 0)"},
    {"--input", NULL, "FILE", cli_read_path, offsetof(cli_settings, input),
     "play the key, mouse and set events in FILE"},
    {"--threads", NULL, "N", read_threads, offsetof(cli_settings, threads),
     "threads that share a frame (default: one a processor)"},
    {0}};

const cli_option cli_limit_options[] = {{"--limit", NULL, "NAME=N", read_limit,
                                         offsetof(cli_settings, limits),
                                         "change a limit; 'mm help limits' lists them"},
                                        {0}};

cli_settings cli_settings_default(void) {
    return (cli_settings){.limits = mm_limits_or_defaults(NULL)};
}

void cli_settings_free(cli_settings *settings) {
    free(settings->sets.items);
    settings->sets = (cli_sets){0};
}
