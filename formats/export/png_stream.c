#include "formats/export/png_stream.h"

#include "formats/export/png.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    CHUNK_SIZE = 1 << 16
};

struct mm_png_stream {
    mm_output *output;
    size_t width;
    size_t channels;
    size_t rows_left;
    bool has_above;
    z_stream zlib;
    mm_buffer chunks; /* not yet written */
    uint8_t packed[CHUNK_SIZE];
    uint8_t rows[]; /* the last one's pixels, then the filtered bytes of the next */
};

mm_png_stream *mm_png_stream_new(mm_output *output, uint32_t width, uint32_t height,
                                 bool has_alpha) {
    mm_png_stream *stream = calloc(1, sizeof *stream + 8 * (size_t)width + 2);
    if (!stream || deflateInit(&stream->zlib, Z_BEST_SPEED) != Z_OK) {
        free(stream);
        return NULL;
    }
    stream->output = output;
    stream->width = width;
    stream->channels = has_alpha ? 4 : 3;
    stream->rows_left = height;
    mm_png_append_header(&stream->chunks, width, height, stream->channels);
    return stream;
}

void mm_png_stream_free(mm_png_stream *stream) {
    if (stream) {
        deflateEnd(&stream->zlib);
        mm_buffer_free(&stream->chunks);
        free(stream);
    }
}

static void write_row(mm_png_stream *stream, const uint8_t *row) {
    uint8_t *filtered = stream->rows + 4 * stream->width;
    mm_png_filter_row(row, stream->has_above ? stream->rows : NULL, stream->width, stream->channels,
                      filtered);
    memcpy(stream->rows, row, 4 * stream->width);
    stream->has_above = true;
    stream->rows_left--;

    z_stream *zlib = &stream->zlib;
    zlib->next_in = filtered;
    zlib->avail_in = (uInt)(1 + stream->width * stream->channels);
    do {
        zlib->next_out = stream->packed;
        zlib->avail_out = CHUNK_SIZE;
        deflate(zlib, stream->rows_left > 0 ? Z_NO_FLUSH : Z_FINISH);
        if (zlib->avail_out < CHUNK_SIZE) {
            mm_png_append_chunk(&stream->chunks, "IDAT", stream->packed,
                                CHUNK_SIZE - zlib->avail_out);
        }
    } while (zlib->avail_out == 0);
}

bool mm_png_stream_write(mm_png_stream *stream, const uint8_t *pixels, size_t rows) {
    for (size_t y = 0; y < rows; y++) {
        write_row(stream, pixels + 4 * stream->width * y);
    }
    if (stream->rows_left == 0) {
        mm_png_append_chunk(&stream->chunks, "IEND", "", 0);
    }
    const bool is_whole = !stream->chunks.failed;
    mm_output_write(stream->output, stream->chunks.bytes, stream->chunks.size);
    mm_buffer_clear(&stream->chunks);
    return is_whole;
}
