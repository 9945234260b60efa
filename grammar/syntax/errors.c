/* Syntax errors. Bison says which token it refused; each explanation here looks at the whole line,
 * and if it knows the slip, leaves its cause and the right spelling in the assembly's phrase. */
#include "grammar/syntax/explanation.h"
#include "grammar/tree/hints.h"
#include "vm/base/number.h"
#include "vm/base/spelling.h"

#include <string.h>

/* ---- How the line starts ---- */

/* `a = 1`, `a.b = 1`, `a[i] = 1` */
static bool assignment(mm_syntax_fault *f) {
    size_t sign = 1;
    while (sign + 1 < f->count && f->tokens[sign].kind == '.') {
        sign += 2;
    }
    const bool is_element = sign < f->count && f->tokens[sign].kind == '[';
    while (is_element && sign < f->count && f->tokens[sign].kind != '=') {
        sign++;
    }
    const mm_token *name = &f->tokens[0];
    const mm_keyword keyword = mm_token_keyword(name->kind);
    if (sign >= f->count || f->tokens[sign].kind != '=' || name->text[0] == '$' ||
        mm_keyword_is_reserved(keyword) || keyword == MM_KEYWORD_BODY) {
        return false;
    }
    bool is_read = false;
    for (size_t i = sign; i < f->count; i++) {
        is_read |= f->tokens[i].size == name->size &&
                   memcmp(f->tokens[i].text, name->text, name->size) == 0;
    }
    f->place = name->place;
    if (sign > 1 || is_read) {
        mm_say(f, "%s is changed with 'set'; write: set ",
               is_element ? "an element"
               : sign > 1 ? "a field"
                          : "a name's value");
    } else {
        mm_say(f, "a name needs 'let', 'const' or 'var' before it, or 'set' if it has a value "
                  "already; write: let ");
    }
    mm_quote_tokens(f->reader, 0, f->count);
    return true;
}

/* `const a = [1, 2]`, `const a[2] = 1, 2`, `state a[] = 0`, `let a[] = 1, 2` */
static bool array_declaration(mm_syntax_fault *f) {
    const int statement = f->tokens[0].kind;
    const bool is_about_array =
        (f->index <= 3 && (f->refused.kind == '[' || f->previous.kind == '[')) ||
        (f->refused.kind == ',' && mm_open_parenthesis(f, f->index) == f->count &&
         (statement == MM_TOKEN_CONST || (f->count > 2 && f->tokens[2].kind == '[')));
    if (!is_about_array || f->index < 2 ||
        !(statement == MM_TOKEN_CONST || statement == MM_TOKEN_STATE || statement == MM_TOKEN_LET ||
          statement == MM_TOKEN_VAR)) {
        return false;
    }
    const mm_token *name = &f->tokens[1];
    return statement == MM_TOKEN_STATE
               ? mm_say(f,
                        "a state array has a size, and one formula for every "
                        "element; write: state %.*s[COUNT] = VALUE",
                        mm_shown_size(name), name->text)
               : mm_say(f,
                        "a list of values is an array, declared at the top "
                        "level; write: const %.*s[] = A, B, ...",
                        mm_shown_size(name), name->text);
}

/* `for i in ...`, `cosnt a = 1` */
static bool foreign_statement(mm_syntax_fault *f) {
    const mm_token *first = &f->tokens[0];
    if (first->kind != MM_TOKEN_INSTRUCTION ||
        mm_builtin_is_in(first->word->builtin, MM_INSTRUCTIONS)) {
        return false;
    }
    mm_spelling spelling = mm_spelling_of(first->text, first->size);
    for (mm_keyword keyword = 0; keyword < MM_NO_KEYWORD; keyword++) {
        mm_spelling_consider(&spelling, mm_keyword_spelling(keyword));
    }
    const bool declares = f->refused.kind == '=' || mm_token_spells(&f->refused, "as");
    const char *advice = mm_hint_for_word(first->word, MM_INSTRUCTIONS);
    if (first->word->is_defined || !(advice || (declares && spelling.nearest))) {
        return false;
    }
    f->place = first->place;
    f->fix = advice ? NULL : spelling.nearest;
    return advice ? mm_say(f, "unknown instruction '%s'; %s", first->word->text, advice)
                  : mm_say(f, "unknown word '%s'; did you mean '%s'?", first->word->text,
                           spelling.nearest);
}

