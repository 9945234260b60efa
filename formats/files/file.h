/* Paths, and reading from the disk. What a program names is read through host.h instead. */
#ifndef MM_FORMATS_FILES_FILE_H
#define MM_FORMATS_FILES_FILE_H

#include "vm/base/limits.h"
#include "vm/base/report.h"

#include <stdio.h>

/* Fills the empty `out` with a file or pipe. Returns 0, or the cause as an errno value: EFBIG past
 * `most` bytes, which for a plain file is known before reading. The caller frees `out` either way.
 */
int mm_file_read(const char *path, uint64_t most, mm_buffer *out);
int mm_stream_read(FILE *file, uint64_t most, mm_buffer *out);

/* As mm_file_read(), up to `limit`. A failure is an error at `where`, the place that names the
 * file; with a zeroed `where`, it is about the file itself. */
bool mm_file_load(const char *path, const mm_limits *limits, mm_limit limit, mm_location where,
                  mm_buffer *out, mm_report *report);

/* Reports a `cause` that mm_file_read() gave, as mm_file_load() does, and returns false. */
bool mm_report_unread(mm_report *report, mm_location where, const char *path, int cause,
                      const mm_limits *limits, mm_limit limit);

bool mm_path_exists(const char *path);

/* Takes the name of a file or folder, which lasts for the call, and need not end in a NUL. */
typedef void mm_entry_visitor(const char *name, size_t size, void *state);

/* Visits what a folder holds, in no order. A name may come more than once. */
void mm_folder_list(const char *folder, mm_entry_visitor *visit, void *state);

/* The one spelling that every path of a file shares, through symbolic links too. The file need not
 * exist. The caller frees it; NULL when memory runs out. */
char *mm_path_canonical(const char *path);

/* Likewise, from the text alone: with no `.`, and no `..` that follows a folder's name. */
char *mm_path_normalise(const char *path);

/* How many bytes make a path absolute: those of `/`, or on Windows of `C:\` too; else 0. */
size_t mm_path_root_size(const char *path);

/* How many bytes name the file's folder, with the separator after it. */
size_t mm_path_folder_size(const char *path);

/* What follows the last slash or backslash. */
const char *mm_path_base_name(const char *path);

#endif
