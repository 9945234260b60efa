#include "formats/files/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    LONGEST_LINK = 4096,
    MOST_TEMPORARY_NAMES = 100000
};

bool mm_report_errno(mm_report *report, const char *path, const char *what, int error) {
    char cause[128] = "";
    strerror_r(error, cause, sizeof cause);
    return mm_report_error(report, path, "%s: %s", what, cause);
}

/* The helpers that return an int give 0 or an errno. */

static bool report_failure(mm_report *report, const char *path, int error) {
    return mm_report_errno(report, path, "cannot write", error);
}

static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Unlike realpath(), this also follows a link to a file that does not exist yet. */
static int follow_links(mm_buffer *path) {
    for (int links = 0; links < MOST_LINKS && !path->failed; links++) {
        char next[LONGEST_LINK];
        const ssize_t size = readlink(mm_buffer_text(path), next, sizeof next);
        if (size <= 0) {
            return 0;
        }
        path->size = next[0] == '/' ? 0 : folder_length(mm_buffer_text(path));
        mm_buffer_append(path, next, (size_t)size);
    }
    return path->failed ? ENOMEM : ELOOP;
}

/* Makes an empty file of a new name in the target's folder. On failure `name` is left empty. */
static int create_beside(const char *target, mm_buffer *name, int *descriptor) {
    int error = EEXIST;
    for (int attempt = 0; error == EEXIST && attempt < MOST_TEMPORARY_NAMES; attempt++) {
        mm_buffer_clear(name);
        mm_buffer_append(name, target, folder_length(target));
        mm_buffer_printf(name, ".mm-%jd-%d.tmp", (intmax_t)getpid(), attempt);
        if (name->failed) {
            error = ENOMEM;
            break;
        }
        *descriptor = open(name->bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        error = *descriptor < 0 ? errno : 0;
    }
    if (error) {
        mm_buffer_clear(name);
    }
    return error;
}

static int open_descriptor(mm_output *output, const char *path, int *descriptor) {
    struct stat earlier;
    const bool exists = stat(path, &earlier) == 0;
    if (!exists && (errno != ENOENT || path[0] == '\0')) {
        return errno;
    }
    int error = follow_links(&output->target);
    if (error) {
        return error;
    }
    const char *target = mm_buffer_text(&output->target);
    if (exists && !mm_same_file(path, target)) {
        *descriptor = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
        return *descriptor < 0 ? errno : 0;
    }
    if (exists && access(target, W_OK) != 0) {
        return errno;
    }
    output->replaces = exists;
    error = create_beside(target, &output->temporary, descriptor);
    if (!error && exists) {
        fchmod(*descriptor, earlier.st_mode & 0777); /* some file systems have no permissions */
    }
    return error;
}

bool mm_output_open(mm_output *output, const char *path, mm_report *report) {
    *output = (mm_output){0};
    mm_buffer_append_text(&output->name, path);
    mm_buffer_append_text(&output->target, path);
    int descriptor = -1;
    int error = output->name.failed ? ENOMEM : open_descriptor(output, path, &descriptor);
    if (!error) {
        output->file = fdopen(descriptor, "wb");
        if (output->file) {
            return true;
        }
        error = errno;
        close(descriptor);
    }
    mm_output_discard(output);
    return report_failure(report, path, error);
}

static void note_failure(mm_output *output, bool failed) {
    if (failed && !output->error) {
        output->error = errno ? errno : EIO;
    }
}

void mm_output_write(mm_output *output, const void *bytes, size_t size) {
    if (size > 0 && !output->error) {
        note_failure(output, fwrite(bytes, 1, size, output->file) != size);
    }
}

const char *mm_output_place(const mm_output *output) {
    return mm_buffer_text(output->temporary.size > 0 ? &output->temporary : &output->name);
}

bool mm_output_finish(mm_output *output, mm_report *report) {
    if (output->file) {
        note_failure(output, fflush(output->file) != 0);
        /* Waiting for the disk is slow, and matters only where there is something to lose. */
        note_failure(output,
                     output->replaces && fsync(fileno(output->file)) != 0 && errno != EINVAL);
        note_failure(output, fclose(output->file) != 0);
        output->file = NULL;
    }
    return !output->error || report_failure(report, mm_buffer_text(&output->name), output->error);
}

static int set_aside(mm_output *output) {
    int descriptor = -1;
    int error = create_beside(output->target.bytes, &output->backup, &descriptor);
    if (error) {
        return error;
    }
    close(descriptor);
    if (rename(output->target.bytes, output->backup.bytes) != 0) {
        error = errno;
        unlink(output->backup.bytes);
        mm_buffer_clear(&output->backup);
    }
    return error;
}

static int put_in_place(mm_output *output, bool may_be_undone) {
    if (output->temporary.size == 0) {
        return 0;
    }
    const int error = may_be_undone && output->replaces ? set_aside(output) : 0;
    if (error) {
        return error;
    }
    return rename(output->temporary.bytes, output->target.bytes) == 0 ? 0 : errno;
}

static void undo(const mm_output *output, bool placed) {
    if (output->backup.size > 0) {
        rename(output->backup.bytes, output->target.bytes);
    } else if (placed && output->temporary.size > 0) {
        unlink(output->target.bytes);
    }
}

bool mm_output_commit(mm_output *outputs, size_t count, mm_report *report) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = mm_output_finish(&outputs[i], report);
    }
    size_t placed = 0;
    while (ok && placed < count) {
        const int error = put_in_place(&outputs[placed], placed + 1 < count);
        ok = !error || report_failure(report, mm_buffer_text(&outputs[placed].name), error);
        placed += ok;
    }
    for (size_t i = 0; i < count; i++) {
        if (!ok) {
            undo(&outputs[i], i < placed);
        } else if (outputs[i].backup.size > 0) {
            unlink(outputs[i].backup.bytes);
        }
        if (i < placed) {
            mm_buffer_clear(&outputs[i].temporary); /* another thread may have that name by now */
        }
        mm_output_discard(&outputs[i]);
    }
    return ok;
}

