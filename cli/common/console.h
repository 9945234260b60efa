/* The terminal and its signals. Results go to standard output, and all else to standard error. */
#ifndef MM_CLI_COMMON_CONSOLE_H
#define MM_CLI_COMMON_CONSOLE_H

#include "vm/base/buffer.h"
#include "vm/base/progress.h"

#include <motionmachine/world.h>

/* Writes results. False once standard output has failed, when there is no use in going on. */
bool cli_write(const char *text, size_t size);

/* Makes spaces of the characters by which a stranger's file could steer the terminal. */
void cli_blank_controls(mm_buffer *text);

/* Prints the report's messages, and clears it. */
void cli_print_report(mm_report *report);

/* Prints a line; `user` is unused. */
mm_print_function cli_print_line;

/* How far one piece of work has got. All but the label starts as zero. */
typedef struct cli_meter {
    const char *label;
    size_t first; /* what was done when the clock started */
    size_t done;
    size_t total;
    double start_time;
    double next_time;
} cli_meter;

/* Shows the progress of work that proves slow, with the time left, and cancels it once
 * cli_interrupted(). A terminal gets a bar, which makes way for other output; a log gets a line
 * now and then. It is cheap enough to call for each tick. `meter` must outlive the work. */
mm_progress cli_progress(cli_meter *meter);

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
