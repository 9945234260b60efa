/* A PNG that is written as its rows arrive, for a picture too large to hold. It uses zlib, which is
 * slower than the libdeflate of png.h but need not see all of its input at once. */
#ifndef MM_FORMATS_EXPORT_PNG_STREAM_H
#define MM_FORMATS_EXPORT_PNG_STREAM_H

#include "formats/files/output.h"

#include <stdint.h>

typedef struct mm_png_stream mm_png_stream;

/* `output` is open, and outlives it. NULL when memory runs out. */
mm_png_stream *mm_png_stream_new(mm_output *output, uint32_t width, uint32_t height,
                                 bool has_alpha);
void mm_png_stream_free(mm_png_stream *stream);

/* Takes the next rows, laid out as for mm_png_encode(). The last of them ends the file. False when
 * memory runs out. */
bool mm_png_stream_write(mm_png_stream *stream, const uint8_t *pixels, size_t rows);

#endif
