/* From a name to its declaration and its uses, and renaming it. */
#include "grammar/editor/meanings.h"
#include "grammar/syntax/scanner.h"
#include "grammar/syntax/syntax.h"

typedef struct collector {
    mm_meaning meaning;
    bool takes_declarations;
    bool takes_uses;
    mm_file_ranges *ranges;
} collector;

static bool collect_token(const mm_question *question, const mm_token *token, void *state) {
    const collector *c = state;
    mm_assembly *assembly = question->assembly;
    const uint32_t source = token->place.source;
    if (mm_meanings_match(mm_meaning_of(question, token), c->meaning) &&
        (mm_token_declares(&assembly->files.items[source], token) ? c->takes_declarations
                                                                  : c->takes_uses)) {
        const mm_file_range range =
            mm_file_range_of(assembly, source, mm_range_of(assembly, token, token));
        mm_append(assembly, c->ranges, range);
    }
    return true;
}

static void collect(const mm_question *question, collector c) {
    const mm_token *name = mm_token_asked(question);
    c.meaning = name ? mm_meaning_of(question, name) : (mm_meaning){0};
    if (name && mm_meaning_is_known(c.meaning)) {
        mm_visit_spelling(question, name->word, collect_token, &c);
    }
}

static void find_definitions(const mm_question *question) {
    mm_assembly *assembly = question->assembly;
    mm_file_ranges *ranges = &question->analysis->ranges;
    const mm_statement *statement = question->statement;
    if (!statement || question->tokens->kind != MM_TOKEN_INCLUDE || statement->count < 2) {
        collect(question, (collector){.takes_declarations = true, .ranges = ranges});
        return;
    }
    const uint32_t source = mm_included_source(assembly, question->tokens[1].place);
    if (source != MM_NO_INDEX) {
        mm_append(assembly, ranges, mm_file_range_of(assembly, source, (mm_text_range){0}));
    }
}

const mm_file_ranges *mm_analysis_definitions(mm_analysis *analysis, const char *path,
                                              mm_text_position at) {
    analysis->ranges.count = 0;
    return mm_ask(analysis, path, at, find_definitions, NULL) ? &analysis->ranges : NULL;
}

static void find_references(const mm_question *question) {
    collect(question, (collector){.takes_declarations = *(const bool *)question->operand,
                                  .takes_uses = true,
                                  .ranges = &question->analysis->ranges});
}

const mm_file_ranges *mm_analysis_references(mm_analysis *analysis, const char *path,
                                             mm_text_position at, bool with_declarations) {
    analysis->ranges.count = 0;
    return mm_ask(analysis, path, at, find_references, &with_declarations) ? &analysis->ranges
                                                                           : NULL;
}

/* ---- Renaming ---- */

/* The search for a token that would come to mean something else. */
typedef struct clash_search {
    mm_meaning meaning; /* of what is renamed */
    const mm_word *old_word;
    const mm_word *new_word;
    mm_namespace space;
    const mm_token *clash;
} clash_search;

/* The search of the locals in scope for the nearest that has either name. */
typedef struct scope_search {
    const clash_search *rename;
    const mm_token *nearest;
} scope_search;

static bool find_either_name(const mm_question *question, const mm_token *local, void *state) {
    scope_search *search = state;
    if (local->word == search->rename->new_word ||
        mm_meanings_match(mm_meaning_of(question, local), search->rename->meaning)) {
        search->nearest = local;
    }
    return !search->nearest;
}

/* The local that a token would name, if it and the renamed thing both had the new name. */
static const mm_token *nearest_local(const mm_question *question, const mm_token *token,
                                     const clash_search *rename) {
    const mm_question at = mm_question_at(question, token);
    scope_search search = {rename, NULL};
    mm_visit_locals(&at, find_either_name, &search);
    return search.nearest;
}

/* A use of the renamed value must not fall to a local that has the new name already. */
static bool check_old_use(const mm_question *question, const mm_token *token, void *state) {
    clash_search *search = state;
    const mm_text_file *file = &question->assembly->files.items[token->place.source];
    if (mm_meanings_match(mm_meaning_of(question, token), search->meaning) &&
        mm_namespace_of(file, token) == MM_VALUES && !mm_token_declares(file, token)) {
        const mm_token *local = nearest_local(question, token, search);
        search->clash = local && local->word == search->new_word ? local : NULL;
    }
    return !search->clash;
}

static bool share_statement(const mm_question *question, const mm_token *token,
                            const mm_local *local) {
    const mm_question at = mm_question_at(question, token);
    return token->place.source == local->place.source &&
           at.statement ==
               mm_statement_of(at.file, mm_tokens_before(&at.file->tokens, local->place));
}

