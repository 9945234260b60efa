/* Syntax errors. Bison says which token it refused; each explanation here looks at the whole line,
 * and if it knows the slip, leaves its cause and the right spelling in the assembly's phrase. */
#include "grammar/syntax/reader.h"

#include "grammar/tree/hints.h"
#include "vm/base/number.h"
#include "vm/base/spelling.h"
#include "vm/base/text.h"

#include <string.h>

enum {
    LONGEST_EXCERPT = 40
};

typedef struct fault {
    const mm_reader *reader;
    const mm_token *tokens;
    size_t count;
    size_t index;
    mm_token refused;  /* a NEWLINE, if the line ended too soon */
    mm_token previous; /* likewise, if the refused one is the first */
    mm_place place;    /* of the caret, which an explanation may move */
    mm_buffer *text;
    const char *fix; /* for the token at the caret, or NULL */
} fault;

typedef bool explanation(fault *f);

static bool say(const fault *f, const char *format, ...) MM_PRINTF(2);

static bool say(const fault *f, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    mm_buffer_vprintf(f->text, format, arguments);
    va_end(arguments);
    return true;
}

/* For "%.*s". A long string is cut after its opening quote. */
static int shown(const mm_token *token) {
    return token->size <= LONGEST_EXCERPT || token->kind == MM_TOKEN_NAME ? (int)token->size : 1;
}

static bool spells(const mm_token *token, const char *word) {
    return mm_text_is_word(token->text, token->size, word);
}

static bool is_comparison(int kind) {
    return kind == '<' || kind == '>' || kind == MM_TOKEN_LESS_EQUAL ||
           kind == MM_TOKEN_GREATER_EQUAL || kind == MM_TOKEN_EQUAL || kind == MM_TOKEN_NOT_EQUAL;
}

/* Whether a name could have started a line of its own. */
static bool names_statement(const mm_token *token) {
    return token->kind == MM_TOKEN_NAME &&
           (mm_builtin_is_in(token->word->builtin, MM_INSTRUCTIONS) || token->word->is_defined ||
            token->word->builtin->keyword != MM_NO_KEYWORD);
}

/* The ( that is open at a token; the count of tokens if there is none. */
static size_t open_parenthesis(const fault *f, size_t index) {
    for (size_t closed = 0; index-- > 0;) {
        closed += f->tokens[index].kind == ')';
        if (f->tokens[index].kind == '(' && closed-- == 0) {
            return index;
        }
    }
    return f->count;
}

/* ---- How the line starts ---- */

/* `a = 1`, `a.b = 1`, `a[i] = 1` */
static bool assignment(fault *f) {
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
        say(f, "%s is changed with 'set'; write: set ",
            is_element ? "an element"
            : sign > 1 ? "a field"
                       : "a name's value");
    } else {
        say(f, "a name needs 'let', 'const' or 'var' before it, or 'set' if it has a value "
               "already; write: let ");
    }
    mm_quote_tokens(f->reader, 0, f->count);
    return true;
}

/* `const a = [1, 2]`, `const a[2] = 1, 2`, `state a[] = 0`, `let a[] = 1, 2` */
static bool array_declaration(fault *f) {
    const int statement = f->tokens[0].kind;
    const bool is_about_array =
        (f->index <= 3 && (f->refused.kind == '[' || f->previous.kind == '[')) ||
        (f->refused.kind == ',' && open_parenthesis(f, f->index) == f->count &&
         (statement == MM_TOKEN_CONST || (f->count > 2 && f->tokens[2].kind == '[')));
    if (!is_about_array || f->index < 2 ||
        !(statement == MM_TOKEN_CONST || statement == MM_TOKEN_STATE || statement == MM_TOKEN_LET ||
          statement == MM_TOKEN_VAR)) {
        return false;
    }
    const mm_token *name = &f->tokens[1];
    return statement == MM_TOKEN_STATE ? say(f,
                                             "a state array has a size, and one formula for every "
                                             "element; write: state %.*s[COUNT] = VALUE",
                                             shown(name), name->text)
                                       : say(f,
                                             "a list of values is an array, declared at the top "
                                             "level; write: const %.*s[] = A, B, ...",
                                             shown(name), name->text);
}

