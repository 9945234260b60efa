/* What may be written at the cursor. The tokens before it say what kind of word comes next, and the
 * opcode table says which of those may run there. */
#include "grammar/check/graph.h"
#include "grammar/check/kinds.h"
#include "grammar/editor/call_site.h"
#include "grammar/editor/help.h"
#include "grammar/editor/meanings.h"
#include "grammar/syntax/syntax.h"
#include "vm/base/text.h"
#include "vm/world/keys.h"

typedef struct completer {
    const mm_question *question;
    mm_assembly *assembly;
    const mm_token *head;     /* of the statement; NULL if the word at the cursor starts one */
    const mm_token *previous; /* the token before that word, likewise */
    unsigned places;          /* of mm_places: a word must be allowed in all of these */
    mm_kinds kinds;           /* that the value may have */
    bool *is_offered;         /* for each of the vocabulary's words */
} completer;

static void offer(const completer *c, const char *label, mm_word_class word_class,
                  const char *detail, const char *help) {
    mm_append(c->assembly, &c->question->analysis->completions.list,
              (mm_completion){label, word_class, detail, help});
}

/* False if a nearer meaning of that spelling has been offered, and hides this one. */
static bool claim(const completer *c, const char *spelling) {
    const uint32_t index =
        mm_names_find(&c->assembly->vocabulary.word_index, spelling, strlen(spelling));
    const bool is_free = index == MM_NO_INDEX || !c->is_offered[index];
    if (index != MM_NO_INDEX) {
        c->is_offered[index] = true;
    }
    return is_free;
}

/* `words` has a space after each. */
static void offer_words(const completer *c, const char *words, mm_word_class word_class) {
    for (size_t size; *words != '\0'; words += size + 1) {
        size = strcspn(words, " ");
        mm_buffer_append(mm_phrase_start(c->assembly), words, size);
        offer(c, mm_answer_phrase(c->question), word_class, "", "");
    }
}

/* ---- Where the code runs ---- */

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

static unsigned places_at(const mm_question *question) {
    const mm_text_file *file = question->file;
    const mm_statement *statement = question->statement;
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
            return is_named && mm_word_is(head[1].word, "draw") ? MM_IN_DRAW : MM_IN_TICK;
        case MM_KEYWORD_STATE:
        case MM_KEYWORD_BODY:
            return MM_IN_TICK;
        case MM_KEYWORD_VAR:
            return MM_IN_VARIABLE;
        case MM_KEYWORD_MESH:
            return MM_IN_MESH;
        case MM_KEYWORD_CONST:
        case MM_KEYWORD_PARAM:
        case MM_KEYWORD_TRACK:
        case MM_KEYWORD_DURATION:
        case MM_KEYWORD_TERRAIN:
            return MM_IN_CONSTANT;
        default:
            break;
        }
        if (block == MM_NO_INDEX) {
            return MM_IN_DRAW;
        }
        statement = &file->statements.items[block];
    }
}

static bool may_run(const completer *c, mm_places allowed) {
    return (allowed & c->places) == c->places;
}

