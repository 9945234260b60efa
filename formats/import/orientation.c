#include "formats/import/orientation.h"

#include <string.h>

enum {
    START_MARKER = 0xffd8,
    EXIF_MARKER = 0xffe1,
    SCAN_MARKER = 0xffda,
    ORIENTATION_TAG = 0x112,
    ENTRY_SIZE = 12,
    UPRIGHT = 1
};

/* Empty if there is none. */
static mm_span find_exif(mm_span rest) {
    if (mm_span_whole(mm_span_take(&rest, 2), MM_BIG_ENDIAN) != START_MARKER) {
        rest.size = 0;
    }
    while (rest.size > 0) {
        const uint64_t marker = mm_span_whole(mm_span_take(&rest, 2), MM_BIG_ENDIAN);
        const size_t size = (size_t)mm_span_whole(mm_span_take(&rest, 2), MM_BIG_ENDIAN);
        mm_span segment = mm_span_take(&rest, marker == SCAN_MARKER ? rest.size : size - 2);
        if (marker == EXIF_MARKER && segment.size > 6 &&
            memcmp(mm_span_take(&segment, 6).at, "Exif\0", 6) == 0) {
            return segment;
        }
    }
    return rest;
}

/* Past the end, it reads 0. */
static size_t whole_at(mm_span exif, size_t offset, size_t size) {
    const mm_byte_order order = exif.size > 0 && *exif.at == 'M' ? MM_BIG_ENDIAN : MM_LITTLE_ENDIAN;
    mm_span_take(&exif, offset);
    return (size_t)mm_span_whole(mm_span_take(&exif, size), order);
}

static size_t orientation_of(mm_span exif) {
    const size_t directory = whole_at(exif, 4, 4);
    const size_t count = whole_at(exif, directory, 2);
    for (size_t i = 0; i < count; i++) {
        const size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (whole_at(exif, entry, 2) == ORIENTATION_TAG) {
            return whole_at(exif, entry + 8, 2);
        }
    }
    return UPRIGHT;
}

bool mm_turn_upright(mm_span file, mm_texture *texture) {
    const size_t orientation = orientation_of(find_exif(file));
    if (orientation <= UPRIGHT || orientation > 8) {
        return true;
    }
    const bool transposed = orientation >= 5;
    const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const uint32_t width = texture->width;
    const uint32_t height = texture->height;
    uint8_t *turned = malloc((size_t)width * height * 4);
    if (!turned) {
        return false;
    }
    for (size_t row = 0; row < height; row++) {
        for (size_t column = 0; column < width; column++) {
            const size_t x = from_right ? width - 1 - column : column;
            const size_t y = from_bottom ? height - 1 - row : row;
            memcpy(turned + 4 * (transposed ? x * height + y : y * width + x),
                   texture->pixels + 4 * (row * width + column), 4);
        }
    }
    free(texture->pixels);
    *texture = (mm_texture){texture->name, transposed ? height : width, transposed ? width : height,
                            turned};
    return true;
}
