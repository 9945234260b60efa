/* The column of each token. */
#include "grammar/editor/layout.h"

enum {
    HANGING_INDENT = 4
};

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
static size_t token_at_column(const mm_layout *f, const mm_layout_line *l, size_t column) {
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
static bool lines_up(const mm_layout *f, size_t index, const mm_layout_line *other) {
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
static size_t place_inside_line(const mm_layout *f, const mm_token *head, size_t index) {
    const mm_layout_line *l = &f->lines[f->tokens[index].place.line];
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
static size_t place_continuation(const mm_layout *f, size_t head, size_t index, size_t open) {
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

static void place_statement(const mm_layout *f, const mm_statement *statement, size_t indent) {
    const size_t head = statement->first;
    size_t open = 0;
    for (size_t i = head; i < head + statement->count; i++) {
        const mm_token *token = &f->tokens[i];
        const size_t column = i == head ? indent
                              : token[-1].place.line == token->place.line
                                  ? place_inside_line(f, &f->tokens[head], i)
                                  : place_continuation(f, head, i, open);
        f->new[i] = (mm_columns){column, column + f->old[i].end - f->old[i].column};
        if (token->kind == '(') {
            f->open_parentheses[open++] = i;
        }
        open -= token->kind == ')';
    }
}

/* Closing one gap can leave another lined up with nothing, so this goes on until nothing moves. */
void mm_place_code(const mm_layout *f) {
    const size_t size = f->file->tokens.count * sizeof *f->new;
    memcpy(f->new, f->written, size);
    do {
        memcpy(f->old, f->new, size);
        for (size_t i = 0; i < f->file->statements.count; i++) {
            place_statement(f, &f->file->statements.items[i], f->indents[i]);
        }
    } while (memcmp(f->old, f->new, size) != 0);
}
