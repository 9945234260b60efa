/* mm test --against: a verdict on each of many answers to one exercise. */
#ifndef MM_CLI_MARKING_MARKING_H
#define MM_CLI_MARKING_MARKING_H

#include "cli/common/command.h"
#include "cli/marking/snapshot.h"

typedef struct cli_marking {
    const char *reference;
    const char *times; /* as --time takes them, or NULL */
    cli_criterion by;
    bool json;
} cli_marking;

/* Prints a line for each program that the call names, and for each in the folders that it names. */
cli_status cli_mark(const cli_call *call, const cli_marking *marking);

#endif
