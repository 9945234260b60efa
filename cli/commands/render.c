/* mm render: pictures and films. */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "cli/common/view_options.h"
#include "render/context/context.h"
#include "render/film/film.h"
#include "render/film/numbered.h"
#include "vm/world/inspect.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const double MOST_FRAMES = 1e9;
static const double USUAL_SHUTTER = 0.5;

enum {
    LIST_DEVICES = -1
};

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
    cli_size cell; /* 0 by 0 if none was given */
    int blur;
    double shutter; /* 0 if none was given */
    bool clear;
    mm_quality quality;
    int device; /* from 1, MM_BEST_DEVICE or LIST_DEVICES */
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

static const char *read_shutter(const char *text, void *place) {
    const bool fits = !cli_read_positive(text, place) && *(double *)place <= 1;
    return fits ? NULL : "a share of a frame, above 0 and up to 1, such as 0.5";
}

static const char *read_device(const char *text, void *place) {
    *(int *)place = LIST_DEVICES;
    return strcmp(text, "list") == 0 || !cli_read_count(text, place)
               ? NULL
               : "'list', or a number from that list";
}

static bool is_video(const render_options *options) {
    return cli_has_extension(options->output, ".gif") ||
           cli_has_extension(options->output, ".mp4") ||
           cli_has_extension(options->output, ".webm");
}

static bool is_still(const render_options *options) {
    return !is_video(options) && !options->sheet && !mm_path_is_numbered(options->output);
}

/* What is wrong with this mix of options, or NULL. */
static const char *objection_to(const render_options *options) {
    if (!options->output) {
        return "it needs an output: -o OUT.png, name_%04d.png, OUT.gif, OUT.mp4 or OUT.webm";
    }
    if (!is_video(options) && !cli_has_extension(options->output, ".png")) {
        return "the output must end in .png, .webm, .gif or .mp4";
    }
    if (options->sheet && (is_video(options) || mm_path_is_numbered(options->output))) {
        return "--sheet makes one picture, so its output must be a single .png";
    }
    if (options->clear && cli_has_extension(options->output, ".mp4")) {
        return "an MP4 cannot have a clear background; write name_%04d.png, a .gif or a .webm";
    }
    if (options->cell.width && !options->sheet) {
        return "--cell-shape goes with --sheet N";
    }
    if (options->shutter > 0 && !options->blur) {
        return "--shutter goes with --blur N";
    }
    if (is_still(options) && options->frames.count > 1) {
        return "one .png holds one frame; for several, write name_%04d.png or add --sheet N";
    }
    return NULL;
}

