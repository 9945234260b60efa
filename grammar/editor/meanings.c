#include "grammar/editor/meanings.h"

#include "grammar/editor/help.h"

static const mm_token *head_of(const mm_text_file *file, const mm_token *token) {
    return mm_first_token(file, mm_statement_of(file, (size_t)(token - file->tokens.items)));
}

/* Whether a token of that kind comes between a statement's first and another of its tokens. */
static bool follows(const mm_token *head, const mm_token *token, int kind) {
    while (head < token && head->kind != kind) {
        head++;
    }
    return head < token;
}

mm_namespace mm_namespace_of(const mm_text_file *file, const mm_token *token) {
    if (token->kind != MM_TOKEN_NAME) {
        return token->kind == MM_TOKEN_INSTRUCTION ? MM_INSTRUCTIONS : MM_NAMESPACE_COUNT;
    }
    const mm_statement *statement = mm_statement_of(file, (size_t)(token - file->tokens.items));
    const mm_token *head = mm_first_token(file, statement);
    const int kind = head->kind;
    if ((token > head && token[-1].kind == '.') || kind == MM_TOKEN_ON ||
        (kind == MM_TOKEN_TRACK && token > head + 1 && !follows(head, token, MM_TOKEN_EVERY))) {
        return MM_NAMESPACE_COUNT;
    }
    if (token == head + 1 && kind == MM_TOKEN_DEF) {
        return MM_INSTRUCTIONS;
    }
    if (token == head + 1 &&
        (kind == MM_TOKEN_ACTOR || kind == MM_TOKEN_SPAWN || kind == MM_TOKEN_EACH)) {
        return MM_KINDS;
    }
    const bool is_called = token < mm_last_token(file, statement) && token[1].kind == '(';
    return is_called || (kind == MM_TOKEN_TERRAIN && token == head + 3) ? MM_FUNCTIONS : MM_VALUES;
}

bool mm_token_declares(const mm_text_file *file, const mm_token *token) {
    const mm_token *head = head_of(file, token);
    if (token == head) {
        return false;
    }
    switch (head->kind) {
    case MM_TOKEN_DEF:
    case MM_TOKEN_ACTOR:
        return true;
    case MM_TOKEN_FUNC:
        return !follows(head, token, '=');
    case MM_TOKEN_CLIP:
    case MM_TOKEN_CONST:
    case MM_TOKEN_VAR:
    case MM_TOKEN_PARAM:
    case MM_TOKEN_TRACK:
    case MM_TOKEN_TEXTURE:
    case MM_TOKEN_MESH:
    case MM_TOKEN_TERRAIN:
    case MM_TOKEN_STATE:
    case MM_TOKEN_LET:
        return token == head + 1;
    default:
        return mm_takes_as(head->kind) && follows(head, token, MM_TOKEN_AS);
    }
}

/* ---- Scopes ---- */

/* Visits the locals that a statement names. False if the visitor stops. */
static bool visit_named(const mm_question *question, const mm_statement *statement,
                        mm_token_visitor *visit, void *state) {
    const mm_token *head = mm_first_token(question->file, statement);
    const bool has_operands = head->kind == MM_TOKEN_DEF || head->kind == MM_TOKEN_FUNC;
    if (mm_is_declaration(question->file, statement) && !has_operands) {
        return true;
    }
    for (uint32_t i = has_operands ? 2 : 1; i < statement->count && head[i].kind != '='; i++) {
        if (head[i].kind == MM_TOKEN_NAME && mm_token_declares(question->file, &head[i]) &&
            !visit(question, &head[i], state)) {
            return false;
        }
    }
    return true;
}

void mm_visit_locals(const mm_question *question, mm_token_visitor *visit, void *state) {
    if (question->statement && mm_is_declaration(question->file, question->statement)) {
        visit_named(question, question->statement, visit, state);
        return;
    }
    uint32_t block = question->block;
    bool is_in_arm = !question->statement || question->tokens->kind != MM_TOKEN_ELSE;
    for (size_t i = question->statements_before; i-- > 0;) {
        const mm_statement *statement = &question->file->statements.items[i];
        const int kind = mm_first_token(question->file, statement)->kind;
        if (i == block) {
            if (!visit_named(question, statement, visit, state) ||
                mm_is_declaration(question->file, statement)) {
                return;
            }
            block = statement->parent;
            is_in_arm = true;
        } else if (statement->parent == block) {
            is_in_arm &= kind != MM_TOKEN_ELSE;
            if (is_in_arm && kind == MM_TOKEN_LET &&
                !visit_named(question, statement, visit, state)) {
                return;
            }
        }
    }
}

