/* What the importers that write a program share. */
#ifndef MM_FORMATS_IMPORT_PROGRAM_TEXT_H
#define MM_FORMATS_IMPORT_PROGRAM_TEXT_H

#include "vm/base/buffer.h"

/* Zeroed, it gives a whole program with plain names. */
typedef struct mm_program_style {
    const char *prefix; /* starts each name that the program declares; NULL for none */
    bool only_declares; /* it draws nothing, for another program to include */
} mm_program_style;

static inline const char *mm_style_prefix(const mm_program_style *style) {
    return style->prefix ? style->prefix : "";
}

/* Spaces for that many levels, up to a depth past which they would only push lines off screen. */
void mm_write_indent(mm_buffer *out, size_t depth);

/* Text in quotes, such that nothing in it is code. A control character becomes a space. */
void mm_write_string(mm_buffer *out, const char *text, size_t size);

/* Likewise for a string whose {} take values, as that of `joint` does. */
void mm_write_format_string(mm_buffer *out, const char *text, size_t size);

/* As a string, the path by which the program at `program` reaches `file`. It is relative, unless
 * the two share no folder but the root. */
void mm_write_path(mm_buffer *out, const char *program, const char *file);

#endif
