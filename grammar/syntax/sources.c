/* The main file, its includes and std/. */
#include "grammar/syntax/syntax.h"

#include "grammar/syntax/reader.h"
#include "vm/base/embedded.h"
#include "vm/base/text.h"

#include <limits.h>

#define STD_FOLDER "std/"

extern const mm_embedded mm_std_files[];

typedef struct library {
    mm_assembly *assembly;
    mm_reader *reader;
    mm_buffer bytes;
    mm_buffer text;
    uint64_t total_size;
    mm_names seen;
    MM_ARRAY(mm_node *) suspended; /* for each include that is open, what follows it */
} library;

static void release(void *state) {
    library *l = state;
    mm_buffer_free(&l->bytes);
    mm_buffer_free(&l->text);
    mm_names_free(&l->seen);
    free(l->suspended.items);
}

static library *open_library(mm_assembly *assembly) {
    library *l = mm_defer(assembly, sizeof *l, release);
    l->assembly = assembly;
    l->reader = mm_reader_new(assembly);
    return l;
}

/* ---- Paths ---- */

static bool is_separator(char character) {
    return character == '/' || character == '\\';
}

const char *mm_path_named(mm_assembly *assembly, const mm_node *file_name) {
    if (assembly->options.refuses_files || file_name->text[0] == '\0') {
        mm_error_at(assembly, file_name->place,
                    file_name->text[0] == '\0' ? "the file's name is empty"
                                               : "no file may be opened here");
        return NULL;
    }
    const char *naming_file = assembly->program->sources.items[file_name->place.source].path;
    char *resolved = mm_files_resolve(assembly->options.files, naming_file, file_name->text);
    const char *path =
        resolved ? mm_arena_copy(&assembly->arena, resolved, strlen(resolved)) : NULL;
    free(resolved);
    mm_need(assembly, path != NULL);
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

/* ---- Reading each file once ---- */

static bool is_first_sight(library *l, const void *key, size_t size) {
    if (mm_names_find(&l->seen, key, size) != MM_NO_INDEX) {
        return false;
    }
    const void *kept = mm_arena_copy(&l->assembly->arena, key, size);
    mm_need(l->assembly, kept && mm_names_put(&l->seen, kept, size, 0));
    return true;
}

/* A file is the same by whatever path or link it is reached. */
static bool is_new_file(library *l, const char *path) {
    char *canonical = mm_files_canonical(l->assembly->options.files, path);
    const char *kept =
        canonical ? mm_arena_copy(&l->assembly->arena, canonical, strlen(canonical)) : NULL;
    free(canonical);
    mm_need(l->assembly, kept != NULL);
    return !mm_files_exist(l->assembly->options.files, path) ||
           is_first_sight(l, kept, strlen(kept));
}

static void count_size(library *l, size_t size, mm_location where) {
    mm_assembly *assembly = l->assembly;
    l->total_size += size;
    if (l->total_size > assembly->limits.most[MM_LIMIT_SOURCE]) {
        mm_report_at(&assembly->report, MM_ERROR, where, "%s",
                     mm_limit_message(&assembly->limits, MM_LIMIT_SOURCE).text);
        mm_abandon(assembly);
    }
    if (size > INT_MAX / 2) { /* flex counts in ints, and decoding may double the size */
        mm_report_at(&assembly->report, MM_ERROR, where, "no limit lets one file pass 1 GB");
        mm_abandon(assembly);
    }
}

/* Of a file whose ending shows that it is no program: what it is, and how to use it. Else NULL. */
static const char *advice_for_other_file(const char *path) {
    static const char capture[] = "motion capture; make one with: mm import FILE.bvh -o OUT.mm";
    static const char model[] = "a model; a program draws it with: texturedModel \"FILE\"";
    static const char picture[] = "a picture; a program paints with it by: useTexture \"FILE\"";
    static const struct {
        const char *ending;
        const char *advice;
    } others[] = {{".bvh", capture}, {".obj", model},    {".gltf", model},  {".glb", model},
                  {".stl", model},   {".ply", model},    {".png", picture}, {".jpg", picture},
                  {".bmp", picture}, {".jpeg", picture}, {".tga", picture}};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < MM_COUNT_OF(others); i++) {
        if (mm_text_is_word(ending, strlen(ending), others[i].ending)) {
            return others[i].advice;
        }
    }
    return NULL;
}

/* False if the bytes are no program's text. */
static bool parse(library *l, mm_source source, mm_text_file file, mm_location where,
                  mm_node **statements) {
    mm_assembly *assembly = l->assembly;
    mm_program *program = assembly->program;
    const char *advice = advice_for_other_file(source.path);
    if (advice) {
        return mm_report_error(&assembly->report, source.path, "this is no program, but %s",
                               advice);
    }
    count_size(l, source.size, where);
    mm_buffer_clear(&l->text);
    if (!mm_text_decode(source.text, source.size, source.path, &l->text, &assembly->report)) {
        return false;
    }
    mm_buffer_free(&l->bytes);
    source.size = l->text.size;
    source.text = mm_arena_copy(&program->arena, l->text.bytes, source.size);
    mm_buffer_append_char(&l->text, '\0');
    mm_need(assembly, source.text && !l->text.failed);
    mm_append(assembly, &assembly->files, file);
    mm_append(assembly, &program->sources, source);
    *statements = mm_reader_parse(l->reader, (uint32_t)program->sources.count - 1, l->text.bytes);
    mm_buffer_free(&l->text);
    return true;
}

