/* What a word means, and what its line does to the stack of matrices. */
#include "grammar/editor/help.h"
#include "grammar/editor/meanings.h"
#include "grammar/editor/pairs.h"
#include "grammar/editor/preview.h"
#include "vm/base/number.h"

#include <math.h>

/* ---- The word ---- */

/* A word with several shapes gets a line of each for every one. */
static void describe_shapes(const mm_question *question, mm_opcode first, mm_hover *hover) {
    mm_assembly *assembly = question->assembly;
    const mm_opcode *next = assembly->vocabulary.next_shape;
    hover->code = mm_opcode_form(question, first);
    hover->help = mm_opcode_describe(first)->help;
    for (mm_opcode op = next[first]; op != MM_NO_OPCODE; op = next[op]) {
        const char *form = mm_opcode_form(question, op);
        mm_buffer_printf(mm_phrase_start(assembly), "%s\n%s", hover->code, form);
        hover->code = mm_answer_phrase(question);
        mm_buffer_printf(mm_phrase_start(assembly), "%s; or\n%s", hover->help,
                         mm_opcode_describe(op)->help);
        hover->help = mm_answer_phrase(question);
    }
}

static void describe_builtin(const mm_question *question, const mm_token *token, mm_hover *hover) {
    const mm_keyword keyword = mm_token_keyword(token->kind);
    const mm_namespace space = mm_namespace_of(question->file, token);
    const bool is_member = token > question->tokens && token[-1].kind == '.';
    if (keyword != MM_NO_KEYWORD) {
        hover->code = mm_keyword_form(keyword);
        hover->help = mm_describe_keyword(keyword)->help;
    } else if (token->kind == MM_TOKEN_SELF || token->kind == MM_TOKEN_OTHER) {
        describe_shapes(question, token->kind == MM_TOKEN_SELF ? MM_OP_SELF : MM_OP_OTHER, hover);
    } else if (is_member && token->kind == MM_TOKEN_NAME &&
               token->word->builtin->field != MM_FIELD_OWN) {
        hover->code = token->word->builtin->spelling;
        hover->help = mm_field_help(token->word->builtin->field);
    } else if (space == MM_NAMESPACE_COUNT || mm_token_declares(question->file, token)) {
        return;
    } else if (token->word->builtin->opcodes[space] != MM_NO_OPCODE) {
        describe_shapes(question, token->word->builtin->opcodes[space], hover);
    } else if (mm_builtin_is_in(token->word->builtin, space)) {
        hover->code = token->word->builtin->spelling;
        hover->help = mm_constant_help(token->word->builtin);
    }
}

static void describe_declared(const mm_question *question, const mm_token *declaration,
                              mm_hover *hover) {
    const mm_question at = mm_question_at(question, declaration);
    hover->code = mm_statement_text(question, declaration);
    /* The comment at a def is about the def, and not about its operands. */
    hover->help = declaration == at.tokens + 1 ? mm_comment_for(question, declaration) : "";
    const mm_symbol *symbol = mm_meaning_of(question, declaration).symbol;
    if (symbol && symbol->is_known && symbol->value.kind == MM_NUMBER && at.statement->count > 4) {
        mm_buffer_printf(mm_phrase_start(at.assembly), "%s  # %s", hover->code,
                         mm_number_short(symbol->value.number).text);
        hover->code = mm_answer_phrase(question);
    }
}

/* ---- The line ---- */

/* The instruction that a statement became, or MM_NO_INDEX if it has no code. */
static uint32_t find_instruction(const mm_program *program, mm_place place) {
    for (uint32_t pc = 0; pc < program->code.count; pc++) {
        const mm_opcode op = program->code.items[pc].op;
        if (memcmp(&program->places.items[pc], &place, sizeof place) == 0 &&
            (op == MM_OP_CALL || mm_opcode_is_loop(op) ||
             mm_opcode_describe(op)->form == MM_FORM_INSTRUCTION)) {
            return pc;
        }
    }
    return MM_NO_INDEX;
}

static void write_lanes(const mm_program *program, uint32_t pc, mm_buffer *out) {
    const mm_loop *loop =
        pc == MM_NO_INDEX ? NULL : &program->loops.items[program->code.items[pc].link];
    if (!loop || !loop->drawn) {
        mm_buffer_append_text(out, "Does not run in lanes: only a loop that is drawn can.");
    } else if (loop->obstacle == MM_NO_INDEX) {
        mm_buffer_append_text(out, "Runs in lanes, many rounds at once, given enough rounds.");
    } else if (program->code.items[loop->obstacle].op == MM_OP_SET_LOCAL) {
        mm_buffer_printf(out, "Does not run in lanes: line %u sets a local from outside the loop.",
                         program->places.items[loop->obstacle].line);
    } else {
        const mm_instruction *obstacle = &program->code.items[loop->obstacle];
        mm_buffer_printf(out,
                         "Does not run in lanes: '%s' on line %u changes what the next round "
                         "starts from. Put the round between push and pop.",
                         obstacle->op == MM_OP_CALL
                             ? program->functions.items[obstacle->immediate].name
                             : mm_opcode_describe(obstacle->op)->name,
                         program->places.items[loop->obstacle].line);
    }
}

