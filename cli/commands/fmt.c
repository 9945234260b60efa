/* mm fmt */
#include "cli/common/command.h"
#include "cli/common/console.h"
#include "cli/golden/search.h"
#include "formats/files/output.h"
#include "grammar/editor/formatter.h"
#include "vm/format/format.h"

#define STANDARD_INPUT "-"

typedef struct formatting {
    mm_assembly_options options;
    bool only_checks;
    mm_report report;
} formatting;

static bool write_result(formatting *f, const char *path, const mm_buffer *old,
                         const mm_buffer *new) {
    const bool differs =
        old->size != new->size || memcmp(mm_buffer_text(old), mm_buffer_text(new), old->size) != 0;
    if (f->only_checks) {
        if (differs) {
            cli_write(path, strlen(path));
            cli_write("\n", 1);
        }
        return !differs;
    }
    if (strcmp(path, STANDARD_INPUT) == 0) {
        return cli_write(mm_buffer_text(new), new->size);
    }
    cli_catch_interrupts();
    const bool is_saved =
        !differs || mm_output_save(path, mm_buffer_text(new), new->size, &f->report);
    cli_release_interrupts();
    return is_saved;
}

static bool format_file(formatting *f, const char *path) {
    const bool is_input = strcmp(path, STANDARD_INPUT) == 0;
    const mm_limits *limits = f->options.limits;
    mm_buffer old = {0};
    mm_buffer new = {0};
    const int cause = is_input ? mm_stream_read(stdin, limits->most[MM_LIMIT_SOURCE], &old)
                               : mm_file_read(path, limits->most[MM_LIMIT_SOURCE], &old);
    bool is_done = cause == 0 || mm_report_unread(&f->report, (mm_location){0}, path, cause, limits,
                                                  MM_LIMIT_SOURCE);
    if (is_done && mm_format_is_bytecode(mm_buffer_text(&old), old.size)) {
        is_done =
            mm_report_error(&f->report, path, "this is bytecode; only source can be formatted");
    }
    is_done = is_done &&
              mm_format_source(old.bytes, old.size, path, &f->options, &new, &f->report) &&
              write_result(f, path, &old, &new);
    cli_print_report(&f->report);
    mm_buffer_free(&new);
    mm_buffer_free(&old);
    return is_done;
}

static bool format_folder(formatting *f, const char *folder) {
    cli_paths sources = {0};
    bool is_done = cli_find_sources(folder, &sources, &f->report);
    cli_print_report(&f->report);
    for (size_t i = 0; i < sources.count; i++) {
        is_done &= format_file(f, sources.items[i]);
    }
    cli_paths_free(&sources);
    return is_done;
}

static cli_status run(const cli_call *call) {
    formatting f = {
        {.limits = &call->settings.limits}, *(const bool *)call->options, .report = {.errors = 0}};
    bool is_done = true;
    for (size_t i = 0; i < call->file_count; i++) {
        const char *path = call->files[i];
        const bool is_folder = strcmp(path, STANDARD_INPUT) != 0 && cli_is_folder(path);
        is_done &= is_folder ? format_folder(&f, path) : format_file(&f, path);
    }
    mm_buffer_free(&f.report.text);
    return is_done ? CLI_OK : CLI_FAULT;
}

static const cli_option options[] = {{"--check", NULL, NULL, cli_read_flag, 0,
                                      "change nothing, and name the files that would change"},
                                     {0}};

const cli_command cli_fmt_command = {
    .name = "mm fmt",
    .operands = "PATH...",
    .summary = "indent and space source files in the one style",
    .details =
        "A folder stands for the .mm files in and below it, and - for standard input, which\n"
        "goes to standard output. A file with a syntax error is left alone. With --check, the\n"
        "exit status is 1 if any file would change.\n",
    .many_files = true,
    .shared = CLI_SHARES_LIMITS,
    .options = options,
    .defaults = &(const bool){false},
    .defaults_size = sizeof(bool),
    .run = run};