static mm_film_format format_of(const render_options *options) {
    if (cli_has_extension(options->output, ".webm")) {
        return MM_FILM_WEBM;
    }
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

static bool check_length(const mm_film *film, const mm_limits *limits, mm_report *report) {
    return film->count <= limits->most[MM_LIMIT_FRAMES] ||
           mm_report_error(report, film->path, "%zu frames are %s", film->count,
                           mm_limit_message(limits, MM_LIMIT_FRAMES).text);
}

/* The user may have meant one picture, and would look for it in vain. */
static void warn_of_numbering(const mm_film *film, mm_report *report) {
    mm_buffer names = {0};
    mm_path_number(film->path, film->first, &names);
    if (film->count > 1) {
        mm_buffer_append_text(&names, " to ");
        mm_path_number(film->path, film->first + film->count - 1, &names);
    }
    mm_report_warning(
        report, film->path,
        "from the %% to the d, this name stands for a frame's number, so the output is %s",
        mm_buffer_text(&names));
    mm_buffer_free(&names);
    cli_print_report(report);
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

/* It samples a clone, so that the film's own world prints nothing twice and never goes back. */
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
    cli_meter meter = {.label = "rendering"};
    mm_film film = {
        .format = format_of(options),
        .path = options->output,
        .width = options->size.width,
        .height = options->size.height,
        .blur = options->blur,
        .shutter = (options->shutter > 0 ? options->shutter : USUAL_SHUTTER) / options->fps,
        .cell_aspect = options->cell.width ? (double)options->cell.width / options->cell.height : 0,
        .quality = options->quality,
        .device = options->device,
        .clear_background = options->clear,
        .progress = cli_progress(&meter)};
    const double duration =
        options->duration > 0 ? options->duration : mm_program_duration(session->program);
    if (!choose_frames(&film, options, duration)) {
        return cli_wrong_call(call, "that is over a billion frames; lower --duration or --fps");
    }
    /* The view takes in the whole film whatever --frames says, so that shards agree. */
    const double end = options->time + (is_still(options) ? 0 : duration);
    if (!check_length(&film, &call->settings.limits, &session->report) ||
        !spares_inputs(&film, session) ||
        !find_framing(session, fmax(duration, end), &film.framing)) {
        return CLI_FAULT;
    }
    if (film.format == MM_FILM_PNG && mm_path_is_numbered_by_chance(film.path)) {
        warn_of_numbering(&film, &session->report);
    }
    cli_catch_interrupts();
    return mm_film_make(&film, session->world, &session->report) ? CLI_OK : CLI_FAULT;
}

static cli_status list_devices(void) {
    mm_buffer list = {0};
    mm_report report = {0};
    const bool listed = mm_context_list_devices(&list, &report);
    cli_write(mm_buffer_text(&list), list.size);
    cli_print_report(&report);
    mm_buffer_free(&list);
    mm_buffer_free(&report.text);
    return listed ? CLI_OK : CLI_FAULT;
}

static cli_status run(const cli_call *call) {
    const render_options *options = call->options;
    if (options->device == LIST_DEVICES) {
        return list_devices();
    }
    if (call->file_count == 0) {
        return cli_missing_file(call);
    }
    const char *objection = objection_to(options);
    if (objection) {
        return cli_wrong_call(call, "%s", objection);
    }
    cli_session session;
    const cli_status status = cli_session_open(&session, call, cli_open_program);
    return cli_session_close(&session, status == CLI_OK ? make_film(call, &session) : status);
}

static const cli_option OPTIONS[] = {
    {"--output", "-o", "OUT", cli_read_path, offsetof(render_options, output),
     "OUT.png, name_%04d.png, OUT.gif, OUT.mp4 or OUT.webm"},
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
    {"--cell-shape", NULL, "WxH", cli_read_size, offsetof(render_options, cell),
     "give a sheet's cells the shape of a film of that size, such as 16x9"},
    {"--blur", NULL, "N", cli_read_count, offsetof(render_options, blur),
     "motion blur: make each frame the mean of N samples"},
    {"--shutter", NULL, "S", read_shutter, offsetof(render_options, shutter),
     "the share of a frame that those are spread over (0.5)"},
    {"--clear", NULL, NULL, cli_read_flag, offsetof(render_options, clear),
     "a transparent background, for PNG, GIF and WebM"},
    {"--quality", NULL, "LEVEL", cli_read_quality, offsetof(render_options, quality),
     "best, or for quicker drafts high, medium, low or lowest"},
    {"--device", NULL, "N|list", read_device, offsetof(render_options, device),
     "draw on that device (a GPU, if there is one), or list them"},
    {0},
};

static const render_options DEFAULTS = {.size = {1280, 720}, .fps = 30};

const cli_command cli_render_command = {
    .name = "mm render",
    .operands = "FILE -o OUT",
    .summary = "make a picture or a film, with no display",
    .details = "GIF, MP4 and WebM need ffmpeg. Examples:\n"
               "  mm render walk.mm -o walk.png --time 1.5\n"
               "  mm render walk.mm -o walk.gif --size 480x360\n"
               "  mm render walk.mm -o strip.png --sheet 8 --size 1600x320\n"
               "  mm render walk.mm -o frame_%04d.png --frames 0:100\n",
    .may_lack_files = true,
    .shared = CLI_SHARES_WORLD,
    .options = OPTIONS,
    .defaults = &DEFAULTS,
    .defaults_size = sizeof DEFAULTS,
    .run = run,
};
