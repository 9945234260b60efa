#include "cli/common/view.h"

#include "cli/common/console.h"
#include "formats/files/file.h"
#include "formats/files/output.h"
#include "vm/base/number.h"

#include <errno.h>
#include <stdio.h>

enum {
    LARGEST_WINDOW = 16384
};

static const char *read_window_size(const char *text, void *place) {
    const cli_size *size = place;
    const bool valid = !cli_read_size(text, place) && size->width <= LARGEST_WINDOW &&
                       size->height <= LARGEST_WINDOW;
    return valid ? NULL : "a width and a height from 1 to 16384, such as 1280x720";
}

static const char *read_start(const char *text, void *place) {
    const bool valid = !cli_read_number(text, place) && *(double *)place >= 0;
    return valid ? NULL : "a time of 0 or more, such as 2 or 0.5";
}

const cli_option cli_view_option_table[] = {
    {"--record", NULL, "FILE", cli_read_path, offsetof(cli_view_options, record),
     "save the keys, mouse and sliders, for --input to replay"},
    {"--size", NULL, "WxH", read_window_size, offsetof(cli_view_options, size),
     "of the window (1280x720)"},
    {"--time", NULL, "T", read_start, offsetof(cli_view_options, time), "start at this time (0)"},
    {"--paused", NULL, NULL, cli_read_flag, offsetof(cli_view_options, paused), "start paused"},
    {"--quality", NULL, "LEVEL", cli_read_quality, offsetof(cli_view_options, quality),
     "keep to best, high, medium, low or lowest, whatever the frame rate"},
    {"--stats", NULL, NULL, cli_read_flag, offsetof(cli_view_options, stats),
     "on closing, print the usual frame time and the quality"},
    {0},
};

const cli_view_options cli_view_defaults = {.quality = MM_QUALITY_COUNT};

/* ---- Recordings ---- */

/* How the last line of a recording starts. */
#define SETTINGS_COMMENT "# It ran with --seed "

typedef struct recorder {
    const cli_settings *settings;
    mm_output output;
} recorder;

/* Ends a recording with the options that its replay needs too. */
static void append_settings(const cli_settings *settings, mm_buffer *out) {
    mm_buffer_printf(out, SETTINGS_COMMENT "%llu", (unsigned long long)settings->seed);
    for (size_t i = 0; i < settings->sets.count; i++) {
        const cli_set *set = &settings->sets.items[i];
        mm_buffer_printf(out, " --set %.*s=%s", (int)set->name_size, set->name,
                         mm_number_exact(set->value).text);
    }
    mm_buffer_append_char(out, '\n');
}

/* Whether a file may be replaced: it is missing or empty, or ends as a recording does. */
static bool holds_no_other_work(const char *path, const cli_settings *settings) {
    mm_buffer text = {0};
    const mm_limits limits = mm_limits_or_defaults(&settings->limits);
    const int error = mm_file_read(path, limits.most[MM_LIMIT_SOURCE], &text);
    size_t last_line = text.size > 0 ? text.size - 1 : 0;
    while (last_line > 0 && text.bytes[last_line - 1] != '\n') {
        last_line--;
    }
    const bool is_recording = text.size == 0 || strncmp(text.bytes + last_line, SETTINGS_COMMENT,
                                                        strlen(SETTINGS_COMMENT)) == 0;
    mm_buffer_free(&text);
    return error == ENOENT || (error == 0 && is_recording);
}

static bool is_file(const mm_output *output) {
    return output->temporary.size > 0;
}

static bool make_way(const recorder *self, mm_report *report) {
    const char *path = mm_buffer_text(&self->output.target);
    if (!is_file(&self->output) || holds_no_other_work(path, self->settings)) {
        return true;
    }
    mm_buffer kept = {0};
    const bool is_kept = mm_file_keep_aside(path, &kept, report);
    if (is_kept) {
        mm_report_at(
            report, MM_SEVERITY_WARNING, (mm_location){.file = mm_buffer_text(&self->output.name)},
            "the file that had this name was no recording, so it is kept as '%s'", kept.bytes);
    }
    mm_buffer_free(&kept);
    return is_kept;
}

static bool save_recording(recorder *self, mm_buffer *text, mm_report *report) {
    append_settings(self->settings, text);
    if (text->failed) {
        return mm_report_no_memory(report);
    }
    mm_output_write(&self->output, text->bytes, text->size);
    return mm_output_finish(&self->output, report) && make_way(self, report) &&
           mm_output_commit(&self->output, 1, report);
}

/* What was played before a restart goes beside the recording, under a numbered name. */
static bool keep_recording(const mm_buffer *input, mm_buffer *message, void *user) {
    const recorder *self = user;
    mm_buffer text = {0};
    mm_buffer path = {0};
    mm_buffer_append(&text, input->bytes, input->size);
    append_settings(self->settings, &text);
    const bool is_kept = is_file(&self->output) && !text.failed &&
                         mm_path_find_free(mm_buffer_text(&self->output.name), &path) &&
                         mm_output_save(path.bytes, text.bytes, text.size, NULL);
    if (is_kept) {
        mm_buffer_printf(message, "What was played is in %s", path.bytes);
    } else {
        mm_buffer_append_text(message, "What was played stays in the recording, and plays again");
    }
    mm_buffer_free(&path);
    mm_buffer_free(&text);
    return is_kept;
}

/* ---- The window ---- */

static void print_speed(const mm_viewer_speed *speed) {
    printf("%s ms a frame; quality: %s\n", mm_number_fixed(speed->frame_seconds * 1000, 1).text,
           mm_quality_name(speed->quality));
}

cli_status cli_view(const cli_call *call, cli_session *session, mm_reloader reloader) {
    const cli_view_options *options = call->options;
    mm_report *report = &session->report;
    recorder saver = {.settings = &call->settings};
    cli_catch_interrupts();
    /* A recording that cannot be saved should be refused before it is played, not after. */
    if (options->record && !(cli_check_output(options->record, &session->inputs, report) &&
                             mm_output_open(&saver.output, options->record, report))) {
        return CLI_FAULT;
    }
    mm_buffer recording = {0};
    mm_viewer_speed speed = {0};
    const bool fixes_quality = options->quality != MM_QUALITY_COUNT;
    const mm_viewer_setup setup = {
        .studio = {.title = call->files[0],
                   .world = session->world,
                   .time = options->time,
                   .paused = options->paused,
                   .fixes_quality = fixes_quality,
                   .quality = fixes_quality ? options->quality : MM_QUALITY_BEST,
                   .records = options->record != NULL,
                   .print = cli_print_line,
                   .tell = cli_print_line,
                   .keep_recording = options->record ? keep_recording : NULL,
                   .user = &saver},
        .width = options->size.width,
        .height = options->size.height,
        .reloader = reloader,
        .should_close = cli_interrupted,
        .recording = options->record ? &recording : NULL,
        .speed = &speed};
    const mm_viewer_end end = mm_viewer_run(&setup, report);
    if (end == MM_VIEWER_NO_WINDOW) {
        mm_report_at(report, MM_SEVERITY_NOTE, (mm_location){0},
                     "'mm render %s -o picture.png' needs no display; it makes films too",
                     call->files[0]);
    }
    const bool was_played = recording.size > 0 || recording.failed;
    const bool saved = !was_played || save_recording(&saver, &recording, report);
    mm_output_discard(&saver.output);
    mm_buffer_free(&recording);
    if (options->stats && end == MM_VIEWER_CLOSED) {
        print_speed(&speed);
    }
    return end == MM_VIEWER_CLOSED && saved ? CLI_OK : CLI_FAULT;
}
