#include "vm/format/format.h"
#include "tests/support/unit.h"
#include "vm/format/layout.h"
#include "vm/geometry/mesh.h"
#include "vm/program/program.h"

#include <motionmachine/assemble.h>
#include <stdio.h>

typedef struct fixture {
    mm_program *program;
    mm_buffer file; /* as saved; a test may spoil it */
    mm_limits limits;
    mm_report report;
} fixture;

static mm_buffer saved(const mm_program *program, bool with_source) {
    mm_buffer file = {0};
    size_t size = 0;
    void *bytes = mm_program_save(program, with_source, &size);
    assert_non_null(bytes);
    mm_buffer_append(&file, bytes, size);
    free(bytes);
    return file;
}

static mm_program *assemble_tour(const char *folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/tour.mm", getenv("MM_SOURCE_DIR"), folder);
    mm_report report = {0};
    mm_program *program = mm_assemble_file(path, NULL, &report);
    if (!program) {
        fail_msg("%s", mm_report_text(&report));
    }
    mm_buffer_free(&report.text);
    return program;
}

static int set_up(void **state) {
    static fixture f;
    f = (fixture){.program = assemble_tour("tests/format/version1"),
                  .limits = mm_limits_or_defaults(NULL)};
    f.file = saved(f.program, true);
    *state = &f;
    return 0;
}

static int tear_down(void **state) {
    fixture *f = *state;
    mm_program_free(f->program);
    mm_buffer_free(&f->file);
    mm_buffer_free(&f->report.text);
    return 0;
}

/* It reads a copy of exactly that size, so that a sanitizer sees any read past the end. */
static mm_program *load_first(fixture *f, size_t size) {
    mm_report_clear(&f->report);
    char *copy = malloc(size + (size == 0));
    memcpy(copy, f->file.bytes, size);
    mm_program *program = mm_program_load(copy, size, "a.mmb", &f->limits, &f->report);
    free(copy);
    assert_int_equal(f->report.errors, program == NULL);
    return program;
}

static mm_program *load(fixture *f) {
    mm_program *program = load_first(f, f->file.size);
    assert_string_equal(mm_report_text(&f->report), "");
    return program;
}

static const char *refusal(fixture *f) {
    assert_null(load_first(f, f->file.size));
    assert_contains(mm_report_text(&f->report), "a.mmb: error: ");
    return mm_report_text(&f->report);
}

static void seal(fixture *f) {
    mm_format_seal((uint8_t *)f->file.bytes, f->file.size);
}

static void save_again(fixture *f) {
    mm_buffer_free(&f->file);
    f->file = saved(f->program, true);
}

static size_t size_of_section(const char *tag) {
    const uint8_t *size = (const uint8_t *)tag + MM_TAG_SIZE;
    return 12 + size[0] + ((size_t)size[1] << 8) + ((size_t)size[2] << 16);
}

static char *find_section(const fixture *f, const char *tag) {
    char *at = f->file.bytes + MM_HEADER_SIZE;
    while (memcmp(at, tag, MM_TAG_SIZE) != 0) {
        at += size_of_section(at);
        assert_true(at < f->file.bytes + f->file.size);
    }
    return at;
}

static bool holds(const mm_buffer *file, const char *text) {
    for (size_t at = 0; at + strlen(text) <= file->size; at++) {
        if (memcmp(file->bytes + at, text, strlen(text)) == 0) {
            return true;
        }
    }
    return false;
}

static void assert_saves_as(mm_program *program, const mm_buffer *expected) {
    mm_buffer file = saved(program, true);
    assert_int_equal(file.size, expected->size);
    assert_memory_equal(file.bytes, expected->bytes, file.size);
    mm_buffer_free(&file);
    mm_program_free(program);
}

#define assert_same_items(a, b)                                                                    \
    do {                                                                                           \
        assert_int_equal((a).count, (b).count);                                                    \
        assert_memory_equal((a).items, (b).items, (a).count * sizeof *(a).items);                  \
    } while (0)

static void the_checksum_is_crc_32(void **state) {
    (void)state;
    assert_int_equal(mm_checksum("", 0), 0);
    assert_int_equal(mm_checksum("123456789", 9), 0xcbf43926);
    assert_int_equal(mm_checksum("The quick brown fox jumps over the lazy dog", 43), 0x414fa339);
}

static void a_program_comes_back_as_it_was(void **state) {
    fixture *f = *state;
    mm_program *loaded = load(f);
    assert_same_items(loaded->code, f->program->code);
    assert_same_items(loaded->places, f->program->places);
    assert_same_items(loaded->slopes, f->program->slopes);
    assert_string_equal(loaded->sources.items[1].text, f->program->sources.items[1].text);
    assert_int_equal(loaded->meshes.count, 3);
    for (size_t i = 0; i < loaded->meshes.count; i++) {
        const mm_mesh *mesh = &loaded->meshes.items[i];
        const mm_mesh *original = &f->program->meshes.items[i];
        assert_same_items(mesh->vertices, original->vertices);
        assert_same_items(mesh->indices, original->indices);
        assert_same_items(mesh->parts, original->parts);
        assert_memory_equal(mesh->low, original->low, sizeof mesh->low);
        assert_memory_equal(mesh->high, original->high, sizeof mesh->high);
    }
    assert_saves_as(loaded, &f->file);
}

static void the_bytes_do_not_depend_on_the_path(void **state) {
    fixture *f = *state;
    assert_saves_as(assemble_tour("tests/../tests/format/./version1"), &f->file);
    assert_false(holds(&f->file, "version1"));
}

