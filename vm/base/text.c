#include "vm/base/text.h"

#include "vm/base/report.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    REPLACEMENT = 0xfffd
};

typedef enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG
} encoding;

static bool is_surrogate(uint32_t code) {
    return code >= 0xd800 && code < 0xe000;
}

size_t mm_text_character(const char *text, size_t size, uint32_t *code) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (size > 0 && bytes[0] < 0x80) {
        *code = bytes[0];
        return 1;
    }
    if (size == 0 || bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return 0;
    }
    const size_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    uint32_t read = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (i == size || (bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        read = read << 6 | (bytes[i] & 0x3fU);
    }
    if (read < smallest[length] || read > 0x10ffff || is_surrogate(read)) {
        return 0;
    }
    *code = read;
    return length;
}

static uint32_t utf16_unit(const unsigned char *bytes, encoding form) {
    return form == UTF16_BIG ? bytes[0] * 256U + bytes[1] : bytes[1] * 256U + bytes[0];
}

static size_t read_character(const unsigned char *bytes, size_t size, encoding form,
                             uint32_t *code) {
    if (form == UTF8) {
        *code = bytes[0];
        const size_t length = mm_text_character((const char *)bytes, size, code);
        return length > 0 ? length : 1;
    }
    if (size < 2) {
        *code = REPLACEMENT;
        return size;
    }
    const uint32_t high = utf16_unit(bytes, form);
    const uint32_t low = size >= 4 ? utf16_unit(bytes + 2, form) : 0;
    if (high >> 10 == 0x36 && low >> 10 == 0x37) {
        *code = 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
        return 4;
    }
    *code = is_surrogate(high) ? REPLACEMENT : high;
    return 2;
}

static void append_character(mm_buffer *out, uint32_t code) {
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    unsigned char bytes[4];
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    bytes[0] = (unsigned char)(lead[length] | code);
    mm_buffer_append(out, bytes, length);
}

static size_t plain_ascii_length(const unsigned char *bytes, size_t size) {
    size_t length = 0;
    while (length < size && bytes[length] > 0 && bytes[length] < 0x80 && bytes[length] != '\r') {
        length++;
    }
    return length;
}

static encoding detect_encoding(const unsigned char *bytes, size_t size) {
    if (size >= 2 && utf16_unit(bytes, UTF16_LITTLE) == BYTE_ORDER_MARK) {
        return UTF16_LITTLE;
    }
    return size >= 2 && utf16_unit(bytes, UTF16_BIG) == BYTE_ORDER_MARK ? UTF16_BIG : UTF8;
}

bool mm_text_decode_spaces(const void *bytes, size_t size, bool keeps_no_break, const char *name,
                           mm_buffer *out, mm_report *report) {
    const unsigned char *in = bytes;
    const encoding form = detect_encoding(in, size);
    uint32_t code = 0;
    for (size_t at = 0; at < size;) {
        const size_t plain =
            form == UTF8 && code != '\r' ? plain_ascii_length(in + at, size - at) : 0;
        if (plain > 0) {
            mm_buffer_append(out, in + at, plain);
            at += plain;
            continue;
        }
        const bool after_return = code == '\r';
        at += read_character(in + at, size - at, form, &code);
        if (code == 0) {
            return mm_report_error(report, name,
                                   "this is not a text file: byte %zu is a NUL (save text as "
                                   "UTF-8, or as UTF-16 with a byte order mark)",
                                   at);
        }
        if (code == '\r') {
            append_character(out, '\n');
        } else if (mm_is_no_break_space(code) && !keeps_no_break) {
            append_character(out, ' ');
        } else if (code != BYTE_ORDER_MARK && !(code == '\n' && after_return)) {
            append_character(out, code);
        }
    }
    return !out->failed || mm_report_no_memory(report);
}

static int lower_case(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool mm_text_is_word(const char *text, size_t size, const char *word) {
    for (size_t i = 0; i < size; i++) {
        if (word[i] == '\0' || lower_case(text[i]) != lower_case(word[i])) {
            return false;
        }
    }
    return word[size] == '\0';
}
