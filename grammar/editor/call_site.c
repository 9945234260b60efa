#include "grammar/editor/call_site.h"

#include "grammar/editor/meanings.h"

/* The name of the innermost function whose ( is open at the cursor; else the statement's first. */
static const mm_token *find_name(const mm_question *question) {
    size_t closed = 0;
    const mm_token *token = &question->file->tokens.items[question->tokens_before];
    while (token > question->tokens + 1) {
        token--;
        if (token->kind == ')') {
            closed++;
        } else if (token->kind == '(' && closed > 0) {
            closed--;
        } else if (token->kind == '(' && !mm_token_declares(question->file, token - 1) &&
                   mm_namespace_of(question->file, token - 1) == MM_FUNCTIONS) {
            return token - 1;
        }
    }
    return question->tokens;
}

/* Counts from `token`, the first of the operands. In a declaration, = separates them too. */
static void count_operands(const mm_question *question, const mm_token *token, mm_call_site *site) {
    const mm_token *last = mm_last_token(question->file, question->statement);
    for (size_t depth = 0; token <= last && (depth > 0 || token->kind != ')'); token++) {
        depth += token->kind == '(';
        depth -= token->kind == ')';
        if (depth == 0 && (token->kind == ',' || token->kind == '=')) {
            site->operand += token->text < question->at;
            site->count++;
        }
    }
}

mm_call_site mm_find_call_site(const mm_question *question) {
    mm_call_site site = {.op = MM_NO_OPCODE, .count = 1};
    if (!question->statement || question->at <= question->tokens->text + question->tokens->size) {
        return site;
    }
    const mm_token *name = site.name = find_name(question);
    const mm_token *last = mm_last_token(question->file, question->statement);
    const mm_token *operands = name + (name == question->tokens ? 1 : 2);
    const mm_namespace space = mm_namespace_of(question->file, name);
    if (space <= MM_FUNCTIONS) {
        site.callee = mm_find_symbol(question->assembly, name->word, name->place, space);
        site.op = site.callee ? MM_NO_OPCODE : name->word->builtin->opcodes[space];
    }
    site.has_axis = space == MM_INSTRUCTIONS && name < last && operands->kind == MM_TOKEN_AXIS;
    const bool has_kind = name->kind == MM_TOKEN_SPAWN && name < last;
    if (site.has_axis || has_kind) { /* the comma after either is optional */
        const bool is_past = question->at > operands->text + operands->size;
        site.callee = has_kind && is_past ? mm_meaning_of(question, operands).symbol : NULL;
        site.operand = site.has_axis && is_past;
        site.count += site.has_axis;
        operands += operands < last && operands[1].kind == ',' ? 2 : 1;
    }
    count_operands(question, operands, &site);
    return site;
}
