#include "formats/import/image.h"

#include "formats/import/orientation.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

#ifdef MM_WITH_WEBP
#include <webp/decode.h>
#endif

typedef enum image_type {
    PNG,
    JPEG,
    BMP,
    TGA,
    WEBP,
    OTHER
} image_type;

static const struct {
    const char *name;
    uint64_t densest; /* the most pixels that a byte of such a file can hold */
} types[] = {{"PNG", 8256}, {"JPEG", 512}, {"BMP", 8}, {"TGA", 64}, {"WebP", 1 << 28}};

enum {
    TGA_HEADER_SIZE = 18,
    TGA_RUN_LENGTH = 8, /* a bit of its third byte; the rest is 1, 2 or 3 */
    PNG_SIZE_OFFSET = 16
};

typedef struct image {
    const uint8_t *bytes;
    size_t size;
    image_type type;
    uint64_t width;
    uint64_t height;
} image;

static bool starts_with(const image *file, const char *magic) {
    return file->size >= strlen(magic) && memcmp(file->bytes, magic, strlen(magic)) == 0;
}

static image_type type_of(const image *file) {
    if (file->size >= TGA_HEADER_SIZE && file->bytes[1] <= 1) {
        const int form = file->bytes[2] & ~TGA_RUN_LENGTH;
        return form >= 1 && form <= 3 ? TGA : OTHER;
    }
    if (starts_with(file, "RIFF") && file->size >= 12 && memcmp(file->bytes + 8, "WEBP", 4) == 0) {
        return WEBP;
    }
    if (starts_with(file, "\x89PNG")) {
        return PNG;
    }
    return starts_with(file, "\xff\xd8") ? JPEG : starts_with(file, "BM") ? BMP : OTHER;
}

static uint64_t big_endian(const uint8_t *bytes) {
    return mm_span_whole((mm_span){(const char *)bytes, 4}, MM_BIG_ENDIAN);
}

#ifdef MM_WITH_WEBP

const bool mm_reads_webp = true;

static bool measure_webp(const image *file, int *width, int *height) {
    return WebPGetInfo(file->bytes, file->size, width, height);
}

static bool decode_webp(const mm_asset *asset, const image *file, mm_texture *texture) {
    const size_t size = (size_t)(4 * file->width * file->height);
    uint8_t *pixels = malloc(size);
    if (!pixels) {
        return mm_asset_no_memory(asset);
    }
    if (!WebPDecodeRGBAInto(file->bytes, file->size, pixels, size, (int)(4 * file->width))) {
        free(pixels);
        return mm_asset_fail(asset, "this WebP is damaged, cut short or animated");
    }
    *texture = (mm_texture){NULL, (uint32_t)file->width, (uint32_t)file->height, pixels};
    return true;
}

#else

const bool mm_reads_webp = false;

#define measure_webp(file, width, height) false
#define decode_webp(asset, file, texture) false

#endif

static bool measure(image *file) {
    /* stb calls a very large PNG damaged, where we would name the limit. */
    if (file->type == PNG && file->size >= PNG_SIZE_OFFSET + 8) {
        file->width = big_endian(file->bytes + PNG_SIZE_OFFSET);
        file->height = big_endian(file->bytes + PNG_SIZE_OFFSET + 4);
        return memcmp(file->bytes + PNG_SIZE_OFFSET - 4, "IHDR", 4) == 0;
    }
    int width = 0;
    int height = 0;
    int channels = 0;
    const bool known = file->type == WEBP ? measure_webp(file, &width, &height)
                                          : stbi_info_from_memory(file->bytes, (int)file->size,
                                                                  &width, &height, &channels);
    file->width = (uint64_t)llabs(width);
    file->height = (uint64_t)llabs(height); /* a BMP's is negative if its top row is first */
    return known;
}

static bool can_hold_its_pixels(const image *file) {
    const uint64_t pixels = file->width * file->height;
    if (file->type == TGA && !(file->bytes[2] & TGA_RUN_LENGTH)) {
        const uint8_t *header = file->bytes;
        const uint64_t palette = (uint64_t)(header[5] + 256U * header[6]) * ((header[7] + 7U) / 8);
        const uint64_t start = TGA_HEADER_SIZE + header[0] + (header[1] ? palette : 0);
        return start + pixels * ((header[16] + 7U) / 8) <= file->size;
    }
    return pixels <= file->size * types[file->type].densest;
}