static void stripping_leaves_the_lines(void **state) {
    fixture *f = *state;
    assert_true(holds(&f->file, "def limb"));
    mm_buffer_free(&f->file);
    f->file = saved(f->program, false);
    assert_false(holds(&f->file, "def limb"));
    mm_program *stripped = load(f);
    assert_same_items(stripped->places, f->program->places);
    assert_null(stripped->sources.items[0].text);
    assert_saves_as(stripped, &f->file);
}

static void every_cut_and_every_spoilt_byte_is_noticed(void **state) {
    fixture *f = *state;
    for (size_t at = 1; at < f->file.size; at++) {
        assert_null(load_first(f, at));
        assert_contains(mm_report_text(&f->report), "cut short");
        f->file.bytes[at] = (char)(f->file.bytes[at] ^ 1 << at % 8);
        assert_contains(refusal(f), at < MM_HEADER_SIZE ? "error" : "checksum");
        f->file.bytes[at] = (char)(f->file.bytes[at] ^ 1 << at % 8);
    }
    mm_buffer_append_char(&f->file, '\n');
    assert_contains(refusal(f), "damaged");
}

static void other_files_are_told_apart(void **state) {
    fixture *f = *state;
    assert_true(mm_format_is_bytecode(f->file.bytes, 2));
    assert_false(mm_format_is_bytecode("", 0));
    assert_false(mm_format_is_bytecode("\x89PNG", 4));
    f->file.bytes[MM_MAGIC_SIZE] = MM_FORMAT_VERSION + 1;
    assert_contains(refusal(f), "from a later version");
    f->file.bytes[4] = '\n';
    assert_contains(refusal(f), "copied as text");
    f->file.bytes[0] = '#';
    assert_contains(refusal(f), "not a .mmb file");
}

static void an_unknown_section_is_skipped(void **state) {
    fixture *f = *state;
    mm_buffer_append(&f->file, "NOTE\5\0\0\0\0\0\0\0hello", 17);
    seal(f);
    mm_program *loaded = load(f);
    save_again(f);
    assert_saves_as(loaded, &f->file);
}

static void sections_are_checked(void **state) {
    fixture *f = *state;
    static const struct {
        const char *tag;
        size_t offset;
        char byte;
        const char *cause;
    } faults[] = {{"CODE", 0, 'M', "lacks section CODE"},
                  {"MESH", 11, 1, "runs past the end"},
                  {"STAT", 12, 1, "section STAT has bytes to spare"},
                  {"FILE", 12, 0, "names no source file"},
                  {"TEXT", 12, 9, "more source texts than files"},
                  {"CODE", 17, 127, "invalid bytecode: instruction 0"}};
    for (size_t i = 0; i < MM_COUNT_OF(faults); i++) {
        save_again(f);
        find_section(f, faults[i].tag)[faults[i].offset] = faults[i].byte;
        seal(f);
        assert_contains(refusal(f), faults[i].cause);
    }
    save_again(f);
    mm_buffer_append(&f->file, "STAT\4\0\0\0\0\0\0\0\0\0\0\0", 16);
    seal(f);
    assert_contains(refusal(f), "section STAT twice");
}

static void a_huge_count_is_refused(void **state) {
    fixture *f = *state;
    static const char *const lists[] = {"FILE", "TEXT", "CODE", "LINE", "FUNC", "CNST", "STRS",
                                        "VARS", "STAT", "FLDS", "KIND", "TXTR", "MESH"};
    for (size_t i = 0; i < MM_COUNT_OF(lists); i++) {
        save_again(f);
        memset(find_section(f, lists[i]) + 12, 0xff, 4);
        seal(f);
        assert_contains(refusal(f), "claims more than it holds");
    }
}

static void a_stray_byte_in_a_name_is_replaced(void **state) {
    fixture *f = *state;
    f->program->sources.items[0].name = "caf\xe9 \xc3\xa9.mm";
    save_again(f);
    mm_program *loaded = load(f);
    assert_string_equal(loaded->sources.items[0].name, "caf? \xc3\xa9.mm");
    mm_program_free(loaded);
}

static void assert_needs(fixture *f, mm_limit limit, uint64_t least) {
    f->limits.most[limit] = least - 1;
    char advice[64];
    snprintf(advice, sizeof advice, "--limit %s=N", mm_limit_name(limit));
    assert_contains(refusal(f), advice);
    f->limits.most[limit] = least;
    mm_program_free(load(f));
}

static void limits_hold_on_both_sides(void **state) {
    fixture *f = *state;
    uint64_t source = 0;
    for (size_t i = 0; i < f->program->sources.count; i++) {
        source += f->program->sources.items[i].size;
    }
    uint64_t assets = 8 * f->program->textures.count;
    for (size_t i = 0; i < f->program->meshes.count; i++) {
        const mm_mesh *mesh = &f->program->meshes.items[i];
        assets += mm_mesh_bytes(mesh->vertices.count, mesh->indices.count);
    }
    assert_needs(f, MM_LIMIT_SOURCE, source);
    assert_needs(f, MM_LIMIT_ASSETS, assets);
    assert_needs(f, MM_LIMIT_TEXTURE, 2);
    assert_needs(f, MM_LIMIT_TERRAIN, 3);
}

#define format_test(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_crc_32),
        format_test(a_program_comes_back_as_it_was),
        format_test(the_bytes_do_not_depend_on_the_path),
        format_test(stripping_leaves_the_lines),
        format_test(every_cut_and_every_spoilt_byte_is_noticed),
        format_test(other_files_are_told_apart),
        format_test(an_unknown_section_is_skipped),
        format_test(sections_are_checked),
        format_test(a_huge_count_is_refused),
        format_test(a_stray_byte_in_a_name_is_replaced),
        format_test(limits_hold_on_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