/* `rotate(y, 1)`, `def arm(side)` */
static bool parenthesised_operands(mm_syntax_fault *f) {
    const int statement = f->tokens[0].kind;
    const bool has_name =
        statement == MM_TOKEN_DEF || statement == MM_TOKEN_ACTOR || statement == MM_TOKEN_SPAWN;
    const size_t open = has_name ? 2 : 1;
    size_t close = f->count - 1;
    close -= close > 0 &&
             (mm_token_spells(&f->tokens[close], "{") || mm_token_spells(&f->tokens[close], ":"));
    if (!(has_name || statement == MM_TOKEN_INSTRUCTION || statement == MM_TOKEN_BODY) ||
        close <= open || f->tokens[close].kind != ')' || mm_open_parenthesis(f, close) != open) {
        return false;
    }
    const bool is_about_list = f->index <= open + 1 || f->refused.kind == ',';
    if (!is_about_list || (f->index > open && mm_open_parenthesis(f, f->index) != open)) {
        return false;
    }
    f->place = f->tokens[open].place;
    mm_say(f, "operands take no %s; write: ",
           mm_token_spells(&f->tokens[open + 1], "[") ? "brackets" : "parentheses");
    mm_quote_tokens(f->reader, 0, open);
    mm_say(f, "%s", close > open + 1 ? " " : "");
    mm_quote_with_commas(f->reader, open + 1, close);
    return true;
}

/* `mesh gear teeth` */
static bool mesh_with_operands(mm_syntax_fault *f) {
    return f->tokens[0].kind == MM_TOKEN_MESH && f->index == 2 &&
           (f->refused.kind == MM_TOKEN_NAME || f->refused.kind == '(') &&
           mm_say(f,
                  "a mesh takes no operands; for several sizes of one part, call one def from each "
                  "mesh");
}

static bool words_after_end(mm_syntax_fault *f) {
    return f->tokens[0].kind == MM_TOKEN_END &&
           mm_say(f, "every block closes with 'end' alone; leave out '%.*s' and write: end",
                  mm_shown_size(&f->refused), f->refused.text);
}

/* ---- What is no token ---- */

static bool stray_sign(mm_syntax_fault *f) {
    if (f->refused.kind != MM_TOKEN_STRAY && f->refused.kind != '[') {
        return false;
    }
    const char *advice = mm_hint_for_sign(f->refused.text, f->refused.size);
    if (mm_token_spells(&f->refused, "\xc2\xb0") && f->previous.kind == MM_TOKEN_NUMBER) {
        return mm_say(f, "the unit for degrees is 'deg'; write: %.*sdeg",
                      mm_shown_size(&f->previous), f->previous.text);
    }
    if (advice) {
        return mm_say(f, "%s", advice);
    }
    uint32_t code = 0;
    mm_text_character(f->refused.text, f->refused.size, &code);
    return code > ' ' && code < 0x7f
               ? mm_say(f, "'%.*s' means nothing here", mm_shown_size(&f->refused), f->refused.text)
               : mm_say(f, "the character U+%04X means nothing here; delete it", code);
}

static bool glued_number(mm_syntax_fault *f) {
    if (f->refused.kind != MM_TOKEN_GLUED) {
        return false;
    }
    double number = 0;
    const char *text = f->refused.text;
    const int digits = (int)mm_number_parse(text, f->refused.size, &number);
    const mm_token unit = {MM_TOKEN_NAME, .text = text + digits,
                           .size = f->refused.size - (size_t)digits};
    if (mm_token_spells(&unit, "degrees") || mm_token_spells(&unit, "degree") ||
        mm_token_spells(&unit, "d")) {
        return mm_say(f, "the unit for degrees is 'deg'; write: %.*sdeg", digits, text);
    }
    if (mm_token_spells(&unit, "f") || mm_token_spells(&unit, "rad") ||
        mm_token_spells(&unit, "s") || mm_token_spells(&unit, "px")) {
        return mm_say(f, "a number takes no suffix but 'deg'; write: %.*s", digits, text);
    }
    if (mm_token_spells(&unit, "ms")) {
        return mm_say(f, "times are in seconds; write: %.*s/1000", digits, text);
    }
    const bool is_hex = digits == 1 && *text == '0' && (*unit.text == 'x' || *unit.text == 'X');
    if (is_hex || (*unit.text == '_' && unit.size > 1 && strchr("0123456789", unit.text[1]))) {
        return mm_say(f, "a number is plain decimal digits, as in 255, 0.5 or 1e6");
    }
    return mm_say(f, "a number and a name need a '*' between them; write: %.*s*%.*s", digits, text,
                  mm_shown_size(&unit), unit.text);
}

