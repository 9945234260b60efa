/* The files that a program names. */
#include "grammar/syntax/syntax.h"

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

/* Moves a path from malloc() to the assembly's arena. */
static const char *adopt(mm_assembly *assembly, char *path) {
    const char *kept = path ? mm_arena_copy(&assembly->arena, path, strlen(path)) : NULL;
    free(path);
    mm_need(assembly, kept != NULL);
    return kept;
}

const char *mm_path_named(mm_assembly *assembly, const mm_node *file_name) {
    if (assembly->options.refuses_files || file_name->text[0] == '\0') {
        mm_error_at(assembly, file_name->place,
                    file_name->text[0] == '\0' ? "the file's name is empty"
                                               : "no file may be opened here");
        return NULL;
    }
    const char *naming_file = assembly->program->sources.items[file_name->place.source].path;
    const char *path =
        adopt(assembly, mm_files_resolve(assembly->options.files, naming_file, file_name->text));
    if (assembly->options.watch) {
        assembly->options.watch(path, assembly->options.user);
    }
    mm_check_progress(assembly);
    return path;
}

const char *mm_portable_name(mm_assembly *assembly, const mm_node *file_name) {
    const char *written = file_name->text;
    if (is_separator(written[0]) || mm_path_root_size(written) > 0) {
        return mm_keep_text(assembly, mm_path_base_name(written));
    }
    const char *naming_file = assembly->program->sources.items[file_name->place.source].name;
    mm_buffer *name = mm_phrase_start(assembly);
    mm_buffer_append(name, naming_file, (size_t)(mm_path_base_name(naming_file) - naming_file));
    for (; *written != '\0'; written++) {
        mm_buffer_append(name, is_separator(*written) ? "/" : written, 1);
    }
    return mm_keep_text(assembly, mm_phrase_text(assembly));
}

uint32_t mm_source_at_path(const mm_assembly *assembly, const char *path) {
    for (uint32_t source = 0; path && source < assembly->program->sources.count; source++) {
        if (strcmp(assembly->program->sources.items[source].path, path) == 0) {
            return source;
        }
    }
    return MM_NO_INDEX;
}

const char *mm_canonical_path(mm_assembly *assembly, const char *path) {
    return adopt(assembly, mm_files_canonical(assembly->options.files, path));
}

uint32_t mm_source_of_file(mm_assembly *assembly, const char *path) {
    uint32_t found = mm_source_at_path(assembly, path);
    if (found != MM_NO_INDEX) {
        return found;
    }
    char *canonical = mm_files_canonical(assembly->options.files, path);
    mm_need(assembly, canonical != NULL);
    for (uint32_t source = 0; source < assembly->files.count; source++) {
        const char *known = assembly->files.items[source].canonical_path;
        found = known && strcmp(known, canonical) == 0 ? source : found;
    }
    free(canonical);
    return found;
}

const char *mm_std_file_with(const char *name, mm_namespace space) {
    const char *keyword = space == MM_INSTRUCTIONS ? "\ndef " : "\nfunc ";
    const size_t size = strlen(name);
    for (const mm_embedded *file = mm_std_files; file->name && space <= MM_FUNCTIONS; file++) {
        for (const char *at = strstr(file->bytes, keyword); at; at = strstr(at, keyword)) {
            at += strlen(keyword);
            if (strncmp(at, name, size) == 0 && strchr(" (\n", at[size])) {
                return file->name;
            }
        }
    }
    return NULL;
}
