#include "cli/common/source.h"

#include "cli/common/console.h"
#include "grammar/assembler.h"
#include "vm/format/format.h"

typedef struct watcher {
    cli_paths *inputs;
    bool failed;
} watcher;

static void record_input(const char *path, void *user) {
    watcher *watch = user;
    watch->failed |= watch->inputs && !cli_paths_add(watch->inputs, path);
}

static mm_program *assemble(const mm_buffer *source, const char *path, const mm_limits *limits,
                            cli_paths *inputs, mm_progress progress, mm_report *report) {
    watcher watch = {.inputs = inputs};
    const mm_assembly_options options = {.limits = limits,
                                         .print = cli_print_line,
                                         .watch = record_input,
                                         .user = &watch,
                                         .progress = progress};
    mm_program *program =
        mm_assemble_with(mm_buffer_text(source), source->size, path, &options, report);
    if (watch.failed) {
        mm_program_free(program);
        mm_report_no_memory(report);
        return NULL;
    }
    return program;
}

mm_program *cli_open_program_with(const char *path, const mm_limits *limits, cli_paths *inputs,
                                  mm_progress progress, mm_report *report) {
    mm_buffer file = {0};
    mm_program *program = NULL;
    if (cli_read_program(path, limits, inputs, &file, report)) {
        const char *bytes = mm_buffer_text(&file);
        /* By its name too, since a .mmb that is cut to nothing would pass for an empty source. */
        if (cli_has_extension(path, ".mmb") || mm_format_is_bytecode(bytes, file.size)) {
            program = mm_program_load(bytes, file.size, path, limits, report);
        } else if (cli_has_extension(path, ".bvh")) {
            mm_report_error(report, path,
                            "this is motion capture; 'mm import' makes a program of it");
        } else {
            program = assemble(&file, path, limits, inputs, progress, report);
        }
    }
    mm_buffer_free(&file);
    return program;
}

mm_program *cli_open_program(const char *path, const mm_limits *limits, cli_paths *inputs,
                             mm_report *report) {
    return cli_open_program_with(path, limits, inputs, (mm_progress){0}, report);
}
