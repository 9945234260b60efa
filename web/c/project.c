#include "web/c/project.h"

#include "grammar/assembler.h"
#include "vm/format/format.h"
#include "web/c/names.h"

#include <stdlib.h>
#include <string.h>

static mm_file_set files; /* with no fallback */
static mm_buffer main_path;
static uint64_t revision;
static mm_buffer names;

bool web_put_file(const char *path, const void *bytes, size_t size) {
    revision++;
    return mm_file_set_put(&files, path, bytes, size);
}

void web_remove_file(const char *path) {
    revision++;
    mm_file_set_remove(&files, path);
}

bool web_set_main(const char *path) {
    revision += strcmp(path, mm_buffer_text(&main_path)) != 0;
    mm_buffer_clear(&main_path);
    mm_buffer_append_text(&main_path, path);
    return !main_path.failed;
}

web_project web_get_project(void) {
    static mm_file_host host;
    static mm_limits limits;
    static const mm_assembly_options options = {.files = &host, .limits = &limits};
    host = mm_file_set_host(&files);
    limits = web_limits();
    return (web_project){mm_buffer_text(&main_path), &options, revision};
}

static mm_program *open_program(void) {
    const web_project project = web_get_project();
    const char *path = project.main;
    mm_assembly_options options = *project.options;
    options.print = web_print;
    mm_report *report = web_report();
    mm_buffer file = {0};
    mm_program *program = NULL;
    if (mm_files_load(options.files, path, options.limits, MM_LIMIT_ASSETS, (mm_location){0}, &file,
                      report)) {
        const char *bytes = mm_buffer_text(&file);
        program = mm_format_is_bytecode(bytes, file.size)
                      ? mm_program_load(bytes, file.size, path, options.limits, report)
                      : mm_assemble_with(bytes, file.size, path, &options, report);
    }
    mm_buffer_free(&file);
    return program;
}

bool web_assemble(void) {
    mm_program *program = open_program();
    if (!program) {
        return false;
    }
    mm_buffer_clear(&names);
    web_write_names(program, &names);
    size_t size = 0;
    void *bytes = mm_program_save(program, true, &size);
    mm_program_free(program);
    if (!bytes) {
        return mm_report_no_memory(web_report());
    }
    mm_buffer_append(web_reply(), bytes, size);
    free(bytes);
    return true;
}

bool web_take_names(void) {
    mm_buffer_append(web_reply(), mm_buffer_text(&names), names.size);
    return !names.failed;
}
