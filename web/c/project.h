/* The page's files, which are all that a program can reach, and assembling them. */
#ifndef MM_WEB_PROJECT_H
#define MM_WEB_PROJECT_H

#include "grammar/tree/options.h"
#include "web/c/bridge.h"

/* Those that return bool give false when memory runs out. */
WEB_EXPORT bool web_put_file(const char *path, const void *bytes, size_t size);
WEB_EXPORT void web_remove_file(const char *path);
WEB_EXPORT bool web_set_main(const char *path);

typedef struct web_project {
    const char *main;
    const mm_assembly_options *options; /* with the files as its host */
    uint64_t revision;                  /* counts changes */
} web_project;

/* It lasts until the next change. */
web_project web_get_project(void);

/* Assembles the main file, or checks it if it is a .mmb. The reply is the .mmb; false, with
 * messages, if there is none. */
WEB_EXPORT bool web_assemble(void);

/* Replies with what names.h keeps of the last program. */
WEB_EXPORT bool web_take_names(void);

#endif
