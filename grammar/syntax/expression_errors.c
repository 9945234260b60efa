/* Syntax errors inside a line: in its values, and in what separates them. */
#include "grammar/syntax/explanation.h"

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

static bool spaced_degrees(mm_syntax_fault *f) {
    if (f->refused.kind != MM_TOKEN_NAME || !mm_token_ends_value(&f->previous) ||
        !(mm_token_spells(&f->refused, "deg") || mm_token_spells(&f->refused, "degrees"))) {
        return false;
    }
    return f->previous.kind == MM_TOKEN_NUMBER
               ? mm_say(f, "'deg' must touch its number; write: %.*sdeg",
                        mm_shown_size(&f->previous), f->previous.text)
               : mm_say(f, "'deg' follows only a number; for any other value write: VALUE*1deg");
}

static bool chained_comparison(mm_syntax_fault *f) {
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
    mm_say(f, "comparisons do not chain; write: ");
    mm_quote_tokens(f->reader, 0, f->index);
    mm_say(f, " and ");
    mm_quote_tokens(f->reader, middle, f->count);
    return true;
}

static bool reserved_word(mm_syntax_fault *f) {
    const int kind = f->refused.kind;
    const bool wants_name =
        f->previous.kind == MM_TOKEN_AS ||
        (f->index == 1 && f->tokens[0].kind != MM_TOKEN_IF && f->tokens[0].kind != MM_TOKEN_SET &&
         f->tokens[0].kind != MM_TOKEN_INSTRUCTION) ||
        f->tokens[0].kind == MM_TOKEN_DEF || f->tokens[0].kind == MM_TOKEN_ACTOR;
    const int size = mm_shown_size(&f->refused);
    const char *word = f->refused.text;
    if (kind == MM_TOKEN_AXIS && f->index == 1 && f->tokens[0].kind == MM_TOKEN_SET) {
        return mm_say(f, "'%c' is an axis; for the actor's position write: set self.%c", *word,
                      *word);
    }
    if (kind == MM_TOKEN_AXIS) {
        return mm_say(
            f,
            "'%c' is reserved for the axis, so it cannot name a value; use a name such as "
            "'p%c'%s",
            *word, *word, wants_name ? "" : ", or a field such as self.x");
    }
    return wants_name &&
           (kind == MM_TOKEN_AND || kind == MM_TOKEN_OR || kind == MM_TOKEN_NOT ||
            kind == MM_TOKEN_SELF || kind == MM_TOKEN_OTHER) &&
           mm_say(f, "'%.*s' is reserved, so it cannot be a name; choose another", size, word);
}

static bool unmatched_parenthesis(mm_syntax_fault *f) {
    const size_t open = mm_open_parenthesis(f, f->index);
    if (f->refused.kind == ')' && open == f->count) {
        return mm_say(f, "this ')' has no '(' to close");
    }
    if (f->refused.kind != MM_TOKEN_NEWLINE || open == f->count) {
        return false;
    }
    f->place = f->tokens[open].place;
    return mm_say(f, "this '(' is never closed");
}

static bool unclosed_bracket(mm_syntax_fault *f) {
    size_t open = f->index;
    for (size_t closed = 0; open > 0 && (f->tokens[open - 1].kind != '[' || closed-- > 0); open--) {
        closed += f->tokens[open - 1].kind == ']';
    }
    if (open == 0 || !mm_token_ends_value(&f->previous) ||
        (f->refused.kind != ',' && f->refused.kind != MM_TOKEN_NEWLINE)) {
        return false;
    }
    f->place = f->tokens[open - 1].place;
    return mm_say(f, f->refused.kind == ','
                         ? "an array takes one index; for a grid write: NAME[ROW*COLUMNS + COLUMN]"
                         : "this '[' is never closed");
}

static bool stray_comma(mm_syntax_fault *f) {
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
    return mm_say(f, "a comma at the end of a line joins the next line to it; leave this one out");
}

