/* URIs and the files that they stand for. Each function appends to `out`. */
#ifndef MM_CLI_LSP_URI_H
#define MM_CLI_LSP_URI_H

#include "vm/base/buffer.h"

/* A buffer that is in no file, such as "untitled:1", gets a path in a folder that does not exist.
 */
void lsp_path_of_uri(const char *uri, mm_buffer *out);

/* The path is absolute. */
void lsp_uri_of_path(const char *path, mm_buffer *out);

/* The library is inside mm, but an editor can only open a file. This makes a read-only copy of
 * "std/NAME.mm" in the user's cache, and gives its path. False if that cannot be written. */
bool lsp_copy_std_file(const char *std_path, mm_buffer *out);

#endif
