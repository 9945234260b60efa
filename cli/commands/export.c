#include "formats/export/export.h"
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "vm/program/program.h"

#include <math.h>
#include <string.h>

enum {
    USUAL_FPS = 30
};

/* NaN stands for an option that was not given. */
typedef struct export_options {
    const char *output;
    double time;
    double fps;
    double duration;
} export_options;

static const char *read_seconds(const char *text, void *place) {
    double *seconds = place;
    return cli_parse_number(text, strlen(text), seconds) && *seconds >= 0 ? NULL
                                                                          : "seconds, 0 or more";
}

static const char *read_fps(const char *text, void *place) {
    double *fps = place;
    const bool fits = cli_parse_number(text, strlen(text), fps) && *fps >= 1e-3 && *fps <= 1e6;
    return fits ? NULL : "a number from 0.001 to 1000000";
}

static const cli_option options[] = {
    {"--output", "-o", "OUT", cli_read_path, offsetof(export_options, output),
     "an animated .glb, or one frame as .obj or .stl"},
    {"--time", NULL, "T", read_seconds, offsetof(export_options, time),
     "the time of that frame, or the start of the animation (default: 0)"},
    {"--fps", NULL, "N", read_fps, offsetof(export_options, fps),
     "samples a second in the animation (default: 30)"},
    {"--duration", NULL, "S", read_seconds, offsetof(export_options, duration),
     "the animation's length (default: the program's duration)"},
    {0}};

static bool find_format(const char *path, mm_export_format *format) {
    static const char *const extensions[MM_EXPORT_FORMAT_COUNT] = {".glb", ".obj", ".stl"};
    for (*format = 0; *format < MM_EXPORT_FORMAT_COUNT; ++*format) {
        if (cli_has_extension(path, extensions[*format])) {
            return true;
        }
    }
    return false;
}

static bool guard_inputs(const char *path, void *user, mm_report *report) {
    const cli_session *session = user;
    return cli_check_output(path, &session->inputs, report);
}

static bool show_progress(size_t done, size_t total, void *user) {
    (void)user;
    cli_progress("Exporting", done, total);
    return !cli_interrupted();
}

static bool export_world(cli_session *session, const export_options *chosen,
                         mm_export_format format) {
    if (format != MM_EXPORT_GLB && !(isnan(chosen->fps) && isnan(chosen->duration))) {
        mm_report_warning(&session->report, chosen->output,
                          "this holds one frame, so --fps and --duration change nothing");
    }
    const mm_export_options wanted = {
        .path = chosen->output,
        .format = format,
        .time = chosen->time,
        .fps = isnan(chosen->fps) ? USUAL_FPS : chosen->fps,
        .duration = isnan(chosen->duration) ? session->program->duration : chosen->duration,
        .progress = {.step = show_progress},
        .guard = guard_inputs,
        .user = session};
    cli_catch_interrupts();
    return mm_export(session->world, &wanted, &session->report);
}

static cli_status run(const cli_call *call) {
    const export_options *chosen = call->options;
    mm_export_format format = MM_EXPORT_GLB;
    if (!chosen->output) {
        return cli_wrong_call(call, "name the file to write, with -o OUT.glb, OUT.obj or OUT.stl");
    }
    if (!find_format(chosen->output, &format)) {
        return cli_wrong_call(call, "the file to write must end in .glb, .obj or .stl");
    }
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_program);
    if (status == CLI_OK && !export_world(&session, chosen, format)) {
        status = CLI_FAULT;
    }
    return cli_session_close(&session, status);
}

static const export_options defaults = {.fps = NAN, .duration = NAN};

const cli_command cli_export_command = {
    .name = "mm export",
    .operands = "FILE -o OUT",
    .summary = "write the scene for Blender, a game engine, the web or a 3D printer",
    .details = "Examples:\n"
               "  mm export humanoid.mm -o walk.glb --fps 60\n"
               "  mm export humanoid.mm -o pose.stl --time 0.5\n",
    .shared = CLI_SHARES_WORLD,
    .options = options,
    .defaults = &defaults,
    .defaults_size = sizeof defaults,
    .run = run,
};
