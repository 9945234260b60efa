#include "tests/assets/folder.h"

#include <stb_image_write.h>

enum {
    WIDTH = 5,
    HEIGHT = 3,
    PIXELS = WIDTH * HEIGHT
};

/* Pixels count from the top left, and all differ. */
static uint8_t shade(size_t pixel, size_t channel, bool grey) {
    return channel == 3 ? 255 : (uint8_t)(10 + 12 * pixel + (grey ? 0 : 20 * channel));
}

static void assert_is_the_picture(const mm_texture *texture, bool grey, int tolerance) {
    assert_int_equal(texture->width, WIDTH);
    assert_int_equal(texture->height, HEIGHT);
    for (size_t i = 0; i < 4 * (size_t)PIXELS; i++) {
        assert_near(texture->pixels[i], shade(i / 4, i % 4, grey), tolerance);
    }
}

static mm_buffer png_of(uint8_t depth, uint8_t color_type) {
    static const size_t channels[] = {[0] = 1, [2] = 3, [3] = 1, [6] = 4};
    uint8_t palette[768] = {0};
    mm_buffer rows = {0};
    for (size_t pixel = 0; pixel < PIXELS; pixel++) {
        mm_buffer_append(&rows, "", pixel % WIDTH == 0);
        for (size_t channel = 0; channel < 3; channel++) {
            palette[3 * pixel + channel] = shade(pixel, channel, false);
        }
        for (size_t channel = 0; channel < channels[color_type]; channel++) {
            const uint32_t value = color_type == 3 ? (uint32_t)pixel : shade(pixel, channel, false);
            append_big_endian(&rows, 257 * value, depth / 8);
        }
    }
    mm_buffer png = {0};
    append_png(&png, (png_form){WIDTH, HEIGHT, depth, color_type, color_type == 3 ? palette : NULL},
               rows.bytes, rows.size);
    mm_buffer_free(&rows);
    return png;
}

static void every_form_of_png_gives_the_same_pixels(void **state) {
    static const uint8_t forms[][2] = {{8, 6}, {8, 0}, {8, 2}, {8, 3}, {16, 0}, {16, 2}, {16, 6}};
    for (size_t i = 0; i < MM_COUNT_OF(forms); i++) {
        mm_buffer png = png_of(forms[i][0], forms[i][1]);
        folder_write(*state, "a.png", png.bytes, png.size);
        assert_is_the_picture(folder_texture(*state, "a.png"), forms[i][1] == 0, 0);
        mm_buffer_free(&png);
    }
}

static void append_bytes(void *out, void *bytes, int size) {
    mm_buffer_append(out, bytes, (size_t)size);
}

typedef enum picture_type {
    PNG,
    JPEG,
    BMP,
    PLAIN_TGA,
    PACKED_TGA,
    TYPE_COUNT
} picture_type;

static mm_buffer picture_of(picture_type type) {
    if (type == PNG) {
        return png_of(8, 6);
    }
    uint8_t pixels[4 * PIXELS];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = shade(i / 4, i % 4, false);
    }
    mm_buffer file = {0};
    stbi_write_tga_with_rle = type == PACKED_TGA;
    assert_true(
        type == JPEG  ? stbi_write_jpg_to_func(append_bytes, &file, WIDTH, HEIGHT, 4, pixels, 100)
        : type == BMP ? stbi_write_bmp_to_func(append_bytes, &file, WIDTH, HEIGHT, 4, pixels)
                      : stbi_write_tga_to_func(append_bytes, &file, WIDTH, HEIGHT, 4, pixels));
    return file;
}

static void every_type_loads_whole_and_is_refused_when_cut(void **state) {
    for (int type = 0; type < TYPE_COUNT; type++) {
        mm_buffer file = picture_of((picture_type)type);
        folder_write(*state, "picture", file.bytes, file.size);
        assert_is_the_picture(folder_texture(*state, "picture"), false, type == JPEG ? 3 : 0);
        for (size_t size = 0; size < file.size; size++) {
            folder_write(*state, "picture", file.bytes, size);
            assert_contains(folder_texture_error(*state, "picture"),
                            size < 18 ? "/picture'" : "cut short");
        }
        mm_buffer_free(&file);
    }
}

