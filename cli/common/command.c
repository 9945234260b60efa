#include "cli/common/command.h"

#include "cli/common/console.h"
#include "cli/common/help.h"
#include "vm/base/report.h"
#include "vm/base/spelling.h"

#include <stdio.h>
#include <string.h>

/* A command line being parsed. */
typedef struct parser {
    cli_call call;
    void *own_options;
    char **next;   /* the arguments that are left end with NULL */
    bool answered; /* --help or --version was */
} parser;

cli_status cli_wrong_call(const cli_call *call, const char *format, ...) {
    mm_report report = {0};
    va_list arguments;
    va_start(arguments, format);
    mm_report_vat(&report, MM_SEVERITY_ERROR, (mm_location){.file = call->command->name}, format,
                  arguments);
    va_end(arguments);
    cli_print_report(&report);
    mm_buffer_free(&report.text);
    fprintf(stderr, "Try '%s --help'.\n", call->command->name);
    return CLI_WRONG_CALL;
}

static cli_status refuse_unknown(const cli_call *call, const char *name, size_t size) {
    const cli_tables tables = cli_command_tables(call->command);
    mm_spelling spelling = mm_spelling_of(name, size);
    mm_spelling_consider(&spelling, "--help");
    for (size_t i = 0; i < CLI_TABLE_COUNT; i++) {
        for (const cli_option *option = tables.at[i]; option && option->name; option++) {
            mm_spelling_consider(&spelling, option->name);
        }
    }
    if (spelling.nearest) {
        return cli_wrong_call(call, "unknown option '%.*s'; did you mean '%s'?", (int)size, name,
                              spelling.nearest);
    }
    return cli_wrong_call(call, "unknown option '%.*s'", (int)size, name);
}

/* `attached` is what follows the = in --name=value, or NULL. */
static cli_status take_value(parser *p, const cli_option *option, const char *attached,
                             void *values) {
    if (attached && !option->value) {
        return cli_wrong_call(&p->call, "%s takes no value", option->name);
    }
    if (option->value && !attached && !*p->next) {
        return cli_wrong_call(&p->call, "%s needs a value: %s %s", option->name, option->name,
                              option->value);
    }
    const char *text = option->value && !attached ? *p->next++ : attached;
    const char *expected = cli_option_read(option, text, values);
    if (expected) {
        return cli_wrong_call(&p->call, "%s needs %s, not '%s'", option->name, expected,
                              text ? text : "");
    }
    return CLI_OK;
}

static cli_status take_option(parser *p, const char *argument) {
    const size_t size = strcspn(argument, "=");
    const char *attached = argument[size] == '=' ? argument + size + 1 : NULL;
    const cli_tables tables = cli_command_tables(p->call.command);
    for (size_t i = 0; i < CLI_TABLE_COUNT; i++) {
        const cli_option *option = cli_option_find(tables.at[i], argument, size);
        if (option) {
            return take_value(p, option, attached, i == 0 ? p->own_options : &p->call.settings);
        }
    }
    return refuse_unknown(&p->call, argument, size);
}

cli_status cli_missing_file(const cli_call *call) {
    return cli_wrong_call(call, "no file is named; the usage is %s %s", call->command->name,
                          call->command->operands);
}

static cli_status check_files(const cli_call *call) {
    const cli_command *command = call->command;
    if (call->file_count == 0 && !command->may_lack_files) {
        return cli_missing_file(call);
    }
    for (size_t i = 0; i < call->file_count; i++) {
        if (*call->files[i] == '\0') {
            return cli_wrong_call(call, "a file's name is empty");
        }
    }
    if (call->file_count > 1 && !command->many_files) {
        return cli_wrong_call(call, "it takes one file, but both '%s' and '%s' are named",
                              call->files[0], call->files[1]);
    }
    return CLI_OK;
}

/* Moves the files to the front of `arguments`. */
static cli_status parse(parser *p, char **arguments) {
    bool only_files = false;
    p->call.files = arguments;
    for (p->next = arguments; *p->next;) {
        char *argument = *p->next++;
        if (only_files || argument[0] != '-' || argument[1] == '\0') {
            arguments[p->call.file_count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            only_files = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            cli_print_help(p->call.command);
            p->answered = true;
            return CLI_OK;
        } else if (strcmp(argument, "--version") == 0) {
            cli_print_version();
            p->answered = true;
            return CLI_OK;
        } else if (take_option(p, argument) != CLI_OK) {
            return CLI_WRONG_CALL;
        }
    }
    return check_files(&p->call);
}

static cli_status parse_and_run(const cli_command *command, char **arguments, void *own_options) {
    parser p = {.call = {command, .options = own_options, .settings = cli_settings_default()},
                .own_options = own_options};
    cli_status status = parse(&p, arguments);
    if (status == CLI_OK && !p.answered) {
        status = command->run(&p.call);
    }
    cli_settings_free(&p.call.settings);
    return status;
}

int cli_main(const cli_command *command, int argument_count, char **arguments) {
    char *none[] = {NULL};
    void *own_options = calloc(1, command->defaults_size + 1);
    if (!own_options) {
        fputs("error: out of memory\n", stderr);
        return CLI_FAULT;
    }
    if (command->defaults) {
        memcpy(own_options, command->defaults, command->defaults_size);
    }
    cli_console_open();
    const cli_status status =
        parse_and_run(command, argument_count > 0 ? arguments : none, own_options);
    free(own_options);
    return (int)(cli_console_close() || status != CLI_OK ? status : CLI_FAULT);
}
