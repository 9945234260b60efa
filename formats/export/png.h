/* PNG encoding, made for speed. Any number of threads may encode at once. */
#ifndef MM_FORMATS_EXPORT_PNG_H
#define MM_FORMATS_EXPORT_PNG_H

#include "vm/base/buffer.h"

#include <stdint.h>

/* Appends a PNG file to `out`. `pixels` are sRGB and straight alpha, four bytes each, top row
 * first; an opaque picture is stored without its alpha. False when memory runs out. */
bool mm_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, mm_buffer *out);

/* ---- For png_stream.c ---- */

/* The signature and the header chunk, for 3 or 4 channels. */
void mm_png_append_header(mm_buffer *out, uint32_t width, uint32_t height, size_t channels);
void mm_png_append_chunk(mm_buffer *out, const char *type, const void *data, size_t size);

/* Writes a row as it is compressed: 1 + width * channels bytes, with one more that may spill past
 * them. `above` is NULL for the first row. */
void mm_png_filter_row(const uint8_t *restrict row, const uint8_t *above, size_t width,
                       size_t channels, uint8_t *restrict to);

#endif
