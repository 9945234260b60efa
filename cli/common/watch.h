/* Notices when files are saved. It asks after each by name, so it works on any file system, and
 * whether an editor writes in place or renames a new file over the old. */
#ifndef MM_CLI_COMMON_WATCH_H
#define MM_CLI_COMMON_WATCH_H

#include "cli/common/files.h"

#include <time.h>

/* A zeroed one watches nothing. */
typedef struct cli_watch {
    MM_ARRAY(struct cli_watched) files;
    struct timespec began;
} cli_watch;

/* Call these before and after reading the files, so that a save during the reading is not missed.
 * From then on it watches `paths`, less `ignored`, which may be NULL. */
void cli_watch_begin(cli_watch *watch);
void cli_watch_follow(cli_watch *watch, const cli_paths *paths, const char *ignored);

/* If one has changed, it waits a moment for the writing to end. */
bool cli_watch_has_changed(cli_watch *watch);

void cli_watch_free(cli_watch *watch);

#endif
