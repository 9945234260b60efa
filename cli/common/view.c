#include "cli/common/view.h"

#include "cli/common/console.h"
#include "formats/files/output.h"
#include "vm/base/number.h"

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

static bool is_interrupted(void *user) {
    (void)user;
    return cli_interrupted();
}

/* Ends a recording with the options that its replay needs too. */
static void append_settings(const cli_settings *settings, mm_buffer *out) {
    mm_buffer_printf(out, "# It ran with --seed %llu", (unsigned long long)settings->seed);
    for (size_t i = 0; i < settings->sets.count; i++) {
        const cli_set *set = &settings->sets.items[i];
        mm_buffer_printf(out, " --set %.*s=%s", (int)set->name_size, set->name,
                         mm_number_exact(set->value).text);
    }
    mm_buffer_append_char(out, '\n');
}

static bool save_recording(mm_output *output, mm_buffer *text, const cli_settings *settings,
                           mm_report *report) {
    append_settings(settings, text);
    if (text->failed) {
        return mm_report_no_memory(report);
    }
    mm_output_write(output, text->bytes, text->size);
    return mm_output_commit(output, 1, report);
}

static void print_speed(const mm_viewer_speed *speed) {
    printf("%s ms a frame; quality: %s\n", mm_number_fixed(speed->frame_seconds * 1000, 1).text,
           mm_quality_name(speed->quality));
}

cli_status cli_view(const cli_call *call, cli_session *session, mm_reload_function *reload,
                    void *user) {
    const cli_view_options *options = call->options;
    mm_report *report = &session->report;
    mm_output output = {0};
    cli_catch_interrupts();
    /* A recording that cannot be saved should be refused before it is played, not after. */
    if (options->record && !(cli_check_output(options->record, &session->inputs, report) &&
                             mm_output_open(&output, options->record, report))) {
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
                   .user = user},
        .width = options->size.width,
        .height = options->size.height,
        .reload = reload,
        .should_close = is_interrupted,
        .recording = options->record ? &recording : NULL,
        .speed = &speed};
    const mm_viewer_end end = mm_viewer_run(&setup, report);
    if (end == MM_VIEWER_NO_WINDOW) {
        mm_report_at(report, MM_NOTE, (mm_location){0},
                     "'mm render %s -o picture.png' needs no display; it makes films too",
                     call->files[0]);
    }
    const bool was_played = recording.size > 0 || recording.failed;
    const bool saved = !was_played || save_recording(&output, &recording, &call->settings, report);
    mm_output_discard(&output);
    mm_buffer_free(&recording);
    if (options->stats && end == MM_VIEWER_CLOSED) {
        print_speed(&speed);
    }
    return end == MM_VIEWER_CLOSED && saved ? CLI_OK : CLI_FAULT;
}
