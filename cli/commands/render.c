/* mm render: pictures and films. */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "cli/common/view_options.h"
#include "render/film/film.h"
#include "render/film/numbered.h"
#include "vm/world/inspect.h"

#include <math.h>
#include <unistd.h>

static const double MOST_FRAMES = 1e9;

typedef struct frame_range {
    size_t first;
    size_t count; /* 0 if none was given */
} frame_range;

typedef struct render_options {
    const char *output;
    cli_size size;
    double time;
    double fps;
    double duration; /* 0 for the program's */
    frame_range frames;
    int sheet;
    bool clear;
    mm_quality quality;
} render_options;

static const char *read_frames(const char *text, void *place) {
    uint64_t first = 0;
    uint64_t end = 0;
    if (!cli_parse_pair(text, ":", &first, &end) || end <= first || (double)end > MOST_FRAMES) {
        return "a first frame and a later one to stop before, such as 0:100";
    }
    *(frame_range *)place = (frame_range){(size_t)first, (size_t)(end - first)};
    return NULL;
}

static bool is_video(const render_options *options) {
    return cli_has_extension(options->output, ".gif") || cli_has_extension(options->output, ".mp4");
}

static bool is_still(const render_options *options) {
    return !is_video(options) && !options->sheet && !mm_path_is_numbered(options->output);
}

/* What is wrong with this mix of options, or NULL. */
static const char *objection_to(const render_options *options) {
    if (!options->output) {
        return "it needs an output: -o OUT.png, name_%04d.png, OUT.gif or OUT.mp4";
    }
    if (!is_video(options) && !cli_has_extension(options->output, ".png")) {
        return "the output must end in .png, .gif or .mp4";
    }
    if (options->sheet && (is_video(options) || mm_path_is_numbered(options->output))) {
        return "--sheet makes one picture, so its output must be a single .png";
    }
    if (options->clear && cli_has_extension(options->output, ".mp4")) {
        return "an MP4 cannot have a clear background; write name_%04d.png or a .gif";
    }
    if (is_still(options) && options->frames.count > 1) {
        return "one .png holds one frame; for several, write name_%04d.png or add --sheet N";
    }
    return NULL;
}

static mm_film_format format_of(const render_options *options) {
    if (is_video(options)) {
        return cli_has_extension(options->output, ".gif") ? MM_FILM_GIF : MM_FILM_MP4;
    }
    return options->sheet ? MM_FILM_SHEET : MM_FILM_PNG;
}

/* False if there would be too many frames. */
static bool choose_frames(mm_film *film, const render_options *options, double duration) {
    const frame_range *range = &options->frames;
    film->start = options->time;
    film->fps = options->fps;
    film->first = range->first;
    film->count = range->count;
    if (options->sheet) {
        const double seconds = range->count ? (double)range->count / options->fps : duration;
        film->start += (double)range->first / options->fps;
        film->fps = options->sheet / seconds;
        film->first = 0;
        film->count = (size_t)options->sheet;
    } else if (!range->count) {
        /* The frame at the very end is left out: in a loop, it is the first again. */
        const double count = is_still(options) ? 1 : ceil(duration * options->fps - 1e-6);
        if (count > MOST_FRAMES) {
            return false;
        }
        film->count = count > 1 ? (size_t)count : 1;
    }
    return true;
}

static bool show_progress(size_t done, size_t total, void *user) {
    (void)user;
    cli_progress("rendering", done, total);
    return !cli_interrupted();
}

static bool spares_inputs(const mm_film *film, cli_session *session) {
    const bool numbered = film->format == MM_FILM_PNG && mm_path_is_numbered(film->path);
    if (!numbered) {
        return cli_check_output(film->path, &session->inputs, &session->report);
    }
    mm_buffer path = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < film->count; i++) {
        mm_buffer_clear(&path);
        mm_path_number(film->path, film->first + i, &path);
        ok = access(mm_buffer_text(&path), F_OK) != 0 ||
             cli_check_output(mm_buffer_text(&path), &session->inputs, &session->report);
    }
    mm_buffer_free(&path);
    return ok;
}

