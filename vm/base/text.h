/* Text files as people save them. Every text file that the project reads comes through here. */
#ifndef MM_BASE_TEXT_H
#define MM_BASE_TEXT_H

#include "vm/base/buffer.h"

#include <motionmachine/report.h>

/* Appends `bytes` to `out` as valid UTF-8 with no BOM, and with LF line ends. It takes UTF-8, or
 * UTF-16 with a BOM; a stray byte is read as Latin-1. False, with the cause in `report` under
 * `name`, if the file is not text or memory runs out. */
bool mm_text_decode_spaces(const void *bytes, size_t size, bool keeps_no_break, const char *name,
                           mm_buffer *out, mm_report *report);

/* Likewise, with plain spaces for no-break ones. Only a program's strings need them kept. */
static inline bool mm_text_decode(const void *bytes, size_t size, const char *name, mm_buffer *out,
                                  mm_report *report) {
    return mm_text_decode_spaces(bytes, size, false, name, out, report);
}

static inline bool mm_is_no_break_space(uint32_t code) {
    return code == 0xa0 || code == 0x202f;
}

/* Whether a byte of UTF-8 is the first of its character. */
static inline bool mm_starts_character(char byte) {
    return ((unsigned char)byte & 0xc0) != 0x80;
}

/* Reads one UTF-8 character and returns its length: 0 if the bytes there are not one. */
size_t mm_text_character(const char *text, size_t size, uint32_t *code);

/* Compares ASCII letters without their case, in any locale. `word` ends in a NUL. */
bool mm_text_is_word(const char *text, size_t size, const char *word);

#endif