/* `push rotate y 1`, `if a drawSphere 1` */
static bool second_statement(mm_syntax_fault *f) {
    const bool follows_head =
        f->index == 2 && f->tokens[0].kind == MM_TOKEN_INSTRUCTION &&
        (mm_token_spells(&f->tokens[0], "push") || mm_token_spells(&f->tokens[0], "pop"));
    const size_t second = follows_head ? 1 : f->index;
    const int statement = f->tokens[0].kind;
    if (second == 0 || second == f->count || !names_statement(&f->tokens[second]) ||
        !(follows_head || mm_token_ends_value(&f->previous)) || statement == MM_TOKEN_DEF ||
        statement == MM_TOKEN_ACTOR || mm_open_parenthesis(f, second) < f->count) {
        return false;
    }
    f->place = f->tokens[second].place;
    return mm_say(f, "a line holds one instruction; start a new line at '%s'",
                  f->tokens[second].word->text);
}

/* `rotate -y 1`, `rotate 90, y` */
static bool misplaced_axis(mm_syntax_fault *f) {
    if (f->refused.kind != MM_TOKEN_AXIS || f->tokens[0].kind != MM_TOKEN_INSTRUCTION ||
        f->index < 2 || f->tokens[1].kind == MM_TOKEN_AXIS) {
        return false;
    }
    if (f->index == 2 && f->previous.kind == '-' && f->count > 3 &&
        mm_token_starts_value(&f->tokens[3])) {
        mm_say(f, "an axis takes no sign; write: %s %c -(", f->tokens[0].word->text,
               *f->refused.text);
        mm_quote_tokens(f->reader, 3, f->count);
        return mm_say(f, ")");
    }
    if (f->index < f->count - 1 || !mm_token_spells(&f->tokens[0], "rotate") ||
        !(f->previous.kind == ',' || mm_token_ends_value(&f->previous))) {
        return false;
    }
    mm_say(f, "the axis comes first; write: rotate %c ", *f->refused.text);
    mm_quote_tokens(f->reader, 1, f->index - (f->previous.kind == ','));
    return true;
}

/* `Math.sin(t)` */
static bool method_call(mm_syntax_fault *f) {
    return f->refused.kind == '(' && f->index > 2 && f->tokens[f->index - 2].kind == '.' &&
           mm_say(f, "a function stands alone, with no dot before it; write: %.*s(...)",
                  mm_shown_size(&f->previous), f->previous.text);
}

static bool single_equals(mm_syntax_fault *f) {
    const int statement = f->tokens[0].kind;
    return f->refused.kind == '=' && mm_token_ends_value(&f->previous) &&
           (statement == MM_TOKEN_IF || statement == MM_TOKEN_ELSE ||
            mm_open_parenthesis(f, f->index) < f->count) &&
           mm_say(f, "'=' gives a name its value; to compare write: ==");
}

static bool missing_operator(mm_syntax_fault *f) {
    if (!mm_token_ends_value(&f->previous) || !mm_token_starts_value(&f->refused)) {
        return false;
    }
    if (f->previous.text + f->previous.size == f->refused.text) {
        return (f->previous.kind == ')' || f->refused.kind == '(') &&
               f->previous.kind != MM_TOKEN_NAME &&
               mm_say(f, "two values need an operator between them; to multiply write: %.*s*%.*s%s",
                      f->previous.kind == ')' ? 5 : mm_shown_size(&f->previous),
                      f->previous.kind == ')' ? "(...)" : f->previous.text,
                      mm_shown_size(&f->refused), f->refused.text,
                      f->refused.kind == '(' ? "...)" : "");
    }
    const int statement = f->tokens[0].kind;
    const bool takes_list =
        mm_token_keyword(statement) == MM_NO_KEYWORD || statement == MM_TOKEN_SPAWN ||
        statement == MM_TOKEN_BODY || statement == MM_TOKEN_SURFACE ||
        statement == MM_TOKEN_CURVE || statement == MM_TOKEN_REACH || statement == MM_TOKEN_DEF ||
        statement == MM_TOKEN_ACTOR || (statement == MM_TOKEN_PARAM && f->index > 3);
    if (!takes_list && mm_open_parenthesis(f, f->index) == f->count) {
        return false;
    }
    mm_say(f, "operands are separated by commas; write: ");
    mm_quote_with_commas(f->reader, 0, f->count);
    return true;
}

bool mm_explain_expression(mm_syntax_fault *f) {
    return spaced_degrees(f) || stray_comma(f) || chained_comparison(f) || second_statement(f) ||
           misplaced_axis(f) || reserved_word(f) || unmatched_parenthesis(f) ||
           unclosed_bracket(f) || method_call(f) || single_equals(f) || missing_operator(f);
}