static bool may_use(const completer *c, const mm_symbol *symbol) {
    for (unsigned bit = 0; bit < MM_PLACE_COUNT; bit++) {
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

static void offer_symbols(const completer *c, mm_namespace space, bool only_state) {
    const mm_vocabulary *vocabulary = &c->assembly->vocabulary;
    const mm_place here = {.source = c->question->source};
    for (size_t i = 0; i < vocabulary->words.count; i++) {
        const mm_symbol *symbol =
            mm_find_symbol(c->assembly, vocabulary->words.items[i], here, space);
        if (symbol && (space == MM_FUNCTIONS || claim(c, symbol->name)) && may_use(c, symbol) &&
            (!only_state || symbol->type == MM_NODE_STATE)) {
            const mm_token *name = mm_symbol_token(c->assembly, symbol);
            offer(c, symbol->name, mm_declared_class(name[-1].kind),
                  space == MM_VALUES ? mm_statement_text(c->question, name)
                                     : mm_call_form(c->question, symbol),
                  mm_comment_for(c->question, name));
        }
    }
}

static bool is_hidden(const completer *c, const mm_builtin *builtin, mm_namespace space) {
    const mm_vocabulary *vocabulary = &c->assembly->vocabulary;
    const uint32_t index =
        mm_names_find(&vocabulary->word_index, builtin->spelling, strlen(builtin->spelling));
    return index != MM_NO_INDEX && (vocabulary->words.items[index]->symbols[space] ||
                                    (space == MM_VALUES && c->is_offered[index]));
}

/* There is no `self` or `other` outside an actor, but a def or func may be called from one. */
static bool has_actor(const completer *c) {
    const mm_token *outermost = mm_outermost_token(c->question);
    return outermost && (outermost->kind == MM_TOKEN_ACTOR || outermost->kind == MM_TOKEN_DEF ||
                         outermost->kind == MM_TOKEN_FUNC);
}

static void offer_builtins(const completer *c, mm_namespace space) {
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
                offer(c, builtin->spelling, MM_WORD_CONSTANT, "", mm_constant_help(builtin));
            }
            continue;
        }
        const mm_opcode_info *info = mm_opcode_describe(op);
        const bool chooses = op == MM_OP_CHOOSE || !info->result;
        if (may_run(c, info->places) && (chooses || (c->kinds & mm_letter_kinds(info->result))) &&
            (has_actor(c) || (op != MM_OP_SELF && op != MM_OP_OTHER))) {
            offer(c, builtin->spelling, classes[space], mm_opcode_form(c->question, op),
                  info->help);
        }
    }
}

static bool offer_local(const mm_question *question, const mm_token *name, void *state) {
    if (claim(state, name->word->text)) {
        offer(state, name->word->text, MM_WORD_LOCAL, mm_statement_text(question, name), "");
    }
    return true;
}

static void offer_fields_of(const completer *c, const mm_symbol *actor) {
    for (const mm_node *field = actor ? actor->parameters : NULL; field; field = field->next) {
        if (claim(c, field->word->text)) {
            offer(c, field->word->text, MM_WORD_FIELD, actor->name, "");
        }
    }
}

static void offer_values(completer *c, bool only_state) {
    mm_visit_locals(c->question, offer_local, c);
    offer_fields_of(c, mm_enclosing_actor(c->question));
    offer_symbols(c, MM_VALUES, only_state);
    c->kinds = only_state ? mm_kinds_of(MM_ACTOR) : c->kinds; /* as in: set self.x */
    offer_symbols(c, MM_FUNCTIONS, only_state);
    offer_builtins(c, MM_VALUES);
    offer_builtins(c, MM_FUNCTIONS);
}

static void offer_members(const completer *c) {
    const mm_token *owner = c->previous - (c->previous > c->head);
    if (owner->kind == MM_TOKEN_NAME && !mm_meaning_is_known(mm_meaning_of(c->question, owner)) &&
        owner->word->builtin->opcodes[MM_VALUES] != MM_NO_OPCODE) {
        offer_words(c, "x y z ", MM_WORD_FIELD);
        return;
    }
    const mm_symbol *self = owner->kind == MM_TOKEN_SELF ? mm_enclosing_actor(c->question) : NULL;
    for (size_t i = 0; i < c->assembly->kinds.count; i++) {
        offer_fields_of(c, self ? self : c->assembly->kinds.items[i]);
    }
    for (mm_field field = 0; field < MM_FIELD_OWN; field++) {
        offer(c, mm_program_field_name(NULL, field), MM_WORD_FIELD, "", mm_field_help(field));
    }
}

static void offer_statements(completer *c) {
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
            offer(c, mm_keyword_spelling(keyword), MM_WORD_KEYWORD, mm_keyword_form(keyword),
                  about->help);
        }
    }
}

/* ---- Operands ---- */

static void offer_keys(const completer *c, const char *quote) {
    for (mm_key key = 0; key < MM_KEY_COUNT; key++) {
        mm_buffer_printf(mm_phrase_start(c->assembly), "%s%s%s", quote, mm_key_name(key), quote);
        offer(c, mm_answer_phrase(c->question), MM_WORD_KEY, "", "");
    }
}

