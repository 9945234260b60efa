#include "vm/interpreter/template.h"

#include "vm/base/number.h"

#include <inttypes.h>
#include <string.h>

typedef enum piece_type {
    END,
    TEXT,
    PLACE,
    MALFORMED
} piece_type;

typedef struct piece {
    piece_type type;
    const char *text;
    size_t size;
    int decimals; /* of a place; -1 if it gives none */
} piece;

static piece read_place(const char **rest) {
    const char *at = *rest + 1;
    piece place = {.type = PLACE, .decimals = -1};
    if (*at == '.') {
        const size_t digits = strspn(++at, "0123456789");
        if (digits < 1 || digits > 2) {
            return (piece){.type = MALFORMED};
        }
        place.decimals = digits == 1 ? at[0] - '0' : (at[0] - '0') * 10 + (at[1] - '0');
        at += digits;
    }
    if (*at != '}') {
        return (piece){.type = MALFORMED};
    }
    *rest = at + 1;
    return place;
}

static piece read_piece(const char **rest) {
    const char *text = *rest;
    if (text[0] == '\0') {
        return (piece){.type = END};
    }
    if (text[0] == '{' && text[1] != '{') {
        return read_place(rest);
    }
    const bool brace = text[0] == '{' || text[0] == '}';
    const size_t size = brace ? 1 : strcspn(text, "{}");
    *rest += brace && text[1] == text[0] ? 2 : size;
    return (piece){.type = TEXT, .text = text, .size = size};
}

bool mm_template_count(const char *template, size_t *count) {
    *count = 0;
    for (;;) {
        const piece_type type = read_piece(&template).type;
        if (type == END || type == MALFORMED) {
            return type == END;
        }
        *count += type == PLACE;
    }
}

static void append_value(const mm_program *program, mm_value value, int decimals, mm_buffer *out) {
    if (value.kind == MM_NUMBER && decimals >= 0) {
        mm_buffer_append_text(out, mm_number_fixed(value.number, decimals).text);
    } else if (value.kind == MM_NUMBER) {
        mm_buffer_append_text(out, mm_number_short(value.number).text);
    } else if (value.kind == MM_ARRAY_HANDLE) {
        mm_buffer_printf(out, "an array of %" PRIu32, mm_array_span_of(value).count);
    } else if (value.kind == MM_ACTOR) {
        mm_buffer_printf(out, "%" PRIu64, mm_handle_index(value));
    } else {
        const char *name = mm_program_handle_name(program, value);
        mm_buffer_append_text(out, name ? name : "none");
    }
}

const char *mm_template_fill(const mm_program *program, const char *template,
                             const mm_value *values, size_t count, size_t most, mm_buffer *out) {
    size_t used = 0;
    while (out->size <= most) {
        const piece next = read_piece(&template);
        if (next.type == END) {
            return used == count ? NULL : "there are more values than {} to take them";
        }
        if (next.type == MALFORMED) {
            return "a { must start {} or {.2}; write {{ for a brace";
        }
        if (next.type == TEXT) {
            mm_buffer_append(out, next.text, next.size);
        } else if (used == count) {
            return "there are more {} than values to fill them";
        } else if (next.decimals >= 0 && values[used].kind != MM_NUMBER) {
            return "a place with decimals, such as {.2}, needs a number";
        } else {
            append_value(program, values[used++], next.decimals, out);
        }
    }
    return NULL;
}
