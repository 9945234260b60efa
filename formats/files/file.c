#define _XOPEN_SOURCE 700 /* for realpath() */

#include "formats/files/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int mm_stream_read(FILE *file, uint64_t most, mm_buffer *out) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0) {
        return errno;
    }
    if (S_ISREG(status.st_mode) && (uint64_t)status.st_size > most) {
        return EFBIG;
    }
    char block[1 << 14];
    size_t got;
    do {
        got = fread(block, 1, sizeof block, file);
        if (ferror(file)) {
            return errno;
        }
        if (got > most - out->size) {
            return EFBIG;
        }
        mm_buffer_append(out, block, got);
    } while (got == sizeof block && !out->failed);
    return out->failed ? ENOMEM : 0;
}

int mm_file_read(const char *path, uint64_t most, mm_buffer *out) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    const int cause = mm_stream_read(file, most, out);
    fclose(file);
    return cause;
}

bool mm_file_load(const char *path, const mm_limits *limits, mm_limit limit, mm_location where,
                  mm_buffer *out, mm_report *report) {
    const int cause = mm_file_read(path, mm_limits_or_defaults(limits).most[limit], out);
    return cause == 0 || mm_report_unread(report, where, path, cause, limits, limit);
}

bool mm_report_unread(mm_report *report, mm_location where, const char *path, int cause,
                      const mm_limits *limits, mm_limit limit) {
    const mm_limits in_force = mm_limits_or_defaults(limits);
    if (cause == ENOMEM) {
        return mm_report_no_memory(report);
    }
    const mm_limit_text too_large = mm_limit_message(&in_force, limit);
    const char *why = cause == EFBIG ? too_large.text : strerror(cause);
    if (!where.file) {
        return mm_report_error(report, path, "cannot read the file: %s", why);
    }
    return mm_report_at(report, MM_SEVERITY_ERROR, where, "cannot read '%s': %s", path, why);
}

bool mm_path_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

void mm_folder_list(const char *folder, mm_entry_visitor *visit, void *state) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(entry->d_name, strlen(entry->d_name), state);
        }
    }
    closedir(entries);
}

#ifdef _WIN32

#define SEPARATORS "/\\"

size_t mm_path_root_size(const char *path) {
    const size_t drive = path[0] != '\0' && path[1] == ':' ? 2 : 0;
    const size_t slashes = strspn(path + drive, SEPARATORS); /* two start a server's name */
    return slashes > 0 ? drive + slashes : 0;
}

char *mm_path_canonical(const char *path) {
    char *full = _fullpath(NULL, path, 0);
    char *canonical = mm_path_normalise(full ? _strlwr(full) : path);
    free(full);
    return canonical;
}

#else

#define SEPARATORS "/"

size_t mm_path_root_size(const char *path) {
    return path[0] == '/';
}

char *mm_path_canonical(const char *path) {
    char *real = realpath(path, NULL);
    return real || errno == ENOMEM ? real : mm_path_normalise(path);
}

#endif

size_t mm_path_folder_size(const char *path) {
    size_t size = strlen(path);
    while (size > 0 && !strchr(SEPARATORS, path[size - 1])) {
        size--;
    }
    return size;
}

char *mm_path_normalise(const char *path) {
    const size_t root = mm_path_root_size(path);
    char *out = malloc(strlen(path) + 1);
    if (!out) {
        return NULL;
    }
    memcpy(out, path, root);
    out[root] = '\0';
    size_t size = root;
    for (path += root; *path != '\0'; path += strspn(path, SEPARATORS)) {
        const size_t step = strcspn(path, SEPARATORS);
        const size_t last = root + mm_path_folder_size(out + root);
        if (step == 2 && strncmp(path, "..", 2) == 0 && size > root &&
            strcmp(out + last, "..") != 0) {
            size = last > root ? last - 1 : root;
        } else if (step > 1 || (step == 1 && *path != '.')) {
            if (size > root) {
                out[size++] = '/';
            }
            memcpy(out + size, path, step);
            size += step;
        }
        out[size] = '\0';
        path += step;
    }
    return out;
}

const char *mm_path_base_name(const char *path) {
    const char *name = path;
    for (; *path != '\0'; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}
