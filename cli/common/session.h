/* From a command line to a program and its world. cli/common/source.h adds what needs the
 * assembler. */
#ifndef MM_CLI_COMMON_SESSION_H
#define MM_CLI_COMMON_SESSION_H

#include "cli/common/command.h"
#include "cli/common/files.h"
#include "cli/common/world.h"

typedef struct cli_session {
    mm_program *program;
    mm_world *world;  /* NULL for a command that does not share CLI_SHARES_WORLD */
    cli_paths inputs; /* every file that was read */
    mm_report report; /* for the command's own calls too */
} cli_session;

/* Gives the program in a file, which the caller owns; or NULL, with the cause in `report`. Either
 * way, it adds to `inputs`, unless that is NULL, each path that it read or tried to read. */
typedef mm_program *cli_opener(const char *path, const mm_limits *limits, cli_paths *inputs,
                               mm_report *report);

/* For an opener: fills the empty `bytes`, and adds `path` to `inputs`. */
bool cli_read_program(const char *path, const mm_limits *limits, cli_paths *inputs,
                      mm_buffer *bytes, mm_report *report);

/* Takes a .mmb only. */
cli_opener cli_open_bytecode;

/* Opens the call's file, makes its world, and prints the messages so far. Whatever the result, the
 * caller ends with cli_session_close(). */
cli_status cli_session_open(cli_session *session, const cli_call *call, cli_opener *open_program);

/* Prints what is left in the report, frees the session, and returns `status`. */
cli_status cli_session_close(cli_session *session, cli_status status);

#endif
