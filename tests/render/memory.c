/* Each allocation of drawing and filming fails in turn; and a steady picture makes none. */
#include "render/context/context.h"
#include "render/film/film.h"
#include "tests/memory/heap.h"
#include "tests/support/scene.h"
#include "vm/base/report.h"

#include <stdio.h>
#include <unistd.h>

static test_scene open_sampler(void) {
    char source[4096];
    snprintf(source, sizeof source, "include \"%s/tests/render/sampler.mm\"",
             getenv("MM_SOURCE_DIR"));
    return scene_open(source);
}

static bool draw(mm_renderer *renderer, const mm_frame *frame, mm_report *report) {
    const mm_render_options options = {32, 32, mm_view_of_frame(frame, NULL),
                                       .quality = MM_QUALITY_LOW};
    return mm_renderer_draw(renderer, frame, &options, report);
}

static void a_renderer_recovers_from_each_failure(void **state) {
    (void)state;
    test_scene scene = open_sampler();
    const mm_frame *frame = scene_draw(&scene, 0);
    mm_context context;
    assert_true(mm_context_open(&context, NULL));
    mm_renderer *renderer = mm_renderer_new(context.load, NULL);
    assert_non_null(renderer);
    heap_tally tally = {.refused = 1};
    size_t granted = 0;
    for (; tally.refused > 0; granted++) {
        mm_report report = {0};
        heap_watch(granted, 1);
        const bool drawn = draw(renderer, frame, &report);
        heap_relent();
        assert_contains(mm_report_text(&report), drawn ? "" : "memory");
        assert_true(draw(renderer, frame, NULL));
        mm_renderer_forget_program(renderer);
        mm_buffer_free(&report.text);
        tally = heap_end_watch();
        assert_int_equal(drawn, tally.refused == 0);
    }
    assert_true(granted > 20);

    assert_true(draw(renderer, frame, NULL));
    heap_watch(0, SIZE_MAX);
    assert_true(draw(renderer, frame, NULL));
    assert_int_equal(heap_end_watch().refused, 0);
    mm_renderer_free(renderer);
    mm_context_close(&context);
    scene_close(&scene);
}

static void check_film(mm_film_format format) {
    char folder[] = "/tmp/mm-film-XXXXXX";
    assert_non_null(mkdtemp(folder));
    char path[64];
    snprintf(path, sizeof path, "%s/out.png", folder);
    const mm_film film = {format, path, 32, 32, .fps = 1, .count = 1, .quality = MM_QUALITY_LOWEST};
    test_scene scene = scene_open("drawBox 0,0,0, 1,1,1\n text 0,0, 0.5, \"a\"");
    scene_draw(&scene, 0);
    heap_tally tally = {.refused = 1};
    for (size_t granted = 0; tally.refused > 0; granted++) {
        mm_report report = {0};
        heap_watch(granted, 1);
        const bool made = mm_film_make(&film, scene.world, &report);
        heap_relent();
        assert_contains(mm_report_text(&report), made ? "" : "memory");
        mm_buffer_free(&report.text);
        tally = heap_end_watch();
        assert_int_equal(tally.leaked, 0);
        assert_int_equal(made, unlink(path) == 0);
    }
    assert_int_equal(rmdir(folder), 0);
    scene_close(&scene);
}

static void a_film_that_fails_leaves_and_leaks_nothing(void **state) {
    (void)state;
    check_film(MM_FILM_PNG);
    check_film(MM_FILM_SHEET);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_renderer_recovers_from_each_failure),
        cmocka_unit_test(a_film_that_fails_leaves_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
