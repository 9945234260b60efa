/* How many operands a call takes, and the messages for another number. */
#include "grammar/check/resolver.h"

#include "grammar/tree/forms.h"

#include <string.h>

enum {
    MOST_SEARCHED = 24,
    MOST_LISTED = 12
};

#define DIGITS "0123456789"

/* How many operands the text gives an opcode, which may be more than it takes from the stack. */
static bool is_written_with(mm_opcode op, size_t count) {
    switch (op) {
    case MM_OP_SELECT:
        return count == 3;
    case MM_OP_CHOOSE:
        return count >= 2;
    default:
        return mm_opcode_describe(op)->immediate == MM_IMMEDIATE_NONE
                   ? mm_opcode_takes(op, count)
                   : count > 0 && mm_opcode_takes(op, count - 1);
    }
}

mm_opcode mm_find_shape(const mm_resolver *resolver, mm_opcode op, bool has_axis, size_t count) {
    while (op != MM_NO_OPCODE &&
           (has_axis != (mm_opcode_describe(op)->immediate == MM_IMMEDIATE_AXIS) ||
            !is_written_with(op, count))) {
        op = resolver->assembly->vocabulary.next_shape[op];
    }
    return op;
}

/* Numbers such as 1,5, which have become two operands. */
typedef struct decimal_commas {
    size_t count;
    mm_place place; /* of the first */
    const char *text;
    int whole_size;
} decimal_commas;

static decimal_commas find_decimal_commas(mm_assembly *assembly, const mm_node *operand) {
    decimal_commas found = {0};
    for (size_t i = 0; operand && operand->next && i < MOST_SEARCHED;
         operand = operand->next, i++) {
        if (!mm_node_is_number(operand)) {
            continue;
        }
        const char *text = mm_text_at(assembly, operand->place);
        const size_t whole = strspn(text, "-" DIGITS);
        const size_t fraction = text[whole] == ',' ? strspn(text + whole + 1, DIGITS) : 0;
        if (fraction > 0) {
            const char *after = text + whole + 1 + fraction;
            if (*after == '.' || (*after == ',' && !strchr(" \t\n", after[1]))) {
                return (decimal_commas){0}; /* its writer puts no space after any comma */
            }
            found =
                found.count == 0 ? (decimal_commas){0, operand->place, text, (int)whole} : found;
            found.count++;
            operand = operand->next;
        }
    }
    return found;
}

static void report_decimal_comma(mm_assembly *assembly, const char *name, decimal_commas found) {
    const char *fraction = found.text + found.whole_size + 1;
    mm_error_at(assembly, found.place,
                "this comma gives '%s' another operand; the decimal mark is a point, so for one "
                "number write: %.*s.%.*s",
                name, found.whole_size, found.text, (int)strspn(fraction, DIGITS), fraction);
}

/* A stray comma has joined an instruction from the next line, which gets the error instead. */
static bool ends_in_instruction(const mm_resolver *resolver, const mm_node *operand) {
    while (operand && operand->next) {
        operand = operand->next;
    }
    return operand && operand->type == MM_NODE_NAME && operand->place.line > resolver->line &&
           !resolver->assembly->lacks_include && !operand->word->doubtful &&
           mm_means_anything(resolver, operand->word, MM_INSTRUCTIONS) &&
           !mm_means_anything(resolver, operand->word, MM_VALUES);
}

static void write_shapes(const mm_resolver *resolver, mm_opcode op, mm_buffer *out) {
    for (; op != MM_NO_OPCODE; op = resolver->assembly->vocabulary.next_shape[op]) {
        mm_buffer_append_text(out, out->size > 0 ? "  or  " : "");
        mm_write_opcode_form(op, out);
    }
}

void mm_report_shapes(mm_resolver *resolver, const mm_node *node, mm_opcode first_shape) {
    mm_assembly *assembly = resolver->assembly;
    const bool has_axis = node->operands && node->operands->type == MM_NODE_AXIS;
    const size_t count = mm_node_count(node->operands);
    const char *name = mm_opcode_describe(first_shape)->name;
    if (ends_in_instruction(resolver, node->operands)) {
        return;
    }
    const decimal_commas commas = find_decimal_commas(assembly, node->operands);
    if (commas.count > 0 &&
        mm_find_shape(resolver, first_shape, has_axis, count - commas.count) != MM_NO_OPCODE) {
        report_decimal_comma(assembly, name, commas);
        return;
    }
    write_shapes(resolver, first_shape, mm_phrase_start(assembly));
    if (first_shape == MM_OP_COLOR && count <= 1) {
        mm_buffer_append_text(&assembly->phrase,
                              ", each from 0 to 1: there are no names or #codes for colours");
    }
    if (has_axis && !mm_takes_axis(&assembly->vocabulary, first_shape)) {
        mm_error_at(assembly, node->operands->place,
                    "'%s' is reserved for the axis, and '%s' takes none; write: %s",
                    node->operands->word->text, name, mm_phrase_text(assembly));
        return;
    }
    const size_t values = count - has_axis;
    if (values == 0) {
        mm_error_at(assembly, node->place, "'%s' needs %s; write: %s", name,
                    has_axis ? "a value after its axis" : "operands", mm_phrase_text(assembly));
        return;
    }
    mm_error_at(assembly, node->place, "'%s' cannot take %s%zu operand%s; write: %s", name,
                has_axis ? "an axis and " : "", values, mm_plural(values),
                mm_phrase_text(assembly));
}

static const char *form_of(mm_assembly *assembly, const mm_symbol *callee) {
    mm_write_call_form(callee, MOST_LISTED, mm_phrase_start(assembly));
    return mm_phrase_text(assembly);
}

bool mm_check_operand_count(mm_resolver *resolver, mm_place place, const mm_symbol *callee,
                            const mm_node *operands) {
    mm_assembly *assembly = resolver->assembly;
    const size_t count = mm_node_count(operands);
    if (operands && operands->type == MM_NODE_AXIS) {
        mm_error_at(
            assembly, operands->place,
            "'%s' is reserved for the axis, which only built-in transforms such as rotate take",
            operands->word->text);
        return false;
    }
    if (count == callee->parameter_count) {
        return true;
    }
    if (ends_in_instruction(resolver, operands)) {
        return false;
    }
    const decimal_commas commas = find_decimal_commas(assembly, operands);
    if (commas.count > 0 && count - commas.count == callee->parameter_count) {
        report_decimal_comma(assembly, callee->name, commas);
    } else if (resolver->symbol->type == MM_NODE_TERRAIN &&
               operands == resolver->symbol->code->operands) {
        mm_error_at(assembly, place,
                    "a terrain's function takes two operands; write: func %s(px, pz) = ...",
                    callee->name);
    } else {
        mm_error_at(assembly, place, "'%s' takes %u operand%s, not %zu; write: %s", callee->name,
                    callee->parameter_count, mm_plural(callee->parameter_count), count,
                    form_of(assembly, callee));
    }
    return false;
}
