#include "formats/files/stamp.h"

#include "vm/format/layout.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define STAMP_START "\n# Written by Motion Machine, with checksum "

typedef struct stamp {
    char text[sizeof STAMP_START "01234567\n"];
} stamp;

static stamp stamp_of(const char *text, size_t size) {
    stamp made;
    snprintf(made.text, sizeof made.text, STAMP_START "%08" PRIx32 "\n", mm_checksum(text, size));
    return made;
}

void mm_stamp(mm_buffer *text) {
    mm_buffer_append_text(text, stamp_of(mm_buffer_text(text), text->size).text);
}

bool mm_stamp_holds(const mm_buffer *text) {
    const size_t length = sizeof(stamp) - 1;
    return text->size >= length && memcmp(stamp_of(text->bytes, text->size - length).text,
                                          text->bytes + text->size - length, length) == 0;
}
