/* The one style of source text. Only the spaces around tokens change. */
#ifndef MM_EDITOR_FORMATTER_H
#define MM_EDITOR_FORMATTER_H

#include "grammar/tree/options.h"

/* Appends the formatted source to `out`: the very same bytes if it is in style already, and else
 * UTF-8, with the source's kind of line end and byte-order mark. Its includes are read from beside
 * `path`, only to learn which words they declare. False, with the cause in `report`, after a syntax
 * error or when memory runs out. */
bool mm_format_source(const void *source, size_t size, const char *path,
                      const mm_assembly_options *options, mm_buffer *out, mm_report *report);

#endif