/* `for i in ...`, `cosnt a = 1` */
static bool foreign_statement(fault *f) {
    const mm_token *first = &f->tokens[0];
    if (first->kind != MM_TOKEN_INSTRUCTION ||
        mm_builtin_is_in(first->word->builtin, MM_INSTRUCTIONS)) {
        return false;
    }
    mm_spelling spelling = mm_spelling_of(first->text, first->size);
    for (mm_keyword keyword = 0; keyword < MM_NO_KEYWORD; keyword++) {
        mm_spelling_consider(&spelling, mm_keyword_spelling(keyword));
    }
    const bool declares = f->refused.kind == '=' || spells(&f->refused, "as");
    const char *advice = mm_hint_for_word(first->word, MM_INSTRUCTIONS);
    if (first->word->is_defined || !(advice || (declares && spelling.nearest))) {
        return false;
    }
    f->place = first->place;
    f->fix = advice ? NULL : spelling.nearest;
    return advice ? say(f, "unknown instruction '%s'; %s", first->word->text, advice)
                  : say(f, "unknown word '%s'; did you mean '%s'?", first->word->text,
                        spelling.nearest);
}

/* `rotate(y, 1)`, `def arm(side)` */
static bool parenthesised_operands(fault *f) {
    const int statement = f->tokens[0].kind;
    const bool has_name =
        statement == MM_TOKEN_DEF || statement == MM_TOKEN_ACTOR || statement == MM_TOKEN_SPAWN;
    const size_t open = has_name ? 2 : 1;
    size_t close = f->count - 1;
    close -= close > 0 && (spells(&f->tokens[close], "{") || spells(&f->tokens[close], ":"));
    if (!(has_name || statement == MM_TOKEN_INSTRUCTION || statement == MM_TOKEN_BODY) ||
        close <= open || f->tokens[close].kind != ')' || open_parenthesis(f, close) != open) {
        return false;
    }
    const bool is_about_list = f->index <= open + 1 || f->refused.kind == ',';
    if (!is_about_list || (f->index > open && open_parenthesis(f, f->index) != open)) {
        return false;
    }
    f->place = f->tokens[open].place;
    say(f, "operands take no %s; write: ",
        spells(&f->tokens[open + 1], "[") ? "brackets" : "parentheses");
    mm_quote_tokens(f->reader, 0, open);
    say(f, "%s", close > open + 1 ? " " : "");
    mm_quote_with_commas(f->reader, open + 1, close);
    return true;
}

/* `mesh gear teeth` */
static bool mesh_with_operands(fault *f) {
    return f->tokens[0].kind == MM_TOKEN_MESH && f->index == 2 &&
           (f->refused.kind == MM_TOKEN_NAME || f->refused.kind == '(') &&
           say(f, "a mesh takes no operands; for several sizes of one part, call one def from each "
                  "mesh");
}

static bool words_after_end(fault *f) {
    return f->tokens[0].kind == MM_TOKEN_END &&
           say(f, "every block closes with 'end' alone; leave out '%.*s' and write: end",
               shown(&f->refused), f->refused.text);
}

/* ---- What is no token ---- */

static bool stray_sign(fault *f) {
    if (f->refused.kind != MM_TOKEN_STRAY && f->refused.kind != '[') {
        return false;
    }
    const char *advice = mm_hint_for_sign(f->refused.text, f->refused.size);
    if (spells(&f->refused, "\xc2\xb0") && f->previous.kind == MM_TOKEN_NUMBER) {
        return say(f, "the unit for degrees is 'deg'; write: %.*sdeg", shown(&f->previous),
                   f->previous.text);
    }
    if (advice) {
        return say(f, "%s", advice);
    }
    uint32_t code = 0;
    mm_text_character(f->refused.text, f->refused.size, &code);
    return code > ' ' && code < 0x7f
               ? say(f, "'%.*s' means nothing here", shown(&f->refused), f->refused.text)
               : say(f, "the character U+%04X means nothing here; delete it", code);
}

