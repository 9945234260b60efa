/* The column of each comment. */
#include "grammar/editor/layout.h"

static const mm_layout_line *line_of_comment(const mm_layout *f, size_t index) {
    return &f->lines[f->file->comments.items[index].place.line];
}

static bool has_code(const mm_layout_line *l) {
    return l->end > l->first;
}

/* The spaces between a comment and the code before it; a wide gap if there is none. */
static size_t gap_before(const mm_layout *f, size_t index) {
    const mm_layout_line *l = line_of_comment(f, index);
    return has_code(l) ? f->comments[index].column - f->written[l->end - 1].end : SIZE_MAX;
}

/* `push; pop` and `n//2` have warnings, which a space would hide. */
static bool is_pinned(const mm_layout *f, size_t index) {
    return gap_before(f, index) == 0 && f->file->comments.items[index].text[0] != '#';
}

/* Whether a comment was lined up with an earlier one, which follows code. */
static bool joins(const mm_layout *f, size_t index, size_t earlier) {
    const bool is_next_line = line_of_comment(f, index) == line_of_comment(f, earlier) + 1;
    return f->comments[index].column == f->comments[earlier].column && !is_pinned(f, index) &&
           !is_pinned(f, earlier) &&
           (is_next_line || (has_code(line_of_comment(f, index)) && gap_before(f, index) > 1 &&
                             gap_before(f, earlier) > 1));
}

/* Comments that were lined up move with their code if all of that moves alike. Otherwise they stay
 * where they are, unless the code needs the room. */
static size_t group_column(const mm_layout *f, const size_t *members, size_t count) {
    size_t moved = SIZE_MAX;
    size_t least = 0;
    bool moves_alike = true;
    for (size_t i = 0; i < count; i++) {
        const mm_layout_line *l = line_of_comment(f, members[i]);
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

static size_t own_line_column(const mm_layout *f, const mm_layout_line *l) {
    const bool is_in_statement =
        l->first < f->file->tokens.count && mm_statement_of(f->file, l->first)->first < l->first;
    return is_in_statement ? f->new[l->first].column : l->indent;
}

const size_t *mm_place_comments(const mm_layout *f) {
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
