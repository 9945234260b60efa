#include "formats/export/export.h"
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "formats/export/html.h"
#include "formats/files/file.h"
#include "formats/files/output.h"
#include "vm/base/system.h"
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
     "an animated .glb, a web page as .html, or one frame as .obj or .stl"},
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

static bool export_world(cli_session *session, const export_options *chosen,
                         mm_export_format format, const mm_limits *limits) {
    if (format != MM_EXPORT_GLB && !(isnan(chosen->fps) && isnan(chosen->duration))) {
        mm_report_warning(&session->report, chosen->output,
                          "this holds one frame, so --fps and --duration change nothing");
    }
    cli_meter meter = {.label = "exporting"};
    const mm_export_options wanted = {
        .path = chosen->output,
        .format = format,
        .time = chosen->time,
        .fps = isnan(chosen->fps) ? USUAL_FPS : chosen->fps,
        .duration = isnan(chosen->duration) ? session->program->duration : chosen->duration,
        .progress = cli_progress(&meter),
        .limits = limits,
        .guard = guard_inputs,
        .user = session};
    cli_catch_interrupts();
    return mm_export(session->world, &wanted, &session->report);
}

/* Reads a file of the web build, which lies beside mm in a build folder and under share/ once it is
 * installed. */
static bool read_web_file(const char *name, mm_buffer *out) {
    static const char *const folders[] = {"web/", "../share/motionmachine/web/"};
    mm_buffer path = {0};
    bool found = false;
    if (mm_executable_path(&path)) {
        const size_t folder_size = (size_t)(mm_path_base_name(path.bytes) - path.bytes);
        for (size_t i = 0; !found && i < MM_COUNT_OF(folders); i++) {
            path.size = folder_size;
            mm_buffer_printf(&path, "%s%s", folders[i], name);
            mm_buffer_clear(out);
            found = !path.failed && mm_file_read(path.bytes, UINT32_MAX, out) == 0;
        }
    }
    mm_buffer_free(&path);
    return found;
}

static bool save_page(cli_session *session, const char *source, const char *path,
                      mm_page_parts parts) {
    mm_buffer title = {0};
    mm_buffer page = {0};
    const char *name = mm_path_base_name(source);
    mm_buffer_append(&title, name, cli_stem_size(name));
    const bool made =
        (!title.failed && mm_write_page(session->program, mm_buffer_text(&title), parts, &page)) ||
        mm_report_no_memory(&session->report);
    cli_catch_interrupts();
    const bool saved = made && mm_output_save(path, page.bytes, page.size, &session->report);
    mm_buffer_free(&title);
    mm_buffer_free(&page);
    return saved;
}

static bool export_page(cli_session *session, const cli_call *call) {
    const export_options *chosen = call->options;
    const cli_settings *settings = &call->settings;
    if (chosen->time != 0 || !isnan(chosen->fps) || !isnan(chosen->duration) ||
        settings->sets.count > 0 || settings->has_seed || settings->input) {
        mm_report_warning(
            &session->report, chosen->output,
            "a page plays the program as it is written, so --time, --fps, --duration, --set, "
            "--seed and --input change nothing; to start at a time, add #time=T to its address");
    }
    mm_buffer player = {0};
    mm_buffer font = {0};
    const bool has_parts =
        (read_web_file("player.html", &player) && read_web_file("engine/font.ttf", &font)) ||
        mm_report_error(
            &session->report, chosen->output,
            "the web player has not been built; run './dev web --build-only' in the source folder");
    const bool saved = has_parts &&
                       cli_check_output(chosen->output, &session->inputs, &session->report) &&
                       save_page(session, call->files[0], chosen->output,
                                 (mm_page_parts){mm_buffer_text(&player), &font});
    mm_buffer_free(&player);
    mm_buffer_free(&font);
    return saved;
}

static cli_status run(const cli_call *call) {
    const export_options *chosen = call->options;
    mm_export_format format = MM_EXPORT_GLB;
    if (!chosen->output) {
        return cli_wrong_call(
            call, "name the file to write, with -o OUT.glb, OUT.html, OUT.obj or OUT.stl");
    }
    const bool is_page = cli_has_extension(chosen->output, ".html");
    if (!is_page && !find_format(chosen->output, &format)) {
        return cli_wrong_call(call, "the file to write must end in .glb, .html, .obj or .stl");
    }
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_program);
    if (status == CLI_OK &&
        !(is_page ? export_page(&session, call)
                  : export_world(&session, chosen, format, &call->settings.limits))) {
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
               "  mm export humanoid.mm -o walk.html\n"
               "  mm export humanoid.mm -o pose.stl --time 0.5\n",
    .shared = CLI_SHARES_WORLD,
    .options = options,
    .defaults = &defaults,
    .defaults_size = sizeof defaults,
    .run = run,
};
