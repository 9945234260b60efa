/* mm lsp */
#include "cli/common/command.h"
#include "cli/lsp/server.h"

static cli_status run(const cli_call *call) {
    if (call->file_count > 0) {
        return cli_wrong_call(call, "it takes no file: an editor starts it, and sends it files");
    }
    return lsp_serve(&call->settings.limits) ? CLI_OK : CLI_FAULT;
}

static const cli_option options[] = {
    {"--stdio", NULL, NULL, cli_read_flag, 0, "changes nothing; some editors always pass it"}, {0}};

const cli_command cli_lsp_command = {
    .name = "mm lsp",
    .operands = "",
    .summary = "help an editor with errors, completion and more",
    .details = "It speaks the Language Server Protocol on standard input and output. The manual's\n"
               "page on editors says how to set one up.\n",
    .may_lack_files = true,
    .shared = CLI_SHARES_LIMITS,
    .options = options,
    .defaults = &(const bool){false},
    .defaults_size = sizeof(bool),
    .run = run};