/* The letter of the opcode table for the operand at the cursor, where one shape decides that. */
static char operand_letter(const completer *c, const mm_call_site *site) {
    if (site->op == MM_NO_OPCODE || c->assembly->vocabulary.next_shape[site->op] != MM_NO_OPCODE ||
        mm_opcode_describe(site->op)->immediate != MM_IMMEDIATE_NONE || site->op == MM_OP_SELECT ||
        site->operand >= mm_opcode_letter_count(site->op)) {
        return 'v';
    }
    return mm_opcode_letter(site->op, site->operand);
}

static bool takes_axis(const completer *c, mm_opcode op) {
    while (op != MM_NO_OPCODE && mm_opcode_describe(op)->immediate != MM_IMMEDIATE_AXIS) {
        op = c->assembly->vocabulary.next_shape[op];
    }
    return op != MM_NO_OPCODE;
}

static void offer_operands(completer *c) {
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
            offer_keys(c, "\"");
            return;
        }
        if (c->previous == c->head && takes_axis(c, site.op)) {
            offer_words(c, "x y z ", MM_WORD_KEYWORD);
        }
        /* Any handle can start a number, as in `self.x`; but no number starts a handle. */
        const char letter = operand_letter(c, &site);
        c->kinds = letter == 'n' ? MM_ANY_KIND : mm_letter_kinds(letter);
    }
    offer_values(c, false);
}

static void offer_after_first_word(completer *c) {
    const int kind = c->head->kind;
    const size_t index = (size_t)(c->previous - c->head) + 1;
    bool is_named = false; /* what the line declares has its name, and its value comes */
    for (const mm_token *token = c->head; token <= c->previous; token++) {
        is_named |= token->kind == '=' || token->kind == MM_TOKEN_EVERY;
    }
    const bool takes_name =
        kind != MM_TOKEN_DURATION && kind != MM_TOKEN_ON && kind != MM_TOKEN_BODY &&
        mm_token_keyword(kind) != MM_NO_KEYWORD &&
        (kind == MM_TOKEN_LET ||
         (mm_describe_keyword(mm_token_keyword(kind))->settings & MM_AT_TOP_LEVEL));
    const bool follows_head =
        index == 2 && (kind == MM_TOKEN_SPAWN || c->previous->kind == MM_TOKEN_AXIS);
    if (c->previous->kind == '.') {
        offer_members(c);
    } else if (kind == MM_TOKEN_ON || (kind == MM_TOKEN_ELSE && index == 1)) {
        const char *events =
            c->question->block == MM_NO_INDEX ? "start tick " : "start tick draw collide ";
        offer_words(c, index > 1 ? "" : kind == MM_TOKEN_ON ? events : "if ", MM_WORD_KEYWORD);
    } else if (kind == MM_TOKEN_TRACK && index > 1 && !is_named) {
        offer_words(c, "linear step smooth loop every ", MM_WORD_KEYWORD);
    } else if ((takes_name && !is_named) || c->previous->kind == MM_TOKEN_AS ||
               kind == MM_TOKEN_END) {
        return;
    } else if (index == 1 && (kind == MM_TOKEN_SPAWN || kind == MM_TOKEN_EACH)) {
        offer_symbols(c, MM_KINDS, false);
    } else if (index == 1 && kind == MM_TOKEN_SET) {
        offer_values(c, true);
    } else if (index == 3 && kind == MM_TOKEN_TERRAIN) {
        offer_symbols(c, MM_FUNCTIONS, false);
    } else if (mm_token_ends_value(c->previous) && !follows_head) {
        offer_words(c, kind == MM_TOKEN_REPEAT || kind == MM_TOKEN_EACH ? "as " : "and or ",
                    MM_WORD_KEYWORD);
    } else {
        offer_operands(c);
    }
}

/* ---- Inside a string ---- */

typedef struct folder_search {
    mm_buffer *names; /* each followed by a NUL */
    const char *endings;
} folder_search;

