/* No token ever changes its line, so formatting is only the choice of a column for each. Code is
 * placed first, and then comments. */
#include "grammar/editor/formatter.h"

#include "grammar/editor/pairs.h"
#include "grammar/syntax/syntax.h"
#include "grammar/syntax/token_kinds.h"
#include "vm/base/text.h"

enum {
    INDENT = 2,
    HANGING_INDENT = 4,
    TAB_WIDTH = 4
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Where a token or comment stands, in characters from 0. */
typedef struct extent {
    size_t column;
    size_t end;
} extent;

/* The tokens that start in one line of the text. */
typedef struct line {
    size_t first;
    size_t end;
    size_t indent; /* for a comment that has the line to itself */
} line;

typedef struct formatter {
    mm_assembly *assembly;
    const mm_text_file *file;
    const mm_token *tokens;
    line *lines;     /* by their numbers, with an empty one before and after */
    size_t *indents; /* of each statement */
    extent *written; /* of each token, in the text */
    extent *old;     /* before this pass */
    extent *new;
    size_t *open_parentheses;
    extent *comments;
} formatter;

/* ---- The text as it is ---- */

static size_t column_after(size_t column, const char *text, const char *end) {
    for (; text < end; text++) {
        column += *text == '\t' ? TAB_WIDTH - column % TAB_WIDTH : mm_starts_character(*text);
    }
    return column;
}

/* A tab in a string counts as one character, so that a token's width is the same anywhere. */
static extent measure(size_t column, const char *from, const mm_token *token) {
    extent e = {column_after(column, from, token->text), 0};
    e.end = e.column;
    for (size_t i = 0; i < token->size; i++) {
        e.end += mm_starts_character(token->text[i]);
    }
    return e;
}

/* Of a token or comment that follows the tokens before `index`. */
static extent measure_after(const formatter *f, size_t index, const mm_token *token) {
    const mm_token *previous = index > 0 ? &f->tokens[index - 1] : NULL;
    return previous && previous->place.line == token->place.line
               ? measure(f->written[index - 1].end, previous->text + previous->size, token)
               : measure(0, f->file->lines[token->place.line - 1], token);
}

static void measure_text(formatter *f) {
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

static void find_indents(formatter *f) {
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

/* ---- Code ---- */

/* In a statement that starts at `head`: whether a token ends an operand, so that a + or - after it
 * is no sign. An axis, and the kind in a `spawn`, are not operands of that sort. */
static bool ends_operand(const mm_token *head, const mm_token *token) {
    return mm_token_ends_value(token) &&
           !(token == head + 1 && (token->kind == MM_TOKEN_AXIS || head->kind == MM_TOKEN_SPAWN));
}

static bool is_sum(const mm_token *token) {
    return token->kind == '+' || token->kind == '-';
}

static bool is_tight(const mm_token *token) {
    return token->kind == '*' || token->kind == '/' || token->kind == '^' || token->kind == '.' ||
           token->kind == '[';
}

static bool touch(const mm_token *left, const mm_token *right) {
    return left->text + left->size == right->text;
}

/* Whether the style puts a space before a token that does not start its line. */
static bool is_spaced(const mm_token *head, const mm_token *token) {
    const mm_token *previous = token - 1;
    if (token->kind == ',' || token->kind == ')' || token->kind == ']' || previous->kind == '(' ||
        is_tight(token) || is_tight(previous)) {
        return false;
    }
    if (previous->kind == ',') { /* as in 0,0,0, 1,1,1 */
        return !touch(previous, token);
    }
    if (is_sum(previous)) {
        /* `scale 1 -1 -1` has a warning, which a space after each sign would hide. */
        return previous > head && ends_operand(head, previous - 1) &&
               (!touch(previous, token) || touch(previous - 1, previous) ||
                previous[-1].place.line != previous->place.line);
    }
    return token->kind != '(' || previous->kind != MM_TOKEN_NAME || !ends_operand(head, previous);
}

/* The last token of a line that started at or before a column; SIZE_MAX if there is none. */
static size_t token_at_column(const formatter *f, const line *l, size_t column) {
    size_t low = l->first;
    for (size_t high = l->end; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (f->old[middle].column <= column) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > l->first ? low - 1 : SIZE_MAX;
}

/* Whether a token starts where one of another line does, or is a number that ends so. */
static bool lines_up(const formatter *f, size_t index, const line *other) {
    const size_t start = token_at_column(f, other, f->old[index].column);
    if (start != SIZE_MAX && start > other->first && f->old[start].column == f->old[index].column) {
        return true;
    }
    const size_t number = index + is_sum(&f->tokens[index]);
    const size_t end = token_at_column(f, other, f->old[number].end - 1);
    return f->tokens[number].kind == MM_TOKEN_NUMBER && end != SIZE_MAX &&
           f->old[end].end == f->old[number].end;
}

/* A run of spaces stays only where it makes a column with the line above or below. */
static size_t place_inside_line(const formatter *f, const mm_token *head, size_t index) {
    const line *l = &f->lines[f->tokens[index].place.line];
    const bool has_space = is_spaced(head, &f->tokens[index]);
    const size_t least = f->new[index - 1].end + has_space;
    if (!has_space || f->old[index].column < f->old[index - 1].end + 2 ||
        !(lines_up(f, index, l - 1) || lines_up(f, index, l + 1))) {
        return least;
    }
    const size_t kept = f->new[l->first].column + f->old[index].column - f->old[l->first].column;
    return kept > least ? kept : least;
}

/* A line that continues a statement follows the token that it stood under. If there is none, it
 * goes under the first operand: of the innermost open parenthesis, or else of the statement. */
static size_t place_continuation(const formatter *f, size_t head, size_t index, size_t open) {
    const size_t above =
        token_at_column(f, &f->lines[f->tokens[index - 1].place.line], f->old[index].column);
    if (above != SIZE_MAX && above > head && f->old[above].column == f->old[index].column) {
        return f->new[above].column;
    }
    const size_t sign = head + (index > head + 4 && f->tokens[head + 3].kind == ']' ? 4 : 2);
    const bool is_named = index > sign && f->tokens[sign].kind == '=';
    const bool is_row = f->tokens[head].kind != MM_TOKEN_INSTRUCTION &&
                        mm_token_keyword(f->tokens[head].kind) == MM_NO_KEYWORD;
    const size_t before = open > 0 ? f->open_parentheses[open - 1] : is_named ? sign : head;
    return before + 1 < index && !is_row &&
                   f->tokens[before + 1].place.line == f->tokens[before].place.line
               ? f->new[before + 1].column
               : f->new[head].column + HANGING_INDENT;
}

static void place_statement(const formatter *f, const mm_statement *statement, size_t indent) {
    const size_t head = statement->first;
    size_t open = 0;
    for (size_t i = head; i < head + statement->count; i++) {
        const mm_token *token = &f->tokens[i];
        const size_t column = i == head ? indent
                              : token[-1].place.line == token->place.line
                                  ? place_inside_line(f, &f->tokens[head], i)
                                  : place_continuation(f, head, i, open);
        f->new[i] = (extent){column, column + f->old[i].end - f->old[i].column};
        if (token->kind == '(') {
            f->open_parentheses[open++] = i;
        }
        open -= token->kind == ')';
    }
}

/* Closing one gap can leave another lined up with nothing, so this goes on until nothing moves. */
static void place_code(const formatter *f) {
    const size_t size = f->file->tokens.count * sizeof *f->new;
    memcpy(f->new, f->written, size);
    do {
        memcpy(f->old, f->new, size);
        for (size_t i = 0; i < f->file->statements.count; i++) {
            place_statement(f, &f->file->statements.items[i], f->indents[i]);
        }
    } while (memcmp(f->old, f->new, size) != 0);
}

/* ---- Comments ---- */

static const line *line_of_comment(const formatter *f, size_t index) {
    return &f->lines[f->file->comments.items[index].place.line];
}

static bool has_code(const line *l) {
    return l->end > l->first;
}

/* The spaces between a comment and the code before it; a wide gap if there is none. */
static size_t gap_before(const formatter *f, size_t index) {
    const line *l = line_of_comment(f, index);
    return has_code(l) ? f->comments[index].column - f->written[l->end - 1].end : SIZE_MAX;
}

/* `push; pop` and `n//2` have warnings, which a space would hide. */
static bool is_pinned(const formatter *f, size_t index) {
    return gap_before(f, index) == 0 && f->file->comments.items[index].text[0] != '#';
}

/* Whether a comment was lined up with an earlier one, which follows code. */
static bool joins(const formatter *f, size_t index, size_t earlier) {
    const bool is_next_line = line_of_comment(f, index) == line_of_comment(f, earlier) + 1;
    return f->comments[index].column == f->comments[earlier].column && !is_pinned(f, index) &&
           !is_pinned(f, earlier) &&
           (is_next_line || (has_code(line_of_comment(f, index)) && gap_before(f, index) > 1 &&
                             gap_before(f, earlier) > 1));
}

/* Comments that were lined up move with their code if all of that moves alike. Otherwise they stay
 * where they are, unless the code needs the room. */
static size_t group_column(const formatter *f, const size_t *members, size_t count) {
    size_t moved = SIZE_MAX;
    size_t least = 0;
    bool moves_alike = true;
    for (size_t i = 0; i < count; i++) {
        const line *l = line_of_comment(f, members[i]);
        if (has_code(l)) {
            const size_t code_end = f->new[l->end - 1].end;
            const size_t column = code_end + gap_before(f, members[i]);
            const size_t nearest = code_end + !is_pinned(f, members[i]);
            moves_alike &= moved == SIZE_MAX || moved == column;
            moved = column;
            least = nearest > least ? nearest : least;
        }
    }
    const size_t column = moves_alike ? moved : f->comments[members[0]].column;
    return column > least ? column : least;
}

static size_t own_line_column(const formatter *f, const line *l) {
    const bool is_in_statement =
        l->first < f->file->tokens.count && mm_statement_of(f->file, l->first)->first < l->first;
    return is_in_statement ? f->new[l->first].column : l->indent;
}

static const size_t *place_comments(const formatter *f) {
    const size_t count = f->file->comments.count;
    size_t *columns = mm_allocate(f->assembly, count, sizeof *columns);
    size_t *members = mm_allocate(f->assembly, count, sizeof *members);
    size_t member_count = 0;
    for (size_t i = 0; i <= count; i++) {
        const bool is_member =
            i < count && member_count > 0 && joins(f, i, members[member_count - 1]);
        if (i < count && !is_member && !has_code(line_of_comment(f, i))) {
            columns[i] = own_line_column(f, line_of_comment(f, i));
            continue;
        }
        if (!is_member && member_count > 0) {
            const size_t column = group_column(f, members, member_count);
            while (member_count > 0) {
                columns[members[--member_count]] = column;
            }
        }
        if (i < count) {
            members[member_count++] = i;
        }
    }
    return columns;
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

static void write_lines(const formatter *f, const size_t *comment_columns, mm_buffer *out) {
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
    formatter f = {assembly,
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
    place_code(&f);
    write_lines(&f, place_comments(&f), mm_phrase_start(assembly));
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
