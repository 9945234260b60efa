/* The names of numbered files. In a pattern such as walk_%04d.png, %d stands for the number, with
 * zeros before it to fill a width of up to two digits, and %% for a percent sign. A path with no %d
 * is no pattern, and is taken as it is. */
#ifndef MM_RENDER_FILM_NUMBERED_H
#define MM_RENDER_FILM_NUMBERED_H

#include "vm/base/buffer.h"

bool mm_path_is_numbered(const char *path);

/* Whether the d of its field starts a word, as in 50%done.png or my%20dog.png. */
bool mm_path_is_numbered_by_chance(const char *path);

/* Appends the name of that file. */
void mm_path_number(const char *path, size_t number, mm_buffer *out);

#endif
