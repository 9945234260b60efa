#include "formats/import/span.h"

#include "vm/base/number.h"
#include "vm/base/text.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SHOWN = 80
};

static bool is_space(char character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

mm_span mm_span_of(const mm_buffer *buffer) {
    return (mm_span){mm_buffer_text(buffer), buffer->size};
}

mm_span mm_span_of_text(const char *text) {
    return (mm_span){text, strlen(text)};
}

mm_span mm_span_take(mm_span *rest, size_t size) {
    const mm_span taken = {rest->at, size < rest->size ? size : rest->size};
    rest->at += taken.size;
    rest->size -= taken.size;
    return taken;
}

static void skip_spaces(mm_span *span) {
    while (span->size > 0 && is_space(*span->at)) {
        mm_span_take(span, 1);
    }
}

mm_span mm_span_trim(mm_span span) {
    skip_spaces(&span);
    while (span.size > 0 && is_space(span.at[span.size - 1])) {
        span.size--;
    }
    return span;
}

mm_span mm_span_take_line(mm_span *rest) {
    const char *end = memchr(rest->at, '\n', rest->size);
    return mm_span_trim(mm_span_take(rest, end ? (size_t)(end + 1 - rest->at) : rest->size));
}

mm_span mm_span_take_word(mm_span *rest) {
    skip_spaces(rest);
    size_t size = 0;
    while (size < rest->size && !is_space(rest->at[size])) {
        size++;
    }
    return mm_span_take(rest, size);
}

static bool read_number(mm_span word, double *number) {
    char pointed[64];
    const char *comma = word.size > 0 ? memchr(word.at, ',', word.size - 1) : NULL;
    if (comma && word.size <= sizeof pointed) {
        memcpy(pointed, word.at, word.size);
        pointed[comma - word.at] = '.';
        word.at = pointed;
    }
    return word.size > 0 && mm_number_parse(word.at, word.size, number) == word.size &&
           isfinite(*number);
}

size_t mm_span_take_numbers(mm_span *rest, double *numbers, size_t most) {
    size_t count = 0;
    while (count < most) {
        mm_span after = *rest;
        double number = 0;
        if (!read_number(mm_span_take_word(&after), &number)) {
            break;
        }
        numbers[count++] = number;
        *rest = after;
    }
    return count;
}

uint64_t mm_span_whole(mm_span bytes, mm_byte_order order) {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        value = value << 8 | (uint8_t)bytes.at[order == MM_BIG_ENDIAN ? i : bytes.size - 1 - i];
    }
    return value;
}

int64_t mm_span_signed(mm_span bytes, mm_byte_order order) {
    const uint64_t sign = (UINT64_C(1) << 8 * bytes.size) / 2;
    return (int64_t)(mm_span_whole(bytes, order) ^ sign) - (int64_t)sign;
}

double mm_span_real(mm_span bytes, mm_byte_order order) {
    const uint64_t bits = mm_span_whole(bytes, order);
    const uint32_t low_bits = (uint32_t)bits;
    double wide;
    float narrow;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &low_bits, sizeof narrow);
    return bytes.size == sizeof narrow ? narrow : wide;
}

int mm_span_shown_size(mm_span span) {
    size_t size = 0;
    while (size < MOST_SHOWN) {
        uint32_t code = 0;
        const size_t length = mm_text_character(span.at + size, span.size - size, &code);
        if (length == 0 || code < ' ') {
            break;
        }
        size += length;
    }
    return (int)size;
}

bool mm_span_is(mm_span span, const char *word) {
    return mm_text_is_word(span.at, span.size, word);
}

bool mm_span_ends_with(mm_span span, const char *ending) {
    const size_t size = strlen(ending);
    return span.size >= size && mm_text_is_word(span.at + span.size - size, size, ending);
}
