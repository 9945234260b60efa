#include "cli/marking/marking.h"

#include "cli/common/console.h"
#include "cli/common/source.h"
#include "cli/golden/search.h"
#include "cli/marking/reference.h"
#include "cli/trace/tracer.h"
#include "formats/files/output.h"

#include <stdio.h>

typedef struct marker {
    const cli_marking *marking;
    cli_reference reference;
    mm_report *report;
    size_t passed;
    size_t failed;
} marker;

/* The first error, with its place. */
static void put_reason(mm_buffer *out, const mm_report *report) {
    for (size_t i = 0; i < report->messages.count; i++) {
        const mm_message *message = &report->messages.items[i];
        if (message->severity == MM_SEVERITY_ERROR) {
            if (message->file && message->line > 0) {
                mm_buffer_printf(out, "%s:%zu: ", message->file, message->line);
            }
            mm_buffer_append_text(out, message->text);
            return;
        }
    }
    mm_buffer_append_text(out, "out of memory");
}

static void put_json(mm_buffer *line, const char *path, const char *reason) {
    mm_buffer_append_text(line, "{\"file\": ");
    cli_append_quoted(line, path);
    mm_buffer_printf(line, ", \"passed\": %s, \"reason\": ", reason ? "false" : "true");
    cli_append_quoted(line, reason ? reason : "");
    mm_buffer_append_char(line, '}');
}

/* A line break in a student's file name or joint must not pass for the next student's verdict. */
static void put_plain(mm_buffer *line, const char *path, const char *reason) {
    mm_buffer_printf(line, "%-5s %s%s%s", reason ? "FAIL" : "ok", path, reason ? "  " : "",
                     reason ? reason : "");
    cli_blank_controls(line);
    for (size_t i = 0; i < line->size; i++) {
        if (line->bytes[i] == '\n') {
            line->bytes[i] = ' ';
        }
    }
}

static void conclude(marker *m, const char *path, bool passed) {
    mm_buffer reason = {0};
    mm_buffer line = {0};
    put_reason(&reason, m->report);
    (m->marking->json ? put_json : put_plain)(&line, path, passed ? NULL : mm_buffer_text(&reason));
    mm_buffer_append_char(&line, '\n');
    cli_write(line.bytes, line.size);
    fflush(stdout); /* the next answer may take seconds to run away */
    mm_buffer_free(&reason);
    mm_buffer_free(&line);
    mm_report_clear(m->report);
    m->passed += passed;
    m->failed += !passed;
}

static void mark_program(marker *m, const char *path) {
    mm_program *answer = cli_open_program(path, &m->reference.settings->limits, NULL, m->report);
    conclude(m, path, answer && cli_reference_accepts(&m->reference, answer, m->report));
    mm_program_free(answer);
}

static void mark_folder(marker *m, const char *folder) {
    cli_paths sources = {0};
    if (!cli_find_sources(folder, &sources, m->report)) {
        conclude(m, folder, false);
    }
    const size_t marked_before = m->passed + m->failed;
    for (size_t i = 0; i < sources.count; i++) {
        if (!mm_same_file(sources.items[i], m->marking->reference)) {
            mark_program(m, sources.items[i]);
        }
    }
    if (m->passed + m->failed == marked_before) {
        conclude(m, folder, mm_report_error(m->report, folder, "it holds no .mm file to mark"));
    }
    cli_paths_free(&sources);
}

static cli_status mark_all(marker *m, const cli_call *call) {
    const bool ran =
        m->reference.program && cli_reference_run(&m->reference, m->marking->times, m->report);
    cli_print_report(m->report);
    if (!ran) {
        return CLI_FAULT;
    }
    for (size_t i = 0; i < call->file_count; i++) {
        (cli_is_folder(call->files[i]) ? mark_folder : mark_program)(m, call->files[i]);
    }
    if (!m->marking->json) {
        printf("%zu passed, %zu failed\n", m->passed, m->failed);
    }
    return m->failed == 0 ? CLI_OK : CLI_FAULT;
}

cli_status cli_mark(const cli_call *call, const cli_marking *marking) {
    mm_report report = {.keeps_records = true};
    mm_program *program =
        cli_open_program(marking->reference, &call->settings.limits, NULL, &report);
    marker m = {.marking = marking,
                .reference = {.program = program, .settings = &call->settings, .by = marking->by},
                .report = &report};
    const cli_status status = mark_all(&m, call);
    cli_reference_free(&m.reference);
    mm_program_free(program);
    mm_report_release(&report);
    return status;
}
