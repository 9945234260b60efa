/* Where the code at the cursor runs, from the statements around it. */
#include "grammar/check/graph.h"
#include "grammar/editor/completer.h"
#include "grammar/editor/meanings.h"

/* A def or func runs wherever it is called from, at any depth. */
static unsigned places_of_callers(const mm_question *question, const mm_symbol *callee) {
    const size_t most = question->assembly->symbols.count;
    const mm_symbol **queue = mm_answer_allocate(question, most, sizeof *queue);
    bool *is_queued = mm_answer_allocate(question, most, sizeof *is_queued);
    unsigned places = 0;
    size_t count = 0;
    queue[count++] = callee;
    for (size_t next = 0; next < count; next++) {
        for (const mm_use *use = queue[next]->users; use; use = use->next_of_used) {
            places |= mm_symbol_place(use->user);
            if (mm_symbol_is_callable(use->user) && !is_queued[use->user->id]) {
                is_queued[use->user->id] = true;
                queue[count++] = use->user;
            }
        }
    }
    return places;
}

unsigned mm_places_at(const mm_question *question) {
    const mm_text_file *file = question->file;
    const mm_statement *statement = question->statement;
    unsigned drawing = MM_IN_DRAW | 1U << MM_OUTSIDE_MESH_BLOCK;
    for (uint32_t block = question->block;; block = statement->parent) {
        const mm_token *head = statement ? mm_first_token(file, statement) : NULL;
        const bool is_named = head && statement->count > 1 && head[1].kind == MM_TOKEN_NAME;
        const bool is_past = head && question->at > head->text + head->size;
        switch (is_past ? mm_token_keyword(head->kind) : MM_NO_KEYWORD) {
        case MM_KEYWORD_DEF:
        case MM_KEYWORD_FUNC: {
            const mm_symbol *callee = is_named ? mm_meaning_of(question, head + 1).symbol : NULL;
            return callee ? places_of_callers(question, callee) : 0;
        }
        case MM_KEYWORD_ON:
            return is_named && mm_word_is(head[1].word, "draw") ? drawing : MM_IN_TICK;
        case MM_KEYWORD_STATE:
        case MM_KEYWORD_BODY:
            return MM_IN_TICK;
        case MM_KEYWORD_VAR:
            return MM_IN_VARIABLE;
        case MM_KEYWORD_MESH:
            if (statement->count > 1) {
                return MM_IN_MESH;
            }
            drawing = MM_IN_DRAW;
            break;
        case MM_KEYWORD_SHOT:
            return statement == question->statement ? MM_IN_CONSTANT : drawing;
        case MM_KEYWORD_CONST:
        case MM_KEYWORD_PARAM:
        case MM_KEYWORD_TRACK:
        case MM_KEYWORD_DURATION:
        case MM_KEYWORD_TERRAIN:
        case MM_KEYWORD_CLIP:
            return MM_IN_CONSTANT;
        default:
            break;
        }
        if (block == MM_NO_INDEX) {
            return drawing;
        }
        statement = &file->statements.items[block];
    }
}
