/* The terminal and its signals. Results go to standard output, and all else to standard error. */
#ifndef MM_CLI_COMMON_CONSOLE_H
#define MM_CLI_COMMON_CONSOLE_H

#include "vm/base/buffer.h"

#include <motionmachine/world.h>

/* Writes results. False once standard output has failed, when there is no use in going on. */
bool cli_write(const char *text, size_t size);

/* Makes spaces of the characters by which a stranger's file could steer the terminal. */
void cli_blank_controls(mm_buffer *text);

/* Prints the report's messages, and clears it. */
void cli_print_report(mm_report *report);

/* Prints a line; `user` is unused. */
mm_print_function cli_print_line;

/* Shows a bar with the time left, if standard error is a terminal and the work proves slow. It is
 * cheap enough to call for each frame. The bar makes way for the two functions above, and goes
 * when `done` reaches `total` or the command ends. */
void cli_progress(const char *label, uint64_t done, uint64_t total);
void cli_progress_end(void);

/* A command calls this before it makes a file. From then on Ctrl-C, SIGTERM and SIGHUP only make
 * cli_interrupted() true, and the command removes what is unfinished and returns; cli_main() then
 * ends the process by that signal. Another signal, a second or more later, ends it at once. */
void cli_catch_interrupts(void);
bool cli_interrupted(void);

/* For when no file is unfinished: a signal, even one already caught, ends the process again. */
void cli_release_interrupts(void);

/* For cli_main(), around a command. In between, a write to a closed pipe fails with EPIPE instead
 * of ending the process. Closing is false, after saying why, if standard output was not written;
 * but a reader that has seen enough, as `head` has, is no failure. */
void cli_console_open(void);
bool cli_console_close(void);

#endif
