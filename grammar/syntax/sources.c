/* The first pass: reads the main file, its includes and std/, and looks only at the lines that
 * start with `include` or `def`. Whether a word opens a block may depend on a def of that name,
 * later or in another file, so the parser cannot start until all of those are known. */
#include "grammar/syntax/scanner.h"
#include "grammar/syntax/syntax.h"
#include "vm/base/text.h"

#include <limits.h>

/* How far the pass has got in one file. */
typedef struct bookmark {
    uint32_t source;
    uint32_t line;
    const char *text; /* of that line */
} bookmark;

typedef struct loader {
    mm_assembly *assembly;
    mm_scanner *scanner;
    mm_buffer bytes;
    mm_buffer text;
    uint64_t total_size;
    mm_names own_sources;    /* by canonical path */
    mm_names std_sources;    /* by name */
    MM_ARRAY(bookmark) open; /* the main file, and each include inside the one before */
} loader;

static void release(void *state) {
    loader *l = state;
    mm_buffer_free(&l->bytes);
    mm_buffer_free(&l->text);
    mm_names_free(&l->own_sources);
    mm_names_free(&l->std_sources);
    free(l->open.items);
}

/* ---- One file ---- */

static void count_size(loader *l, size_t size, mm_location where) {
    mm_assembly *assembly = l->assembly;
    l->total_size += size;
    if (l->total_size > assembly->limits.most[MM_LIMIT_SOURCE]) {
        mm_report_at(&assembly->report, MM_SEVERITY_ERROR, where, "%s",
                     mm_limit_message(&assembly->limits, MM_LIMIT_SOURCE).text);
        mm_abandon(assembly);
    }
    if (size > INT_MAX / 2) { /* flex counts in ints, and decoding may double the size */
        mm_report_at(&assembly->report, MM_SEVERITY_ERROR, where,
                     "no limit lets one file pass 1 GB");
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

/* Text that is pasted from a page often has no-break spaces. They stay in strings and comments. */
static void make_spaces_plain(loader *l) {
    char *text = l->text.bytes;
    if (!text || (!strstr(text, "\xc2\xa0") && !strstr(text, "\xe2\x80\xaf"))) {
        return;
    }
    mm_scanner_start(l->scanner, text, l->text.size);
    const char *copied = text;
    char *out = text;
    mm_lexeme lexeme;
    do {
        lexeme = mm_scan(l->scanner);
        uint32_t code = 0;
        mm_text_character(lexeme.text, lexeme.size, &code);
        const bool is_space = mm_is_no_break_space(code);
        const size_t kept = (size_t)(lexeme.text - copied) + (is_space ? 0 : lexeme.size);
        memmove(out, copied, kept);
        out += kept;
        if (is_space) {
            *out++ = ' ';
        }
        copied = lexeme.text + lexeme.size;
    } while (lexeme.kind != MM_TOKEN_YYEOF);
    *out = '\0';
    l->text.size = (size_t)(out - text);
}

/* Adds a source, whose text is still as it was saved, and opens it for the pass. Gives its index,
 * or MM_NO_INDEX if the bytes are no program's text. */
static uint32_t add_source(loader *l, mm_source source, bool is_std, mm_location where) {
    mm_assembly *assembly = l->assembly;
    mm_program *program = assembly->program;
    const char *advice = advice_for_other_file(source.path);
    if (advice) {
        mm_report_error(&assembly->report, source.path, "this is no program, but %s", advice);
        return MM_NO_INDEX;
    }
    count_size(l, source.size, where);
    mm_buffer_free(&l->text);
    if (!mm_text_decode_spaces(source.text, source.size, true, source.path, &l->text,
                               &assembly->report)) {
        return MM_NO_INDEX;
    }
    mm_buffer_free(&l->bytes);
    make_spaces_plain(l);
    source.size = l->text.size;
    source.text = mm_arena_copy(&program->arena, mm_buffer_text(&l->text), source.size);
    mm_buffer_free(&l->text);
    mm_need(assembly, source.text != NULL);

    const uint32_t index = (uint32_t)program->sources.count;
    mm_append(assembly, &assembly->files,
              (mm_text_file){.is_std = is_std, .depth = is_std ? 0 : l->open.count});
    mm_append(assembly, &program->sources, source);
    mm_append(assembly, &l->open, (bookmark){index, 1, source.text});
    return index;
}

static uint32_t remember(loader *l, const char *key, uint32_t index) {
    if (index != MM_NO_INDEX) {
        mm_text_file *file = &l->assembly->files.items[index];
        file->canonical_path = file->is_std ? NULL : key;
        mm_need(l->assembly, mm_names_put(file->is_std ? &l->std_sources : &l->own_sources, key,
                                          strlen(key), index));
    }
    return index;
}

/* ---- Includes. Each gives the index of a source, or after an error MM_NO_INDEX. ---- */

static void report_unknown_std(mm_assembly *assembly, const mm_node *file_name) {
    mm_buffer *names = mm_phrase_start(assembly);
    for (const mm_embedded *file = mm_std_files; file->name; file++) {
        mm_buffer_printf(names, "%s" MM_STD_FOLDER "%s", file == mm_std_files ? "" : ", ",
                         file->name);
    }
    mm_error_at(assembly, file_name->place, "the library has no '%s'; it has %s", file_name->text,
                mm_phrase_text(assembly));
}

static uint32_t include_std(loader *l, const mm_node *file_name) {
    mm_assembly *assembly = l->assembly;
    const mm_embedded *file =
        mm_embedded_find(mm_std_files, file_name->text + strlen(MM_STD_FOLDER));
    if (!file) {
        report_unknown_std(assembly, file_name);
        return MM_NO_INDEX;
    }
    const uint32_t known = mm_names_find(&l->std_sources, file->name, strlen(file->name));
    if (known != MM_NO_INDEX) {
        return known;
    }
    mm_buffer_printf(mm_phrase_start(assembly), MM_STD_FOLDER "%s", file->name);
    const char *name = mm_keep_text(assembly, mm_phrase_text(assembly));
    return remember(l, file->name,
                    add_source(l, (mm_source){name, name, file->bytes, file->size}, true,
                               mm_message_start(assembly, file_name->place)));
}

static uint32_t include_file(loader *l, const mm_node *file_name) {
    mm_assembly *assembly = l->assembly;
    const char *path = mm_path_named(assembly, file_name);
    if (!path) {
        return MM_NO_INDEX;
    }
    const char *canonical = mm_canonical_path(assembly, path);
    const uint32_t known = mm_names_find(&l->own_sources, canonical, strlen(canonical));
    if (known != MM_NO_INDEX) {
        return known;
    }
    if (l->open.count > assembly->limits.most[MM_LIMIT_INCLUDES]) {
        mm_error_at(assembly, file_name->place, "%s",
                    mm_limit_message(&assembly->limits, MM_LIMIT_INCLUDES).text);
        return MM_NO_INDEX;
    }
    const mm_location where = mm_message_start(assembly, file_name->place);
    mm_buffer_free(&l->bytes);
    if (!mm_files_load(assembly->options.files, path, &assembly->limits, MM_LIMIT_SOURCE, where,
                       &l->bytes, &assembly->report)) {
        return MM_NO_INDEX;
    }
    const mm_source source = {mm_portable_name(assembly, file_name), mm_keep_text(assembly, path),
                              mm_buffer_text(&l->bytes), l->bytes.size};
    const uint32_t index = add_source(l, source, false, where);
    if (index == MM_NO_INDEX) {
        mm_report_at(&assembly->report, MM_SEVERITY_NOTE, where, "it is included here");
    }
    return remember(l, canonical, index);
}

static void include(loader *l, bookmark at, mm_lexeme string) {
    mm_assembly *assembly = l->assembly;
    /* Only spaces and the word itself come before it, so its column is its offset. */
    const mm_place place = {at.source, at.line, (uint32_t)(string.text - at.text) + 1};
    mm_node *file_name = mm_node_new(assembly, MM_NODE_STRING, place);
    const char *name = mm_arena_copy(&assembly->arena, string.text + 1, string.size - 2);
    mm_need(assembly, name != NULL);
    file_name->text = name;
    const bool is_std = strncmp(name, "std/", 4) == 0 || strncmp(name, "std\\", 4) == 0;
    const uint32_t source = is_std ? include_std(l, file_name) : include_file(l, file_name);
    if (source == MM_NO_INDEX) {
        assembly->lacks_include = true;
    } else {
        mm_need(assembly,
                mm_names_put(&assembly->includes, &file_name->place, sizeof place, source));
    }
}

/* ---- The pass ---- */

static void mark_def(const loader *l, uint32_t source, mm_lexeme name) {
    mm_word *word = mm_vocabulary_word(&l->assembly->vocabulary, name.text, name.size);
    mm_need(l->assembly, word != NULL);
    word->is_defined = true;
    word->is_own_def |= !l->assembly->files.items[source].is_std;
}

/* No line that continues another can start with `def NAME` or `include "FILE"`, and be valid. */
static void look_at_line(loader *l, bookmark at, size_t size) {
    const char *first = at.text + strspn(at.text, " \t\f\v");
    if (!mm_text_is_word(first, strlen("def"), "def") &&
        !mm_text_is_word(first, strlen("include"), "include")) {
        return;
    }
    mm_scanner_start(l->scanner, at.text, size);
    const mm_lexeme word = mm_scan(l->scanner);
    const mm_lexeme operand = mm_scan(l->scanner);
    if (mm_text_is_word(word.text, word.size, "def") && operand.kind == MM_TOKEN_NAME) {
        mark_def(l, at.source, operand);
    } else if (mm_text_is_word(word.text, word.size, "include") &&
               operand.kind == MM_TOKEN_STRING) {
        const int next = mm_scan(l->scanner).kind;
        if (next == MM_TOKEN_COMMENT || next == MM_TOKEN_YYEOF) {
            include(l, at, operand);
        }
    }
}

static void open_main(loader *l, const char *path, const void *bytes, size_t size) {
    mm_assembly *assembly = l->assembly;
    const mm_assembly_options *options = &assembly->options;
    if (!bytes && options->watch) {
        options->watch(path, options->user);
    }
    if (!bytes && !mm_files_load(options->files, path, &assembly->limits, MM_LIMIT_SOURCE,
                                 (mm_location){0}, &l->bytes, &assembly->report)) {
        mm_abandon(assembly);
    }
    const mm_source source = {
        mm_keep_text(assembly, mm_path_base_name(path)), mm_keep_text(assembly, path),
        bytes ? bytes : mm_buffer_text(&l->bytes), bytes ? size : l->bytes.size};
    if (add_source(l, source, false, (mm_location){.file = path}) == MM_NO_INDEX) {
        mm_abandon(assembly);
    }
    if (!options->refuses_files && mm_files_exist(options->files, path)) {
        remember(l, mm_canonical_path(assembly, path), 0);
    }
}

void mm_load_sources(mm_assembly *assembly, const char *path, const void *bytes, size_t size) {
    loader *l = mm_defer(assembly, sizeof *l, release);
    l->assembly = assembly;
    l->scanner = mm_scanner_new(assembly);
    open_main(l, path, bytes, size);
    while (l->open.count > 0) {
        bookmark *next = &l->open.items[l->open.count - 1];
        const bookmark at = *next;
        if (*at.text == '\0') {
            l->open.count--;
            continue;
        }
        const size_t line_size = strcspn(at.text, "\n");
        next->text += line_size + (at.text[line_size] == '\n');
        next->line++;
        look_at_line(l, at, line_size);
    }
}
