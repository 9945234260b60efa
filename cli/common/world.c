#include "cli/common/world.h"

#include "cli/common/console.h"
#include "formats/files/file.h"
#include "vm/base/spelling.h"
#include "vm/world/inspect.h"

#include <string.h>

const char *cli_program_file(const mm_program *program) {
    const mm_source *source = &program->sources.items[0];
    return source->path ? source->path : source->name;
}

static int find_variable(const mm_program *program, const cli_set *set, mm_report *report) {
    mm_spelling spelling = mm_spelling_of(set->name, set->name_size);
    for (int id = 0; id < mm_program_variable_count(program); id++) {
        const char *name = mm_program_variable_name(program, id);
        if (strlen(name) == set->name_size && memcmp(name, set->name, set->name_size) == 0) {
            return id;
        }
        mm_spelling_consider(&spelling, name);
    }
    const char *file = cli_program_file(program);
    if (spelling.nearest) {
        mm_report_error(report, file,
                        "--set names '%.*s', which is no variable; did you mean '%s'?",
                        (int)set->name_size, set->name, spelling.nearest);
    } else {
        mm_report_error(report, file,
                        "--set names '%.*s', which is no var, param or track; 'mm dis' lists them",
                        (int)set->name_size, set->name);
    }
    return -1;
}

static bool play_input(mm_world *world, const cli_settings *settings, mm_report *report) {
    mm_buffer bytes = {0};
    const bool played =
        mm_file_load(settings->input, &settings->limits, MM_LIMIT_SOURCE, (mm_location){0}, &bytes,
                     report) &&
        mm_world_input_text(world, mm_buffer_text(&bytes), bytes.size, settings->input, report);
    mm_buffer_free(&bytes);
    return played;
}

static cli_status apply(mm_world *world, const mm_program *program, const cli_settings *settings,
                        mm_report *report) {
    mm_world_set_threads(world, settings->threads);
    mm_world_set_print(world, cli_print_line, NULL);
    static cli_meter seeking = {.label = "running ticks"}; /* one world seeks at a time */
    mm_world_set_progress(world, cli_progress(&seeking));
    for (size_t i = 0; i < settings->sets.count; i++) {
        const cli_set *set = &settings->sets.items[i];
        const int id = find_variable(program, set, report);
        if (id < 0) {
            return CLI_WRONG_CALL;
        }
        if (!mm_world_set_variable(world, id, set->value)) {
            mm_report_no_memory(report);
            return CLI_FAULT;
        }
    }
    return !settings->input || play_input(world, settings, report) ? CLI_OK : CLI_FAULT;
}

cli_status cli_world_new(const mm_program *program, const cli_settings *settings, mm_world **world,
                         mm_report *report) {
    *world = mm_world_new(program, settings->seed, &settings->limits);
    if (!*world) {
        mm_report_no_memory(report);
        return CLI_FAULT;
    }
    const cli_status status = apply(*world, program, settings, report);
    if (status != CLI_OK) {
        mm_world_free(*world);
        *world = NULL;
    }
    return status;
}