/* The pushes that are open after a statement, among those of its own def or handler. */
static size_t count_open_pushes(const mm_question *question) {
    const mm_text_file *file = question->file;
    size_t count = 0;
    for (size_t i = question->statements_before + 1; i-- > 0;) {
        const mm_statement *statement = &file->statements.items[i];
        if (statement->opens_block && mm_is_declaration(file, statement)) {
            break;
        }
        count += mm_statement_is(file, statement, MM_OP_PUSH);
        i = statement->partner < i ? statement->partner : i;
    }
    return count;
}

/* To four decimals, since a float's rounding would show 0 as 4e-08. */
static void write_point(mm_vector point, mm_buffer *out) {
    const double scale = 1e4;
    mm_buffer_printf(out, "(%s, %s, %s)", mm_number_short(round(point.x * scale) / scale).text,
                     mm_number_short(round(point.y * scale) / scale).text,
                     mm_number_short(round(point.z * scale) / scale).text);
}

static void write_visit(const mm_visit *visit, bool is_complete, mm_buffer *out) {
    mm_buffer_printf(out, "Stack depth: %zu.\nOrigin at t = 0: ", visit->depth);
    write_point(visit->origin, out);
    if (visit->has_returned &&
        mm_vector_length(mm_vector_subtract(visit->origin, visit->origin_after)) > 0) {
        mm_buffer_append_text(out, " before the call, and ");
        write_point(visit->origin_after, out);
        mm_buffer_append_text(out, " after it");
    }
    if (visit->count > 1) {
        mm_buffer_printf(out, ", the first of %s%zu times", is_complete ? "" : "at least ",
                         visit->count);
    }
    mm_buffer_append_char(out, '.');
}

static void write_stack(const mm_question *question, const mm_preview *preview, uint32_t pc,
                        mm_buffer *out) {
    const mm_statement *statement = question->statement;
    if (statement->partner != MM_NO_INDEX && !statement->opens_block) {
        const mm_statement *partner = &question->file->statements.items[statement->partner];
        mm_buffer_printf(out, "%s of line %u.\n",
                         partner < statement ? "Closes the push" : "Closed by the pop",
                         mm_first_token(question->file, partner)->place.line);
    }
    if (pc != MM_NO_INDEX && preview->visits[pc].count > 0) {
        write_visit(&preview->visits[pc], preview->is_complete, out);
        return;
    }
    const mm_token *outermost = mm_outermost_token(question);
    mm_buffer_printf(out, "Stack depth: %zu%s.\n%s", count_open_pushes(question),
                     outermost->kind == MM_TOKEN_DEF ? " more than where its def is called" : "",
                     preview->is_complete ? "It is no part of the drawing at t = 0."
                     : question->analysis->report->errors > 0
                         ? "Its origin is shown once the program has no errors."
                         : "Its origin is not known: a brief run at t = 0 did not get this far.");
}

static const char *describe_line(const mm_question *question) {
    const int kind = question->tokens->kind;
    if (kind != MM_TOKEN_INSTRUCTION && kind != MM_TOKEN_REPEAT && kind != MM_TOKEN_SURFACE &&
        kind != MM_TOKEN_CURVE) {
        return "";
    }
    const mm_preview *preview = mm_preview_of(question);
    const mm_program *program = question->assembly->program;
    const uint32_t pc =
        preview->has_code ? find_instruction(program, question->tokens->place) : MM_NO_INDEX;
    mm_buffer *facts = mm_phrase_start(question->assembly);
    if (kind == MM_TOKEN_INSTRUCTION) {
        write_stack(question, preview, pc, facts);
    } else if (preview->has_code) {
        write_lanes(program, pc, facts);
    }
    return mm_answer_phrase(question);
}

static void find_hover(const mm_question *question) {
    mm_hover *hover = &question->analysis->hover;
    if (!question->statement) {
        return;
    }
    const mm_token *last = mm_last_token(question->file, question->statement);
    const mm_token *token = mm_token_asked(question);
    if (!token && question->at > last->text) {
        return;
    }
    hover->range =
        mm_range_of(question->assembly, token ? token : question->tokens, token ? token : last);
    const mm_token *declaration = token ? mm_declaration_of(question, token) : NULL;
    if (declaration) {
        describe_declared(question, declaration, hover);
    } else if (token) {
        describe_builtin(question, token, hover);
    }
    hover->facts = describe_line(question);
}

const mm_hover *mm_analysis_hover(mm_analysis *analysis, const char *path, mm_text_position at) {
    analysis->hover = (mm_hover){{at, at}, "", "", ""};
    return mm_ask(analysis, path, at, find_hover, NULL) ? &analysis->hover : NULL;
}
