/* mm asm */
#include "cli/common/console.h"
#include "cli/common/source.h"
#include "formats/files/output.h"

typedef struct asm_options {
    const char *output;
    bool strip;
} asm_options;

static bool save(cli_session *session, const char *path, bool with_source) {
    if (!cli_check_output(path, &session->inputs, &session->report)) {
        return false;
    }
    if (cli_has_extension(path, ".mm")) {
        return mm_report_error(&session->report, path,
                               "this is a name for source; end the output's name in .mmb");
    }
    size_t size = 0;
    void *bytes = mm_program_save(session->program, with_source, &size);
    if (!bytes) {
        return mm_report_no_memory(&session->report);
    }
    cli_catch_interrupts();
    const bool saved = mm_output_save(path, bytes, size, &session->report);
    free(bytes);
    return saved;
}

static bool save_beside(cli_session *session, const char *source, bool with_source) {
    mm_buffer path = {0};
    mm_buffer_append(&path, source, cli_stem_size(source));
    mm_buffer_append_text(&path, ".mmb");
    const bool saved = path.failed ? mm_report_no_memory(&session->report)
                                   : save(session, path.bytes, with_source);
    mm_buffer_free(&path);
    return saved;
}

static cli_status run(const cli_call *call) {
    const asm_options *options = call->options;
    cli_session session;
    cli_status status = cli_session_open(&session, call, cli_open_program);
    if (status == CLI_OK) {
        const bool saved = options->output ? save(&session, options->output, !options->strip)
                                           : save_beside(&session, call->files[0], !options->strip);
        status = saved ? CLI_OK : CLI_FAULT;
    }
    return cli_session_close(&session, status);
}

static const cli_option option_table[] = {
    {"--output", "-o", "OUT", cli_read_path, offsetof(asm_options, output),
     "the file to write (default: FILE, ending in .mmb)"},
    {"--strip", NULL, NULL, cli_read_flag, offsetof(asm_options, strip),
     "leave out the source text"},
    {0}};

const cli_command cli_asm_command = {
    .name = "mm asm",
    .operands = "FILE [-o OUT.mmb]",
    .summary = "assemble a program and its assets into one file",
    .details = "The output needs no other file, and has the same bytes every time.\n",
    .shared = CLI_SHARES_LIMITS,
    .options = option_table,
    .defaults = &(const asm_options){0},
    .defaults_size = sizeof(asm_options),
    .run = run};
