#include "grammar/emit/code.h"

#include "vm/maths/maths.h"

#include <string.h>

enum {
    REMEMBERED_CONSTANTS = 4096
};

typedef struct job {
    const mm_node *code;
    mm_local *operands;
} job;

struct mm_coder {
    mm_assembly *assembly;
    MM_ARRAY(job) jobs; /* one for each of the program's functions */
    /* By a hash of its bits, a constant's index. One that is pushed out is merely stored twice. */
    uint32_t recent_constants[REMEMBERED_CONSTANTS];
    uint32_t depth;         /* of the stack of values */
    MM_ARRAY(size_t) named; /* the program's local names that are in scope */
};

static void write_node(mm_coder *coder, const mm_node *node);

static void release(void *state) {
    mm_coder *coder = state;
    free(coder->jobs.items);
    free(coder->named.items);
}

mm_coder *mm_coder_new(mm_assembly *assembly) {
    mm_program *program = assembly->program;
    program->code.count = 0;
    program->places.count = 0;
    program->functions.count = 0;
    program->local_names.count = 0;
    program->constants.count = 0;
    for (size_t i = 0; i < assembly->elements.count; i++) {
        const mm_node *element = assembly->elements.items[i];
        mm_append(assembly, &program->constants,
                  element->type == MM_NODE_VALUE ? element->value : mm_none_value());
    }
    for (size_t i = 0; i < assembly->symbols.count; i++) {
        assembly->symbols.items[i]->function = MM_NO_INDEX;
    }
    mm_coder *coder = mm_defer(assembly, sizeof *coder, release);
    coder->assembly = assembly;
    return coder;
}

void mm_store_constant(mm_assembly *assembly, mm_symbol *symbol) {
    if (symbol->type == MM_NODE_CONST) {
        mm_symbol_give_value(symbol, symbol->settings->value);
        return;
    }
    mm_value *stored = &assembly->program->constants.items[mm_array_span_of(symbol->value).first];
    for (const mm_node *element = symbol->settings; element; element = element->next) {
        *stored++ = element->value;
    }
}

uint32_t mm_function_for(mm_coder *coder, const char *name, const mm_node *code) {
    mm_assembly *assembly = coder->assembly;
    mm_append(assembly, &coder->jobs, (job){code, NULL});
    mm_append(assembly, &assembly->program->functions,
              (mm_function){.name = name, .has_result = code->type != MM_NODE_BLOCK});
    return (uint32_t)coder->jobs.count - 1;
}

uint32_t mm_function_of(mm_coder *coder, mm_symbol *symbol) {
    if (symbol->function == MM_NO_INDEX) {
        symbol->function = mm_function_for(coder, symbol->name, symbol->code);
        coder->jobs.items[symbol->function].operands = symbol->locals;
        coder->assembly->program->functions.items[symbol->function].operand_count =
            symbol->parameter_count;
    }
    return symbol->function;
}

/* The table's operands leave the stack, and its result joins it. */
static void emit(mm_coder *coder, mm_place place, mm_opcode op, uint32_t count,
                 uint32_t immediate) {
    mm_assembly *assembly = coder->assembly;
    mm_append(assembly, &assembly->program->code,
              (mm_instruction){(uint16_t)op, (uint16_t)count, immediate, 0});
    mm_append(assembly, &assembly->program->places, place);
    coder->depth = coder->depth - count + (mm_opcode_describe(op)->result != 0);
}

