/* From the shared options to a world. */
#ifndef MM_CLI_COMMON_WORLD_H
#define MM_CLI_COMMON_WORLD_H

#include "cli/common/command.h"
#include "vm/base/report.h"

#include <motionmachine/world.h>

/* A world with the settings' seed, limits, threads, variables and input file, whose `print` lines
 * and progress go to standard error. The caller owns it. Anything but CLI_OK leaves *world NULL,
 * and the cause in `report`: CLI_WRONG_CALL is for a --set of a variable that the program lacks. */
cli_status cli_world_new(const mm_program *program, const cli_settings *settings, mm_world **world,
                         mm_report *report);

/* The name of a program's main file, for messages. */
const char *cli_program_file(const mm_program *program);

#endif
