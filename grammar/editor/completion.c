/* What may be written at the cursor. The tokens before it say what kind of word comes next, and the
 * opcode table says which of those may run there. */
#include "grammar/check/kinds.h"
#include "grammar/editor/completer.h"
#include "grammar/editor/help.h"
#include "grammar/editor/meanings.h"

/* False if a nearer meaning of that spelling has been offered, and hides this one. */
static bool claim(const mm_completer *c, const char *spelling) {
    const uint32_t index =
        mm_names_find(&c->assembly->vocabulary.word_index, spelling, strlen(spelling));
    const bool is_free = index == MM_NO_INDEX || !c->is_offered[index];
    if (index != MM_NO_INDEX) {
        c->is_offered[index] = true;
    }
    return is_free;
}

static bool may_run(const mm_completer *c, mm_places allowed) {
    return (c->places & MM_IN_ANYWHERE & ~(unsigned)allowed) == 0;
}

static bool may_use(const mm_completer *c, const mm_symbol *symbol) {
    for (unsigned bit = 0; bit <= MM_OUTSIDE_MESH_BLOCK; bit++) {
        if ((c->places >> bit & 1) && symbol->barred_by[bit]) {
            return false;
        }
    }
    return (symbol->kinds & c->kinds) &&
           may_run(c, mm_symbol_is_variable(symbol)   ? MM_IN_TIMED
                      : symbol->type == MM_NODE_STATE ? MM_IN_WORLD
                                                      : MM_IN_ANYWHERE);
}

/* ---- Words ---- */

static void offer_symbols(const mm_completer *c, mm_namespace space, bool only_state) {
    const mm_vocabulary *vocabulary = &c->assembly->vocabulary;
    const mm_place here = {.source = c->question->source};
    for (size_t i = 0; i < vocabulary->words.count; i++) {
        const mm_symbol *symbol =
            mm_find_symbol(c->assembly, vocabulary->words.items[i], here, space);
        if (symbol && (space == MM_FUNCTIONS || claim(c, symbol->name)) && may_use(c, symbol) &&
            (!only_state || symbol->type == MM_NODE_STATE)) {
            const mm_token *name = mm_symbol_token(c->assembly, symbol);
            mm_offer(c, symbol->name, mm_declared_class(name[-1].kind),
                     space == MM_VALUES ? mm_statement_text(c->question, name)
                                        : mm_call_form(c->question, symbol),
                     mm_comment_for(c->question, name));
        }
    }
}

static bool is_hidden(const mm_completer *c, const mm_builtin *builtin, mm_namespace space) {
    const mm_vocabulary *vocabulary = &c->assembly->vocabulary;
    const uint32_t index =
        mm_names_find(&vocabulary->word_index, builtin->spelling, strlen(builtin->spelling));
    return index != MM_NO_INDEX && (vocabulary->words.items[index]->symbols[space] ||
                                    (space == MM_VALUES && c->is_offered[index]));
}

/* There is no `self` or `other` outside an actor, but a def or func may be called from one. */
static bool has_actor(const mm_completer *c) {
    const mm_token *outermost = mm_outermost_token(c->question);
    return outermost && (outermost->kind == MM_TOKEN_ACTOR || outermost->kind == MM_TOKEN_DEF ||
                         outermost->kind == MM_TOKEN_FUNC);
}

static void offer_builtins(const mm_completer *c, mm_namespace space) {
    static const mm_word_class classes[] = {[MM_INSTRUCTIONS] = MM_WORD_INSTRUCTION,
                                            [MM_FUNCTIONS] = MM_WORD_FUNCTION,
                                            [MM_VALUES] = MM_WORD_VARIABLE};
    const mm_vocabulary *vocabulary = &c->assembly->vocabulary;
    for (size_t i = 0; i < vocabulary->builtins.count; i++) {
        const mm_builtin *builtin = vocabulary->builtins.items[i];
        if (!mm_builtin_is_in(builtin, space) || is_hidden(c, builtin, space)) {
            continue;
        }
        const mm_opcode op = builtin->opcodes[space];
        if (op == MM_NO_OPCODE) {
            if (c->kinds & mm_kinds_of(builtin->constant->kind)) {
                mm_offer(c, builtin->spelling, MM_WORD_CONSTANT, "", mm_constant_help(builtin));
            }
            continue;
        }
        const mm_opcode_info *info = mm_opcode_describe(op);
        const bool chooses = op == MM_OP_CHOOSE || !info->result;
        const bool lacks_mesh =
            (op == MM_OP_FACE || op == MM_OP_POINT) && c->places >> MM_OUTSIDE_MESH_BLOCK;
        if (may_run(c, info->places) && !lacks_mesh &&
            (chooses || (c->kinds & mm_letter_kinds(info->result))) &&
            (has_actor(c) || (op != MM_OP_SELF && op != MM_OP_OTHER))) {
            mm_offer(c, builtin->spelling, classes[space], mm_opcode_form(c->question, op),
                     info->help);
        }
    }
}

