/* Finding golden tests. NAME.golden tests NAME.mm, and so does each NAME.CASE.golden that has no
 * NAME.CASE.mm. Where there is no source, a .mmb serves. */
#ifndef MM_CLI_GOLDEN_SEARCH_H
#define MM_CLI_GOLDEN_SEARCH_H

#include "cli/common/files.h"

bool cli_is_folder(const char *path);

/* Adds the golden files of a program, or all those in a folder and below it, in order of name.
 * False, with the cause in `report`, if a folder cannot be read. */
bool cli_find_goldens(const char *path, cli_paths *goldens, mm_report *report);

/* The same, for the .mm files in a folder and below it. */
bool cli_find_sources(const char *folder, cli_paths *sources, mm_report *report);

/* Fills the empty `program` with the path of a golden file's program. False if there is none. */
bool cli_find_program(const char *golden, mm_buffer *program);

#endif