static uint64_t bits_of(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void write_constant(mm_coder *coder, mm_place place, mm_value value) {
    mm_program *program = coder->assembly->program;
    const uint64_t bits = bits_of(value.number);
    uint32_t *index = &coder->recent_constants[mm_stir(bits + value.kind) % REMEMBERED_CONSTANTS];
    if (*index < coder->assembly->elements.count || *index >= program->constants.count ||
        program->constants.items[*index].kind != value.kind ||
        bits_of(program->constants.items[*index].number) != bits) {
        *index = (uint32_t)program->constants.count;
        mm_append(coder->assembly, &program->constants, value);
    }
    emit(coder, place, MM_OP_CONSTANT, 0, *index);
}

/* Up to any BLOCK. */
static uint32_t write_all(mm_coder *coder, const mm_node *node) {
    uint32_t count = 0;
    for (; node && node->type != MM_NODE_BLOCK; node = node->next, count++) {
        write_node(coder, node);
    }
    return count;
}

/* ---- Choices ---- */

static void write_other_arm(mm_coder *coder, mm_place place) {
    emit(coder, place, MM_OP_ELSE, 0, 0);
    coder->depth--; /* each arm leaves its own value */
}

static void write_select(mm_coder *coder, const mm_node *node) {
    const mm_node *condition = node->operands;
    write_node(coder, condition);
    emit(coder, node->place, MM_OP_SELECT, 1, 0);
    write_node(coder, condition->next);
    write_other_arm(coder, node->place);
    write_node(coder, condition->next->next);
    emit(coder, node->place, MM_OP_END, 0, 0);
}

/* A binary search, by the index in `slot`, among `count` arms that start at number `first`. Gives
 * the arm after them. */
static const mm_node *write_choices(mm_coder *coder, mm_place place, uint32_t slot,
                                    const mm_node *arm, uint32_t first, uint32_t count) {
    if (count == 1) {
        write_node(coder, arm);
        return arm->next;
    }
    const uint32_t half = count / 2;
    emit(coder, place, MM_OP_LOCAL, 0, slot);
    write_constant(coder, place, mm_number_value(first + half));
    emit(coder, place, MM_OP_LESS, 2, 0);
    emit(coder, place, MM_OP_SELECT, 1, 0);
    arm = write_choices(coder, place, slot, arm, first, half);
    write_other_arm(coder, place);
    arm = write_choices(coder, place, slot, arm, first + half, count - half);
    emit(coder, place, MM_OP_END, 0, 0);
    return arm;
}

static void write_choose(mm_coder *coder, const mm_node *node) {
    write_node(coder, node->operands);
    emit(coder, node->place, MM_OP_CHOOSE, 1, node->immediate);
    write_choices(coder, node->place, coder->depth - 1, node->operands->next, 0, node->immediate);
    emit(coder, node->place, MM_OP_NIP, 2, 0);
}

/* ---- Blocks ---- */

/* Gives a local its slot, and from the next instruction on, its name for the debugger. */
static void place_local(mm_coder *coder, mm_local *local, uint32_t slot) {
    mm_assembly *assembly = coder->assembly;
    local->slot = slot;
    if (local->word) {
        const mm_local_name name = {mm_keep_text(assembly, local->word->text), slot,
                                    (uint32_t)assembly->program->code.count, MM_NO_INDEX};
        mm_append(assembly, &coder->named, assembly->program->local_names.count);
        mm_append(assembly, &assembly->program->local_names, name);
    }
}

/* Takes the locals from that slot on out of scope. */
static void forget_locals(mm_coder *coder, uint32_t slot) {
    const mm_program *program = coder->assembly->program;
    for (; coder->named.count > 0; coder->named.count--) {
        mm_local_name *name =
            &program->local_names.items[coder->named.items[coder->named.count - 1]];
        if (name->slot < slot) {
            break;
        }
        name->end = (uint32_t)program->code.count;
    }
    coder->depth = slot;
}

static void write_block(mm_coder *coder, const mm_node *block) {
    const uint32_t floor = coder->depth;
    write_all(coder, block->operands);
    if (coder->depth > floor) {
        emit(coder, block->place, MM_OP_DROP, 0, coder->depth - floor);
        forget_locals(coder, floor);
    }
}

/* Each `else if` is an IF inside the ELSE before it. */
static void write_if(mm_coder *coder, const mm_node *node) {
    size_t open = 0;
    mm_place end = node->place;
    for (const mm_node *part = node->operands; part; part = part->next) {
        if (open > 0) {
            emit(coder, end, MM_OP_ELSE, 0, 0);
        }
        if (part->type != MM_NODE_BLOCK) {
            write_node(coder, part);
            emit(coder, end, MM_OP_IF, 1, 0);
            open++;
            part = part->next;
        }
        write_block(coder, part);
        end = part->place;
    }
    for (; open > 0; open--) {
        emit(coder, end, MM_OP_END, 0, 0);
    }
}

static void write_loop(mm_coder *coder, const mm_node *node) {
    const mm_node *block = node->operands->next;
    write_node(coder, node->operands); /* a count, or the EACH itself */
    if (node->type == MM_NODE_REPEAT) {
        emit(coder, node->place, MM_OP_REPEAT, 1, 0);
    }
    place_local(coder, node->local, coder->depth++);
    write_block(coder, block);
    emit(coder, block->place, MM_OP_END, 0, 0);
    forget_locals(coder, coder->depth - 1);
}

static void write_block_operation(mm_coder *coder, const mm_node *node) {
    const mm_node *block = mm_node_last(node->operands);
    const uint32_t locals = mm_opcode_block_locals(node->op);
    emit(coder, node->place, node->op, write_all(coder, node->operands), 0);
    for (uint32_t i = 0; i < locals; i++) {
        place_local(coder, &node->local[i], coder->depth++);
    }
    write_block(coder, block);
    emit(coder, block->place, MM_OP_END, 0, 0);
    forget_locals(coder, coder->depth - locals);
}

/* Three shots of 0.1 seconds add up to a little over 0.3, yet the fourth must start at 0.3. */
static void write_is_before(mm_coder *coder, mm_place place, double time) {
    emit(coder, place, MM_OP_TIME, 0, 0);
    write_constant(coder, place, mm_number_value(time * (1 - 1e-13)));
    emit(coder, place, MM_OP_LESS, 2, 0);
}

/* Leaves whether it is the shot's time: not before its start, and before its end. */
static void write_shot_condition(mm_coder *coder, const mm_symbol *shot) {
    if (shot->index + 1 < coder->assembly->shots.count) {
        write_is_before(coder, shot->place, mm_shot_end(shot));
    } else {
        write_constant(coder, shot->place, mm_number_value(1));
    }
    if (shot->index > 0) {
        write_is_before(coder, shot->place, shot->start_time);
        emit(coder, shot->place, MM_OP_GREATER, 2, 0);
    }
}

/* A shot is an `if`, with a `push` and `let K = clamp((t - START)/SECONDS, 0, 1)` inside. */
static void write_shot(mm_coder *coder, const mm_node *node) {
    const mm_symbol *shot = node->operands->symbol;
    const mm_node *block = node->operands->next;
    const mm_place place = node->place;
    write_shot_condition(coder, shot);
    emit(coder, place, MM_OP_IF, 1, 0);
    emit(coder, place, MM_OP_PUSH, 0, 0);
    emit(coder, place, MM_OP_TIME, 0, 0);
    write_constant(coder, place, mm_number_value(shot->start_time));
    emit(coder, place, MM_OP_SUBTRACT, 2, 0);
    write_constant(coder, place, shot->settings->value);
    emit(coder, place, MM_OP_DIVIDE, 2, 0);
    write_constant(coder, place, mm_number_value(0));
    write_constant(coder, place, mm_number_value(1));
    emit(coder, place, MM_OP_CLAMP, 3, 0);
    place_local(coder, node->local, coder->depth - 1);
    write_block(coder, block);
    emit(coder, block->place, MM_OP_DROP, 0, 1);
    forget_locals(coder, coder->depth - 1);
    emit(coder, block->place, MM_OP_POP, 0, 0);
    emit(coder, block->place, MM_OP_END, 0, 0);
}

static void write_let(mm_coder *coder, const mm_node *node) {
    if (node->operands->type == MM_NODE_VALUE && !node->local->is_set) {
        return; /* folding has put it where it is used */
    }
    write_node(coder, node->operands);
    if (node->local->is_set) {
        emit(coder, node->place, MM_OP_MUTABLE, 1, 0);
    }
    place_local(coder, node->local, coder->depth - 1);
}

/* ---- Any node ---- */

/* The name of a state array is a constant: its handle. */
static void write_state(mm_coder *coder, const mm_node *node) {
    const mm_symbol *state = coder->assembly->states.items[node->immediate];
    if (state->count) {
        write_constant(coder, node->place, mm_state_array_value(state));
    } else {
        emit(coder, node->place, node->op, write_all(coder, node->operands), state->first_state);
    }
}

static void write_operation(mm_coder *coder, const mm_node *node) {
    if (node->op == MM_OP_SELECT) {
        write_select(coder, node);
    } else if (node->op == MM_OP_CHOOSE) {
        write_choose(coder, node);
    } else if (node->op == MM_OP_STATE || node->op == MM_OP_SET_STATE) {
        write_state(coder, node);
    } else {
        const uint32_t count = write_all(coder, node->operands);
        emit(coder, node->place, node->op, count, node->immediate);
    }
}

static void write_call(mm_coder *coder, const mm_node *node) {
    const uint32_t count = write_all(coder, node->operands);
    emit(coder, node->place, MM_OP_CALL, count, mm_function_of(coder, node->symbol));
    coder->depth += node->symbol->type == MM_NODE_FUNC;
}

static void write_node(mm_coder *coder, const mm_node *node) {
    switch (node->type) {
    case MM_NODE_VALUE:
        write_constant(coder, node->place, node->value);
        break;
    case MM_NODE_LOCAL:
        emit(coder, node->place, MM_OP_LOCAL, 0, node->local->slot);
        break;
    case MM_NODE_GLOBAL:
        emit(coder, node->place, MM_OP_STATE, 0, node->symbol->id);
        break;
    case MM_NODE_OPERATION:
        write_operation(coder, node);
        break;
    case MM_NODE_CALL:
        write_call(coder, node);
        break;
    case MM_NODE_LET:
        write_let(coder, node);
        break;
    case MM_NODE_SET_LOCAL:
        write_node(coder, node->operands);
        emit(coder, node->place, MM_OP_SET_LOCAL, 1, node->local->slot);
        break;
    case MM_NODE_BLOCK_OPERATION:
        write_block_operation(coder, node);
        break;
    case MM_NODE_SHOT:
        write_shot(coder, node);
        break;
    case MM_NODE_IF:
        write_if(coder, node);
        break;
    default:
        write_loop(coder, node);
    }
}

/* An operand that is set gets a copy, above them all, which is the one that changes. */
static void place_operands(mm_coder *coder, mm_local *operands, uint32_t count) {
    coder->depth = count;
    for (uint32_t i = 0; i < count; i++) {
        if (operands[i].is_set) {
            emit(coder, operands[i].place, MM_OP_LOCAL, 0, i);
            emit(coder, operands[i].place, MM_OP_MUTABLE, 1, 0);
        }
        place_local(coder, &operands[i], operands[i].is_set ? coder->depth - 1 : i);
    }
}

static void write_function(mm_coder *coder, uint32_t index) {
    mm_program *program = coder->assembly->program;
    const job todo = coder->jobs.items[index];
    const size_t first = program->code.count;
    const uint32_t operand_count = program->functions.items[index].operand_count;
    place_operands(coder, todo.operands, operand_count);
    if (todo.code->type == MM_NODE_BLOCK) {
        write_all(coder, todo.code->operands); /* returning drops its lets */
    } else {
        write_node(coder, todo.code);
    }
    emit(coder, todo.code->place, MM_OP_RETURN, 0, 0);
    forget_locals(coder, 0);
    program->functions.items[index].first = (uint32_t)first;
    program->functions.items[index].length = (uint32_t)(program->code.count - first);
}

void mm_write_functions(mm_coder *coder) {
    for (uint32_t index = 0; index < coder->jobs.count; index++) {
        write_function(coder, index);
    }
}
