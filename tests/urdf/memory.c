/* Each allocation of an import fails in turn. */
#include "formats/files/file.h"
#include "formats/import/urdf/urdf.h"
#include "tests/memory/heap.h"
#include "tests/support/unit.h"

static bool is_free_name(const char *name) {
    return strcmp(name, "x") != 0;
}

static bool convert(const mm_buffer *file, mm_buffer *out, mm_report *report) {
    const mm_urdf_options options = {.output = "a.mm", .is_free_name = is_free_name};
    return mm_urdf_convert(file->bytes, file->size, "a.urdf", &options, out, report);
}

static void it_says_so_or_gives_the_same_program_and_leaks_nothing(void **state) {
    mm_buffer path = {0};
    mm_buffer file = {0};
    mm_buffer expected = {0};
    mm_buffer_printf(&path, "%s/tests/fuzz/samples/urdf/crane.urdf", getenv("MM_SOURCE_DIR"));
    assert_int_equal(mm_file_read(path.bytes, UINT32_MAX, &file), 0);
    assert_true(convert(&file, &expected, NULL));
    assert_non_null(strstr(expected.bytes, "\nmesh foot = \"foot.stl\""));

    heap_tally tally = {.refused = 1};
    size_t granted = 0;
    for (; tally.refused > 0; granted++) {
        mm_report report = {0};
        mm_buffer out = {0};
        heap_watch(granted, 1);
        const bool is_right = convert(&file, &out, &report)
                                  ? strcmp(out.bytes, expected.bytes) == 0
                                  : strstr(mm_report_text(&report), "out of memory") != NULL;
        mm_buffer_free(&out);
        mm_buffer_free(&report.text);
        tally = heap_end_watch();
        if (!is_right || tally.leaked > 0) {
            fail_msg("after %zu allocations, with %zu blocks leaked", granted, tally.leaked);
        }
    }
    assert_true(granted > 30);
    mm_buffer_free(&path);
    mm_buffer_free(&file);
    mm_buffer_free(&expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_says_so_or_gives_the_same_program_and_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
