#include "cli/common/options.h"

#include "vm/base/number.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static bool is_spelt(const char *word, const char *text, size_t size) {
    return word && strlen(word) == size && memcmp(word, text, size) == 0;
}

const cli_option *cli_option_find(const cli_option *table, const char *name, size_t size) {
    for (const cli_option *option = table; option && option->name; option++) {
        if (is_spelt(option->name, name, size) || is_spelt(option->alias, name, size)) {
            return option;
        }
    }
    return NULL;
}

const char *cli_option_read(const cli_option *option, const char *text, void *values) {
    return option->read(text, (char *)values + option->offset);
}

bool cli_parse_number(const char *text, size_t size, double *value) {
    return size > 0 && mm_number_parse(text, size, value) == size && isfinite(*value);
}

bool cli_parse_whole(const char *text, size_t size, uint64_t *value) {
    *value = 0;
    for (size_t i = 0; i < size; i++) {
        const uint64_t digit = (uint64_t)(text[i] - '0');
        if (digit > 9 || *value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *value = *value * 10 + digit;
    }
    return size > 0;
}

const char *cli_read_flag(const char *text, void *place) {
    (void)text;
    *(bool *)place = true;
    return NULL;
}

const char *cli_read_path(const char *text, void *place) {
    *(const char **)place = text;
    return *text != '\0' ? NULL : "a file's name";
}

const char *cli_read_number(const char *text, void *place) {
    return cli_parse_number(text, strlen(text), place) ? NULL : "a number such as 2 or 0.5";
}

const char *cli_read_positive(const char *text, void *place) {
    const bool valid = cli_parse_number(text, strlen(text), place) && *(double *)place > 0;
    return valid ? NULL : "a number above 0, such as 2 or 0.5";
}

const char *cli_read_count(const char *text, void *place) {
    uint64_t count = 0;
    if (!cli_parse_whole(text, strlen(text), &count) || count < 1 || count > INT_MAX) {
        return "a whole number from 1 to 2147483647";
    }
    *(int *)place = (int)count;
    return NULL;
}

const char *cli_read_whole(const char *text, void *place) {
    const bool valid = cli_parse_whole(text, strlen(text), place);
    return valid ? NULL : "a whole number, 0 or more, that fits in 64 bits";
}
