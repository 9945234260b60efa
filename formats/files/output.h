/* Output files that appear whole or not at all. The bytes go to a temporary file beside the real
 * one, which a rename then replaces, so a failure leaves an earlier file as it was.
 *
 * A symbolic link is followed, and stays. An earlier file keeps its permissions, and is refused if
 * they forbid writing. What is not a regular file, such as /dev/null or a pipe, is written to
 * directly. Different threads may write different outputs. */
#ifndef MM_FORMATS_FILES_OUTPUT_H
#define MM_FORMATS_FILES_OUTPUT_H

#include "vm/base/report.h"

#include <stdio.h>

/* A zeroed output is closed. */
typedef struct mm_output {
    FILE *file;
    mm_buffer name;      /* as the user gave it */
    mm_buffer target;    /* with links followed */
    mm_buffer temporary; /* empty if the target is written to directly */
    mm_buffer backup;    /* the earlier file, while others are being committed */
    bool replaces;
    int error; /* the first failed write's errno */
} mm_output;

/* Writes one whole file. Here and below, false comes with the cause in `report`. */
bool mm_output_save(const char *path, const void *bytes, size_t size, mm_report *report);

/* On failure the output is left closed. Otherwise, commit or discard it. */
bool mm_output_open(mm_output *output, const char *path, mm_report *report);

/* A failure is kept until the output is finished or committed. */
void mm_output_write(mm_output *output, const void *bytes, size_t size);

/* The path that another process should write to, in place of mm_output_write(). */
const char *mm_output_place(const mm_output *output);

/* Ends the writing and gives back the descriptor, for when there are many to commit together. */
bool mm_output_finish(mm_output *output, mm_report *report);

/* Puts all of the outputs in place, or none, and closes them either way. */
bool mm_output_commit(mm_output *outputs, size_t count, mm_report *report);

/* Closes it and removes what was written. It accepts an output that is closed. */
void mm_output_discard(mm_output *output);

/* Renames a file to the first free name of the form STEM-1.EXT, which it appends to `new_path`. It
 * is for a file that is in an output's way, and holds work that would be lost. */
bool mm_file_keep_aside(const char *path, mm_buffer *new_path, mm_report *report);

/* Appends the first name of that form that nothing has. False when memory runs out. */
bool mm_path_find_free(const char *path, mm_buffer *numbered);

/* Whether both paths lead to one regular file, as when an output would replace its own input. */
bool mm_same_file(const char *a, const char *b);

/* Reports `what` went wrong with a file, and the system's words for why. It gives false. */
bool mm_report_errno(mm_report *report, const char *path, const char *what, int error);

#endif
