#include "vm/format/writer.h"

#include "vm/format/layout.h"

enum {
    WORDS_AT_ONCE = 256
};

void mm_put_whole(mm_byte_writer *to, uint64_t value, size_t size) {
    uint8_t bytes[8];
    mm_store_whole(bytes, value, size);
    mm_buffer_append(&to->out, bytes, size);
}

void mm_put_u32(mm_byte_writer *to, size_t value) {
    to->out.failed = to->out.failed || value > UINT32_MAX;
    mm_put_whole(to, value, 4);
}

void mm_put_double(mm_byte_writer *to, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    mm_put_whole(to, bits, 8);
}

/* Floats or whole numbers, of four bytes each. */
static void put_words(mm_byte_writer *to, const void *words, size_t count) {
    uint8_t bytes[4 * WORDS_AT_ONCE];
    for (size_t first = 0; first < count; first += WORDS_AT_ONCE) {
        const size_t batch = count - first < WORDS_AT_ONCE ? count - first : WORDS_AT_ONCE;
        for (size_t i = 0; i < batch; i++) {
            uint32_t word;
            memcpy(&word, (const char *)words + 4 * (first + i), 4);
            mm_store_whole(bytes + 4 * i, word, 4);
        }
        mm_buffer_append(&to->out, bytes, 4 * batch);
    }
}

void mm_put_floats(mm_byte_writer *to, const float *values, size_t count) {
    put_words(to, values, count);
}

void mm_put_text(mm_byte_writer *to, const char *text) {
    mm_put_u32(to, strlen(text));
    mm_buffer_append_text(&to->out, text);
}

void mm_put_u32_list(mm_byte_writer *to, const uint32_t *values, size_t count) {
    mm_put_u32(to, count);
    put_words(to, values, count);
}

size_t mm_start_section(mm_byte_writer *to, const char *tag) {
    mm_buffer_append(&to->out, tag, MM_TAG_SIZE);
    mm_put_whole(to, 0, 8);
    return to->out.size;
}

void mm_end_section(mm_byte_writer *to, size_t start) {
    if (!to->out.failed) {
        mm_store_whole((uint8_t *)to->out.bytes + start - 8, to->out.size - start, 8);
    }
}
