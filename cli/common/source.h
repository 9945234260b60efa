/* Opening a program that may be source. mmplay does without this, and so links no assembler. */
#ifndef MM_CLI_COMMON_SOURCE_H
#define MM_CLI_COMMON_SOURCE_H

#include "cli/common/session.h"

/* Takes a .mm or a .mmb. */
cli_opener cli_open_program;

#endif
