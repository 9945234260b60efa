/* The files that a command reads. */
#ifndef MM_CLI_COMMON_FILES_H
#define MM_CLI_COMMON_FILES_H

#include "vm/base/array.h"
#include "vm/base/limits.h"
#include "vm/base/report.h"

/* It owns its paths. A zeroed list is empty. */
typedef MM_ARRAY(char *) cli_paths;

/* Adds a copy. False when memory runs out. */
bool cli_paths_add(cli_paths *paths, const char *path);
void cli_paths_free(cli_paths *paths);

/* Fills the empty `out` with a whole file. False, with the cause in `report`, if it cannot be read
 * or has more bytes than `limit` allows. */
bool cli_read_file(const char *path, const mm_limits *limits, mm_limit limit, mm_buffer *out,
                   mm_report *report);

/* False, with the cause in `report`, if writing `output` would replace one of `inputs`, under any
 * name or link. */
bool cli_check_output(const char *output, const cli_paths *inputs, mm_report *report);

/* Whether the path ends in `extension`, such as ".png", in any letter case. */
bool cli_has_extension(const char *path, const char *extension);

/* The length of the path without its last extension. */
size_t cli_stem_size(const char *path);

#endif
