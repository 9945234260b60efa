#include "formats/export/png.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    COMPRESSION_LEVEL = 2,
    FILTER_UP = 2, /* each byte less the one above it */
    COLOR_RGB = 2,
    COLOR_RGBA = 6,
    LARGEST_CHUNK = 1 << 30
};

static void put_number(uint8_t *to, uint32_t number) {
    for (int i = 0; i < 4; i++) {
        to[i] = (uint8_t)(number >> (24 - 8 * i));
    }
}

static void append_chunk(mm_buffer *out, const char *type, const void *data, size_t size) {
    uint8_t number[4];
    put_number(number, (uint32_t)size);
    mm_buffer_append(out, number, 4);
    mm_buffer_append(out, type, 4);
    mm_buffer_append(out, data, size);
    put_number(number, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size));
    mm_buffer_append(out, number, 4);
}

static bool is_opaque(const uint8_t *pixels, size_t count) {
    uint8_t alpha = UINT8_MAX;
    for (size_t i = 0; i < count; i++) {
        alpha &= pixels[4 * i + 3];
    }
    return alpha == UINT8_MAX;
}

/* Every pixel is written whole, so with three channels the next one covers its alpha, and one byte
 * spills past the last row. */
static void filter_rows(const uint8_t *restrict pixels, size_t width, size_t height,
                        size_t channels, uint8_t *restrict to) {
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = pixels + 4 * width * y;
        const uint8_t *above = y > 0 ? row - 4 * width : row;
        const uint8_t mask = y > 0 ? UINT8_MAX : 0;
        *to++ = FILTER_UP;
        for (size_t x = 0; x < width; x++, to += channels) {
            for (size_t c = 0; c < 4; c++) {
                to[c] = (uint8_t)(row[4 * x + c] - (above[4 * x + c] & mask));
            }
        }
    }
}

static bool append_data(mm_buffer *out, const uint8_t *rows, size_t size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    const size_t bound = compressor ? libdeflate_zlib_compress_bound(compressor, size) : 0;
    uint8_t *packed = compressor ? malloc(bound) : NULL;
    const size_t total =
        packed ? libdeflate_zlib_compress(compressor, rows, size, packed, bound) : 0;
    for (size_t at = 0; at < total; at += LARGEST_CHUNK) {
        append_chunk(out, "IDAT", packed + at,
                     total - at < LARGEST_CHUNK ? total - at : LARGEST_CHUNK);
    }
    free(packed);
    libdeflate_free_compressor(compressor);
    return total > 0;
}

bool mm_png_encode(const uint8_t *pixels, uint32_t width, uint32_t height, mm_buffer *out) {
    const size_t channels = is_opaque(pixels, (size_t)width * height) ? 3 : 4;
    const size_t size = (1 + width * channels) * height;
    uint8_t *rows = malloc(size + 1);
    if (!rows) {
        return false;
    }
    filter_rows(pixels, width, height, channels, rows);

    uint8_t header[13] = {[8] = 8, [9] = channels == 3 ? COLOR_RGB : COLOR_RGBA};
    put_number(header, width);
    put_number(header + 4, height);
    mm_buffer_append_text(out, "\x89PNG\r\n\x1a\n");
    append_chunk(out, "IHDR", header, sizeof header);
    const bool packed = append_data(out, rows, size);
    append_chunk(out, "IEND", "", 0);
    free(rows);
    return packed && !out->failed;
}