static bool glued_number(fault *f) {
    if (f->refused.kind != MM_TOKEN_GLUED) {
        return false;
    }
    double number = 0;
    const char *text = f->refused.text;
    const int digits = (int)mm_number_parse(text, f->refused.size, &number);
    const mm_token unit = {MM_TOKEN_NAME, .text = text + digits,
                           .size = f->refused.size - (size_t)digits};
    if (spells(&unit, "degrees") || spells(&unit, "degree") || spells(&unit, "d")) {
        return say(f, "the unit for degrees is 'deg'; write: %.*sdeg", digits, text);
    }
    if (spells(&unit, "f") || spells(&unit, "rad") || spells(&unit, "s") || spells(&unit, "px")) {
        return say(f, "a number takes no suffix but 'deg'; write: %.*s", digits, text);
    }
    if (spells(&unit, "ms")) {
        return say(f, "times are in seconds; write: %.*s/1000", digits, text);
    }
    const bool is_hex = digits == 1 && *text == '0' && (*unit.text == 'x' || *unit.text == 'X');
    if (is_hex || (*unit.text == '_' && unit.size > 1 && strchr("0123456789", unit.text[1]))) {
        return say(f, "a number is plain decimal digits, as in 255, 0.5 or 1e6");
    }
    return say(f, "a number and a name need a '*' between them; write: %.*s*%.*s", digits, text,
               shown(&unit), unit.text);
}

static bool unfinished_token(fault *f) {
    if (f->refused.kind == MM_TOKEN_HUGE_NUMBER) {
        return say(f, "this number is too large; the largest is about 1.8e308");
    }
    if (f->refused.kind != MM_TOKEN_OPEN_STRING) {
        return false;
    }
    for (size_t i = 0; i + 3 <= f->refused.size; i++) {
        if (memcmp(f->refused.text + i, "\xe2\x80\x9d", 3) == 0) {
            return say(f, "%s", mm_hint_for_sign(f->refused.text + i, 3));
        }
    }
    return say(f, "this string has no closing '\"' on its line");
}

/* ---- Expressions ---- */

static bool spaced_degrees(fault *f) {
    if (f->refused.kind != MM_TOKEN_NAME || !mm_token_ends_value(&f->previous) ||
        !(spells(&f->refused, "deg") || spells(&f->refused, "degrees"))) {
        return false;
    }
    return f->previous.kind == MM_TOKEN_NUMBER
               ? say(f, "'deg' must touch its number; write: %.*sdeg", shown(&f->previous),
                     f->previous.text)
               : say(f, "'deg' follows only a number; for any other value write: VALUE*1deg");
}

static bool chained_comparison(fault *f) {
    if (!is_comparison(f->refused.kind) || !mm_token_ends_value(&f->previous)) {
        return false;
    }
    size_t middle = f->index;
    for (size_t depth = 0;
         middle > 0 && (depth > 0 || !is_comparison(f->tokens[middle - 1].kind));) {
        middle--;
        depth += f->tokens[middle].kind == ')';
        depth -= f->tokens[middle].kind == '(' && depth > 0;
    }
    if (middle == 0) {
        return false;
    }
    say(f, "comparisons do not chain; write: ");
    mm_quote_tokens(f->reader, 0, f->index);
    say(f, " and ");
    mm_quote_tokens(f->reader, middle, f->count);
    return true;
}

static bool reserved_word(fault *f) {
    const int kind = f->refused.kind;
    const bool wants_name =
        f->previous.kind == MM_TOKEN_AS ||
        (f->index == 1 && f->tokens[0].kind != MM_TOKEN_IF && f->tokens[0].kind != MM_TOKEN_SET &&
         f->tokens[0].kind != MM_TOKEN_INSTRUCTION) ||
        f->tokens[0].kind == MM_TOKEN_DEF || f->tokens[0].kind == MM_TOKEN_ACTOR;
    const int size = shown(&f->refused);
    const char *word = f->refused.text;
    if (kind == MM_TOKEN_AXIS && f->index == 1 && f->tokens[0].kind == MM_TOKEN_SET) {
        return say(f, "'%c' is an axis; for the actor's position write: set self.%c", *word, *word);
    }
    if (kind == MM_TOKEN_AXIS) {
        return say(f,
                   "'%c' is reserved for the axis, so it cannot name a value; use a name such as "
                   "'p%c'%s",
                   *word, *word, wants_name ? "" : ", or a field such as self.x");
    }
    return wants_name &&
           (kind == MM_TOKEN_AND || kind == MM_TOKEN_OR || kind == MM_TOKEN_NOT ||
            kind == MM_TOKEN_SELF || kind == MM_TOKEN_OTHER) &&
           say(f, "'%.*s' is reserved, so it cannot be a name; choose another", size, word);
}

