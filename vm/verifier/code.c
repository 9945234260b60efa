/* One pass over each function, tracking how deep the two stacks are. Kinds of value are checked
 * when the code runs. */
#include "vm/verifier/verifier.h"

typedef struct depths {
    uint32_t values;
    uint32_t matrices;
} depths;

/* An open block. Its code may not reach below its floor, and must come back to it. */
typedef struct block {
    uint32_t start;
    uint32_t arm; /* the instruction that opened the present arm */
    depths floor;
    uint32_t lowest_set; /* the lowest local that it sets, and where */
    uint32_t setter;
} block;

typedef struct walk {
    mm_program *program;
    mm_function *function;
    uint32_t pc;
    depths now;
    MM_ARRAY(block) blocks;      /* the function's own body is the first */
    MM_ARRAY(uint32_t) mutables; /* the locals that may be set, in rising order */
} walk;

/* Each step of the walk gives NULL, or the rule that the instruction breaks. */
static const char no_memory[] = "";

static size_t immediate_range(const walk *w, mm_immediate meaning) {
    const mm_program *program = w->program;
    switch (meaning) {
    case MM_IMMEDIATE_AXIS:
        return 3;
    case MM_IMMEDIATE_COUNT:
        return MM_NO_INDEX;
    case MM_IMMEDIATE_LOCAL:
        return w->now.values;
    case MM_IMMEDIATE_CONSTANT:
        return program->constants.count;
    case MM_IMMEDIATE_VARIABLE:
        return program->variables.count;
    case MM_IMMEDIATE_FUNCTION:
        return program->functions.count;
    case MM_IMMEDIATE_KIND:
        return program->kinds.count;
    case MM_IMMEDIATE_STATE:
        return program->states.count;
    case MM_IMMEDIATE_FIELD:
        return MM_FIELD_OWN + program->fields.count;
    default:
        return 1;
    }
}

static block *innermost(const walk *w) {
    return &w->blocks.items[w->blocks.count - 1];
}

static const char *take_values(walk *w, uint32_t count) {
    if (count > w->now.values - innermost(w)->floor.values) {
        return "takes more values than its block has";
    }
    w->now.values -= count;
    while (w->mutables.count > 0 && w->mutables.items[w->mutables.count - 1] >= w->now.values) {
        w->mutables.count--;
    }
    return NULL;
}

static void note_set(block *open, uint32_t local, uint32_t setter) {
    if (local < open->lowest_set) {
        open->lowest_set = local;
        open->setter = setter;
    }
}

