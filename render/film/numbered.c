#include "render/film/numbered.h"

#include <string.h>

/* The length of a field such as %04d at the start of `text`, or 0. */
static size_t read_field(const char *text, int *width) {
    if (text[0] != '%') {
        return 0;
    }
    const size_t zeros = strspn(text + 1, "0");
    const char *digits = text + 1 + zeros;
    const size_t count = strspn(digits, "0123456789");
    if (count > 2 || digits[count] != 'd') {
        return 0;
    }
    *width = 0;
    for (size_t i = 0; i < count; i++) {
        *width = 10 * *width + (digits[i] - '0');
    }
    return zeros + count + 2;
}

static size_t literal_length(const char *text) {
    return text[0] == '%' && text[1] == '%' ? 2 : 1;
}

/* The first field, or the end of the path. */
static const char *find_field(const char *path) {
    int width = 0;
    while (*path && !read_field(path, &width)) {
        path += literal_length(path);
    }
    return path;
}

bool mm_path_is_numbered(const char *path) {
    return *find_field(path) != '\0';
}

bool mm_path_is_numbered_by_chance(const char *path) {
    const char *field = find_field(path);
    int width = 0;
    const char next = field[read_field(field, &width)];
    return next >= 'a' && next <= 'z';
}

void mm_path_number(const char *path, size_t number, mm_buffer *out) {
    if (!mm_path_is_numbered(path)) {
        mm_buffer_append_text(out, path);
        return;
    }
    while (*path) {
        int width = 0;
        const size_t field = read_field(path, &width);
        if (field > 0) {
            mm_buffer_printf(out, "%0*zu", width, number);
        } else {
            mm_buffer_append_char(out, *path);
        }
        path += field > 0 ? field : literal_length(path);
    }
}
