/* The shape of a whole file: its declarations, and what can be folded. */
#include "grammar/editor/help.h"

/* The last statement of a block, even if it has no `end`; or the statement itself. */
static const mm_statement *block_end(const mm_text_file *file, const mm_statement *opener) {
    const uint32_t index = (uint32_t)(opener - file->statements.items);
    if (opener->partner != MM_NO_INDEX && opener->partner > index) {
        return &file->statements.items[opener->partner];
    }
    const mm_statement *last = opener;
    while (last + 1 < file->statements.items + file->statements.count &&
           last[1].parent != MM_NO_INDEX && last[1].parent >= index) {
        last++;
    }
    return last;
}

static void add_entry(const mm_question *question, const mm_statement *statement, bool is_member) {
    mm_assembly *assembly = question->assembly;
    const mm_token *head = mm_first_token(question->file, statement);
    const mm_keyword keyword = mm_token_keyword(head->kind);
    if (!mm_is_declaration(question->file, statement) || keyword == MM_KEYWORD_DURATION ||
        keyword == MM_KEYWORD_BODY || statement->count < 2 || head[1].kind != MM_TOKEN_NAME) {
        return;
    }
    const bool is_handler = keyword == MM_KEYWORD_ON;
    mm_buffer_printf(mm_phrase_start(assembly), "%s%s", is_handler ? "on " : "",
                     head[1].word->text);
    const mm_token *last = mm_last_token(question->file, block_end(question->file, statement));
    const mm_outline_entry entry = {mm_answer_phrase(question),
                                    is_handler ? "" : mm_keyword_spelling(keyword),
                                    is_member && !is_handler ? MM_WORD_FIELD
                                                             : mm_declared_class(head->kind),
                                    is_member,
                                    mm_range_of(assembly, head, last),
                                    mm_range_of(assembly, head + 1, head + 1)};
    mm_append(assembly, &question->analysis->outline, entry);
}

static void find_outline(const mm_question *question) {
    const mm_text_file *file = question->file;
    uint32_t actor = MM_NO_INDEX;
    for (uint32_t i = 0; i < file->statements.count; i++) {
        const mm_statement *statement = &file->statements.items[i];
        const size_t listed = question->analysis->outline.count;
        if (statement->parent == MM_NO_INDEX || statement->parent == actor) {
            add_entry(question, statement, statement->parent != MM_NO_INDEX);
        }
        if (statement->parent == MM_NO_INDEX && question->analysis->outline.count > listed) {
            actor = mm_first_token(file, statement)->kind == MM_TOKEN_ACTOR ? i : MM_NO_INDEX;
        }
    }
}

const mm_outline *mm_analysis_outline(mm_analysis *analysis, const char *path) {
    analysis->outline.count = 0;
    return mm_ask(analysis, path, (mm_text_position){0}, find_outline, NULL) ? &analysis->outline
                                                                             : NULL;
}

/* ---- Folding ---- */

/* The lines count from 1, as places do. */
static void add_fold(const mm_question *question, uint32_t first, uint32_t last, bool is_comment) {
    if (last > first) {
        mm_append(question->assembly, &question->analysis->folds,
                  (mm_fold_range){first - 1, last - 1, is_comment});
    }
}

/* Each arm of an `if` folds by itself. */
static void fold_block(const mm_question *question, uint32_t index) {
    const mm_text_file *file = question->file;
    const mm_statement *opener = &file->statements.items[index];
    const mm_statement *end = block_end(file, opener);
    const bool has_arms = mm_first_token(file, opener)->kind == MM_TOKEN_IF;
    uint32_t first = mm_first_token(file, opener)->place.line;
    for (const mm_statement *inner = opener + 1; has_arms && inner < end; inner++) {
        const mm_token *head = mm_first_token(file, inner);
        if (inner->parent == index && head->kind == MM_TOKEN_ELSE) {
            add_fold(question, first, head->place.line - 1, false);
            first = head->place.line;
        }
    }
    add_fold(question, first,
             mm_last_token(file, end)->place.line - (opener->partner != MM_NO_INDEX), false);
}

static void find_folds(const mm_question *question) {
    const mm_text_file *file = question->file;
    for (uint32_t i = 0; i < file->statements.count; i++) {
        const mm_statement *statement = &file->statements.items[i];
        if (statement->opens_block ||
            (statement->partner != MM_NO_INDEX && statement->partner > i)) {
            fold_block(question, i);
        }
    }
    uint32_t first = 0;
    uint32_t last = 0;
    for (size_t i = 0; i < file->comments.count; i++) {
        const mm_token *comment = &file->comments.items[i];
        if (!mm_comment_stands_alone(question->assembly, comment)) {
            continue;
        }
        if (first == 0 || comment->place.line > last + 1) {
            add_fold(question, first, last, true);
            first = comment->place.line;
        }
        last = comment->place.line;
    }
    add_fold(question, first, last, true);
}

const mm_fold_ranges *mm_analysis_folds(mm_analysis *analysis, const char *path) {
    analysis->folds.count = 0;
    return mm_ask(analysis, path, (mm_text_position){0}, find_folds, NULL) ? &analysis->folds
                                                                           : NULL;
}
