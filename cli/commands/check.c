/* mm check */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "cli/trace/tracer.h"

/* A message about a whole file has 0 for its lines and columns. */
static void append_message(mm_buffer *out, const mm_message *message, const char *path) {
    mm_buffer_append_text(out, "{\"file\":");
    cli_append_quoted(out, message->file ? message->file : path);
    mm_buffer_printf(out,
                     ",\"line\":%zu,\"column\":%zu,\"end_line\":%zu,\"end_column\":%zu,"
                     "\"severity\":\"%s\",\"message\":",
                     message->line, message->column, message->line, message->end_column,
                     mm_severity_name(message->severity));
    cli_append_quoted(out, message->text);
    if (message->fix) {
        mm_buffer_append_text(out, ",\"fix\":");
        cli_append_quoted(out, message->fix);
    }
    mm_buffer_append_text(out, "}\n");
}

/* Leaves the report empty, unless memory runs out. */
static void print_json(mm_report *report, const char *path) {
    mm_buffer lines = {0};
    for (size_t i = 0; i < mm_report_message_count(report); i++) {
        append_message(&lines, mm_report_message(report, i), path);
    }
    mm_report_clear(report);
    if (!lines.failed) {
        cli_write(mm_buffer_text(&lines), lines.size);
    } else {
        mm_report_no_memory(report);
    }
    mm_buffer_free(&lines);
}

static cli_status run(const cli_call *call) {
    const bool as_json = *(const bool *)call->options;
    cli_status status = CLI_OK;
    mm_report report = {.keeps_records = as_json};
    for (size_t i = 0; i < call->file_count; i++) {
        mm_program *program =
            cli_open_program(call->files[i], &call->settings.limits, NULL, &report);
        if (as_json) {
            print_json(&report, call->files[i]);
        }
        status = program && report.errors == 0 ? status : CLI_FAULT;
        mm_program_free(program);
        cli_print_report(&report);
    }
    mm_report_release(&report);
    return status;
}

static const cli_option options[] = {{"--json", NULL, NULL, cli_read_flag, 0,
                                      "write each message as a line of JSON, to standard output"},
                                     {0}};

const cli_command cli_check_command = {
    .name = "mm check",
    .operands = "FILE...",
    .summary = "show errors and warnings, and nothing else",
    .details = "No frame is run. Warnings alone leave the exit status at 0.\n",
    .many_files = true,
    .shared = CLI_SHARES_LIMITS,
    .options = options,
    .defaults = &(const bool){false},
    .defaults_size = sizeof(bool),
    .run = run};
