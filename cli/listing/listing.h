/* A program as text, for `mm dis`. Both functions append to `out`. */
#ifndef MM_CLI_LISTING_LISTING_H
#define MM_CLI_LISTING_LISTING_H

#include "vm/program/program.h"

/* The duration, variables, state, kinds of actor and assets. */
void cli_list_declarations(const mm_program *program, mm_buffer *out);

/* Every function, between its source lines. */
void cli_list_code(const mm_program *program, mm_buffer *out);

#endif
