#include "formats/files/file.h"

#include "vm/base/text.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static int read_stream(FILE *file, uint64_t most, mm_buffer *out) {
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
    const int cause = read_stream(file, most, out);
    fclose(file);
    return cause;
}

bool mm_file_load(const char *path, const mm_limits *limits, mm_limit limit, mm_location where,
                  mm_buffer *out, mm_report *report) {
    const mm_limits in_force = mm_limits_or_defaults(limits);
    const int cause = mm_file_read(path, in_force.most[limit], out);
    if (cause == 0) {
        return true;
    }
    if (cause == ENOMEM) {
        return mm_report_no_memory(report);
    }
    const mm_limit_text too_large = mm_limit_message(&in_force, limit);
    const char *why = cause == EFBIG ? too_large.text : strerror(cause);
    if (!where.file) {
        return mm_report_error(report, path, "cannot read the file: %s", why);
    }
    return mm_report_at(report, MM_ERROR, where, "cannot read '%s': %s", path, why);
}

bool mm_path_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

/* Respells the last step of `path`, which starts at `step`, as the one entry of its folder that
 * differs only in letter case. */
static void match_case(char *path, char *step) {
    const size_t size = strlen(step);
    const char first = *step;
    *step = '\0';
    DIR *folder = opendir(step == path ? "." : path);
    *step = first;
    if (!folder) {
        return;
    }
    char match[sizeof((struct dirent *)NULL)->d_name];
    size_t matches = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (size <= sizeof match && mm_text_is_word(step, size, entry->d_name)) {
            memcpy(match, entry->d_name, size);
            matches++;
        }
    }
    closedir(folder);
    if (matches == 1) {
        memcpy(step, match, size);
    }
}

static void append_step(mm_buffer *path, const char *step, size_t size) {
    const size_t start = path->size;
    mm_buffer_append(path, step, size);
    if (size > 0 && !path->failed && !mm_path_exists(path->bytes)) {
        match_case(path->bytes, path->bytes + start);
    }
}

char *mm_path_resolve(const char *naming_file, const char *written) {
    mm_buffer path = {0};
    const char *last_slash = strrchr(naming_file, '/');
    const bool relative = written[0] != '/';
    mm_buffer_append(&path, naming_file,
                     relative && last_slash ? (size_t)(last_slash + 1 - naming_file) : 0);
    mm_buffer_append_text(&path, relative ? "" : "/");
    while (*written != '\0') {
        const size_t size = strcspn(written, "/\\");
        const bool is_last = written[size] == '\0';
        if (is_last || size > 1 || (size == 1 && *written != '.')) {
            append_step(&path, written, size);
            mm_buffer_append_text(&path, is_last ? "" : "/");
        }
        written += size + !is_last;
    }
    if (path.size == 0) {
        mm_buffer_append_char(&path, '.');
    }
    if (path.failed) {
        mm_buffer_free(&path);
    }
    return path.bytes;
}

const char *mm_path_base_name(const char *path) {
    const char *name = path;
    for (; *path != '\0'; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}
