/* The mm command: it finds the command that is named, and hands over to it. */
#include "cli/common/console.h"
#include "cli/common/files.h"
#include "cli/common/help.h"
#include "vm/base/spelling.h"

#include <stdio.h>
#include <string.h>

static const cli_command *const commands[] = {
    &cli_run_command,   &cli_render_command, &cli_export_command, &cli_import_command,
    &cli_check_command, &cli_trace_command,  &cli_test_command,   &cli_asm_command,
    &cli_dis_command,   &cli_bench_command,  &cli_fmt_command,    &cli_lsp_command};

static const char *word_of(const cli_command *command) {
    return command->name + strlen("mm ");
}

static const cli_command *find_command(const char *word) {
    for (size_t i = 0; i < MM_COUNT_OF(commands); i++) {
        if (strcmp(word_of(commands[i]), word) == 0) {
            return commands[i];
        }
    }
    return NULL;
}

static void print_overview(FILE *out) {
    fputs("Usage: mm COMMAND FILE [OPTION...]\n"
          "Motion Machine: animation as text. FILE is a .mm source or a .mmb bytecode file.\n"
          "\nCommands:\n",
          out);
    for (size_t i = 0; i < MM_COUNT_OF(commands); i++) {
        fprintf(out, "  %-8s%s\n", word_of(commands[i]), commands[i]->summary);
    }
    fputs("\n'mm help COMMAND' shows a command's options, and 'mm help limits' the limits.\n"
          "'mm --version' shows the version.\n",
          out);
}

static cli_status refuse_unknown(const char *word) {
    const cli_call call = {.command = &(const cli_command){.name = "mm"}};
    if (cli_has_extension(word, ".mm") || cli_has_extension(word, ".mmb")) {
        return cli_wrong_call(&call, "a command comes first, as in 'mm run %s'", word);
    }
    mm_spelling spelling = mm_spelling_of(word, strlen(word));
    for (size_t i = 0; i < MM_COUNT_OF(commands); i++) {
        mm_spelling_consider(&spelling, word_of(commands[i]));
    }
    mm_spelling_consider(&spelling, "--help");
    mm_spelling_consider(&spelling, "--version");
    if (spelling.nearest) {
        return cli_wrong_call(&call, "unknown command '%s'; did you mean '%s'?", word,
                              spelling.nearest);
    }
    return cli_wrong_call(&call, "unknown command '%s'", word);
}

/* `topic` may be NULL. */
static cli_status help(const char *topic) {
    if (!topic) {
        print_overview(stdout);
    } else if (strcmp(topic, "limits") == 0) {
        cli_print_limits();
    } else if (find_command(topic)) {
        cli_print_help(find_command(topic));
    } else {
        return refuse_unknown(topic);
    }
    return CLI_OK;
}

/* For a first word that names no command. */
static cli_status answer(const char *word, const char *next) {
    if (strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        return help(next);
    }
    if (strcmp(word, "--version") == 0) {
        cli_print_version();
        return CLI_OK;
    }
    return refuse_unknown(word);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return CLI_WRONG_CALL;
    }
    const cli_command *command = find_command(argv[1]);
    if (command) {
        return cli_main(command, argc - 2, argv + 2);
    }
    cli_console_open();
    const cli_status status = answer(argv[1], argv[2]);
    return (int)(cli_console_close() ? status : CLI_FAULT);
}
