/* A program as one web page, which plays it with no network. */
#ifndef MM_FORMATS_EXPORT_HTML_H
#define MM_FORMATS_EXPORT_HTML_H

#include "vm/base/buffer.h"

#include <motionmachine/program.h>

/* What the web build makes. */
typedef struct mm_page_parts {
    const char *player; /* HTML that holds @MM_TITLE@, @MM_PROGRAM@ and @MM_FONT@ */
    const mm_buffer *font;
} mm_page_parts;

/* Appends the page. The font goes in only if the program writes text. False when memory runs out.
 */
bool mm_write_page(const mm_program *program, const char *title, mm_page_parts parts,
                   mm_buffer *out);

#endif
