/* Reading whole files, and finding the ones that other files name. */
#ifndef MM_FORMATS_FILES_FILE_H
#define MM_FORMATS_FILES_FILE_H

#include "vm/base/limits.h"
#include "vm/base/report.h"

/* Fills the empty `out` with a file or pipe. Returns 0, or the cause as an errno value: EFBIG past
 * `most` bytes, which for a plain file is known before reading. The caller frees `out` either way.
 */
int mm_file_read(const char *path, uint64_t most, mm_buffer *out);

/* As mm_file_read(), up to `limit`. A failure is an error at `where`, the place that names the
 * file; with a zeroed `where`, it is about the file itself. */
bool mm_file_load(const char *path, const mm_limits *limits, mm_limit limit, mm_location where,
                  mm_buffer *out, mm_report *report);

/* The path of the file that `naming_file` calls `written`, for the caller to free(). It counts from
 * that file's folder unless it is absolute. A backslash is a separator, and a step that does not
 * exist as spelt takes the letter case of the only entry that matches. The file need not exist.
 * NULL when memory runs out. */
char *mm_path_resolve(const char *naming_file, const char *written);

bool mm_path_exists(const char *path);

/* What follows the last slash or backslash. */
const char *mm_path_base_name(const char *path);

#endif