static int compare_locals(const void *a, const void *b) {
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

static const char *set_local(const walk *w, uint32_t local) {
    note_set(innermost(w), local, w->pc);
    return w->mutables.count > 0 && bsearch(&local, w->mutables.items, w->mutables.count,
                                            sizeof local, compare_locals)
               ? NULL
               : "sets a local that is not mutable";
}

static const char *open_block(walk *w) {
    return mm_array_push(&w->blocks, (block){w->pc, w->pc, w->now, MM_NO_INDEX, 0}) ? NULL
                                                                                    : no_memory;
}

static const char *start_block(walk *w, mm_instruction *instruction) {
    const mm_opcode op = (mm_opcode)instruction->op;
    w->now.values += mm_opcode_block_locals(op);
    if (mm_opcode_is_loop(op)) {
        instruction->link = (uint32_t)w->program->loops.count;
        const mm_loop loop = {.start = w->pc, .obstacle = MM_NO_INDEX};
        if (!mm_array_push(&w->program->loops, loop)) {
            return no_memory;
        }
    }
    return open_block(w);
}

static const char *close_arm(walk *w) {
    const block *open = innermost(w);
    if (w->blocks.count == 1) {
        return "is outside any block";
    }
    mm_instruction *code = w->program->code.items;
    if (w->now.values != open->floor.values + (code[open->start].op == MM_OP_SELECT)) {
        return "ends a block that leaves the wrong number of values";
    }
    if (w->now.matrices != open->floor.matrices) {
        return "ends a block that leaves a push open";
    }
    /* What an arm of a select leaves is a plain value. */
    const uint32_t left = w->now.values - open->floor.values;
    take_values(w, left);
    w->now.values += left;
    if (mm_opcode_is_loop((mm_opcode)code[open->arm].op)) {
        mm_loop *loop = &w->program->loops.items[code[open->arm].link];
        loop->end = w->pc;
        loop->obstacle = open->lowest_set < open->floor.values ? open->setter : MM_NO_INDEX;
    } else {
        code[open->arm].link = w->pc;
    }
    return NULL;
}

static const char *start_other_arm(walk *w) {
    const char *broken = close_arm(w);
    if (broken) {
        return broken;
    }
    block *open = innermost(w);
    const uint16_t opener = w->program->code.items[open->arm].op;
    open->arm = w->pc;
    w->now = open->floor;
    return opener == MM_OP_IF || opener == MM_OP_SELECT ? NULL : "follows no if or select";
}

static const char *close_block(walk *w, mm_instruction *instruction) {
    const char *broken = close_arm(w);
    if (broken) {
        return broken;
    }
    const block closed = w->blocks.items[--w->blocks.count];
    const uint16_t last_arm = w->program->code.items[closed.arm].op;
    instruction->link = closed.start;
    w->now.values -= mm_opcode_block_locals((mm_opcode)last_arm);
    note_set(innermost(w), closed.lowest_set, closed.setter);
    return last_arm == MM_OP_SELECT ? "ends a select that has one arm" : NULL;
}

static const char *call(walk *w, const mm_instruction *instruction) {
    const mm_function *callee = &w->program->functions.items[instruction->immediate];
    if (instruction->immediate == w->program->draw) {
        return "calls the top level";
    }
    w->now.values += callee->has_result;
    return instruction->count == callee->operand_count ? NULL : "has the wrong number of operands";
}

static const char *finish(const walk *w) {
    const size_t index = (size_t)(w->function - w->program->functions.items);
    if (w->pc != w->function->first + w->function->length - 1 || w->blocks.count > 1) {
        return "comes before the end of its function, or of a block";
    }
    if (w->function->has_result && w->now.values == 0) {
        return "has no result to give";
    }
    return w->now.matrices == 0 || index == w->program->draw ? NULL : "leaves a push open";
}

/* What an opcode does beyond its row's operands and result. */
static const char *follow_structure(walk *w, mm_instruction *instruction) {
    switch ((mm_opcode)instruction->op) {
    case MM_OP_DROP:
        return take_values(w, instruction->immediate);
    case MM_OP_CALL:
        return call(w, instruction);
    case MM_OP_RETURN:
        return finish(w);
    case MM_OP_MUTABLE:
        return mm_array_push(&w->mutables, w->now.values - 1) ? NULL : no_memory;
    case MM_OP_SET_LOCAL:
        return set_local(w, instruction->immediate);
    case MM_OP_ELSE:
        return start_other_arm(w);
    case MM_OP_END:
        return close_block(w, instruction);
    case MM_OP_CHOOSE:
        return instruction->immediate > 0 ? NULL : "has no choices";
    case MM_OP_PUSH:
        w->now.matrices++;
        return NULL;
    case MM_OP_POP:
        return w->now.matrices-- > innermost(w)->floor.matrices ? NULL : "has no push in its block";
    case MM_OP_SPAWN:
        return instruction->count == w->program->kinds.items[instruction->immediate].operand_count
                   ? NULL
                   : "has the wrong number of operands";
    case MM_OP_SET_FIELD:
        return instruction->immediate != MM_FIELD_AGE ? NULL : "sets an actor's age";
    default:
        return NULL;
    }
}

static const char *follow(walk *w) {
    mm_instruction *instruction = &w->program->code.items[w->pc];
    if (instruction->op >= MM_OPCODE_COUNT) {
        return "has an unknown opcode; it may be from a later version";
    }
    const mm_opcode_info *info = mm_opcode_describe((mm_opcode)instruction->op);
    if (!mm_opcode_takes((mm_opcode)instruction->op, instruction->count)) {
        return "has the wrong number of operands";
    }
    if (instruction->immediate >= immediate_range(w, info->immediate)) {
        return "names something that does not exist";
    }
    instruction->link = 0;
    const char *broken = take_values(w, instruction->count);
    w->now.values += info->result != 0;
    if (broken) {
        return broken;
    }
    return info->effects & MM_EFFECT_BLOCK ? start_block(w, instruction)
                                           : follow_structure(w, instruction);
}

static const char *follow_function(walk *w, mm_function *function) {
    w->function = function;
    w->now = (depths){function->operand_count, 0};
    w->blocks.count = w->mutables.count = 0;
    if (!mm_array_push(&w->blocks, (block){0})) {
        return no_memory;
    }
    function->most_values = function->operand_count;
    for (uint32_t i = 0; i < function->length; i++) {
        w->pc = function->first + i;
        const char *broken = follow(w);
        if (broken) {
            return broken;
        }
        if (w->now.values > function->most_values) {
            function->most_values = w->now.values;
        }
    }
    return w->program->code.items[w->pc].op == MM_OP_RETURN ? NULL
                                                            : "ends a function, yet is no return";
}

bool mm_verify_code(const mm_verifier *verifier) {
    mm_program *program = verifier->program;
    walk w = {.program = program};
    const char *broken = NULL;
    program->loops.count = 0;
    for (size_t i = 0; i < program->functions.count && !broken; i++) {
        broken = follow_function(&w, &program->functions.items[i]);
    }
    free(w.blocks.items);
    free(w.mutables.items);
    if (broken == no_memory) {
        return mm_report_no_memory(verifier->report);
    }
    return !broken || mm_refuse_instruction(verifier, w.pc, broken);
}