static bool unmatched_parenthesis(fault *f) {
    const size_t open = open_parenthesis(f, f->index);
    if (f->refused.kind == ')' && open == f->count) {
        return say(f, "this ')' has no '(' to close");
    }
    if (f->refused.kind != MM_TOKEN_NEWLINE || open == f->count) {
        return false;
    }
    f->place = f->tokens[open].place;
    return say(f, "this '(' is never closed");
}

static bool unclosed_bracket(fault *f) {
    size_t open = f->index;
    for (size_t closed = 0; open > 0 && (f->tokens[open - 1].kind != '[' || closed-- > 0); open--) {
        closed += f->tokens[open - 1].kind == ']';
    }
    if (open == 0 || !mm_token_ends_value(&f->previous) ||
        (f->refused.kind != ',' && f->refused.kind != MM_TOKEN_NEWLINE)) {
        return false;
    }
    f->place = f->tokens[open - 1].place;
    return say(f, f->refused.kind == ','
                      ? "an array takes one index; for a grid write: NAME[ROW*COLUMNS + COLUMN]"
                      : "this '[' is never closed");
}

static bool stray_comma(fault *f) {
    size_t comma = f->index - 1;
    if (f->index == 0 || f->refused.kind != MM_TOKEN_NEWLINE) {
        /* The next line's first word was taken for an operand. */
        if (f->index < 2 || !names_statement(&f->previous) ||
            f->previous.place.line == f->tokens[f->index - 2].place.line) {
            return false;
        }
        comma--;
    }
    if (f->tokens[comma].kind != ',') {
        return false;
    }
    f->place = f->tokens[comma].place;
    return say(f, "a comma at the end of a line joins the next line to it; leave this one out");
}

/* `push rotate y 1`, `if a drawSphere 1` */
static bool second_statement(fault *f) {
    const bool follows_head = f->index == 2 && f->tokens[0].kind == MM_TOKEN_INSTRUCTION &&
                              (spells(&f->tokens[0], "push") || spells(&f->tokens[0], "pop"));
    const size_t second = follows_head ? 1 : f->index;
    const int statement = f->tokens[0].kind;
    if (second == 0 || second == f->count || !names_statement(&f->tokens[second]) ||
        !(follows_head || mm_token_ends_value(&f->previous)) || statement == MM_TOKEN_DEF ||
        statement == MM_TOKEN_ACTOR || open_parenthesis(f, second) < f->count) {
        return false;
    }
    f->place = f->tokens[second].place;
    return say(f, "a line holds one instruction; start a new line at '%s'",
               f->tokens[second].word->text);
}

/* `rotate -y 1`, `rotate 90, y` */
static bool misplaced_axis(fault *f) {
    if (f->refused.kind != MM_TOKEN_AXIS || f->tokens[0].kind != MM_TOKEN_INSTRUCTION ||
        f->index < 2 || f->tokens[1].kind == MM_TOKEN_AXIS) {
        return false;
    }
    if (f->index == 2 && f->previous.kind == '-' && f->count > 3 &&
        mm_token_starts_value(&f->tokens[3])) {
        say(f, "an axis takes no sign; write: %s %c -(", f->tokens[0].word->text, *f->refused.text);
        mm_quote_tokens(f->reader, 3, f->count);
        return say(f, ")");
    }
    if (f->index < f->count - 1 || !spells(&f->tokens[0], "rotate") ||
        !(f->previous.kind == ',' || mm_token_ends_value(&f->previous))) {
        return false;
    }
    say(f, "the axis comes first; write: rotate %c ", *f->refused.text);
    mm_quote_tokens(f->reader, 1, f->index - (f->previous.kind == ','));
    return true;
}

/* `Math.sin(t)` */
static bool method_call(fault *f) {
    return f->refused.kind == '(' && f->index > 2 && f->tokens[f->index - 2].kind == '.' &&
           say(f, "a function stands alone, with no dot before it; write: %.*s(...)",
               shown(&f->previous), f->previous.text);
}

static bool single_equals(fault *f) {
    const int statement = f->tokens[0].kind;
    return f->refused.kind == '=' && mm_token_ends_value(&f->previous) &&
           (statement == MM_TOKEN_IF || statement == MM_TOKEN_ELSE ||
            open_parenthesis(f, f->index) < f->count) &&
           say(f, "'=' gives a name its value; to compare write: ==");
}