/* Nor may the renamed thing take over a token that has the new name already. */
static bool check_new_use(const mm_question *question, const mm_token *token, void *state) {
    clash_search *search = state;
    const mm_text_file *file = &question->assembly->files.items[token->place.source];
    const mm_meaning meaning = mm_meaning_of(question, token);
    const bool is_kind = meaning.symbol && meaning.symbol->type == MM_NODE_ACTOR;
    const mm_namespace space = is_kind ? MM_KINDS : mm_namespace_of(file, token);
    bool clashes = space == search->space || (meaning.field && search->meaning.field);
    if (clashes && search->meaning.local && mm_token_declares(file, token)) {
        clashes = meaning.local && share_statement(question, token, search->meaning.local);
    } else if (clashes && search->meaning.local) {
        const mm_token *local = nearest_local(question, token, search);
        clashes = local && local->word == search->old_word;
    } else {
        clashes &= !meaning.local;
    }
    search->clash = clashes && !file->is_std ? token : NULL;
    return !search->clash;
}

/* The word, if the text is one name that is not reserved everywhere; else NULL. */
static const mm_word *read_name(mm_assembly *assembly, const char *text) {
    const size_t size = strlen(text);
    mm_scanner *scanner = mm_scanner_new(assembly);
    mm_scanner_start(scanner, text, size);
    const mm_lexeme lexeme = mm_scan(scanner);
    if (lexeme.kind != MM_TOKEN_NAME || lexeme.size != size) {
        return NULL;
    }
    const mm_word *word = mm_vocabulary_word(&assembly->vocabulary, text, size);
    mm_need(assembly, word != NULL);
    return word;
}

/* Writes why a name cannot take the new spelling; or nothing. */
static void check_new_name(const mm_question *question, const mm_token *name, mm_meaning meaning,
                           mm_buffer *why) {
    const char *text = question->operand;
    const mm_word *word = read_name(question->assembly, text);
    if (!word) {
        mm_buffer_append_text(why, "a name is letters, digits and _, does not start with a digit, "
                                   "and is not x, y, z, and, or, not, self or other");
        return;
    }
    const bool is_kind = meaning.symbol && meaning.symbol->type == MM_NODE_ACTOR;
    const bool may_start_line = meaning.symbol && meaning.symbol->type != MM_NODE_ACTOR;
    clash_search search = {meaning, name->word, word,
                           is_kind         ? MM_KINDS
                           : meaning.field ? MM_VALUES
                                           : mm_namespace_of(question->file, name),
                           NULL};
    /* A def starts lines, and any other global may start a row of a track. */
    if (mm_keyword_is_reserved(word->builtin->keyword) && may_start_line) {
        mm_buffer_printf(why, "'%s' is reserved at the start of a line", text);
    } else if (word != name->word && word->builtin->keyword != MM_NO_KEYWORD &&
               search.space == MM_INSTRUCTIONS) {
        mm_buffer_printf(why, "'%s' starts a statement, which a def of that name would hide", text);
    } else if (meaning.field && word->builtin->field != MM_FIELD_OWN) {
        mm_buffer_printf(why, "every actor already has the field '%s'", text);
    } else if (word != name->word) {
        mm_visit_spelling(question, word, check_new_use, &search);
        if (!search.clash && search.space == MM_VALUES) {
            mm_visit_spelling(question, name->word, check_old_use, &search);
        }
    }
    if (search.clash) {
        const mm_place place = search.clash->place;
        mm_buffer_printf(why, "'%s' already means something else, on line %u of %s", text,
                         place.line, question->assembly->program->sources.items[place.source].name);
    }
}

static void plan_rename(const mm_question *question) {
    mm_rename *rename = &question->analysis->rename;
    const mm_token *name = mm_token_asked(question);
    const mm_token *declaration = name ? mm_declaration_of(question, name) : NULL;
    if (!declaration) {
        return;
    }
    if (mm_is_in_std(question->assembly, declaration->place)) {
        rename->refusal = "a name from the library cannot be changed";
        return;
    }
    rename->range = mm_range_of(question->assembly, name, name);
    mm_buffer *why = mm_phrase_start(question->assembly);
    if (question->operand) {
        check_new_name(question, name, mm_meaning_of(question, name), why);
    }
    rename->refusal = why->size > 0 || why->failed ? mm_answer_phrase(question) : NULL;
    if (!rename->refusal) {
        collect(
            question,
            (collector){.takes_declarations = true, .takes_uses = true, .ranges = &rename->places});
    }
}

const mm_rename *mm_analysis_rename(mm_analysis *analysis, const char *path, mm_text_position at,
                                    const char *new_name) {
    analysis->rename.places.count = 0;
    analysis->rename.refusal = "only a name that the program declares can be changed";
    return mm_ask(analysis, path, at, plan_rename, new_name) ? &analysis->rename : NULL;
}