void mm_output_discard(mm_output *output) {
    if (output->file) {
        fclose(output->file);
    }
    if (output->temporary.size > 0) {
        unlink(output->temporary.bytes);
    }
    mm_buffer_free(&output->name);
    mm_buffer_free(&output->target);
    mm_buffer_free(&output->temporary);
    mm_buffer_free(&output->backup);
    *output = (mm_output){0};
}

bool mm_output_save(const char *path, const void *bytes, size_t size, mm_report *report) {
    mm_output output;
    if (!mm_output_open(&output, path, report)) {
        return false;
    }
    mm_output_write(&output, bytes, size);
    return mm_output_commit(&output, 1, report);
}

bool mm_path_find_free(const char *path, mm_buffer *numbered) {
    const char *name = path + folder_length(path);
    const char *dot = strrchr(name, '.');
    const char *extension = dot && dot > name ? dot : name + strlen(name);
    const size_t start = numbered->size;
    struct stat taken;
    size_t number = 0;
    do {
        numbered->size = start;
        mm_buffer_append(numbered, path, (size_t)(extension - path));
        mm_buffer_printf(numbered, "-%zu%s", ++number, extension);
    } while (!numbered->failed && lstat(numbered->bytes + start, &taken) == 0);
    return !numbered->failed;
}

bool mm_file_keep_aside(const char *path, mm_buffer *new_path, mm_report *report) {
    const size_t start = new_path->size;
    if (!mm_path_find_free(path, new_path)) {
        return mm_report_no_memory(report);
    }
    return rename(path, new_path->bytes + start) == 0 ||
           mm_report_errno(report, path, "cannot keep it under another name", errno);
}

bool mm_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