/* stb reads zeros past the end of a file, so it is given a stream that notices. */
typedef struct stream {
    mm_span rest;
    bool ran_out;
} stream;

static int read_stream(void *user, char *into, int size) {
    stream *from = user;
    from->ran_out = from->ran_out || from->rest.size == 0;
    const mm_span taken = mm_span_take(&from->rest, (size_t)size);
    memcpy(into, taken.at, taken.size);
    return (int)taken.size;
}

static void skip_stream(void *user, int size) {
    mm_span_take(&((stream *)user)->rest, (size_t)size);
}

static int is_at_end(void *user) {
    return ((stream *)user)->rest.size == 0;
}

static bool decode(const mm_asset *asset, const image *file, mm_texture *texture) {
    static const stbi_io_callbacks callbacks = {read_stream, skip_stream, is_at_end};
    stream from = {.rest = {(const char *)file->bytes, file->size}};
    int width = 0;
    int height = 0;
    int channels = 0;
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &from, &width, &height, &channels, 4);
    if (pixels && !from.ran_out && width > 0 && height > 0) {
        *texture = (mm_texture){NULL, (uint32_t)width, (uint32_t)height, pixels};
        return true;
    }
    stbi_image_free(pixels);
    if (from.ran_out) {
        return mm_asset_fail(asset, "the file is cut short");
    }
    const char *reason = pixels ? "no pixels" : stbi_failure_reason();
    return mm_asset_fail(asset, "this %s is damaged, cut short or of a rare kind (%s)",
                         types[file->type].name, reason ? reason : "no cause given");
}

bool mm_image_decode(const mm_asset *asset, mm_span bytes, mm_texture *texture) {
    *texture = (mm_texture){0};
    image file = {.bytes = (const uint8_t *)bytes.at, .size = bytes.size};
    file.type = type_of(&file);
    if (file.type == OTHER) {
        return mm_asset_fail(asset, "it is not a PNG, JPEG, BMP or TGA picture");
    }
    if (file.type == WEBP && !mm_reads_webp) {
        return mm_asset_fail(asset, "it is a WebP picture, and this build of Motion Machine has no "
                                    "libwebp; convert it to PNG");
    }
    if (file.size > INT_MAX || !measure(&file)) {
        return mm_asset_fail(asset, "this %s is damaged, cut short or of a rare kind",
                             types[file.type].name);
    }
    mm_asset_budget *budget = asset->importer->budget;
    const uint64_t longest = budget->limits->most[MM_LIMIT_TEXTURE];
    if (file.width > longest || file.height > longest) {
        return mm_asset_pass_limit(asset, MM_LIMIT_TEXTURE);
    }
    if (file.width * file.height > mm_asset_budget_left(budget) / 4) {
        return mm_asset_pass_limit(asset, MM_LIMIT_ASSETS);
    }
    if (!can_hold_its_pixels(&file)) {
        return mm_asset_fail(asset, "the file is cut short");
    }
    if (!(file.type == WEBP ? decode_webp(asset, &file, texture) : decode(asset, &file, texture))) {
        return false;
    }
    mm_asset_budget_take(budget, 4 * file.width * file.height);
    return true;
}

bool mm_import_texture(const mm_importer *importer, const char *path, mm_location where,
                       mm_texture *texture) {
    *texture = (mm_texture){0};
    const mm_asset asset = {.importer = importer, .path = path, .where = where};
    mm_buffer bytes = {0};
    bool done =
        mm_asset_read(&asset, &bytes) && mm_image_decode(&asset, mm_span_of(&bytes), texture);
    if (done && !mm_turn_upright(mm_span_of(&bytes), texture)) {
        free(texture->pixels);
        *texture = (mm_texture){0};
        done = mm_asset_no_memory(&asset);
    }
    mm_buffer_free(&bytes);
    return done;
}
