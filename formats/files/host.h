/* Where the assembler and the importers get their files. The disk is one host; a set of files in
 * memory, such as an editor's unsaved buffers or a browser's project, is another. */
#ifndef MM_FORMATS_FILES_HOST_H
#define MM_FORMATS_FILES_HOST_H

#include "formats/files/file.h"
#include "vm/base/array.h"

/* Wherever a host is asked for, NULL means the disk. Each function gets `user` first. */
typedef struct mm_file_host {
    /* As mm_file_read(). */
    int (*read)(void *user, const char *path, uint64_t most, mm_buffer *out);
    /* Whether there is a file or a folder at `path`. */
    bool (*exists)(void *user, const char *path);
    /* As mm_folder_list(). It may be NULL; names must then have their exact letter case. */
    void (*list)(void *user, const char *folder, mm_entry_visitor *visit, void *state);
    /* As mm_path_canonical(). */
    char *(*canonical)(void *user, const char *path);
    void *user;
    /* NULL, or a flag that `exists` and `list` set when memory runs out, and their answer may be
     * wrong. The assembler then fails for that reason, and clears it. */
    bool *lacks_memory;
} mm_file_host;

extern const mm_file_host mm_disk;

int mm_files_read(const mm_file_host *host, const char *path, uint64_t most, mm_buffer *out);
bool mm_files_exist(const mm_file_host *host, const char *path);
void mm_files_list(const mm_file_host *host, const char *folder, mm_entry_visitor *visit,
                   void *state);
char *mm_files_canonical(const mm_file_host *host, const char *path);

/* As mm_file_load(). */
bool mm_files_load(const mm_file_host *host, const char *path, const mm_limits *limits,
                   mm_limit limit, mm_location where, mm_buffer *out, mm_report *report);

/* The path of the file that `naming_file` calls `written`, for the caller to free(). It counts from
 * that file's folder unless it is absolute. A backslash is a separator, and a step that does not
 * exist as spelt takes the letter case of the only entry that matches. The file need not exist.
 * NULL when memory runs out. */
char *mm_files_resolve(const mm_file_host *host, const char *naming_file, const char *written);

/* ---- Files in memory ---- */

typedef struct mm_memory_file {
    char *path; /* canonical */
    mm_buffer bytes;
} mm_memory_file;

/* A zeroed set is empty. Its folders are those that its paths mention. */
typedef struct mm_file_set {
    MM_ARRAY(mm_memory_file) files;
    const mm_file_host *fallback; /* has the files that the set lacks; NULL for no others */
    bool lacks_memory;
} mm_file_set;

/* Copies a file in, in place of any at that path. False, changing nothing, when memory runs out. */
bool mm_file_set_put(mm_file_set *set, const char *path, const void *bytes, size_t size);
void mm_file_set_remove(mm_file_set *set, const char *path);
void mm_file_set_free(mm_file_set *set);

/* It points at the set, and so sees later changes. */
mm_file_host mm_file_set_host(mm_file_set *set);

#endif
