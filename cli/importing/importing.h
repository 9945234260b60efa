/* The parts of `mm import` that need the assembler. */
#ifndef MM_CLI_IMPORTING_IMPORTING_H
#define MM_CLI_IMPORTING_IMPORTING_H

#include "formats/import/program_text.h"
#include "vm/base/limits.h"
#include "vm/base/report.h"

/* Whether a program may declare this name without hiding anything built in. */
bool cli_is_free_name(const char *name);

/* Appends a program, to lie at `output`, that shows the model at `path` and plays its first clip.
 * False, with the cause in `report`, if the model does not load. */
bool cli_write_model_program(const char *path, const char *output, const mm_program_style *style,
                             const mm_limits *limits, mm_buffer *out, mm_report *report);

#endif
