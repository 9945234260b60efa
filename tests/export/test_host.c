/* Import and export inside a host whose locale is not C, or whose memory runs out. */
#include "formats/export/export.h"
#include "formats/files/file.h"
#include "formats/import/bvh.h"
#include "tests/memory/heap.h"
#include "tests/support/scene.h"

#include <locale.h>
#include <stdio.h>
#include <unistd.h>

static const char source[] = "actor ball\n"
                             "  on draw\n"
                             "    joint \"ball {}\", 0.5\n"
                             "    drawCone 0.25, 1.5\n"
                             "  end\n"
                             "end\n"
                             "on start\n"
                             "  spawn ball\n"
                             "end\n"
                             "light 0.5, 1, 1\n"
                             "translate x 12.34\n"
                             "scale 2.5, 1, 1\n"
                             "rotate z t\n"
                             "material 0.5, 0.25, 1.5\n"
                             "repeat 1 + 2*t\n"
                             "  color 0.25, t, 0.5\n"
                             "  drawSprite 0.5\n"
                             "end\n"
                             "drawBox 0,0,0, 0.5,1.5,2.5\n"
                             "pointLight 1, 1, 1, 2.5\n"
                             "curve 2, 0.5 as u\n"
                             "  translate u, u*t, 0\n"
                             "end\n"
                             "mesh\n"
                             "  face\n"
                             "  repeat 4\n"
                             "    point 1, 0, 0\n"
                             "    rotate y tau/3\n"
                             "  end\n"
                             "end\n";

/* The files of each format come first, in its order. */
static const char *const files[] = {"host.glb", "host.obj", "host.stl", "host.mtl", "host_1.png"};

static bool export_as(const test_scene *scene, mm_export_format format) {
    const mm_export_options options = {
        .path = files[format], .format = format, .time = 0.25, .fps = 20, .duration = 0.5};
    mm_report_clear(scene->report);
    return mm_export(scene->world, &options, scene->report);
}

/* Appends every file that was written, and removes it. */
static void collect(mm_buffer *out) {
    for (size_t i = 0; i < MM_COUNT_OF(files); i++) {
        mm_buffer file = {0};
        if (mm_file_read(files[i], UINT32_MAX, &file) == 0) {
            mm_buffer_append(out, file.bytes, file.size);
            assert_int_equal(unlink(files[i]), 0);
        }
        mm_buffer_free(&file);
    }
}

static void assert_same(const mm_buffer *a, const mm_buffer *b) {
    assert_int_equal(a->size, b->size);
    assert_true(memcmp(mm_buffer_text(a), mm_buffer_text(b), a->size) == 0);
}

static mm_buffer import_and_export(void) {
    static const char capture[] = "HIERARCHY ROOT a { OFFSET 0.5 0 1e-5 CHANNELS 1 Xposition }\n"
                                  "MOTION Frames: 2 Frame Time: 0.125\n1.5\n2.123456789\n";
    mm_buffer out = {0};
    assert_true(mm_bvh_convert(capture, strlen(capture), "a.bvh", NULL, &out, NULL));
    test_scene scene = scene_open(source);
    for (mm_export_format format = 0; format < MM_EXPORT_FORMAT_COUNT; format++) {
        assert_true(export_as(&scene, format));
    }
    scene_close(&scene);
    collect(&out);
    return out;
}

static void a_decimal_comma_changes_no_byte(void **state) {
    (void)state;
    if (!setlocale(LC_ALL, "comma")) {
        print_message("no locale with a decimal comma could be made\n");
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    mm_buffer local = import_and_export();
    assert_non_null(setlocale(LC_ALL, "C"));
    mm_buffer plain = import_and_export();
    assert_same(&local, &plain);
    mm_buffer_free(&local);
    mm_buffer_free(&plain);
}

/* Refuses one request. The export writes files only if it succeeds, and leaks nothing. False once
 * there is no such request. */
static bool survives_refusal(const test_scene *scene, mm_export_format format, size_t granted) {
    heap_watch(granted, 1);
    test_scene run = {mm_report_new(), scene->program, mm_world_new(scene->program, 0, NULL)};
    const bool exported = run.report && run.world && export_as(&run, format);
    heap_relent();
    if (!exported && run.report && run.world) {
        assert_contains(mm_report_text(run.report), "memory");
    }
    mm_world_free(run.world);
    mm_report_free(run.report);
    const heap_tally tally = heap_end_watch();
    assert_int_equal(tally.leaked, 0);

    mm_buffer written = {0};
    collect(&written);
    assert_int_equal(written.size > 0, exported);
    mm_buffer_free(&written);
    assert_true(exported || tally.refused > 0);
    return tally.refused > 0;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    test_scene scene = scene_open(source);
    for (mm_export_format format = 0; format < MM_EXPORT_FORMAT_COUNT; format++) {
        size_t granted = 0;
        while (survives_refusal(&scene, format, granted)) {
            granted++;
        }
        assert_true(granted > 20);
    }
    scene_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_decimal_comma_changes_no_byte),
                                       cmocka_unit_test(each_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
