/* No token ever changes its line, so formatting is only the choice of a column for each. Code is
 * placed first, and then comments. */
#include "grammar/editor/formatter.h"

#include "grammar/editor/layout.h"
#include "grammar/editor/pairs.h"
#include "grammar/syntax/syntax.h"
#include "vm/base/text.h"

enum {
    INDENT = 2,
    TAB_WIDTH = 4
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* ---- The text as it is ---- */

static size_t column_after(size_t column, const char *text, const char *end) {
    for (; text < end; text++) {
        column += *text == '\t' ? TAB_WIDTH - column % TAB_WIDTH : mm_starts_character(*text);
    }
    return column;
}

/* A tab in a string counts as one character, so that a token's width is the same anywhere. */
static mm_columns measure(size_t column, const char *from, const mm_token *token) {
    mm_columns e = {column_after(column, from, token->text), 0};
    e.end = e.column;
    for (size_t i = 0; i < token->size; i++) {
        e.end += mm_starts_character(token->text[i]);
    }
    return e;
}

/* Of a token or comment that follows the tokens before `index`. */
static mm_columns measure_after(const mm_layout *f, size_t index, const mm_token *token) {
    const mm_token *previous = index > 0 ? &f->tokens[index - 1] : NULL;
    return previous && previous->place.line == token->place.line
               ? measure(f->written[index - 1].end, previous->text + previous->size, token)
               : measure(0, f->file->lines[token->place.line - 1], token);
}

static void measure_text(mm_layout *f) {
    const mm_text_file *file = f->file;
    size_t index = 0;
    for (size_t number = 1; number <= file->line_count; number++) {
        f->lines[number].first = index;
        for (; index < file->tokens.count && f->tokens[index].place.line == number; index++) {
            f->written[index] = measure_after(f, index, &f->tokens[index]);
        }
        f->lines[number].end = index;
    }
    for (size_t i = 0; i < file->comments.count; i++) {
        const mm_token *comment = &file->comments.items[i];
        f->comments[i] = measure_after(f, f->lines[comment->place.line].end, comment);
    }
}

static void find_indents(mm_layout *f) {
    size_t next = 0;
    size_t number = 1;
    for (size_t i = 0; i < f->file->statements.count; i++) {
        const mm_statement *statement = &f->file->statements.items[i];
        for (; number < f->tokens[statement->first].place.line; number++) {
            f->lines[number].indent = next;
        }
        const bool is_else = f->tokens[statement->first].kind == MM_TOKEN_ELSE;
        const bool closes = statement->partner < i;
        f->indents[i] = is_else  ? f->indents[statement->parent]
                        : closes ? f->indents[statement->partner]
                                 : next;
        next = f->indents[i] +
               (is_else || (!closes && statement->partner != MM_NO_INDEX) ? INDENT : 0);
    }
}

/* ---- Writing ---- */

static void write_at(mm_buffer *out, size_t spaces, const char *text, size_t size) {
    for (; spaces > 0; spaces--) {
        mm_buffer_append_char(out, ' ');
    }
    while (strchr(" \t\f\v", text[size - 1])) { /* at the end of a comment */
        size--;
    }
    mm_buffer_append(out, text, size);
}

static void write_lines(const mm_layout *f, const size_t *comment_columns, mm_buffer *out) {
    const mm_tokens *comments = &f->file->comments;
    size_t comment = 0;
    for (size_t number = 1; number <= f->file->line_count; number++) {
        const size_t start = out->size;
        size_t column = 0;
        for (size_t i = f->lines[number].first; i < f->lines[number].end; i++) {
            write_at(out, f->new[i].column - column, f->tokens[i].text, f->tokens[i].size);
            column = f->new[i].end;
        }
        if (comment < comments->count && comments->items[comment].place.line == number) {
            write_at(out, comment_columns[comment] - column, comments->items[comment].text,
                     comments->items[comment].size);
            comment++;
        }
        mm_buffer_append_text(out, number < f->file->line_count || out->size > start ? "\n" : "");
    }
}

/* Leaves the text in the assembly's phrase. */
static void format_main_file(mm_assembly *assembly) {
    const mm_text_file *file = mm_find_lines(assembly, 0);
    const size_t count = file->tokens.count;
    mm_layout f = {assembly,
                   file,
                   file->tokens.items,
                   mm_allocate(assembly, file->line_count + 2, sizeof *f.lines),
                   mm_allocate(assembly, file->statements.count, sizeof *f.indents),
                   mm_allocate(assembly, count, sizeof *f.written),
                   mm_allocate(assembly, count, sizeof *f.old),
                   mm_allocate(assembly, count, sizeof *f.new),
                   mm_allocate(assembly, count, sizeof *f.open_parentheses),
                   mm_allocate(assembly, file->comments.count, sizeof *f.comments)};
    mm_pair_pushes(assembly, file);
    measure_text(&f);
    find_indents(&f);
    mm_place_code(&f);
    write_lines(&f, mm_place_comments(&f), mm_phrase_start(assembly));
}

typedef struct input {
    const char *bytes;
    size_t size;
    const char *path;
} input;

static void format(mm_assembly *assembly, void *state) {
    const input *in = state;
    mm_load_sources(assembly, in->path, in->bytes, in->size);
    mm_forget_messages(assembly); /* those about its includes */
    mm_parse_main(assembly);
    if (!mm_has_errors(assembly)) {
        mm_forget_messages(assembly);
        format_main_file(assembly);
        mm_phrase_text(assembly);
    }
}

/* Appends the formatted text, in the manner in which the source was saved. */
static void encode(const input *in, const char *text, mm_buffer *out) {
    mm_buffer decoded = {0};
    out->failed |= !mm_text_decode_spaces(in->bytes, in->size, true, NULL, &decoded, NULL);
    const bool is_unchanged = strcmp(mm_buffer_text(&decoded), text) == 0;
    mm_buffer_free(&decoded);
    if (is_unchanged) {
        mm_buffer_append(out, in->bytes, in->size);
        return;
    }
    const char *first_end = memchr(in->bytes, '\n', in->size);
    const bool has_returns = first_end && memchr(in->bytes, '\r', (size_t)(first_end - in->bytes));
    const bool has_mark = in->size >= 3 && memcmp(in->bytes, BYTE_ORDER_MARK, 3) == 0;
    mm_buffer_append_text(out, has_mark ? BYTE_ORDER_MARK : "");
    for (size_t size; *text != '\0'; text += size + 1) {
        size = strcspn(text, "\n");
        mm_buffer_append(out, text, size);
        mm_buffer_append_text(out, has_returns ? "\r\n" : "\n");
    }
}

bool mm_format_source(const void *source, size_t size, const char *path,
                      const mm_assembly_options *options, mm_buffer *out, mm_report *report) {
    input in = {size > 0 ? source : "", size, path};
    mm_assembly assembly;
    mm_assembly_start(&assembly, options);
    assembly.is_for_editor = true;
    mm_attempt(&assembly, format, &in);
    bool is_done = mm_deliver_ranged_messages(&assembly, report) && !mm_has_errors(&assembly);
    if (is_done) {
        encode(&in, mm_buffer_text(&assembly.phrase), out);
        is_done = !out->failed || mm_report_no_memory(report);
    }
    mm_assembly_release(&assembly);
    return is_done;
}