static bool offer_local(const mm_question *question, const mm_token *name, void *state) {
    if (claim(state, name->word->text)) {
        mm_offer(state, name->word->text, MM_WORD_LOCAL, mm_statement_text(question, name), "");
    }
    return true;
}

static void offer_fields_of(const mm_completer *c, const mm_symbol *actor) {
    for (const mm_node *field = actor ? actor->parameters : NULL; field; field = field->next) {
        if (claim(c, field->word->text)) {
            mm_offer(c, field->word->text, MM_WORD_FIELD, actor->name, "");
        }
    }
}

static void offer_values(mm_completer *c, bool only_state) {
    mm_visit_locals(c->question, offer_local, c);
    offer_fields_of(c, mm_enclosing_actor(c->question));
    offer_symbols(c, MM_VALUES, only_state);
    c->kinds = only_state ? mm_kinds_of(MM_ACTOR) : c->kinds; /* as in: set self.x */
    offer_symbols(c, MM_FUNCTIONS, only_state);
    offer_builtins(c, MM_VALUES);
    offer_builtins(c, MM_FUNCTIONS);
}

static void offer_members(const mm_completer *c) {
    const mm_token *owner = c->previous - (c->previous > c->head);
    if (owner->kind == MM_TOKEN_NAME && !mm_meaning_is_known(mm_meaning_of(c->question, owner)) &&
        owner->word->builtin->opcodes[MM_VALUES] != MM_NO_OPCODE) {
        mm_offer_words(c, "x y z ", MM_WORD_FIELD);
        return;
    }
    const mm_symbol *self = owner->kind == MM_TOKEN_SELF ? mm_enclosing_actor(c->question) : NULL;
    for (size_t i = 0; i < c->assembly->kinds.count; i++) {
        offer_fields_of(c, self ? self : c->assembly->kinds.items[i]);
    }
    for (mm_field field = 0; field < MM_FIELD_OWN; field++) {
        mm_offer(c, mm_program_field_name(NULL, field), MM_WORD_FIELD, "", mm_field_help(field));
    }
}

static void offer_statements(mm_completer *c) {
    const mm_question *question = c->question;
    const mm_text_file *file = question->file;
    /* While `end` is being typed, the block that it closes is still the one that it is in. */
    const uint32_t block = question->statement && question->tokens->kind == MM_TOKEN_END
                               ? question->statement->partner
                               : question->block;
    const int opener = block == MM_NO_INDEX
                           ? MM_TOKEN_YYEOF
                           : mm_first_token(file, &file->statements.items[block])->kind;
    const unsigned setting = block == MM_NO_INDEX       ? MM_AT_TOP_LEVEL | MM_IN_CODE
                             : opener == MM_TOKEN_ACTOR ? MM_IN_ACTOR
                             : opener == MM_TOKEN_TRACK ? 0
                                                        : MM_IN_CODE;
    if (setting & MM_IN_CODE) {
        offer_symbols(c, MM_INSTRUCTIONS, false);
        offer_builtins(c, MM_INSTRUCTIONS);
    } else if (opener == MM_TOKEN_TRACK) {
        offer_values(c, false);
    }
    for (mm_keyword keyword = 0; keyword < MM_NO_KEYWORD; keyword++) {
        const mm_keyword_help *about = mm_describe_keyword(keyword);
        if (((about->settings & setting) && may_run(c, about->places)) ||
            (keyword == MM_KEYWORD_END && block != MM_NO_INDEX) ||
            (keyword == MM_KEYWORD_ELSE && opener == MM_TOKEN_IF)) {
            mm_offer(c, mm_keyword_spelling(keyword), MM_WORD_KEYWORD, mm_keyword_form(keyword),
                     about->help);
        }
    }
}

/* ---- Operands ---- */

static void offer_operands(mm_completer *c) {
    const mm_call_site site = mm_find_call_site(c->question);
    const bool starts_operand = c->previous == site.name || c->previous->kind == ',' ||
                                (c->previous->kind == '(' && c->previous - 1 == site.name);
    if (site.op != MM_NO_OPCODE && starts_operand) {
        if (mm_opcode_describe(site.op)->immediate == MM_IMMEDIATE_KIND &&
            site.operand == mm_opcode_letter_count(site.op)) {
            offer_symbols(c, MM_KINDS, false);
            return;
        }
        if (site.op == MM_OP_KEY || site.op == MM_OP_PRESSED) {
            mm_offer_keys(c, "\"");
            return;
        }
        if (c->previous == c->head && mm_takes_axis(&c->assembly->vocabulary, site.op)) {
            mm_offer_words(c, "x y z ", MM_WORD_KEYWORD);
        }
        /* Any handle can start a number, as in `self.x`; but no number starts a handle. */
        const char letter = mm_operand_letter(c, &site);
        c->kinds = letter == 'n' ? MM_ANY_KIND : mm_letter_kinds(letter);
    }
    offer_values(c, false);
}