/* In a world of its own, so that the film's prints nothing twice and never has to go back. */
static bool find_framing(cli_session *session, double duration, mm_framing *framing) {
    mm_world *preview = mm_world_clone(session->world, session->program);
    if (!preview) {
        return mm_report_no_memory(&session->report);
    }
    *framing = mm_framing_of_film(preview, session->program, duration);
    mm_world_free(preview);
    return true;
}

static cli_status make_film(const cli_call *call, cli_session *session) {
    const render_options *options = call->options;
    mm_film film = {.format = format_of(options),
                    .path = options->output,
                    .width = options->size.width,
                    .height = options->size.height,
                    .quality = options->quality,
                    .clear_background = options->clear,
                    .progress = {show_progress, NULL}};
    const double duration =
        options->duration > 0 ? options->duration : mm_program_duration(session->program);
    if (!choose_frames(&film, options, duration)) {
        return cli_wrong_call(call, "that is over a billion frames; lower --duration or --fps");
    }
    if (!spares_inputs(&film, session) || !find_framing(session, duration, &film.framing)) {
        return CLI_FAULT;
    }
    cli_catch_interrupts();
    const bool made = mm_film_make(&film, session->world, &session->report);
    cli_progress_end();
    return made ? CLI_OK : CLI_FAULT;
}

static cli_status run(const cli_call *call) {
    const char *objection = objection_to(call->options);
    if (objection) {
        return cli_wrong_call(call, "%s", objection);
    }
    cli_session session;
    const cli_status status = cli_session_open(&session, call, cli_open_program);
    return cli_session_close(&session, status == CLI_OK ? make_film(call, &session) : status);
}

static const cli_option OPTIONS[] = {
    {"--output", "-o", "OUT", cli_read_path, offsetof(render_options, output),
     "OUT.png, name_%04d.png, OUT.gif or OUT.mp4"},
    {"--size", NULL, "WxH", cli_read_size, offsetof(render_options, size), "in pixels (1280x720)"},
    {"--time", NULL, "T", cli_read_number, offsetof(render_options, time),
     "the time of a picture, or of a film's frame 0 (0)"},
    {"--fps", NULL, "N", cli_read_positive, offsetof(render_options, fps), "frames a second (30)"},
    {"--duration", NULL, "S", cli_read_positive, offsetof(render_options, duration),
     "a film's length in seconds (the program's duration)"},
    {"--frames", NULL, "A:B", read_frames, offsetof(render_options, frames),
     "only frames A to B-1, the same as in a whole run"},
    {"--sheet", NULL, "N", cli_read_count, offsetof(render_options, sheet),
     "put N frames, spread over the film, on one picture"},
    {"--clear", NULL, NULL, cli_read_flag, offsetof(render_options, clear),
     "a transparent background, for PNG and GIF"},
    {"--quality", NULL, "LEVEL", cli_read_quality, offsetof(render_options, quality),
     "best, or for quicker drafts high, medium, low or lowest"},
    {0},
};

static const render_options DEFAULTS = {.size = {1280, 720}, .fps = 30};

const cli_command cli_render_command = {
    .name = "mm render",
    .operands = "FILE -o OUT",
    .summary = "make a picture or a film, with no display",
    .details = "GIF and MP4 need ffmpeg. Examples:\n"
               "  mm render walk.mm -o walk.png --time 1.5\n"
               "  mm render walk.mm -o walk.gif --size 480x360\n"
               "  mm render walk.mm -o strip.png --sheet 8 --size 1600x320\n"
               "  mm render walk.mm -o frame_%04d.png --frames 0:100\n",
    .shared = CLI_SHARES_WORLD,
    .options = OPTIONS,
    .defaults = &DEFAULTS,
    .defaults_size = sizeof DEFAULTS,
    .run = run,
};
