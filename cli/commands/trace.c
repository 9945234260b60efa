/* mm trace */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "cli/trace/tracer.h"

typedef struct trace_options {
    cli_trace_request request;
    bool json;
    bool csv;
} trace_options;

static bool print_piece(const mm_buffer *piece, uint32_t pc, void *user) {
    (void)pc;
    (void)user;
    return cli_write(piece->bytes, piece->size);
}

static cli_status run(const cli_call *call) {
    const trace_options *options = call->options;
    if (options->csv && (options->json || options->request.steps)) {
        return cli_wrong_call(call,
                              "--csv lists joints alone, and goes with neither --json nor --steps");
    }
    cli_trace_style *style = options->csv    ? cli_trace_csv
                             : options->json ? cli_trace_json
                                             : cli_trace_plain;
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_program);
    if (status == CLI_OK &&
        !cli_trace(session.world, &options->request, style, print_piece, NULL, &session.report)) {
        status = CLI_FAULT;
    }
    return cli_session_close(&session, status);
}

static const cli_option option_table[] = {
    CLI_TRACE_OPTIONS,
    {"--json", NULL, NULL, cli_read_flag, offsetof(trace_options, json),
     "print one JSON object a frame"},
    {"--csv", NULL, NULL, cli_read_flag, offsetof(trace_options, csv),
     "print a table, with a row for each joint at each time"},
    {0},
};

const cli_command cli_trace_command = {
    .name = "mm trace",
    .operands = "FILE",
    .summary = "print the matrices of some frames",
    .details = "A matrix shows its first three rows; the fourth is always 0 0 0 1. Its columns\n"
               "are the x, y and z axes and the origin. JSON has all 16 numbers, by columns.\n"
               "\nExamples:\n"
               "  mm trace arm.mm --time 0,0.5 --steps\n"
               "  mm trace arm.mm --time 0:2:0.1 --csv\n",
    .shared = CLI_SHARES_WORLD,
    .options = option_table,
    .defaults = &(const trace_options){.request = {0}},
    .defaults_size = sizeof(trace_options),
    .run = run};
