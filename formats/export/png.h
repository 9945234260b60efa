/* PNG encoding, made for speed. Any number of threads may encode at once. */
#ifndef MM_FORMATS_EXPORT_PNG_H
#define MM_FORMATS_EXPORT_PNG_H

#include "vm/base/buffer.h"

#include <stdint.h>

/* Appends a PNG file to `out`. `pixels` are sRGB and straight alpha, four bytes each, top row
 * first; an opaque picture is stored without its alpha. False when memory runs out. */
bool mm_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, mm_buffer *out);

#endif
