#include "cli/lsp/uri.h"

#include "formats/files/output.h"
#include "grammar/editor/analysis.h"

#include <ctype.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_SCHEME "file:"

static void append_escaped(mm_buffer *out, const char *text, const char *kept) {
    for (; *text != '\0'; text++) {
        const unsigned char byte = (unsigned char)*text;
        if ((byte < 0x80 && isalnum(byte)) || strchr(kept, byte)) {
            mm_buffer_append_char(out, *text);
        } else {
            mm_buffer_printf(out, "%%%02X", byte);
        }
    }
}

void lsp_path_of_uri(const char *uri, mm_buffer *out) {
    if (strncmp(uri, FILE_SCHEME "/", strlen(FILE_SCHEME "/")) != 0) {
        mm_buffer_append_text(out, "/unsaved/");
        append_escaped(out, uri, "-_");
        return;
    }
    const char *at = uri + strlen(FILE_SCHEME);
    if (at[1] == '/') { /* the name of a host, which is mostly empty */
        at += 2 + strcspn(at + 2, "/");
    }
    for (; *at != '\0'; at++) {
        char byte = *at;
        if (byte == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            byte = (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        mm_buffer_append_char(out, byte);
    }
}

void lsp_uri_of_path(const char *path, mm_buffer *out) {
    mm_buffer_append_text(out, FILE_SCHEME "//");
    append_escaped(out, path, "/-._~");
}

static bool holds(const char *path, const char *text) {
    mm_buffer bytes = {0};
    const bool is_same =
        mm_file_read(path, strlen(text), &bytes) == 0 && strcmp(mm_buffer_text(&bytes), text) == 0;
    mm_buffer_free(&bytes);
    return is_same;
}

bool lsp_copy_std_file(const char *std_path, mm_buffer *out) {
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    const char *text = mm_std_text(std_path);
    if (cache && *cache == '/') {
        mm_buffer_append_text(out, cache);
    } else if (home && *home == '/') {
        mm_buffer_printf(out, "%s/.cache", home);
    } else {
        return false;
    }
    mm_buffer_printf(out, "/motionmachine/%s", std_path);
    if (out->failed || holds(out->bytes, text)) {
        return !out->failed;
    }
    for (char *slash = strchr(out->bytes + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(out->bytes, S_IRWXU);
        *slash = '/';
    }
    unlink(out->bytes); /* another version's */
    return mm_output_save(out->bytes, text, strlen(text), NULL) && chmod(out->bytes, S_IRUSR) == 0;
}
