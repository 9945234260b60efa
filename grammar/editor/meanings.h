/* What the names of a program stand for. The assembler knows that of every line that it could
 * read; on a half-written one, it is inferred here from where the name stands. */
#ifndef MM_EDITOR_MEANINGS_H
#define MM_EDITOR_MEANINGS_H

#include "grammar/editor/question.h"

/* Which kind of name a token is, by its neighbours. MM_NAMESPACE_COUNT for a field after a dot, and
 * for what is no name. */
mm_namespace mm_namespace_of(const mm_text_file *file, const mm_token *token);

/* All three parts are NULL for a built-in word, an unknown name, or any other token. */
mm_meaning mm_meaning_of(const mm_question *question, const mm_token *token);

static inline bool mm_meaning_is_known(mm_meaning meaning) {
    return meaning.symbol || meaning.local || meaning.field;
}

static inline bool mm_meanings_match(mm_meaning a, mm_meaning b) {
    return a.symbol == b.symbol && a.local == b.local && a.field == b.field;
}

/* Whether it is the name that its statement declares, or one of its operands' names. */
bool mm_token_declares(const mm_text_file *file, const mm_token *token);

/* Gives false to stop. */
typedef bool mm_token_visitor(const mm_question *question, const mm_token *token, void *state);

/* Visits the token that declares each local in scope at the cursor, nearest first. */
void mm_visit_locals(const mm_question *question, mm_token_visitor *visit, void *state);

/* Visits each token of any file that is spelt as that word. */
void mm_visit_spelling(const mm_question *question, const mm_word *word, mm_token_visitor *visit,
                       void *state);

/* The first token that declares what a name stands for; NULL if that is not known. */
const mm_token *mm_declaration_of(const mm_question *question, const mm_token *name);

/* The token at a symbol's place. */
const mm_token *mm_symbol_token(const mm_assembly *assembly, const mm_symbol *symbol);

/* The actor whose block the cursor is in, or NULL. */
const mm_symbol *mm_enclosing_actor(const mm_question *question);

#endif
