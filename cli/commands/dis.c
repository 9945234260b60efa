/* mm dis */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "cli/listing/listing.h"

static bool print_listing(const mm_program *program, mm_report *report) {
    mm_buffer text = {0};
    cli_list_declarations(program, &text);
    cli_list_code(program, &text);
    const bool whole = !text.failed;
    if (whole) {
        cli_blank_controls(&text);
        cli_write(text.bytes, text.size);
    }
    mm_buffer_free(&text);
    return whole || mm_report_no_memory(report);
}

static cli_status run(const cli_call *call) {
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_program);
    if (status == CLI_OK && !print_listing(session.program, &session.report)) {
        status = CLI_FAULT;
    }
    return cli_session_close(&session, status);
}

const cli_command cli_dis_command = {
    .name = "mm dis",
    .operands = "FILE",
    .summary = "list the bytecode, variables and assets",
    .details = "Each loop says whether it runs in lanes, and if not, why.\n",
    .shared = CLI_SHARES_LIMITS,
    .run = run};
