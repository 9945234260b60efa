#include "cli/common/files.h"

#include "formats/files/file.h"
#include "formats/files/output.h"
#include "vm/base/text.h"

#include <string.h>

bool cli_paths_add(cli_paths *paths, const char *path) {
    char *copy = strdup(path);
    if (!copy || !mm_array_push(paths, copy)) {
        free(copy);
        return false;
    }
    return true;
}

void cli_paths_free(cli_paths *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        free(paths->items[i]);
    }
    free(paths->items);
    *paths = (cli_paths){0};
}

bool cli_read_file(const char *path, const mm_limits *limits, mm_limit limit, mm_buffer *out,
                   mm_report *report) {
    return mm_file_load(path, limits, limit, (mm_location){0}, out, report);
}

bool cli_check_output(const char *output, const cli_paths *inputs, mm_report *report) {
    for (size_t i = 0; i < inputs->count; i++) {
        if (mm_same_file(output, inputs->items[i])) {
            return mm_report_error(report, output,
                                   "the output would replace the input '%s'; name another file",
                                   inputs->items[i]);
        }
    }
    return true;
}

bool cli_has_extension(const char *path, const char *extension) {
    const size_t size = strlen(path);
    const size_t tail = strlen(extension);
    return size >= tail && mm_text_is_word(path + size - tail, tail, extension);
}

size_t cli_stem_size(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (size_t)(dot - path) : strlen(path);
}
