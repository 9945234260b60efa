#include "cli/listing/listing.h"
#include "cli/trace/tracer.h"
#include "vm/base/number.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_INDENTS = 16,
    MOST_LINE_BYTES = 160
};

/* Where each line of a source starts; empty if it was stripped. */
typedef MM_ARRAY(const char *) line_starts;

typedef struct lister {
    const mm_program *program;
    mm_buffer *out;
    line_starts *lines; /* for each source */
    mm_place shown;     /* the last source line */
    int depth;          /* of blocks */
} lister;

static bool find_lines(const char *text, line_starts *lines) {
    while (text) {
        if (!mm_array_push(lines, text)) {
            return false;
        }
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return true;
}

static void list_place(const lister *l, mm_place place) {
    mm_buffer_printf(l->out, "%s:%" PRIu32, l->program->sources.items[place.source].name,
                     place.line);
}

static void list_line_text(const lister *l, const char *text) {
    text += strspn(text, " \t");
    size_t size = 0;
    for (; text[size] != '\0' && text[size] != '\n'; size++) {
        if (size >= MOST_LINE_BYTES && ((unsigned char)text[size] & 0xc0) != 0x80) {
            mm_buffer_printf(l->out, "  %.*s...", (int)size, text);
            return;
        }
    }
    while (size > 0 && strchr(" \t", text[size - 1])) {
        size--;
    }
    mm_buffer_printf(l->out, "  %.*s", (int)size, text);
}

static void list_source_line(lister *l, mm_place place) {
    if (place.line == 0 || (place.line == l->shown.line && place.source == l->shown.source)) {
        return;
    }
    const line_starts *lines = &l->lines[place.source];
    mm_buffer_append_text(l->out, "  ");
    list_place(l, place);
    if (place.line <= lines->count) {
        list_line_text(l, lines->items[place.line - 1]);
    }
    mm_buffer_append_char(l->out, '\n');
    l->shown = place;
}

static void list_constant(const lister *l, mm_value value) {
    if (value.kind == MM_NUMBER || value.kind == MM_NONE) {
        mm_buffer_append_text(l->out,
                              value.kind == MM_NONE ? "none" : mm_number_exact(value.number).text);
    } else if (value.kind == MM_ARRAY_HANDLE) {
        mm_buffer_printf(l->out, "%s of %" PRIu32, cli_handle_name(l->program, value),
                         mm_array_span_of(value).count);
    } else {
        cli_append_quoted(l->out, mm_program_handle_name(l->program, value));
    }
}

static void list_immediate(const lister *l, mm_immediate meaning, uint32_t number) {
    const mm_program *program = l->program;
    switch (meaning) {
    case MM_IMMEDIATE_NONE:
        break;
    case MM_IMMEDIATE_AXIS:
        mm_buffer_append_char(l->out, "xyz"[number]);
        break;
    case MM_IMMEDIATE_COUNT:
    case MM_IMMEDIATE_LOCAL:
        mm_buffer_printf(l->out, "%" PRIu32, number);
        break;
    case MM_IMMEDIATE_CONSTANT:
        list_constant(l, program->constants.items[number]);
        break;
    case MM_IMMEDIATE_VARIABLE:
        mm_buffer_printf(l->out, "%" PRIu32 " (%s)", number, program->variables.items[number].name);
        break;
    case MM_IMMEDIATE_FUNCTION:
        mm_buffer_append_text(l->out, program->functions.items[number].name);
        break;
    case MM_IMMEDIATE_KIND:
        mm_buffer_append_text(l->out, program->kinds.items[number].name);
        break;
    case MM_IMMEDIATE_STATE:
        mm_buffer_append_text(l->out, program->states.items[number]);
        break;
    case MM_IMMEDIATE_FIELD:
        mm_buffer_append_text(l->out, mm_program_field_name(program, number));
        break;
    }
}

static const char *what_changes(mm_opcode op) {
    if (op == MM_OP_CALL) {
        return "matrix or paint";
    }
    if (op == MM_OP_JOINT) {
        return "current joint";
    }
    return mm_opcode_describe(op)->effects & MM_EFFECT_MOVES ? "matrix" : "paint";
}

static void list_obstacle(const lister *l, uint32_t pc) {
    const mm_instruction *instruction = &l->program->code.items[pc];
    mm_buffer_printf(l->out, "'%s' at ",
                     instruction->op == MM_OP_CALL
                         ? l->program->functions.items[instruction->immediate].name
                         : mm_opcode_describe(instruction->op)->name);
    list_place(l, l->program->places.items[pc]);
    if (instruction->op == MM_OP_SET_LOCAL) {
        mm_buffer_append_text(l->out, " sets a local from outside the loop");
        return;
    }
    mm_buffer_printf(l->out, " changes the %s for the next round, as no push and pop surround it",
                     what_changes(instruction->op));
}

static void list_lanes(const lister *l, const mm_loop *loop) {
    if (!loop->drawn) {
        mm_buffer_append_text(l->out, "  # no lanes: it does not run while drawing");
    } else if (loop->obstacle != MM_NO_INDEX) {
        mm_buffer_append_text(l->out, "  # no lanes: ");
        list_obstacle(l, loop->obstacle);
    } else {
        mm_buffer_append_text(l->out, "  # runs in lanes, given enough rounds");
    }
}

static void list_instruction(lister *l, uint32_t pc) {
    const mm_instruction *instruction = &l->program->code.items[pc];
    const mm_opcode op = instruction->op;
    const mm_opcode_info *info = mm_opcode_describe(op);
    l->depth -= op == MM_OP_ELSE || op == MM_OP_END;
    mm_buffer_printf(l->out, "%10" PRIu32 "  %*s%s%s", pc,
                     2 * (l->depth < MOST_INDENTS ? l->depth : MOST_INDENTS), "", info->name,
                     info->immediate == MM_IMMEDIATE_NONE ? "" : " ");
    list_immediate(l, info->immediate, instruction->immediate);
    if (strchr(info->operands, '|')) {
        mm_buffer_printf(l->out, " (takes %u)", instruction->count);
    }
    if (mm_opcode_is_loop(op)) {
        list_lanes(l, &l->program->loops.items[instruction->link]);
    } else if (op == MM_OP_EACH) {
        mm_buffer_append_text(l->out, "  # no lanes: 'each' takes one actor at a time");
    }
    mm_buffer_append_char(l->out, '\n');
    l->depth += op == MM_OP_ELSE || (info->effects & MM_EFFECT_BLOCK);
}

static void list_function(lister *l, const mm_function *function) {
    mm_buffer_printf(l->out, "\n%s", function->name);
    if (function->operand_count > 0) {
        mm_buffer_printf(l->out, " (takes %" PRIu32 ")", function->operand_count);
    }
    mm_buffer_append_text(l->out, function->reachable ? "\n" : "  # never called\n");
    l->shown = (mm_place){0};
    for (uint32_t pc = function->first; pc < function->first + function->length; pc++) {
        list_source_line(l, l->program->places.items[pc]);
        list_instruction(l, pc);
    }
}

void cli_list_code(const mm_program *program, mm_buffer *out) {
    const size_t source_count = program->sources.count;
    lister l = {.program = program, .out = out, .lines = calloc(source_count, sizeof *l.lines)};
    if (!l.lines) {
        out->failed = true;
        return;
    }
    for (size_t i = 0; i < source_count; i++) {
        out->failed |= !find_lines(program->sources.items[i].text, &l.lines[i]);
    }
    for (size_t i = 0; i < program->functions.count; i++) {
        list_function(&l, &program->functions.items[i]);
    }
    for (size_t i = 0; i < source_count; i++) {
        free(l.lines[i].items);
    }
    free(l.lines);
}
