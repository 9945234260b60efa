/* The names of numbered files. In a pattern such as walk_%04d.png, %d stands for the number, with
 * zeros before it to fill a width of up to two digits, and %% for a percent sign. A path with no %d
 * is no pattern, and is taken as it is. */
#ifndef MM_RENDER_FILM_NUMBERED_H
#define MM_RENDER_FILM_NUMBERED_H

#include "vm/base/buffer.h"

bool mm_path_is_numbered(const char *path);

/* Appends the name of that file. */
void mm_path_number(const char *path, size_t number, mm_buffer *out);

#endif
