#include "cli/common/help.h"

#include <ctype.h>
#include <stdio.h>

enum {
    HELP_COLUMN = 22
};

cli_tables cli_command_tables(const cli_command *command) {
    return (cli_tables){{command->options,
                         command->shared == CLI_SHARES_WORLD ? cli_world_options : NULL,
                         command->shared != CLI_SHARES_NOTHING ? cli_limit_options : NULL}};
}

static void print_option(const cli_option *option) {
    const int width =
        printf("  %s%s%s %s", option->alias ? option->alias : "", option->alias ? ", " : "",
               option->name, option->value ? option->value : "");
    printf("%*s  %s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 0, "", option->help);
}

void cli_print_help(const cli_command *command) {
    printf("Usage: %s %s [OPTION...]\n", command->name, command->operands);
    printf("%c%s.\n\nOptions:\n", toupper((unsigned char)command->summary[0]),
           command->summary + 1);
    const cli_tables tables = cli_command_tables(command);
    for (size_t i = 0; i < CLI_TABLE_COUNT; i++) {
        for (const cli_option *option = tables.at[i]; option && option->name; option++) {
            print_option(option);
        }
    }
    print_option(&(cli_option){.name = "--help", .alias = "-h", .help = "show this help"});
    if (command->details) {
        printf("\n%s", command->details);
    }
}

void cli_print_limits(void) {
    puts("Limits, with their defaults. Change one with --limit NAME=N.\n");
#define X(id, name, initial, counts) printf("  %-12s  %10s  %s\n", name, #initial, counts);
    MM_LIMIT_TABLE(X)
#undef X
}

void cli_print_version(void) {
    puts("Motion Machine " MM_VERSION);
}
