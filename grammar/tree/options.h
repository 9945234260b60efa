/* What a caller may choose about one run of the assembler. */
#ifndef MM_TREE_OPTIONS_H
#define MM_TREE_OPTIONS_H

#include "formats/files/host.h"
#include "vm/base/progress.h"

/* Zeroed, it asks for what mm_assemble() does. Each text lasts only for its call. */
typedef struct mm_assembly_options {
    const mm_limits *limits;
    /* Takes each `print` that runs while assembling. */
    void (*print)(const char *line, void *user);
    /* Takes the path of each file that is read or looked for, even if assembly then fails. A path
     * may come more than once. */
    void (*watch)(const char *path, void *user);
    void *user;
    bool refuses_files;        /* nothing is opened: naming any file but one of std/ is an error */
    const mm_file_host *files; /* gives every include and asset; NULL for the disk */
    /* Asked now and then, with a total of 0. If it cancels, assembly fails and reports nothing. */
    mm_progress progress;
} mm_assembly_options;

#endif