static bool unfinished_token(mm_syntax_fault *f) {
    if (f->refused.kind == MM_TOKEN_HUGE_NUMBER) {
        return mm_say(f, "this number is too large; the largest is about 1.8e308");
    }
    if (f->refused.kind != MM_TOKEN_OPEN_STRING) {
        return false;
    }
    for (size_t i = 0; i + 3 <= f->refused.size; i++) {
        if (memcmp(f->refused.text + i, "\xe2\x80\x9d", 3) == 0) {
            return mm_say(f, "%s", mm_hint_for_sign(f->refused.text + i, 3));
        }
    }
    return mm_say(f, "this string has no closing '\"' on its line");
}

/* ---- Anything else ---- */

static bool no_statement(mm_syntax_fault *f) {
    const mm_token *first = &f->tokens[0];
    if (first->kind == MM_TOKEN_INSTRUCTION || first->kind == MM_TOKEN_STRAY ||
        mm_token_keyword(first->kind) != MM_NO_KEYWORD || mm_is_inside(f->reader, MM_NODE_TRACK)) {
        return false;
    }
    f->place = first->place;
    return mm_say(f,
                  "a line starts with an instruction, not '%.*s'; the line before goes on only "
                  "after a comma, or inside parentheses",
                  mm_shown_size(first), first->text);
}

static bool unexpected_token(mm_syntax_fault *f) {
    const mm_keyword keyword = mm_token_keyword(f->tokens[0].kind);
    if (f->refused.kind == MM_TOKEN_NEWLINE) {
        mm_say(f, "something is missing after '%.*s'", mm_shown_size(&f->previous),
               f->previous.text);
    } else if (f->index > 0 && !mm_token_ends_value(&f->previous) &&
               !mm_token_starts_value(&f->refused) && (f->index > 1 || keyword == MM_NO_KEYWORD) &&
               keyword != MM_KEYWORD_DEF && keyword != MM_KEYWORD_ACTOR) {
        return mm_say(f, "a value is missing before this '%.*s'", mm_shown_size(&f->refused),
                      f->refused.text);
    } else {
        mm_say(f, "unexpected '%.*s'", mm_shown_size(&f->refused), f->refused.text);
    }
    if (f->refused.kind == ',' && mm_open_parenthesis(f, f->index) < f->count) {
        return mm_say(f, "; there are no vectors, so parentheses hold one value");
    }
    return keyword == MM_NO_KEYWORD || mm_say(f, "; write: %s", mm_keyword_form(keyword));
}

void mm_report_syntax_error(mm_reader *reader) {
    static mm_explanation *const explanations[] = {assignment,
                                                   array_declaration,
                                                   foreign_statement,
                                                   no_statement,
                                                   parenthesised_operands,
                                                   mesh_with_operands,
                                                   words_after_end,
                                                   stray_sign,
                                                   glued_number,
                                                   unfinished_token,
                                                   mm_explain_expression,
                                                   unexpected_token};
    const mm_token *tokens = reader->tokens.items;
    const mm_token *last = &tokens[reader->tokens.count - 1];
    const mm_token line_end = {MM_TOKEN_NEWLINE, last->place, "", 0, .word = NULL};
    mm_syntax_fault f = {reader, tokens, reader->tokens.count, reader->fault,
                         .text = mm_phrase_start(reader->assembly)};
    f.refused = f.index < f.count ? tokens[f.index] : line_end;
    f.previous = f.index > 0 ? tokens[f.index - 1] : line_end;
    f.place = f.refused.place;
    size_t tried = 0;
    while (!explanations[tried](&f)) {
        tried++;
    }
    mm_error_at(reader->assembly, f.place, "%s", mm_phrase_text(reader->assembly));
    if (f.fix) {
        mm_offer_fix(reader->assembly, "%s", f.fix);
    }
}