void mm_visit_spelling(const mm_question *question, const mm_word *word, mm_token_visitor *visit,
                       void *state) {
    for (size_t source = 0; source < question->assembly->files.count; source++) {
        const mm_tokens *tokens = &question->assembly->files.items[source].tokens;
        for (size_t i = 0; i < tokens->count; i++) {
            const mm_token *token = &tokens->items[i];
            const bool is_name =
                token->kind == MM_TOKEN_NAME || token->kind == MM_TOKEN_INSTRUCTION;
            if (is_name && token->word == word && !visit(question, token, state)) {
                return;
            }
        }
    }
}

/* ---- Meanings ---- */

static mm_meaning kept_meaning(const mm_assembly *assembly, const mm_token *token) {
    const mm_text_file *file = &assembly->files.items[token->place.source];
    return file->meanings ? file->meanings[token - file->tokens.items] : (mm_meaning){0};
}

const mm_symbol *mm_enclosing_actor(const mm_question *question) {
    const mm_token *head = mm_outermost_token(question);
    const mm_tokens *tokens = &question->file->tokens;
    return head && head->kind == MM_TOKEN_ACTOR && head + 1 < tokens->items + tokens->count
               ? kept_meaning(question->assembly, head + 1).symbol
               : NULL;
}

static bool has_field(const mm_symbol *actor, const mm_word *word) {
    const mm_node *field = actor ? actor->parameters : NULL;
    while (field && field->word != word) {
        field = field->next;
    }
    return field != NULL;
}

typedef struct token_search {
    const mm_token *name;
    mm_meaning meaning;
    const mm_token *found;
} token_search;

static bool find_spelling(const mm_question *question, const mm_token *token, void *state) {
    (void)question;
    token_search *search = state;
    search->found = token->word == search->name->word ? token : NULL;
    return !search->found;
}

static mm_meaning infer_value(const mm_question *at, const mm_token *token) {
    const mm_word *word = token->word;
    token_search search = {.name = token};
    if (word->last_local || word->doubtful) {
        mm_visit_locals(at, find_spelling, &search);
    }
    if (search.found) {
        return kept_meaning(at->assembly, search.found);
    }
    if (has_field(mm_enclosing_actor(at), word)) {
        return (mm_meaning){.field = word};
    }
    const mm_symbol *symbol = mm_find_symbol(at->assembly, word, token->place, MM_VALUES);
    const bool may_be_kind = !symbol && !mm_builtin_is_in(word->builtin, MM_VALUES);
    return (mm_meaning){.symbol = may_be_kind ? word->symbols[MM_KINDS] : symbol};
}

mm_meaning mm_meaning_of(const mm_question *question, const mm_token *token) {
    const mm_meaning kept = kept_meaning(question->assembly, token);
    if (mm_meaning_is_known(kept) || !mm_has_errors(question->assembly) ||
        (token->kind != MM_TOKEN_NAME && token->kind != MM_TOKEN_INSTRUCTION)) {
        return kept;
    }
    const mm_question at = mm_question_at(question, token);
    const mm_namespace space = mm_namespace_of(at.file, token);
    if (space == MM_NAMESPACE_COUNT) {
        const bool is_field = token[-1].kind == '.' && token->word->field != MM_NO_INDEX;
        return (mm_meaning){.field = is_field ? token->word : NULL};
    }
    if (mm_token_declares(at.file, token)) {
        return kept; /* its line was left out, and so it declares nothing yet */
    }
    return space == MM_VALUES ? infer_value(&at, token)
                              : (mm_meaning){.symbol = mm_find_symbol(at.assembly, token->word,
                                                                      token->place, space)};
}

const mm_token *mm_symbol_token(const mm_assembly *assembly, const mm_symbol *symbol) {
    const mm_tokens *tokens = &assembly->files.items[symbol->place.source].tokens;
    return &tokens->items[mm_tokens_before(tokens, symbol->place)];
}

static bool find_declaration(const mm_question *question, const mm_token *token, void *state) {
    token_search *search = state;
    if (mm_meanings_match(kept_meaning(question->assembly, token), search->meaning) &&
        mm_token_declares(&question->assembly->files.items[token->place.source], token)) {
        search->found = token;
    }
    return !search->found;
}

const mm_token *mm_declaration_of(const mm_question *question, const mm_token *name) {
    token_search search = {name, mm_meaning_of(question, name), NULL};
    if (mm_meaning_is_known(search.meaning)) {
        mm_visit_spelling(question, name->word, find_declaration, &search);
    }
    return search.found;
}
