#include "formats/export/html.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPRESSION_LEVEL = 6
};

static void append_base64(mm_buffer *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        const size_t count = size - at < 3 ? size - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        }
        char group[] = "====";
        for (size_t i = 0; i <= count; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        mm_buffer_append(out, group, 4);
    }
}

/* As the page unpacks it: gzip, then base64, which leaves no character that HTML would read. */
static void append_packed(mm_buffer *out, const void *bytes, size_t size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    const size_t bound = compressor ? libdeflate_gzip_compress_bound(compressor, size) : 0;
    uint8_t *packed = compressor && bytes ? malloc(bound) : NULL;
    if (packed) {
        append_base64(out, packed,
                      libdeflate_gzip_compress(compressor, bytes, size, packed, bound));
    }
    out->failed |= !packed;
    free(packed);
    libdeflate_free_compressor(compressor);
}

static void append_escaped(mm_buffer *out, const char *text) {
    for (; *text != '\0'; text++) {
        if (strchr("<>&\"'", *text)) {
            mm_buffer_printf(out, "&#%d;", *text);
        } else {
            mm_buffer_append_char(out, *text);
        }
    }
}

static bool skip(const char **text, const char *word) {
    const bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static bool writes_text(const mm_program *program) {
    const char *op = NULL;
    for (uint32_t address = 0; (op = mm_program_op(program, address)); address++) {
        if (strcmp(op, "text") == 0 || strcmp(op, "label") == 0) {
            return true;
        }
    }
    return false;
}

/* One pass over the template, so that a title which spells a placeholder stays a title. */
bool mm_write_page(const mm_program *program, const char *title, mm_page_parts parts,
                   mm_buffer *out) {
    for (const char *rest = parts.player; *rest != '\0';) {
        if (skip(&rest, "@MM_TITLE@")) {
            append_escaped(out, title);
        } else if (skip(&rest, "@MM_PROGRAM@")) {
            size_t size = 0;
            void *bytecode = mm_program_save(program, true, &size);
            append_packed(out, bytecode, size);
            free(bytecode);
        } else if (skip(&rest, "@MM_FONT@")) {
            if (writes_text(program)) {
                append_packed(out, parts.font->bytes, parts.font->size);
            }
        } else {
            const size_t plain = 1 + strcspn(rest + 1, "@");
            mm_buffer_append(out, rest, plain);
            rest += plain;
        }
    }
    return !out->failed;
}
