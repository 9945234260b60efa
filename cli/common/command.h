/* Commands. Each is a cli_command in a file of its own, with a table of its own options. */
#ifndef MM_CLI_COMMON_COMMAND_H
#define MM_CLI_COMMON_COMMAND_H

#include "cli/common/settings.h"
#include "vm/base/compiler.h"

typedef enum cli_status {
    CLI_OK,
    CLI_FAULT,     /* in the user's files, or a failed test */
    CLI_WRONG_CALL /* see cli_wrong_call() */
} cli_status;

/* The shared options that a command takes. */
typedef enum cli_shared {
    CLI_SHARES_NOTHING,
    CLI_SHARES_LIMITS, /* it reads a program */
    CLI_SHARES_WORLD   /* it runs one too */
} cli_shared;

/* A command line, parsed. */
typedef struct cli_call {
    const struct cli_command *command;
    char *const *files; /* one; or one or more, for a command with `many_files` */
    size_t file_count;
    const void *options; /* the command's own struct */
    cli_settings settings;
} cli_call;

typedef struct cli_command {
    const char *name;     /* as it is typed: "mm render", "mmplay" */
    const char *operands; /* "FILE -o OUT" */
    const char *summary;  /* one line, in lower case */
    const char *details;  /* lines for the end of its help, with examples; or NULL */
    bool many_files;
    bool may_lack_files; /* it then checks `file_count` itself */
    cli_shared shared;
    const cli_option *options; /* or NULL */
    const void *defaults;      /* the struct that `options` describes, as it starts */
    size_t defaults_size;
    cli_status (*run)(const cli_call *call);
} cli_command;

extern const cli_command cli_run_command, cli_render_command, cli_export_command,
    cli_import_command, cli_asm_command, cli_dis_command, cli_check_command, cli_trace_command,
    cli_test_command, cli_bench_command, cli_fmt_command, cli_lsp_command;

/* All of a main(): parses the arguments that follow the command's name, answers --help and
 * --version, runs it, and checks that its output was written. The result is the exit status. */
int cli_main(const cli_command *command, int argument_count, char **arguments);

/* The complaint of a command that needs a file, and has none. It returns CLI_WRONG_CALL. */
cli_status cli_missing_file(const cli_call *call);

/* Says what is wrong and where help is, and returns CLI_WRONG_CALL. */
cli_status cli_wrong_call(const cli_call *call, const char *format, ...) MM_PRINTF(2);

#endif
