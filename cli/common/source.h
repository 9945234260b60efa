/* Opening a program that may be source. mmplay does without this, and so links no assembler. */
#ifndef MM_CLI_COMMON_SOURCE_H
#define MM_CLI_COMMON_SOURCE_H

#include "cli/common/session.h"
#include "vm/base/progress.h"

/* Takes a .mm or a .mmb. */
cli_opener cli_open_program;

/* The same, but `progress` can cancel the assembling; it then gives NULL, and reports nothing. */
mm_program *cli_open_program_with(const char *path, const mm_limits *limits, cli_paths *inputs,
                                  mm_progress progress, mm_report *report);

#endif