/* ---- Includes. Each gives false after an error, and no statements for a file read before. ---- */

static void report_unknown_std(mm_assembly *assembly, const mm_node *file_name) {
    mm_buffer *names = mm_phrase_start(assembly);
    for (const mm_embedded *file = mm_std_files; file->name; file++) {
        mm_buffer_printf(names, "%s" STD_FOLDER "%s", file == mm_std_files ? "" : ", ", file->name);
    }
    mm_error_at(assembly, file_name->place, "the library has no '%s'; it has %s", file_name->text,
                mm_phrase_text(assembly));
}

static bool include_std(library *l, const mm_node *file_name, mm_node **statements) {
    mm_assembly *assembly = l->assembly;
    const mm_embedded *file = mm_embedded_find(mm_std_files, file_name->text + strlen(STD_FOLDER));
    if (!file) {
        report_unknown_std(assembly, file_name);
        return false;
    }
    if (!is_first_sight(l, &file, sizeof file)) {
        return true;
    }
    mm_buffer_printf(mm_phrase_start(assembly), STD_FOLDER "%s", file->name);
    const char *name = mm_keep_text(assembly, mm_phrase_text(assembly));
    return parse(l, (mm_source){name, name, file->bytes, file->size},
                 (mm_text_file){.is_std = true}, mm_message_start(assembly, file_name->place),
                 statements);
}

static bool include_file(library *l, const mm_node *file_name, mm_node **statements) {
    mm_assembly *assembly = l->assembly;
    const char *path = mm_path_named(assembly, file_name);
    if (!path || !is_new_file(l, path)) {
        return path != NULL;
    }
    if (l->suspended.count >= assembly->limits.most[MM_LIMIT_INCLUDES]) {
        mm_error_at(assembly, file_name->place, "%s",
                    mm_limit_message(&assembly->limits, MM_LIMIT_INCLUDES).text);
        return false;
    }
    const mm_location where = mm_message_start(assembly, file_name->place);
    mm_buffer_free(&l->bytes);
    if (!mm_files_load(assembly->options.files, path, &assembly->limits, MM_LIMIT_SOURCE, where,
                       &l->bytes, &assembly->report)) {
        return false;
    }
    const mm_source source = {mm_portable_name(assembly, file_name), mm_keep_text(assembly, path),
                              mm_buffer_text(&l->bytes), l->bytes.size};
    if (!parse(l, source, (mm_text_file){.depth = l->suspended.count + 1}, where, statements)) {
        mm_report_at(&assembly->report, MM_NOTE, where, "it is included here");
        return false;
    }
    return true;
}

static mm_node *include(library *l, const mm_node *file_name) {
    const bool is_std = strncmp(file_name->text, "std", 3) == 0 && is_separator(file_name->text[3]);
    mm_node *statements = NULL;
    if (!(is_std ? include_std : include_file)(l, file_name, &statements)) {
        l->assembly->lacks_include = true;
    }
    return statements;
}

static mm_node *expand_includes(library *l, mm_node *next) {
    mm_list all = {0};
    while (next || l->suspended.count > 0) {
        if (!next) {
            next = l->suspended.items[--l->suspended.count];
        } else if (next->type == MM_NODE_INCLUDE) {
            mm_node *included = include(l, next->operands);
            mm_append(l->assembly, &l->suspended, next->next);
            next = included;
        } else {
            all = mm_list_add(all, next);
            next = next->next;
            all.last->next = NULL;
        }
    }
    return all.first;
}

static mm_node *read_main(library *l, const void *bytes, size_t size, const char *path) {
    mm_assembly *assembly = l->assembly;
    const mm_source source = {mm_keep_text(assembly, mm_path_base_name(path)),
                              mm_keep_text(assembly, path), bytes, size};
    mm_node *statements = NULL;
    if (!assembly->options.refuses_files) {
        is_new_file(l, path);
    }
    if (!parse(l, source, (mm_text_file){0}, (mm_location){.file = path}, &statements)) {
        mm_abandon(assembly);
    }
    return expand_includes(l, statements);
}

mm_node *mm_parse_text(mm_assembly *assembly, const void *bytes, size_t size, const char *path) {
    return read_main(open_library(assembly), size > 0 ? bytes : "", size, path);
}

mm_node *mm_parse_file(mm_assembly *assembly, const char *path) {
    library *l = open_library(assembly);
    if (assembly->options.watch) {
        assembly->options.watch(path, assembly->options.user);
    }
    if (!mm_files_load(assembly->options.files, path, &assembly->limits, MM_LIMIT_SOURCE,
                       (mm_location){0}, &l->bytes, &assembly->report)) {
        mm_abandon(assembly);
    }
    return read_main(l, mm_buffer_text(&l->bytes), l->bytes.size, path);
}
