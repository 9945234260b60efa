#include "cli/golden/search.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct search {
    const char *extension;
    const char *program; /* whose golden files are wanted; NULL for all files, at any depth */
    cli_paths *found;
    mm_report *report;
} search;

bool cli_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool try_extension(mm_buffer *out, const char *path, size_t stem, const char *extension) {
    mm_buffer_clear(out);
    mm_buffer_append(out, path, stem);
    mm_buffer_append_text(out, extension);
    return !out->failed && access(out->bytes, F_OK) == 0;
}

static bool try_stem(mm_buffer *out, const char *path, size_t stem) {
    return try_extension(out, path, stem, ".mm") || try_extension(out, path, stem, ".mmb");
}

bool cli_find_program(const char *golden, mm_buffer *program) {
    const size_t stem = cli_stem_size(golden);
    if (try_stem(program, golden, stem)) {
        return true;
    }
    try_extension(program, golden, stem, "");
    return try_stem(program, golden, cli_stem_size(mm_buffer_text(program)));
}

static bool same_stem(const char *a, const char *b) {
    const size_t size = cli_stem_size(a);
    return size == cli_stem_size(b) && memcmp(a, b, size) == 0;
}

static bool is_wanted(const search *s, const char *path) {
    if (!cli_has_extension(path, s->extension)) {
        return false;
    }
    if (!s->program || same_stem(path, s->program)) {
        return true;
    }
    mm_buffer program = {0};
    const bool wanted = cli_find_program(path, &program) && same_stem(program.bytes, s->program);
    mm_buffer_free(&program);
    return wanted;
}

static bool search_folder(const search *s, const char *prefix);

/* A link to a folder is not followed, so no search goes round for ever. */
static bool visit(const search *s, const char *prefix, const char *name) {
    mm_buffer path = {0};
    mm_buffer_printf(&path, "%s%s", prefix, name);
    struct stat status;
    const bool is_folder = lstat(mm_buffer_text(&path), &status) == 0 && S_ISDIR(status.st_mode);
    mm_buffer_append_text(&path, is_folder ? "/" : "");
    bool done = true;
    if (path.failed || (is_wanted(s, path.bytes) && !cli_paths_add(s->found, path.bytes))) {
        done = mm_report_no_memory(s->report);
    } else if (is_folder && !s->program) {
        done = search_folder(s, path.bytes);
    }
    mm_buffer_free(&path);
    return done;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* `prefix` is empty, or ends in a slash. */
static bool search_folder(const search *s, const char *prefix) {
    const char *folder = *prefix != '\0' ? prefix : ".";
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    bool done = count >= 0 ||
                mm_report_error(s->report, folder, "cannot read this folder: %s", strerror(errno));
    for (int i = 0; i < count; i++) {
        done = visit(s, prefix, entries[i]->d_name) && done;
        free(entries[i]);
    }
    free(entries);
    return done;
}

static bool search_path(const search *s, const char *path) {
    const char *slash = strrchr(path, '/');
    mm_buffer prefix = {0};
    if (s->program) {
        mm_buffer_append(&prefix, path, slash ? (size_t)(slash + 1 - path) : 0);
    } else {
        mm_buffer_printf(&prefix, "%s%s", path, slash && slash[1] == '\0' ? "" : "/");
    }
    const bool done =
        prefix.failed ? mm_report_no_memory(s->report) : search_folder(s, mm_buffer_text(&prefix));
    mm_buffer_free(&prefix);
    return done;
}

bool cli_find_goldens(const char *path, cli_paths *goldens, mm_report *report) {
    const search s = {".golden", cli_is_folder(path) ? NULL : path, goldens, report};
    return search_path(&s, path);
}

bool cli_find_sources(const char *folder, cli_paths *sources, mm_report *report) {
    const search s = {".mm", NULL, sources, report};
    return search_path(&s, folder);
}
