/* Golden files: a plain trace, under the options that made it. They name no other file, so their
 * input events stand in them. */
#ifndef MM_CLI_GOLDEN_GOLDEN_H
#define MM_CLI_GOLDEN_GOLDEN_H

#include "cli/common/settings.h"
#include "cli/trace/request.h"
#include "vm/base/report.h"

#include <motionmachine/program.h>

enum {
    CLI_GOLDEN_VERSION = 1
};

typedef struct cli_golden {
    const char *name; /* for messages */
    cli_trace_request request;
    cli_settings settings;
    mm_buffer input;   /* its events, as an input file with the golden file's line numbers */
    mm_buffer text;    /* the whole file, which the options point into */
    const char *trace; /* the rest of `text`, after the options */
    size_t first_trace_line;
} cli_golden;

/* Reads the bytes of a file, opening none. `name` must outlive the result. False, with the cause in
 * `report`, if they are no golden file or are from a later version. Free it either way. The limits
 * and threads are those of `settings`. */
bool cli_golden_read(cli_golden *golden, const void *bytes, size_t size, const char *name,
                     const cli_settings *settings, mm_report *report);
void cli_golden_free(cli_golden *golden);

/* Runs the program with the golden file's options. False if the traces differ, which `difference`
 * then shows; or if the run fails, with the cause in `report`. */
bool cli_golden_check(const cli_golden *golden, const mm_program *program, mm_buffer *difference,
                      mm_report *report);

/* Runs the program with the options and input of `golden`, and appends the file for that run. */
bool cli_golden_write(const cli_golden *golden, const mm_program *program, mm_buffer *out,
                      mm_report *report);

#endif
