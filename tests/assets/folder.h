/* A scratch folder, with a space and an accent in its name, to write files in and import them from.
 * Imports are made from line 7 of scene.mm. */
#ifndef MM_TESTS_ASSETS_FOLDER_H
#define MM_TESTS_ASSETS_FOLDER_H

#include "formats/import/import.h"
#include "tests/assets/measure.h"

typedef struct test_folder {
    char scene[256]; /* the path of scene.mm */
    mm_limits limits;
    mm_asset_budget budget;
    mm_importer importer;
    mm_buffer observed; /* each path that the importer told of, on a line */
    mm_mesh mesh;       /* the last of each that was imported */
    mm_texture texture;
} test_folder;

int folder_open(void **state);
int folder_close(void **state);

#define folder_test(function) cmocka_unit_test_setup_teardown(function, folder_open, folder_close)

/* `name` may start with a folder, which is made. */
void folder_write(const test_folder *folder, const char *name, const void *bytes, size_t size);
void folder_write_text(const test_folder *folder, const char *name, const char *text);

/* These fail the test on an error, and clear the messages of the import before. */
const mm_mesh *folder_mesh(test_folder *folder, const char *name);
const mm_texture *folder_texture(test_folder *folder, const char *name);

/* For an import that must fail with one error at its line: the messages. */
const char *folder_mesh_error(test_folder *folder, const char *name);
const char *folder_texture_error(test_folder *folder, const char *name);

const char *folder_messages(const test_folder *folder);

void append_little_endian(mm_buffer *out, uint32_t value, size_t size);
void append_big_endian(mm_buffer *out, uint32_t value, size_t size);
uint32_t float_bits(float value);

typedef struct png_form {
    uint32_t width;
    uint32_t height;
    uint8_t depth;
    uint8_t color_type;
    const uint8_t *palette; /* of 256 colours, or NULL */
} png_form;

/* Each of the `rows` starts with its filter. */
void append_png(mm_buffer *out, png_form form, const void *rows, size_t size);

/* One orange pixel, half clear. */
void append_small_png(mm_buffer *out);
void folder_write_small_png(const test_folder *folder, const char *name);

#endif
