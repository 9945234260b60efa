#include "formats/export/png.h"

#include <libdeflate.h>
#include <stdlib.h>

enum {
    COMPRESSION_LEVEL = 1,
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

void mm_png_append_chunk(mm_buffer *out, const char *type, const void *data, size_t size) {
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

/* Every pixel is written whole, so with three channels the next one covers its alpha. */
void mm_png_filter_row(const uint8_t *restrict row, const uint8_t *above, size_t width,
                       size_t channels, uint8_t *restrict to) {
    const uint8_t mask = above ? UINT8_MAX : 0;
    const uint8_t *other = above ? above : row;
    *to++ = FILTER_UP;
    for (size_t x = 0; x < width; x++, to += channels) {
        for (size_t c = 0; c < 4; c++) {
            to[c] = (uint8_t)(row[4 * x + c] - (other[4 * x + c] & mask));
        }
    }
}

void mm_png_append_header(mm_buffer *out, uint32_t width, uint32_t height, size_t channels) {
    uint8_t header[13] = {[8] = 8, [9] = channels == 3 ? COLOR_RGB : COLOR_RGBA};
    put_number(header, width);
    put_number(header + 4, height);
    mm_buffer_append_text(out, "\x89PNG\r\n\x1a\n");
    mm_png_append_chunk(out, "IHDR", header, sizeof header);
}

static bool append_data(mm_buffer *out, const uint8_t *rows, size_t size) {
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    const size_t bound = compressor ? libdeflate_zlib_compress_bound(compressor, size) : 0;
    uint8_t *packed = compressor ? malloc(bound) : NULL;
    const size_t total =
        packed ? libdeflate_zlib_compress(compressor, rows, size, packed, bound) : 0;
    for (size_t at = 0; at < total; at += LARGEST_CHUNK) {
        mm_png_append_chunk(out, "IDAT", packed + at,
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
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = pixels + 4 * (size_t)width * y;
        mm_png_filter_row(row, y > 0 ? row - 4 * (size_t)width : NULL, width, channels,
                          rows + y * (1 + width * channels));
    }
    mm_png_append_header(out, width, height, channels);
    const bool packed = append_data(out, rows, size);
    mm_png_append_chunk(out, "IEND", "", 0);
    free(rows);
    return packed && !out->failed;
}
