/* Messages for a name that means nothing where it stands: what it is instead, or what was meant. */
#include "grammar/check/resolver.h"

#include "grammar/syntax/syntax.h"
#include "grammar/tree/hints.h"
#include "vm/base/spelling.h"

#include <string.h>

static const char *const nouns[MM_NAMESPACE_COUNT] = {[MM_INSTRUCTIONS] = "instruction",
                                                      [MM_FUNCTIONS] = "function",
                                                      [MM_VALUES] = "name",
                                                      [MM_KINDS] = "kind of actor"};

static bool is_declared(const mm_resolver *resolver, const mm_word *word, mm_namespace space) {
    return word->symbols[space] ||
           (space == MM_VALUES && (word->local || mm_is_own_field(resolver, word)));
}

bool mm_means_anything(const mm_resolver *resolver, const mm_word *word, mm_namespace space) {
    return is_declared(resolver, word, space) || mm_builtin_is_in(word->builtin, space);
}

static mm_spelling find_nearest(const mm_resolver *resolver, const char *typed,
                                mm_namespace space) {
    const mm_vocabulary *vocabulary = &resolver->assembly->vocabulary;
    mm_spelling spelling = mm_spelling_of(typed, strlen(typed));
    for (size_t i = 0; i < vocabulary->words.count; i++) {
        if (is_declared(resolver, vocabulary->words.items[i], space)) {
            mm_spelling_consider(&spelling, vocabulary->words.items[i]->text);
        }
    }
    for (size_t i = 0; i < vocabulary->builtins.count; i++) {
        const mm_builtin *builtin = vocabulary->builtins.items[i];
        const bool starts_line =
            builtin->keyword != MM_NO_KEYWORD && builtin->keyword != MM_KEYWORD_BODY;
        if (mm_builtin_is_in(builtin, space) || (space == MM_INSTRUCTIONS && starts_line)) {
            mm_spelling_consider(&spelling, builtin->spelling);
        }
    }
    return spelling;
}

static bool explain_local(mm_assembly *assembly, const mm_node *name, const mm_symbol *symbol) {
    const mm_local *local = name->word->last_local;
    if (!local || (local->owner != symbol && !mm_symbol_is_top_level(local->owner))) {
        return false;
    }
    if (local->owner == symbol) {
        mm_error_at(assembly, name->place,
                    "unknown name '%s'; the one of line %u lasts only to the end of its block",
                    name->word->text, local->place.line);
    } else {
        mm_error_at(assembly, name->place,
                    "unknown name '%s'; the one of line %u is local to the top level's "
                    "instructions, so pass it as an operand, or make it a const or var",
                    name->word->text, local->place.line);
    }
    return true;
}

static bool explain_value(mm_resolver *resolver, const mm_node *name) {
    mm_assembly *assembly = resolver->assembly;
    const mm_word *word = name->word;
    const char *text = word->text;
    const bool starts_line = mm_means_anything(resolver, word, MM_INSTRUCTIONS) ||
                             word->builtin->keyword != MM_NO_KEYWORD;
    if (explain_local(assembly, name, resolver->symbol)) {
        return true;
    }
    if (word->field != MM_NO_INDEX || word->builtin->field != MM_FIELD_OWN) {
        mm_error_at(assembly, name->place, "'%s' is a field, so it needs its actor, as in: self.%s",
                    text, text);
    } else if (word->symbols[MM_KINDS]) {
        mm_error_at(assembly, name->place,
                    "'%s' is a kind, and not one actor; for one, write: nearest(%s)", text, text);
    } else if (starts_line && name->place.line > resolver->line) {
        mm_error_at(assembly, name->place,
                    "'%s' is no value; it is joined to the line before, which ends in a comma or "
                    "inside parentheses",
                    text);
    } else if (mm_means_anything(resolver, word, MM_FUNCTIONS)) {
        mm_error_at(assembly, name->place, "'%s' is a function, and no value; write: %s(...)", text,
                    text);
    } else if (mm_means_anything(resolver, word, MM_INSTRUCTIONS)) {
        mm_error_at(assembly, name->place,
                    "'%s' is an instruction, and no value; give it a line of its own", text);
    } else {
        return false;
    }
    return true;
}

