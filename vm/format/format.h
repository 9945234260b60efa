/* The .mmb format. <motionmachine/program.h> declares its loader and saver. */
#ifndef MM_FORMAT_FORMAT_H
#define MM_FORMAT_FORMAT_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the bytes are meant as a .mmb, even a damaged one, rather than as source text. */
bool mm_format_is_bytecode(const void *bytes, size_t size);

#endif
