#include "grammar/editor/question.h"

#include "grammar/syntax/syntax.h"
#include "vm/base/text.h"

void *mm_answer_allocate(const mm_question *question, size_t count, size_t item_size) {
    void *items = mm_arena_zeroed(&question->analysis->arena, count + 1, item_size);
    mm_need(question->assembly, items != NULL);
    return items;
}

const char *mm_answer_phrase(const mm_question *question) {
    const char *text = mm_phrase_text(question->assembly);
    const size_t size = question->assembly->phrase.size;
    return memcpy(mm_answer_allocate(question, size, 1), text, size);
}

/* ---- Positions ---- */

/* A character of four bytes takes two units. */
static size_t utf16_units(char byte) {
    return (size_t)mm_starts_character(byte) + ((unsigned char)byte >= 0xf0);
}

size_t mm_utf16_size(const char *text, size_t size) {
    size_t units = 0;
    for (size_t i = 0; i < size; i++) {
        units += utf16_units(text[i]);
    }
    return units;
}

mm_text_position mm_position_of(mm_assembly *assembly, mm_place line, const char *text) {
    const char *start = mm_find_lines(assembly, line.source)->lines[line.line - 1];
    return (mm_text_position){line.line - 1,
                              (uint32_t)mm_utf16_size(start, (size_t)(text - start))};
}

mm_text_range mm_range_of(mm_assembly *assembly, const mm_token *first, const mm_token *last) {
    return (mm_text_range){mm_position_of(assembly, first->place, first->text),
                           mm_position_of(assembly, last->place, last->text + last->size)};
}

mm_file_range mm_file_range_of(mm_assembly *assembly, uint32_t source, mm_text_range range) {
    return (mm_file_range){assembly->program->sources.items[source].path,
                           assembly->files.items[source].is_std, range};
}

/* ---- Asking ---- */

static void stand_at(mm_question *question, mm_place place, const char *at) {
    const mm_text_file *file = &question->assembly->files.items[place.source];
    *question = (mm_question){question->analysis,
                              question->assembly,
                              place.source,
                              file,
                              at,
                              mm_tokens_before(&file->tokens, place),
                              .block = MM_NO_INDEX,
                              .operand = question->operand};
    const size_t next = question->tokens_before;
    const bool starts_token = next < file->tokens.count && file->tokens.items[next].text == at;
    if (next == 0 && !starts_token) {
        return;
    }
    const mm_statement *last = mm_statement_of(file, starts_token ? next : next - 1);
    const uint32_t index = (uint32_t)(last - file->statements.items);
    const bool is_inside = at <= last->end;
    question->statements_before = index + !is_inside;
    question->statement = is_inside ? last : NULL;
    question->tokens = is_inside ? mm_first_token(file, last) : NULL;
    question->block = !is_inside && last->opens_block ? index : last->parent;
}

mm_question mm_question_at(const mm_question *question, const mm_token *token) {
    mm_question moved = *question;
    stand_at(&moved, token->place, token->text);
    return moved;
}

/* A position past the end of its line, or of the file, is at that end. */
static void stand_at_position(mm_question *question, uint32_t source, mm_text_position position) {
    const mm_text_file *file = mm_find_lines(question->assembly, source);
    if (position.line >= file->line_count) {
        position = (mm_text_position){(uint32_t)file->line_count - 1, UINT32_MAX};
    }
    mm_place place = {source, position.line + 1, 1};
    const char *at = file->lines[position.line];
    for (size_t units = 0; *at != '\0' && *at != '\n'; at++) {
        if (units >= position.character && mm_starts_character(*at)) {
            break;
        }
        units += utf16_units(*at);
        place.column += mm_starts_character(*at);
    }
    stand_at(question, place, at);
}

typedef struct request {
    mm_question question;
    const char *path;
    mm_text_position at;
    mm_answerer *answer;
} request;

static void answer_request(mm_assembly *assembly, void *state) {
    request *r = state;
    const uint32_t source = mm_source_of_file(assembly, r->path);
    if (source != MM_NO_INDEX) {
        stand_at_position(&r->question, source, r->at);
        r->answer(&r->question);
    }
}

bool mm_ask(mm_analysis *analysis, const char *path, mm_text_position at, mm_answerer *answer,
            const void *operand) {
    request r = {{analysis, &analysis->assembly, .operand = operand}, path, at, answer};
    mm_arena_reset(&analysis->arena);
    return mm_attempt(&analysis->assembly, answer_request, &r);
}

/* ---- Tokens ---- */

bool mm_token_is_word(const mm_token *token) {
    const unsigned char first = (unsigned char)token->text[0];
    const bool is_letter = (first | 0x20) >= 'a' && (first | 0x20) <= 'z';
    return token->kind != MM_TOKEN_STRAY && (is_letter || first == '_' || first >= 0x80);
}

const mm_token *mm_token_asked(const mm_question *question) {
    const mm_tokens *tokens = &question->file->tokens;
    const size_t index = question->tokens_before;
    const mm_token *next = index < tokens->count ? &tokens->items[index] : NULL;
    const mm_token *previous = index > 0 ? &tokens->items[index - 1] : NULL;
    if (previous && question->at < previous->text + previous->size + mm_token_is_word(previous)) {
        return previous;
    }
    return next && next->text == question->at ? next : NULL;
}

const mm_token *mm_outermost_token(const mm_question *question) {
    const mm_statement *statement = question->statement;
    for (uint32_t block = question->block; block != MM_NO_INDEX; block = statement->parent) {
        statement = &question->file->statements.items[block];
    }
    return statement ? mm_first_token(question->file, statement) : NULL;
}
