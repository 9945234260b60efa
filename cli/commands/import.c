#include "cli/common/command.h"
#include "cli/common/console.h"
#include "cli/common/files.h"
#include "formats/files/output.h"
#include "formats/files/stamp.h"
#include "formats/import/bvh.h"
#include "vm/base/text.h"

#include <string.h>

typedef struct import_options {
    const char *output;
    mm_bvh_options capture;
} import_options;

static const char *read_scale(const char *text, void *place) {
    double *scale = place;
    const bool fits = cli_parse_number(text, strlen(text), scale) && *scale >= MM_BVH_LEAST_SCALE &&
                      *scale <= MM_BVH_MOST_SCALE;
    return fits ? NULL : "a number from 1e-9 to 1e9";
}

static const char *read_up(const char *text, void *place) {
    bool *z_is_up = place;
    *z_is_up = mm_text_is_word(text, strlen(text), "z");
    return *z_is_up || mm_text_is_word(text, strlen(text), "y") ? NULL : "y or z";
}

static const cli_option options[] = {
    {"--output", "-o", "OUT.mm", cli_read_path, offsetof(import_options, output),
     "the program to write"},
    {"--scale", NULL, "S", read_scale, offsetof(import_options, capture.scale),
     "multiply every length, as 0.01 turns centimetres to metres"},
    {"--up", NULL, "y|z", read_up, offsetof(import_options, capture.z_is_up),
     "the axis that is up in the file (default: y)"},
    {"--add-offsets", NULL, NULL, cli_read_flag, offsetof(import_options, capture.add_offsets),
     "position channels add to a joint's OFFSET, instead of replacing it"},
    {0}};

/* An imported program is there to be edited, so an earlier file that may have been is copied to a
 * numbered name before it is replaced. */
static bool keep_earlier(const char *path, const mm_limits *limits, mm_report *report) {
    if (!mm_same_file(path, path)) { /* it is absent, or a pipe or device */
        return true;
    }
    mm_buffer earlier = {0};
    mm_buffer copy = {0};
    bool kept = cli_read_file(path, limits, MM_LIMIT_ASSETS, &earlier, report);
    if (kept && !mm_stamp_holds(&earlier) && earlier.size > 0) {
        kept = (mm_path_find_free(path, &copy) || mm_report_no_memory(report)) &&
               mm_output_save(copy.bytes, earlier.bytes, earlier.size, report);
        if (kept) {
            mm_report_warning(report, path,
                              "the earlier file may hold your edits, so it is kept as '%s'",
                              copy.bytes);
        }
    }
    mm_buffer_free(&earlier);
    mm_buffer_free(&copy);
    return kept;
}

static bool import_file(const cli_call *call, mm_report *report) {
    const import_options *chosen = call->options;
    const char *path = call->files[0];
    const mm_limits *limits = &call->settings.limits;
    cli_paths inputs = {0};
    mm_buffer capture = {0};
    mm_buffer program = {0};
    const bool converted =
        (cli_paths_add(&inputs, path) || mm_report_no_memory(report)) &&
        cli_check_output(chosen->output, &inputs, report) &&
        cli_read_file(path, limits, MM_LIMIT_SOURCE, &capture, report) &&
        mm_bvh_convert(capture.bytes, capture.size, path, &chosen->capture, &program, report);
    mm_stamp(&program);
    cli_catch_interrupts();
    const bool saved = converted && (!program.failed || mm_report_no_memory(report)) &&
                       keep_earlier(chosen->output, limits, report) &&
                       mm_output_save(chosen->output, program.bytes, program.size, report);
    cli_paths_free(&inputs);
    mm_buffer_free(&capture);
    mm_buffer_free(&program);
    return saved;
}

static cli_status run(const cli_call *call) {
    const import_options *chosen = call->options;
    if (!chosen->output || cli_has_extension(chosen->output, ".mmb")) {
        return cli_wrong_call(call, "name the program to write, with -o OUT.mm");
    }
    mm_report report = {0};
    const bool imported = import_file(call, &report);
    cli_print_report(&report);
    mm_buffer_free(&report.text);
    return imported ? CLI_OK : CLI_FAULT;
}

static const import_options defaults = {0};

const cli_command cli_import_command = {
    .name = "mm import",
    .operands = "FILE.bvh -o OUT.mm",
    .summary = "turn motion capture into a program",
    .details = "Example:\n  mm import walk.bvh -o walk.mm --scale 0.01\n",
    .shared = CLI_SHARES_LIMITS,
    .options = options,
    .defaults = &defaults,
    .defaults_size = sizeof defaults,
    .run = run,
};
