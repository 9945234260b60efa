/* Input files: one event a line. */
#ifndef MM_WORLD_INPUT_FILE_H
#define MM_WORLD_INPUT_FILE_H

#include "vm/program/program.h"
#include "vm/world/input.h"

/* Appends a file's events in the order of its lines. `program` gives the names of variables. False,
 * with the causes in `report` under `name`, if any line is wrong. */
bool mm_input_read(const mm_program *program, const void *bytes, size_t size, const char *name,
                   mm_events *events, mm_report *report);

/* Appends a file that reads back as exactly these events. */
void mm_input_write(const mm_program *program, const mm_events *events, mm_buffer *out);

#endif