/* Whether the cursor is past the = of a declaration or `let`, or inside its brackets. */
static bool has_reached_value(const mm_completer *c) {
    const mm_token *token = c->head;
    while (token <= c->previous && token->kind != '=' && token->kind != '[' &&
           token->kind != MM_TOKEN_EVERY) {
        token++;
    }
    return token <= c->previous;
}

/* Whether what comes is a new name, which nothing can suggest. */
static bool comes_new_name(const mm_completer *c) {
    const mm_token *token = c->previous;
    while (token > c->head && token->kind != MM_TOKEN_AS) {
        token--;
    }
    const int kind = c->head->kind;
    const bool declares = kind == MM_TOKEN_LET || kind == MM_TOKEN_MESH ||
                          mm_is_declaration(c->question->file, c->question->statement);
    return token > c->head || (declares && kind != MM_TOKEN_DURATION && kind != MM_TOKEN_BODY &&
                               !has_reached_value(c));
}

static void offer_after_first_word(mm_completer *c) {
    const int kind = c->head->kind;
    const size_t index = (size_t)(c->previous - c->head) + 1;
    const bool needs_no_comma =
        index == 2 && (kind == MM_TOKEN_SPAWN || c->previous->kind == MM_TOKEN_AXIS);
    if (c->previous->kind == '.') {
        offer_members(c);
    } else if (kind == MM_TOKEN_ON && index == 1) {
        mm_offer_words(
            c, c->question->block == MM_NO_INDEX ? "start tick " : "start tick draw collide ",
            MM_WORD_KEYWORD);
    } else if (kind == MM_TOKEN_ELSE && index == 1) {
        mm_offer_words(c, "if ", MM_WORD_KEYWORD);
    } else if (kind == MM_TOKEN_TRACK && index > 1 && !has_reached_value(c)) {
        mm_offer_words(c, "linear step smooth loop every ", MM_WORD_KEYWORD);
    } else if (comes_new_name(c) || kind == MM_TOKEN_END) {
        return;
    } else if (index == 1 && (kind == MM_TOKEN_SPAWN || kind == MM_TOKEN_EACH)) {
        offer_symbols(c, MM_KINDS, false);
    } else if (index == 1 && kind == MM_TOKEN_SET) {
        offer_values(c, true);
    } else if (index == 3 && kind == MM_TOKEN_TERRAIN) {
        offer_symbols(c, MM_FUNCTIONS, false);
    } else if (mm_token_ends_value(c->previous) && !needs_no_comma) {
        mm_offer_words(c, mm_takes_as(kind) ? "as " : "and or ", MM_WORD_KEYWORD);
    } else {
        offer_operands(c);
    }
}

/* ---- The cursor ---- */

static bool is_in_comment(const mm_question *question, mm_text_position at) {
    const mm_tokens *comments = &question->file->comments;
    const size_t index = mm_tokens_before(comments, (mm_place){question->source, at.line + 2, 0});
    return index > 0 && comments->items[index - 1].place.line == at.line + 1 &&
           comments->items[index - 1].text < question->at;
}

static void complete(const mm_question *question) {
    mm_assembly *assembly = question->assembly;
    mm_text_range *replaced = &question->analysis->completions.replaced;
    const mm_token *tokens = question->file->tokens.items;
    const bool has_tokens = question->statement && question->tokens->text < question->at;
    const mm_token *last = has_tokens ? &tokens[question->tokens_before - 1] : NULL;
    const char *last_end = last ? last->text + last->size : NULL;
    const bool is_in_string =
        last && ((last->kind == MM_TOKEN_STRING && question->at < last_end) ||
                 (last->kind == MM_TOKEN_OPEN_STRING && question->at <= last_end));
    const bool is_in_word = last && question->at <= last_end && mm_token_is_word(last);
    if (is_in_string || is_in_word) {
        replaced->start = mm_position_of(assembly, last->place, last->text + is_in_string);
        replaced->end = mm_position_of(assembly, last->place, question->at);
        last = last > question->tokens ? last - 1 : NULL;
    } else if (is_in_comment(question, replaced->end) ||
               (last && question->at <= last_end &&
                (mm_token_is_value(last) || last->kind == MM_TOKEN_GLUED))) {
        return;
    }
    mm_completer c = {question,
                      assembly,
                      last ? question->tokens : NULL,
                      last,
                      mm_places_at(question),
                      MM_ANY_KIND,
                      mm_answer_allocate(question, assembly->vocabulary.words.count, sizeof(bool))};
    if (is_in_string && last) {
        mm_offer_in_string(&c, last[1].text + 1);
    } else if (last) {
        offer_after_first_word(&c);
    } else if (!is_in_string) {
        offer_statements(&c);
    }
}

const mm_completions *mm_analysis_complete(mm_analysis *analysis, const char *path,
                                           mm_text_position at) {
    analysis->completions.list.count = 0;
    analysis->completions.replaced = (mm_text_range){at, at};
    return mm_ask(analysis, path, at, complete, NULL) ? &analysis->completions : NULL;
}
