#define _XOPEN_SOURCE 700

#include "tests/assets/folder.h"

#include "formats/files/file.h"
#include "vm/format/layout.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

static void observe(const char *path, void *user) {
    mm_buffer_printf(user, "%s\n", path);
}

int folder_open(void **state) {
    test_folder *folder = calloc(1, sizeof *folder);
    assert_non_null(folder);
    char root[] = "/tmp/mm caf\xc3\xa9 XXXXXX";
    assert_non_null(mkdtemp(root));
    snprintf(folder->scene, sizeof folder->scene, "%s/scene.mm", root);
    folder->limits = mm_limits_or_defaults(NULL);
    folder->budget.limits = &folder->limits;
    folder->importer = (mm_importer){mm_program_new(), &folder->budget, mm_report_new(), observe,
                                     &folder->observed};
    *state = folder;
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

static void forget_last_import(test_folder *folder) {
    mm_mesh_free(&folder->mesh);
    free(folder->texture.pixels);
    folder->texture = (mm_texture){0};
    folder->budget.used = 0;
    mm_report_clear(folder->importer.report);
}

int folder_close(void **state) {
    test_folder *folder = *state;
    *strrchr(folder->scene, '/') = '\0';
    const int result = nftw(folder->scene, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    forget_last_import(folder);
    mm_program_free(folder->importer.program);
    mm_report_free(folder->importer.report);
    mm_buffer_free(&folder->observed);
    free(folder);
    return result;
}

void folder_write(const test_folder *folder, const char *name, const void *bytes, size_t size) {
    char path[512];
    const int root_size = (int)(strrchr(folder->scene, '/') - folder->scene);
    snprintf(path, sizeof path, "%.*s/%s", root_size, folder->scene, name);
    char *last_slash = strrchr(path, '/');
    *last_slash = '\0';
    mkdir(path, 0700);
    *last_slash = '/';
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void folder_write_text(const test_folder *folder, const char *name, const char *text) {
    folder_write(folder, name, text, strlen(text));
}

const char *folder_messages(const test_folder *folder) {
    return mm_report_text(folder->importer.report);
}

static void import(test_folder *folder, const char *name, bool is_mesh, bool succeeds) {
    forget_last_import(folder);
    const mm_location where = {"scene.mm", 7, 1, NULL};
    char *path = mm_files_resolve(NULL, folder->scene, name);
    const bool done = is_mesh ? mm_import_mesh(&folder->importer, path, where, &folder->mesh)
                              : mm_import_texture(&folder->importer, path, where, &folder->texture);
    free(path);
    if (done != succeeds) {
        fail_msg("%s %s: %s", name, done ? "loaded" : "did not load", folder_messages(folder));
    }
    assert_int_equal(mm_report_error_count(folder->importer.report), !succeeds);
    if (!succeeds) {
        assert_contains(folder_messages(folder), "scene.mm:7:1: error: ");
        assert_true(!folder->mesh.vertices.items && !folder->texture.pixels);
    }
}

const mm_mesh *folder_mesh(test_folder *folder, const char *name) {
    import(folder, name, true, true);
    return &folder->mesh;
}

const mm_texture *folder_texture(test_folder *folder, const char *name) {
    import(folder, name, false, true);
    return &folder->texture;
}

const char *folder_mesh_error(test_folder *folder, const char *name) {
    import(folder, name, true, false);
    return folder_messages(folder);
}

const char *folder_texture_error(test_folder *folder, const char *name) {
    import(folder, name, false, false);
    return folder_messages(folder);
}

void append_little_endian(mm_buffer *out, uint32_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        mm_buffer_append_char(out, (char)(value >> 8 * i));
    }
}

void append_big_endian(mm_buffer *out, uint32_t value, size_t size) {
    while (size-- > 0) {
        mm_buffer_append_char(out, (char)(value >> 8 * size));
    }
}

uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static size_t start_chunk(mm_buffer *out, const char *tag, size_t size) {
    append_big_endian(out, (uint32_t)size, 4);
    mm_buffer_append_text(out, tag);
    return out->size - 4;
}

static void end_chunk(mm_buffer *out, size_t start) {
    append_big_endian(out, mm_checksum(out->bytes + start, out->size - start), 4);
}

static void append_stored_zlib(mm_buffer *out, const uint8_t *bytes, size_t size) {
    mm_buffer_append(out, "\x78\x01\x01", 3);
    append_little_endian(out, (uint32_t)size, 2);
    append_little_endian(out, ~(uint32_t)size, 2);
    mm_buffer_append(out, bytes, size);
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    append_big_endian(out, high << 16 | low, 4);
}

void append_png(mm_buffer *out, png_form form, const void *rows, size_t size) {
    mm_buffer_append_text(out, "\x89PNG\r\n\x1a\n");
    size_t chunk = start_chunk(out, "IHDR", 13);
    append_big_endian(out, form.width, 4);
    append_big_endian(out, form.height, 4);
    mm_buffer_append(out, (const uint8_t[]){form.depth, form.color_type, 0, 0, 0}, 5);
    end_chunk(out, chunk);
    if (form.palette) {
        chunk = start_chunk(out, "PLTE", 768);
        mm_buffer_append(out, form.palette, 768);
        end_chunk(out, chunk);
    }
    chunk = start_chunk(out, "IDAT", size + 11);
    append_stored_zlib(out, rows, size);
    end_chunk(out, chunk);
    end_chunk(out, start_chunk(out, "IEND", 0));
}

void append_small_png(mm_buffer *out) {
    append_png(out, (png_form){1, 1, 8, 6, NULL}, (const uint8_t[]){0, 255, 128, 0, 127}, 5);
}

void folder_write_small_png(const test_folder *folder, const char *name) {
    mm_buffer png = {0};
    append_small_png(&png);
    folder_write(folder, name, png.bytes, png.size);
    mm_buffer_free(&png);
}
