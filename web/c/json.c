#include "web/c/json.h"

#include <math.h>
#include <string.h>

static void start_value(mm_buffer *out, const char *key) {
    if (out->size > 0 && !strchr("[{", out->bytes[out->size - 1])) {
        mm_buffer_append_char(out, ',');
    }
    if (key) {
        mm_buffer_printf(out, "\"%s\":", key);
    }
}

void web_json_open(mm_buffer *out, const char *key, char bracket) {
    start_value(out, key);
    mm_buffer_append_char(out, bracket);
}

void web_json_close(mm_buffer *out, char bracket) {
    mm_buffer_append_char(out, bracket);
}

void web_json_null(mm_buffer *out, const char *key) {
    start_value(out, key);
    mm_buffer_append_text(out, "null");
}

void web_json_bool(mm_buffer *out, const char *key, bool value) {
    start_value(out, key);
    mm_buffer_append_text(out, value ? "true" : "false");
}

void web_json_number(mm_buffer *out, const char *key, double value) {
    start_value(out, key);
    if (isfinite(value)) {
        mm_buffer_printf(out, "%.17g", value); /* a browser's C library has only one locale */
    } else {
        mm_buffer_append_text(out, "null");
    }
}

void web_json_string(mm_buffer *out, const char *key, const char *text) {
    if (!text) {
        web_json_null(out, key);
        return;
    }
    web_json_open(out, key, '"');
    for (; *text != '\0'; text++) {
        if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
            mm_buffer_printf(out, "\\u%04x", (unsigned)*text);
        } else {
            mm_buffer_append_char(out, *text);
        }
    }
    web_json_close(out, '"');
}

void web_json_count(mm_buffer *out, const char *key, size_t count) {
    web_json_number(out, key, (double)count);
}

void web_json_numbers(mm_buffer *out, const char *key, const double *values, size_t count) {
    web_json_open(out, key, '[');
    for (size_t i = 0; i < count; i++) {
        web_json_number(out, NULL, values[i]);
    }
    web_json_close(out, ']');
}
