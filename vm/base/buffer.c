#include "vm/base/buffer.h"

#include "vm/base/array.h"

#include <stdio.h>
#include <string.h>

static bool make_room(mm_buffer *buffer, size_t size) {
    const size_t wanted = buffer->size + size + 1;
    if (!buffer->failed && wanted > buffer->capacity) {
        buffer->bytes = mm_array_grow(buffer->bytes, &buffer->capacity, wanted, 1);
        buffer->failed = wanted > buffer->capacity;
    }
    return !buffer->failed;
}

void mm_buffer_append(mm_buffer *buffer, const void *bytes, size_t size) {
    if (size > 0 && make_room(buffer, size)) {
        memcpy(buffer->bytes + buffer->size, bytes, size);
        buffer->size += size;
        buffer->bytes[buffer->size] = '\0';
    }
}

void mm_buffer_append_text(mm_buffer *buffer, const char *text) {
    mm_buffer_append(buffer, text, strlen(text));
}

void mm_buffer_append_char(mm_buffer *buffer, char character) {
    mm_buffer_append(buffer, &character, 1);
}

void mm_buffer_printf(mm_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void mm_buffer_vprintf(mm_buffer *buffer, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    const int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (size < 0) {
        buffer->failed = true;
    } else if (make_room(buffer, (size_t)size)) {
        vsnprintf(buffer->bytes + buffer->size, (size_t)size + 1, format, arguments);
        buffer->size += (size_t)size;
    }
}

const char *mm_buffer_text(const mm_buffer *buffer) {
    return buffer->size > 0 ? buffer->bytes : "";
}

void mm_buffer_clear(mm_buffer *buffer) {
    buffer->size = 0;
    buffer->failed = false;
    if (buffer->bytes) {
        buffer->bytes[0] = '\0';
    }
}

void mm_buffer_free(mm_buffer *buffer) {
    free(buffer->bytes);
    *buffer = (mm_buffer){0};
}
