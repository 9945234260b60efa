/* What the saver and the loader agree on. docs/formats.md describes every byte. */
#ifndef MM_FORMAT_LAYOUT_H
#define MM_FORMAT_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

/* As in PNG, a transfer that takes the file for text spoils the line ends. */
#define MM_FORMAT_MAGIC "\x89MMB\r\n\x1a\n"

enum {
    MM_FORMAT_VERSION = 2, /* the latest. A file has the earliest that can hold its program */

    MM_MAGIC_SIZE = 8,
    MM_CHECKSUM_OFFSET = 12,
    MM_FILE_SIZE_OFFSET = 16, /* the checksum covers everything from here on */
    MM_HEADER_SIZE = 24,
    MM_TAG_SIZE = 4
};

/* The bits of a map's byte of flags, and of a material's. */
enum {
    MM_FLAG_NEAREST_LARGER = 1,
    MM_FLAG_NEAREST_SMALLER = 2,
    MM_FLAG_NO_MIPMAPS = 4,
    MM_FLAG_SECOND_UV = 8,

    MM_FLAG_UNLIT = 1,
    MM_FLAG_DOUBLE_SIDED = 2
};

/* The CRC-32 of zlib and PNG. */
uint32_t mm_checksum(const void *bytes, size_t size);

/* Fills in the size and checksum of a file that is at least a header long. */
void mm_format_seal(uint8_t *bytes, size_t size);

#endif