/* A phone saves a photograph as its sensor lay, with a note of how to turn it. */
static void a_photograph_is_turned_upright(void **state) {
    static const struct {
        uint32_t width;
        size_t top_left; /* the stored pixel that ends up there */
        size_t top_right;
    } upright[] = {{5, 0, 4},  {5, 4, 0},  {5, 14, 10}, {5, 10, 14},
                   {3, 0, 10}, {3, 10, 0}, {3, 14, 4},  {3, 4, 14}};
    mm_buffer plain = picture_of(JPEG);
    for (uint32_t i = 0; i < MM_COUNT_OF(upright); i++) {
        void (*append)(mm_buffer *, uint32_t, size_t) =
            i % 2 ? append_big_endian : append_little_endian;
        const uint32_t words[][2] = {{42, 2}, {8, 4},     {1, 2}, {0x112, 2}, {3, 2},
                                     {1, 4},  {i + 1, 2}, {0, 2}, {0, 4}};
        mm_buffer file = {0};
        mm_buffer_append(&file,
                         "\xff\xd8\xff\xe1\0\x22"
                         "Exif\0\0",
                         12);
        mm_buffer_append_text(&file, i % 2 ? "MM" : "II");
        for (size_t word = 0; word < MM_COUNT_OF(words); word++) {
            append(&file, words[word][0], words[word][1]);
        }
        mm_buffer_append(&file, plain.bytes + 2, plain.size - 2);
        folder_write(*state, "photo.jpg", file.bytes, file.size);
        const mm_texture *photo = folder_texture(*state, "photo.jpg");
        assert_int_equal(photo->width, upright[i].width);
        assert_int_equal(photo->height, PIXELS / upright[i].width);
        assert_near(photo->pixels[0], shade(upright[i].top_left, 0, false), 3);
        assert_near(photo->pixels[4 * (size_t)photo->width - 4],
                    shade(upright[i].top_right, 0, false), 3);
        mm_buffer_free(&file);
    }
    mm_buffer_free(&plain);
}

static void a_missing_or_wrong_file_is_named(void **state) {
    assert_contains(folder_texture_error(*state, "gone.png"), "gone.png': No such file");
    assert_contains(folder_texture_error(*state, "."), "Is a directory");
    folder_write_text(*state, "page.png", "<!DOCTYPE html><title>404 Not Found</title>");
    assert_contains(folder_texture_error(*state, "page.png"), "not a PNG, JPEG, BMP or TGA");
}

static void a_path_may_be_spelt_as_on_windows(void **state) {
    folder_write_small_png(*state, "art/Gold.png");
    assert_int_equal(folder_texture(*state, ".\\ART\\\\gold.PNG")->pixels[1], 128);
    folder_write_small_png(*state, "art/GOLD.png");
    assert_contains(folder_texture_error(*state, "art/gold.png"), "No such file");
}

static void limits_hold_on_both_sides(void **state) {
    test_folder *folder = *state;
    static uint8_t rows[20][4];
    mm_buffer png = {0};
    append_png(&png, (png_form){24, 20, 1, 0, NULL}, rows, sizeof rows);
    folder_write(folder, "a.png", png.bytes, png.size);
    mm_buffer_free(&png);

    folder->limits.most[MM_LIMIT_TEXTURE] = 24;
    folder->limits.most[MM_LIMIT_ASSETS] = 1920;
    folder_texture(folder, "a.png");
    assert_int_equal(folder->budget.used, 1920);
    folder->limits.most[MM_LIMIT_ASSETS]--;
    assert_contains(folder_texture_error(folder, "a.png"), "--limit assets=N");
    folder->limits.most[MM_LIMIT_TEXTURE]--;
    assert_contains(folder_texture_error(folder, "a.png"), "--limit texture=N");
}

static void a_small_file_cannot_claim_a_huge_picture(void **state) {
    static const uint32_t sides[] = {16384, 16385, UINT32_MAX};
    for (size_t i = 0; i < MM_COUNT_OF(sides); i++) {
        mm_buffer png = {0};
        append_png(&png, (png_form){sides[i], sides[i], 8, 6, NULL}, "", 1);
        folder_write(*state, "a.png", png.bytes, png.size);
        assert_contains(folder_texture_error(*state, "a.png"),
                        i == 0 ? "the file is cut short" : "--limit texture=N");
        mm_buffer_free(&png);
    }
    mm_buffer tga = picture_of(PACKED_TGA);
    tga.bytes[13] = tga.bytes[15] = 0x3f;
    folder_write(*state, "a.tga", tga.bytes, tga.size);
    assert_contains(folder_texture_error(*state, "a.tga"), "the file is cut short");
    mm_buffer_free(&tga);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        folder_test(every_form_of_png_gives_the_same_pixels),
        folder_test(every_type_loads_whole_and_is_refused_when_cut),
        folder_test(a_photograph_is_turned_upright),
        folder_test(a_missing_or_wrong_file_is_named),
        folder_test(a_path_may_be_spelt_as_on_windows),
        folder_test(limits_hold_on_both_sides),
        folder_test(a_small_file_cannot_claim_a_huge_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
