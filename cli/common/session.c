#include "cli/common/session.h"

#include "cli/common/console.h"

bool cli_read_program(const char *path, const mm_limits *limits, cli_paths *inputs,
                      mm_buffer *bytes, mm_report *report) {
    if (inputs && !cli_paths_add(inputs, path)) {
        return mm_report_no_memory(report);
    }
    /* A .mmb holds both source and assets, and its loader holds each to its own limit. */
    const mm_limits known = mm_limits_or_defaults(limits);
    const bool by_assets = cli_has_extension(path, ".mmb") &&
                           known.most[MM_LIMIT_ASSETS] > known.most[MM_LIMIT_SOURCE];
    return cli_read_file(path, &known, by_assets ? MM_LIMIT_ASSETS : MM_LIMIT_SOURCE, bytes,
                         report);
}

mm_program *cli_open_bytecode(const char *path, const mm_limits *limits, cli_paths *inputs,
                              mm_report *report) {
    mm_buffer bytes = {0};
    mm_program *program = NULL;
    if (cli_read_program(path, limits, inputs, &bytes, report)) {
        program = mm_program_load(mm_buffer_text(&bytes), bytes.size, path, limits, report);
    }
    mm_buffer_free(&bytes);
    return program;
}

static cli_status open_world(cli_session *session, const cli_settings *settings) {
    if (settings->input && !cli_paths_add(&session->inputs, settings->input)) {
        mm_report_no_memory(&session->report);
        return CLI_FAULT;
    }
    return cli_world_new(session->program, settings, &session->world, &session->report);
}

cli_status cli_session_open(cli_session *session, const cli_call *call, cli_opener *open_program) {
    *session = (cli_session){0};
    session->program =
        open_program(call->files[0], &call->settings.limits, &session->inputs, &session->report);
    cli_status status = session->program ? CLI_OK : CLI_FAULT;
    if (status == CLI_OK && call->command->shared == CLI_SHARES_WORLD) {
        status = open_world(session, &call->settings);
    }
    cli_print_report(&session->report);
    return status;
}

cli_status cli_session_close(cli_session *session, cli_status status) {
    cli_print_report(&session->report);
    mm_buffer_free(&session->report.text);
    mm_world_free(session->world);
    mm_program_free(session->program);
    cli_paths_free(&session->inputs);
    *session = (cli_session){0};
    return status;
}