static bool missing_operator(fault *f) {
    if (!mm_token_ends_value(&f->previous) || !mm_token_starts_value(&f->refused)) {
        return false;
    }
    if (f->previous.text + f->previous.size == f->refused.text) {
        return (f->previous.kind == ')' || f->refused.kind == '(') &&
               f->previous.kind != MM_TOKEN_NAME &&
               say(f, "two values need an operator between them; to multiply write: %.*s*%.*s%s",
                   f->previous.kind == ')' ? 5 : shown(&f->previous),
                   f->previous.kind == ')' ? "(...)" : f->previous.text, shown(&f->refused),
                   f->refused.text, f->refused.kind == '(' ? "...)" : "");
    }
    const int statement = f->tokens[0].kind;
    const bool takes_list =
        mm_token_keyword(statement) == MM_NO_KEYWORD || statement == MM_TOKEN_SPAWN ||
        statement == MM_TOKEN_BODY || statement == MM_TOKEN_SURFACE ||
        statement == MM_TOKEN_CURVE || statement == MM_TOKEN_REACH || statement == MM_TOKEN_DEF ||
        statement == MM_TOKEN_ACTOR || (statement == MM_TOKEN_PARAM && f->index > 3);
    if (!takes_list && open_parenthesis(f, f->index) == f->count) {
        return false;
    }
    say(f, "operands are separated by commas; write: ");
    mm_quote_with_commas(f->reader, 0, f->count);
    return true;
}

/* ---- Anything else ---- */

static bool no_statement(fault *f) {
    const mm_token *first = &f->tokens[0];
    if (first->kind == MM_TOKEN_INSTRUCTION || first->kind == MM_TOKEN_STRAY ||
        mm_token_keyword(first->kind) != MM_NO_KEYWORD || mm_is_inside(f->reader, MM_NODE_TRACK)) {
        return false;
    }
    f->place = first->place;
    return say(f,
               "a line starts with an instruction, not '%.*s'; the line before goes on only "
               "after a comma, or inside parentheses",
               shown(first), first->text);
}

static bool unexpected_token(fault *f) {
    const mm_keyword keyword = mm_token_keyword(f->tokens[0].kind);
    if (f->refused.kind == MM_TOKEN_NEWLINE) {
        say(f, "something is missing after '%.*s'", shown(&f->previous), f->previous.text);
    } else if (f->index > 0 && !mm_token_ends_value(&f->previous) &&
               !mm_token_starts_value(&f->refused) && (f->index > 1 || keyword == MM_NO_KEYWORD) &&
               keyword != MM_KEYWORD_DEF && keyword != MM_KEYWORD_ACTOR) {
        return say(f, "a value is missing before this '%.*s'", shown(&f->refused), f->refused.text);
    } else {
        say(f, "unexpected '%.*s'", shown(&f->refused), f->refused.text);
    }
    if (f->refused.kind == ',' && open_parenthesis(f, f->index) < f->count) {
        return say(f, "; there are no vectors, so parentheses hold one value");
    }
    return keyword == MM_NO_KEYWORD || say(f, "; write: %s", mm_keyword_form(keyword));
}

void mm_report_syntax_error(mm_reader *reader) {
    static explanation *const explanations[] = {assignment,
                                                array_declaration,
                                                foreign_statement,
                                                no_statement,
                                                parenthesised_operands,
                                                mesh_with_operands,
                                                words_after_end,
                                                stray_sign,
                                                glued_number,
                                                unfinished_token,
                                                spaced_degrees,
                                                stray_comma,
                                                chained_comparison,
                                                second_statement,
                                                misplaced_axis,
                                                reserved_word,
                                                unmatched_parenthesis,
                                                unclosed_bracket,
                                                method_call,
                                                single_equals,
                                                missing_operator,
                                                unexpected_token};
    const mm_token *tokens = reader->tokens.items;
    const mm_token *last = &tokens[reader->tokens.count - 1];
    const mm_token line_end = {MM_TOKEN_NEWLINE, last->place, "", 0, .word = NULL};
    fault f = {reader, tokens, reader->tokens.count, reader->fault,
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
