/* bench_drawing FILE FRAMES [TIME]: the device's name, then a line for each quality: the median
 * milliseconds for a frame at 1280x720, by the clock and over all processors; its draw calls; and
 * its triangles. */
#include "render/context/context.h"
#include "vm/base/clock.h"
#include "vm/base/report.h"
#include "vm/view/framing.h"

#include <motionmachine/assemble.h>
#include <stdio.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    MOST_FRAMES = 1000
};

typedef struct bench {
    mm_world *world;
    mm_renderer *renderer;
    mm_orbit orbit;
    mm_report report;
    int frames;
    double start;
    double times[MOST_FRAMES];
    double processor_times[MOST_FRAMES];
    uint8_t pixels[4 * WIDTH * HEIGHT];
} bench;

/* Reading the picture back makes OpenGL finish it, and stands in for showing it. */
static bool time_frame(bench *b, int index, mm_quality quality) {
    const mm_frame *frame = mm_world_draw(b->world, b->start + index / 30.0, &b->report);
    if (!frame) {
        return false;
    }
    const mm_render_options options = {WIDTH, HEIGHT, mm_view_of_frame(frame, &b->orbit),
                                       .quality = quality};
    const double start = mm_clock_seconds();
    const clock_t processor_start = clock();
    if (!mm_renderer_draw(b->renderer, frame, &options, &b->report)) {
        return false;
    }
    mm_renderer_read(b->renderer, b->pixels);
    b->times[index] = 1000 * (mm_clock_seconds() - start);
    b->processor_times[index] = 1000.0 * (double)(clock() - processor_start) / CLOCKS_PER_SEC;
    return true;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times, int count) {
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return times[count / 2];
}

static bool time_qualities(bench *b) {
    puts(mm_renderer_device(b->renderer));
    for (mm_quality quality = 0; quality < MM_QUALITY_COUNT; quality++) {
        bool ok = time_frame(b, 0, quality); /* this one compiles the shaders */
        for (int i = 0; ok && i < b->frames; i++) {
            ok = time_frame(b, i, quality);
        }
        if (!ok) {
            return false;
        }
        const mm_render_statistics last = mm_renderer_statistics(b->renderer);
        printf("%.1f %.1f %zu %zu\n", median(b->times, b->frames),
               median(b->processor_times, b->frames), last.draw_calls, last.triangles);
    }
    return true;
}

static bool run(bench *b, const mm_program *program) {
    b->world = mm_world_new(program, 0, NULL);
    mm_context context;
    if (!b->world || !mm_context_open(&context, &b->report)) {
        return false;
    }
    const mm_framing framing = mm_framing_of_world(b->world, program);
    b->orbit = mm_framing_orbit(&framing, (double)WIDTH / HEIGHT);
    b->renderer = mm_renderer_new(context.load, &b->report);
    const bool ok = b->renderer && time_qualities(b);
    mm_renderer_free(b->renderer);
    mm_context_close(&context);
    return ok;
}

int main(int argc, char **argv) {
    static bench b;
    b.frames = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 0;
    b.start = argc > 3 ? strtod(argv[3], NULL) : 0;
    if (b.frames < 1 || b.frames > MOST_FRAMES) {
        fputs("usage: bench_drawing FILE FRAMES [TIME]\n", stderr);
        return 2;
    }
    mm_program *program = mm_assemble_file(argv[1], NULL, &b.report);
    const bool ok = program && run(&b, program);
    fputs(mm_report_text(&b.report), stderr);
    mm_world_free(b.world);
    mm_program_free(program);
    mm_buffer_free(&b.report.text);
    return ok ? 0 : 1;
}
