/* Colours that are written out as numbers. The assembler knows which operands are colours, since it
 * warns of those past 1. */
#include "grammar/check/kinds.h"
#include "grammar/editor/question.h"
#include "vm/base/number.h"

#include <math.h>

enum {
    FULL_BYTE = 255
};

/* What an instruction's operands are passed to. */
typedef struct taker {
    const mm_symbol *def;
    mm_opcode op;
} taker;

static bool is_color(taker t, size_t operand) {
    if (t.def) {
        return t.def->locals && operand < t.def->parameter_count &&
               t.def->locals[operand].demand.role == MM_ROLE_COLOR;
    }
    return mm_operand_demand(t.op, operand).role == MM_ROLE_COLOR;
}

/* Reads an operand such as 0.5 or 128/255, and gives its last token; NULL for any other. */
static const mm_token *read_channel(const mm_token *token, const mm_token *end, double *value) {
    if (token >= end || token->kind != MM_TOKEN_NUMBER) {
        return NULL;
    }
    *value = token->number;
    if (end - token > 2 && token[1].kind == '/' && token[2].kind == MM_TOKEN_NUMBER &&
        token[2].number == FULL_BYTE) {
        *value /= FULL_BYTE;
        token += 2;
    }
    return *value <= 1 && (token + 1 == end || token[1].kind == ',') ? token : NULL;
}

static void add_swatch(const mm_question *question, const mm_token *first, const mm_token *end,
                       bool takes_alpha) {
    mm_swatch swatch = {.rgba = {0, 0, 0, 1}};
    const mm_token *last = read_channel(first, end, &swatch.rgba[0]);
    for (size_t i = 1; i < 3; i++) {
        last = last && last + 1 < end ? read_channel(last + 2, end, &swatch.rgba[i]) : NULL;
    }
    if (!last) {
        return;
    }
    double alpha = 1;
    const mm_token *fourth =
        takes_alpha && last + 1 < end ? read_channel(last + 2, end, &alpha) : NULL;
    swatch.takes_alpha = takes_alpha && (fourth || last + 1 == end);
    swatch.rgba[3] = fourth ? alpha : 1;
    last = fourth ? fourth : last;
    swatch.is_packed = !memchr(first->text, ' ', (size_t)(last->text - first->text));
    swatch.range = mm_range_of(question->assembly, first, last);
    if (first->place.line == last->place.line) { /* or changing it could lose a comment */
        mm_append(question->assembly, &question->analysis->swatches, swatch);
    }
}

static void search_instruction(const mm_question *question, const mm_token *name,
                               const mm_token *end) {
    const taker t = {mm_find_symbol(question->assembly, name->word, name->place, MM_INSTRUCTIONS),
                     name->word->builtin->opcodes[MM_INSTRUCTIONS]};
    size_t operand = 0;
    size_t channel = 0; /* how many operands just before it are of colours */
    size_t depth = 0;
    for (const mm_token *token = name + 1; token < end && (t.def || t.op != MM_NO_OPCODE);
         token++) {
        if (token == name + 1 || (depth == 0 && token[-1].kind == ',')) {
            if (channel % 3 == 0 && is_color(t, operand) && is_color(t, operand + 1) &&
                is_color(t, operand + 2)) {
                add_swatch(question, token, end, !t.def && t.op == MM_OP_COLOR);
            }
            channel = is_color(t, operand++) ? channel + 1 : 0;
        }
        depth += token->kind == '(';
        depth -= token->kind == ')' && depth > 0;
    }
}

static void find_swatches(const mm_question *question) {
    const mm_text_file *file = question->file;
    for (size_t i = 0; i < file->statements.count; i++) {
        const mm_token *first = mm_first_token(file, &file->statements.items[i]);
        if (first->kind == MM_TOKEN_INSTRUCTION) {
            search_instruction(question, first, first + file->statements.items[i].count);
        }
    }
}

const mm_swatches *mm_analysis_swatches(mm_analysis *analysis, const char *path) {
    analysis->swatches.count = 0;
    return mm_ask(analysis, path, (mm_text_position){0}, find_swatches, NULL) ? &analysis->swatches
                                                                              : NULL;
}

/* Three decimals tell all 256 levels apart. */
void mm_swatch_spell(const mm_swatch *swatch, mm_buffer *out) {
    const size_t count = swatch->takes_alpha && swatch->rgba[3] < 1 ? 4 : 3;
    for (size_t i = 0; i < count; i++) {
        const double value = round((double)mm_within_unit(swatch->rgba[i]) * 1000) / 1000;
        mm_buffer_append_text(out, i == 0 ? "" : swatch->is_packed ? "," : ", ");
        mm_buffer_append_text(out, mm_number_short(value).text);
    }
}