static bool explain_namespace(mm_resolver *resolver, const mm_node *name, mm_namespace space) {
    mm_assembly *assembly = resolver->assembly;
    const mm_word *word = name->word;
    const char *text = word->text;
    if (space == MM_VALUES) {
        return explain_value(resolver, name);
    }
    if (space == MM_FUNCTIONS && mm_means_anything(resolver, word, MM_VALUES)) {
        mm_error_at(assembly, name->place,
                    "'%s' is a value, and no function; to multiply write: %s*(...)", text, text);
    } else if (space == MM_FUNCTIONS && mm_means_anything(resolver, word, MM_INSTRUCTIONS)) {
        mm_error_at(
            assembly, name->place,
            "'%s' is an instruction, and gives no value; a function is declared with 'func'", text);
    } else if (space == MM_INSTRUCTIONS && word->symbols[MM_KINDS]) {
        mm_error_at(assembly, name->place, "'%s' is a kind of actor; in a tick, write: spawn %s",
                    text, text);
    } else if (space == MM_INSTRUCTIONS && (mm_means_anything(resolver, word, MM_FUNCTIONS) ||
                                            mm_means_anything(resolver, word, MM_VALUES))) {
        mm_error_at(assembly, name->place, "'%s' is a %s, and a line starts with an instruction",
                    text, mm_means_anything(resolver, word, MM_VALUES) ? "value" : "function");
    } else {
        return false;
    }
    return true;
}

/* Whether an unknown word proves nothing, or its error would not be shown. */
static bool is_excused(const mm_assembly *assembly, const mm_word *word) {
    return word->doubtful || assembly->lacks_include || mm_has_too_many_errors(assembly);
}

const char *mm_report_unknown(mm_resolver *resolver, const mm_node *name, mm_namespace space) {
    mm_assembly *assembly = resolver->assembly;
    const char *text = name->word->text;
    if (is_excused(assembly, name->word)) {
        return NULL;
    }
    const mm_spelling spelling = find_nearest(resolver, text, space);
    const bool differs_in_case = spelling.nearest && spelling.bound == 0;
    const char *file = differs_in_case ? NULL : mm_std_file_with(text, space);
    const char *advice = differs_in_case ? NULL : mm_hint_for_word(name->word, space);
    if (!file && !differs_in_case && explain_namespace(resolver, name, space)) {
        return NULL;
    }
    mm_buffer *help = mm_phrase_start(assembly);
    if (file) {
        mm_buffer_printf(help, "; it is in the library, so write: include \"std/%s\"", file);
    } else if (advice) {
        mm_buffer_printf(help, "; %s", advice);
    } else if (spelling.nearest) {
        mm_buffer_printf(help, "; did you mean '%s'?", spelling.nearest);
    }
    mm_error_at(assembly, name->place, "unknown %s '%s'%s", nouns[space], text,
                mm_phrase_text(assembly));
    if (!file && !advice && spelling.nearest) {
        mm_offer_fix(assembly, "%s", spelling.nearest);
    }
    /* Advice ends in the word to write, where one word will do. */
    return advice ? strrchr(advice, ' ') + 1 : spelling.nearest;
}

void mm_report_unknown_field(mm_resolver *resolver, const mm_node *member, const mm_symbol *actor) {
    mm_assembly *assembly = resolver->assembly;
    const char *text = member->word->text;
    if (is_excused(assembly, member->word)) {
        return;
    }
    mm_spelling spelling = mm_spelling_of(text, strlen(text));
    for (size_t i = 0; i < assembly->vocabulary.words.count; i++) {
        const mm_word *word = assembly->vocabulary.words.items[i];
        if (actor ? word->owner == actor : word->field != MM_NO_INDEX) {
            mm_spelling_consider(&spelling, word->text);
        }
    }
    for (mm_field field = 0; field < MM_FIELD_OWN; field++) {
        mm_spelling_consider(&spelling, mm_program_field_name(assembly->program, field));
    }
    mm_buffer *message = mm_phrase_start(assembly);
    if (actor) {
        mm_buffer_printf(message, "'%s' has no field '%s'", actor->name, text);
    } else {
        mm_buffer_printf(message, "no actor has the field '%s'", text);
    }
    if (spelling.nearest) {
        mm_buffer_printf(message, "; did you mean '%s'?", spelling.nearest);
    } else {
        mm_buffer_printf(message, "; declare it in the actor with: state %s = 0", text);
    }
    mm_error_at(assembly, member->place, "%s", mm_phrase_text(assembly));
    if (spelling.nearest) {
        mm_offer_fix(assembly, "%s", spelling.nearest);
    }
}
