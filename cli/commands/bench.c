/* mm bench */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "render/scene/scene.h"
#include "vm/base/clock.h"
#include "vm/base/number.h"
#include "vm/view/framing.h"
#include "vm/world/inspect.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    PREPARATIONS = 9
};

typedef struct bench_options {
    int frames;
    bool json;
} bench_options;

typedef struct results {
    int frames;
    double ms_min;
    double ms_median;
    double prepare_ms_min;
    double prepare_ms_median;
    const mm_frame *last;
    size_t draws;
    double checksum;
} results;

static double sum_origins(const mm_frame *frame) {
    double sum = 0;
    for (size_t i = 0; i < frame->run_count; i++) {
        for (size_t k = 0; k < frame->runs[i].count; k++) {
            const mm_vector origin = mm_affine_origin(&frame->runs[i].matrices[k]);
            sum += origin.x + origin.y + origin.z;
        }
    }
    return sum;
}

static int compare_times(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Sorts the times, and gives their median. */
static double sort_times(double *ms, size_t count) {
    qsort(ms, count, sizeof *ms, compare_times);
    return (ms[(count - 1) / 2] + ms[count / 2]) / 2;
}

/* `ms` has room for the time of each frame, and is left with them in order. */
static bool time_frames(cli_session *session, double *ms, results *out) {
    const size_t count = (size_t)out->frames;
    cli_meter meter = {.label = "timing frames"};
    const mm_progress progress = cli_progress(&meter);
    for (size_t i = 0; i < count; i++) {
        const double start = mm_clock_seconds();
        const mm_frame *frame =
            mm_world_draw(session->world, (double)i / MM_TICKS_PER_SECOND, &session->report);
        ms[i] = (mm_clock_seconds() - start) * 1000;
        if (!frame) {
            return false;
        }
        out->last = frame;
        mm_progress_step(&progress, i + 1, count);
    }
    out->ms_median = sort_times(ms, count);
    out->ms_min = ms[0];
    return out->last != NULL;
}

static const mm_frame *give_frame(double time, void *frame) {
    (void)time;
    return frame;
}

/* It prepares the last frame several times, from its camera or a view that takes it all in. */
static bool time_preparing(cli_session *session, results *out) {
    const mm_framing framing = mm_framing_of_source(give_frame, (void *)out->last, 0);
    const mm_orbit orbit = mm_framing_orbit(&framing, (double)WIDTH / HEIGHT);
    const mm_render_options options = {
        .width = WIDTH, .height = HEIGHT, .view = mm_view_of_frame(out->last, &orbit)};
    mm_scene *scene = mm_scene_new(session->program);
    double ms[PREPARATIONS];
    bool prepared = scene != NULL;
    for (size_t i = 0; prepared && i < PREPARATIONS; i++) {
        const double start = mm_clock_seconds();
        prepared =
            mm_scene_prepare(scene, out->last, &options, mm_quality_level_of(MM_QUALITY_BEST));
        ms[i] = (mm_clock_seconds() - start) * 1000;
    }
    mm_scene_free(scene);
    if (!prepared) {
        return mm_report_no_memory(&session->report);
    }
    out->prepare_ms_median = sort_times(ms, PREPARATIONS);
    out->prepare_ms_min = ms[0];
    return true;
}

static bool measure(cli_session *session, double *ms, results *out) {
    if (!time_frames(session, ms, out) || !time_preparing(session, out)) {
        return false;
    }
    out->draws = out->last->draw_count;
    out->checksum = sum_origins(out->last);
    return true;
}

static void print_json(const results *r) {
    printf("{\"frames\": %d, \"ms_min\": %s, \"ms_median\": %s, \"draws\": %zu, \"checksum\": %s, "
           "\"isa\": \"%s\", \"prepare_ms_min\": %s, \"prepare_ms_median\": %s}\n",
           r->frames, mm_number_short(r->ms_min).text, mm_number_short(r->ms_median).text, r->draws,
           isfinite(r->checksum) ? mm_number_exact(r->checksum).text : "null",
           mm_isa_name(MM_ISA_BEST), mm_number_short(r->prepare_ms_min).text,
           mm_number_short(r->prepare_ms_median).text);
}

static void print_plain(const results *r) {
    printf("frames    %d, with %s\n", r->frames, mm_isa_name(MM_ISA_BEST));
    printf("fastest   %s ms\n", mm_number_fixed(r->ms_min, 4).text);
    printf("median    %s ms\n", mm_number_fixed(r->ms_median, 4).text);
    printf("preparing %s ms, for OpenGL\n", mm_number_fixed(r->prepare_ms_median, 4).text);
    printf("draws     %zu\n", r->draws);
    printf("checksum  %s\n", mm_number_fixed(r->checksum, 3).text);
}

static bool bench(cli_session *session, const bench_options *options) {
    results found = {.frames = options->frames};
    double *ms = calloc((size_t)options->frames, sizeof *ms);
    const bool measured = ms ? measure(session, ms, &found) : mm_report_no_memory(&session->report);
    free(ms);
    if (measured) {
        (options->json ? print_json : print_plain)(&found);
    }
    return measured;
}

static cli_status run(const cli_call *call) {
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_program);
    if (status == CLI_OK && !bench(&session, call->options)) {
        status = CLI_FAULT;
    }
    return cli_session_close(&session, status);
}

static const cli_option option_table[] = {
    {"--frames", NULL, "N", cli_read_count, offsetof(bench_options, frames),
     "how many frames to time, at 60 a second (default 120)"},
    {"--json", NULL, NULL, cli_read_flag, offsetof(bench_options, json), "print one JSON object"},
    {0}};

const cli_command cli_bench_command = {
    .name = "mm bench",
    .operands = "FILE",
    .summary = "time the VM, with nothing rendered",
    .details = "Each frame's time covers its ticks and its draws, built as the renderer takes\n"
               "them. The count of draws and the checksum, which is the sum of x, y and z of\n"
               "every draw's origin, are those of the last frame.\n",
    .shared = CLI_SHARES_WORLD,
    .options = option_table,
    .defaults = &(const bench_options){.frames = 120},
    .defaults_size = sizeof(bench_options),
    .run = run};
