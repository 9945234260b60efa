/* Text or bytes that grow at the end. A zeroed buffer is empty. Once memory runs out, `failed` is
 * set and appending does nothing, so a writer need check only when it is done. */
#ifndef MM_BASE_BUFFER_H
#define MM_BASE_BUFFER_H

#include "vm/base/compiler.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct mm_buffer {
    char *bytes; /* NULL, or followed by a NUL */
    size_t size;
    size_t capacity;
    bool failed;
} mm_buffer;

void mm_buffer_append(mm_buffer *buffer, const void *bytes, size_t size);
void mm_buffer_append_text(mm_buffer *buffer, const char *text);
void mm_buffer_append_char(mm_buffer *buffer, char character);

/* %f and %g follow the host's locale: write fractions through number.h. */
void mm_buffer_printf(mm_buffer *buffer, const char *format, ...) MM_PRINTF(2);
void mm_buffer_vprintf(mm_buffer *buffer, const char *format, va_list arguments);

/* The contents as a string; "" when empty. */
const char *mm_buffer_text(const mm_buffer *buffer);

/* Empties it and forgets a failure, keeping the memory. */
void mm_buffer_clear(mm_buffer *buffer);
void mm_buffer_free(mm_buffer *buffer);

#endif
