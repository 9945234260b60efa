#include "formats/import/program_text.h"

#include "formats/files/file.h"

enum {
    DEEPEST_INDENT = 40
};

void mm_write_indent(mm_buffer *out, size_t depth) {
    mm_buffer_printf(out, "%*s", 2 * (depth < DEEPEST_INDENT ? (int)depth : DEEPEST_INDENT), "");
}

static void write_quoted(mm_buffer *out, const char *text, size_t size, bool doubles_braces) {
    mm_buffer_append_char(out, '"');
    for (const char *character = text; character < text + size; character++) {
        if (*character == '"' || *character == '\\') {
            mm_buffer_append_char(out, '\\');
        } else if (doubles_braces && (*character == '{' || *character == '}')) {
            mm_buffer_append_char(out, *character);
        }
        const bool is_control = (unsigned char)*character < ' ' || *character == '\x7f';
        mm_buffer_append(out, is_control ? " " : character, 1);
    }
    mm_buffer_append_char(out, '"');
}

void mm_write_string(mm_buffer *out, const char *text, size_t size) {
    write_quoted(out, text, size, false);
}

void mm_write_format_string(mm_buffer *out, const char *text, size_t size) {
    write_quoted(out, text, size, true);
}

/* Appends the path with its folder made canonical. The file itself may be a link, or absent. */
static void append_full_path(mm_buffer *out, const char *path) {
    const size_t folder_size = mm_path_folder_size(path);
    mm_buffer folder = {0};
    mm_buffer_printf(&folder, "%.*s.", (int)folder_size, path);
    char *canonical = folder.failed ? NULL : mm_path_canonical(folder.bytes);
    if (canonical) {
        const bool is_root = strlen(canonical) == mm_path_root_size(canonical);
        mm_buffer_printf(out, "%s%s%s", canonical, is_root ? "" : "/", path + folder_size);
    }
    out->failed |= !canonical;
    free(canonical);
    mm_buffer_free(&folder);
}

static void append_way(mm_buffer *out, const char *from, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from[i] != '\0' && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    if (shared <= mm_path_root_size(to)) {
        mm_buffer_append_text(out, to);
        return;
    }
    for (const char *rest = from + shared; (rest = strchr(rest, '/')) != NULL; rest++) {
        mm_buffer_append_text(out, "../");
    }
    mm_buffer_append_text(out, to + shared);
}

void mm_write_path(mm_buffer *out, const char *program, const char *file) {
    mm_buffer from = {0};
    mm_buffer to = {0};
    mm_buffer way = {0};
    append_full_path(&from, program);
    append_full_path(&to, file);
    append_way(&way, mm_buffer_text(&from), mm_buffer_text(&to));
    mm_write_string(out, mm_buffer_text(&way), way.size);
    out->failed |= from.failed || to.failed || way.failed;
    mm_buffer_free(&from);
    mm_buffer_free(&to);
    mm_buffer_free(&way);
}
