/* Stretches of a file, taken apart by lines, words or bytes. */
#ifndef MM_FORMATS_IMPORT_SPAN_H
#define MM_FORMATS_IMPORT_SPAN_H

#include "vm/base/buffer.h"

#include <stdint.h>

typedef struct mm_span {
    const char *at;
    size_t size;
} mm_span;

typedef enum mm_byte_order {
    MM_LITTLE_ENDIAN,
    MM_BIG_ENDIAN
} mm_byte_order;

mm_span mm_span_of(const mm_buffer *buffer);
mm_span mm_span_of_text(const char *text);
mm_span mm_span_trim(mm_span span);

/* Each removes what it returns from the front of `rest`. A line comes trimmed, and a word is empty
 * when there are no more. */
mm_span mm_span_take(mm_span *rest, size_t size);
mm_span mm_span_take_line(mm_span *rest);
mm_span mm_span_take_word(mm_span *rest);

/* Takes as many whole words as are finite numbers, up to `most`, and returns how many. A number
 * may have a decimal comma, as some exporters write in their user's locale. */
size_t mm_span_take_numbers(mm_span *rest, double *numbers, size_t most);

/* Bytes as a number: up to eight of them; one to four; and four or eight, as IEEE 754. */
uint64_t mm_span_whole(mm_span bytes, mm_byte_order order);
int64_t mm_span_signed(mm_span bytes, mm_byte_order order);
double mm_span_real(mm_span bytes, mm_byte_order order);

/* For "%.*s" in a message: its size, or less if it is long or is not all plain text. */
int mm_span_shown_size(mm_span span);

/* These ignore letter case. */
bool mm_span_is(mm_span span, const char *word);
bool mm_span_ends_with(mm_span span, const char *ending);

#endif
