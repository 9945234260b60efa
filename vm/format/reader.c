#include "vm/format/reader.h"

#include "vm/base/text.h"

#include <string.h>

void mm_byte_reader_fail(mm_byte_reader *reader, const char *format, ...) {
    if (reader->failed) {
        return;
    }
    reader->failed = true;
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(reader->report, MM_SEVERITY_ERROR, (mm_location){.file = reader->name}, format,
                  arguments);
    va_end(arguments);
}

void mm_byte_reader_pass_limit(mm_byte_reader *reader, mm_limit limit) {
    mm_byte_reader_fail(reader, "%s", mm_limit_message(reader->budget.limits, limit).text);
}

bool mm_byte_reader_holds(mm_byte_reader *reader, uint64_t count, size_t size) {
    if (count > reader->left / size) {
        if (reader->section) {
            mm_byte_reader_fail(reader, "invalid bytecode: section %s claims more than it holds",
                                reader->section);
        } else {
            mm_byte_reader_fail(reader,
                                "invalid bytecode: a section runs past the end of the file");
        }
    }
    return !reader->failed;
}

bool mm_byte_reader_allocated(mm_byte_reader *reader, bool allocated) {
    if (!allocated) {
        mm_byte_reader_fail(reader, "out of memory");
    }
    return !reader->failed;
}

bool mm_byte_reader_spend(mm_byte_reader *reader, uint64_t bytes) {
    if (!mm_asset_budget_take(&reader->budget, bytes)) {
        mm_byte_reader_pass_limit(reader, MM_LIMIT_ASSETS);
    }
    return !reader->failed;
}

bool mm_byte_reader_admit_list(mm_byte_reader *reader, size_t least_size, size_t item_size) {
    const uint8_t *start = reader->at;
    const size_t left = reader->left;
    const uint64_t count = mm_read_count(reader, least_size);
    reader->at = start;
    reader->left = left;
    return mm_byte_reader_spend(reader, count * item_size);
}

const uint8_t *mm_read_bytes(mm_byte_reader *reader, uint64_t size) {
    if (!mm_byte_reader_holds(reader, size, 1)) {
        return NULL;
    }
    const uint8_t *bytes = reader->at;
    reader->at += size;
    reader->left -= (size_t)size;
    return bytes;
}

uint64_t mm_read_whole(mm_byte_reader *reader, size_t size) {
    const uint8_t *bytes = mm_read_bytes(reader, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

uint32_t mm_read_u32(mm_byte_reader *reader) {
    return (uint32_t)mm_read_whole(reader, 4);
}

double mm_read_double(mm_byte_reader *reader) {
    const uint64_t bits = mm_read_whole(reader, 8);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

void mm_read_floats(mm_byte_reader *reader, float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t bits = mm_read_u32(reader);
        memcpy(&values[i], &bits, sizeof bits);
    }
}

size_t mm_read_count(mm_byte_reader *reader, size_t least_size) {
    const uint32_t count = mm_read_u32(reader);
    return mm_byte_reader_holds(reader, count, least_size) ? count : 0;
}

const char *mm_read_text(mm_byte_reader *reader) {
    const size_t size = mm_read_u32(reader);
    const uint8_t *bytes = mm_read_bytes(reader, size);
    char *text = bytes ? mm_arena_copy(&reader->program->arena, bytes, size) : NULL;
    if (!text) {
        mm_byte_reader_allocated(reader, false);
        return NULL;
    }
    for (size_t at = 0; at < size;) {
        uint32_t code = 0;
        const size_t length = mm_text_character(text + at, size - at, &code);
        if (length == 0 || code == 0) {
            text[at++] = '?';
        } else {
            at += length;
        }
    }
    return text;
}

void *mm_read_room(mm_byte_reader *reader, size_t least_size, size_t item_size, size_t *count) {
    const size_t wanted = mm_read_count(reader, least_size);
    void *items = wanted > 0 ? calloc(wanted, item_size) : NULL;
    mm_byte_reader_allocated(reader, items || wanted == 0);
    *count = items ? wanted : 0;
    return items;
}
