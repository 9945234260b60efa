/* The help texts, made from the tables of commands, options and limits. */
#ifndef MM_CLI_COMMON_HELP_H
#define MM_CLI_COMMON_HELP_H

#include "cli/common/command.h"

enum {
    CLI_TABLE_COUNT = 3
};

/* A command's tables: its own, then the shared ones. Each is NULL where it takes none. */
typedef struct cli_tables {
    const cli_option *at[CLI_TABLE_COUNT];
} cli_tables;

cli_tables cli_command_tables(const cli_command *command);

/* These print to standard output. */
void cli_print_help(const cli_command *command);
void cli_print_limits(void);
void cli_print_version(void);

#endif
