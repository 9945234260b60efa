/* mm check */
#include "cli/common/console.h"
#include "cli/common/source.h"

static cli_status run(const cli_call *call) {
    cli_status status = CLI_OK;
    mm_report report = {0};
    for (size_t i = 0; i < call->file_count; i++) {
        mm_program *program =
            cli_open_program(call->files[i], &call->settings.limits, NULL, &report);
        status = program ? status : CLI_FAULT;
        mm_program_free(program);
        cli_print_report(&report);
    }
    mm_buffer_free(&report.text);
    return status;
}

const cli_command cli_check_command = {
    .name = "mm check",
    .operands = "FILE...",
    .summary = "show errors and warnings, and nothing else",
    .details = "No frame is run. Warnings alone leave the exit status at 0.\n",
    .many_files = true,
    .shared = CLI_SHARES_LIMITS,
    .run = run};