/* A name with no dot is taken for a folder's. */
static void gather_entry(const char *name, size_t size, void *state) {
    const folder_search *search = state;
    size_t stem = size;
    while (stem > 0 && name[stem - 1] != '.') {
        stem--;
    }
    bool is_wanted = stem == 0;
    for (const char *ending = search->endings; *ending != '\0'; ending += strlen(ending) + 1) {
        is_wanted |= stem > 1 && mm_text_is_word(name + stem, size - stem, ending);
    }
    if (is_wanted && !memchr(name, '"', size)) {
        mm_buffer_append(search->names, name, size);
        mm_buffer_append_char(search->names, '\0');
    }
}

/* `endings` has a NUL after each. `typed` is the folder's part of the string. */
static void offer_files(const completer *c, const char *typed, const char *endings) {
    const mm_assembly_options *options = &c->assembly->options;
    const char *naming_file = c->assembly->program->sources.items[c->question->source].path;
    char *folder = mm_files_resolve(options->files, naming_file, typed);
    mm_need(c->assembly, folder != NULL);
    folder_search search = {mm_phrase_start(c->assembly), endings};
    if (!options->refuses_files) {
        mm_files_list(options->files, folder, gather_entry, &search);
    }
    free(folder);
    const size_t size = search.names->size;
    const char *names =
        memcpy(mm_answer_allocate(c->question, size, 1), mm_phrase_text(c->assembly), size);
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        const char *earlier = names;
        while (strcmp(earlier, name) != 0) {
            earlier += strlen(earlier) + 1;
        }
        if (earlier == name) {
            mm_buffer_printf(mm_phrase_start(c->assembly), "%s%s", typed, name);
            offer(c, mm_answer_phrase(c->question), MM_WORD_FILE, "", "");
        }
    }
}

static void offer_library(const completer *c) {
    for (const mm_embedded *file = mm_std_files; file->name; file++) {
        mm_buffer_printf(mm_phrase_start(c->assembly), MM_STD_FOLDER "%s", file->name);
        const char *path = mm_answer_phrase(c->question);
        const char *summary = file->bytes + strspn(file->bytes, "# ");
        mm_buffer_append(mm_phrase_start(c->assembly), summary, strcspn(summary, ".\n"));
        offer(c, path, MM_WORD_FILE, "", mm_answer_phrase(c->question));
    }
}

static void offer_in_string(const completer *c, const char *start) {
    size_t size = (size_t)(c->question->at - start);
    while (size > 0 && start[size - 1] != '/' && start[size - 1] != '\\') {
        size--;
    }
    mm_buffer_append(mm_phrase_start(c->assembly), start, size);
    const char *folder = mm_answer_phrase(c->question);
    const mm_call_site site = mm_find_call_site(c->question);
    const char letter = operand_letter(c, &site);
    const int kind = c->head->kind;
    if (site.op == MM_OP_KEY || site.op == MM_OP_PRESSED) {
        offer_keys(c, "");
    } else if (kind == MM_TOKEN_INCLUDE) {
        if (size == 0 || strcmp(folder, MM_STD_FOLDER) == 0) {
            offer_library(c);
        }
        offer_files(c, folder, "mm\0");
    } else if (kind == MM_TOKEN_MESH && c->previous->kind == ',') {
        offer_words(c, "culled ", MM_WORD_KEYWORD);
    } else if (kind == MM_TOKEN_TEXTURE || letter == 't') {
        offer_files(c, folder, "png\0jpg\0jpeg\0bmp\0tga\0");
    } else if (kind == MM_TOKEN_MESH || letter == 'm') {
        offer_files(c, folder, "obj\0gltf\0glb\0stl\0ply\0dae\0fbx\0");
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
    completer c = {question,
                   assembly,
                   last ? question->tokens : NULL,
                   last,
                   places_at(question),
                   MM_ANY_KIND,
                   mm_answer_allocate(question, assembly->vocabulary.words.count, sizeof(bool))};
    if (is_in_string && last) {
        offer_in_string(&c, last[1].text + 1);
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
