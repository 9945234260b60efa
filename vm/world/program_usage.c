#include "vm/world/program_usage.h"

#include "vm/world/inspect.h"

#include <string.h>

typedef void instruction_visitor(const mm_program *program, const mm_instruction *instruction,
                                 void *user);

static void visit_reachable(const mm_program *program, instruction_visitor *visit, void *user) {
    for (size_t f = 0; f < program->functions.count; f++) {
        const mm_function *function = &program->functions.items[f];
        for (uint32_t i = 0; function->reachable && i < function->length; i++) {
            visit(program, &program->code.items[function->first + i], user);
        }
    }
}

static mm_key key_named(const mm_program *program, size_t string) {
    const char *name = program->strings.items[string];
    return mm_key_find(name, strlen(name));
}

/* ---- The input that it reads ---- */

typedef struct reads_found {
    mm_reads reads;
    bool computes_a_key; /* so it may read any key that it has a string for */
} reads_found;

static void read_key(mm_reads *reads, mm_key key) {
    reads->keys |= key == MM_KEY_COUNT ? 0 : mm_key_bit(key);
}

static void find_reads(const mm_program *program, const mm_instruction *instruction, void *user) {
    reads_found *found = user;
    const mm_opcode op = (mm_opcode)instruction->op;
    if (op == MM_OP_KEY || op == MM_OP_PRESSED) {
        const mm_instruction *operand = instruction - 1;
        const mm_value name = operand->op == MM_OP_CONSTANT
                                  ? program->constants.items[operand->immediate]
                                  : mm_none_value();
        if (name.kind == MM_STRING) {
            read_key(&found->reads, key_named(program, (size_t)mm_handle_index(name)));
        } else {
            found->computes_a_key = true;
        }
    } else if (op >= MM_OP_MOVING_FORWARD && op <= MM_OP_TWISTING_CLOCKWISE) {
        read_key(&found->reads, mm_intent_arrow(op - MM_OP_MOVING_FORWARD));
        read_key(&found->reads, MM_KEY_CTRL);
        read_key(&found->reads, MM_KEY_ALT);
    }
    found->reads.motion |= op == MM_OP_MOUSE_DX || op == MM_OP_MOUSE_DY;
    found->reads.pointer |= op == MM_OP_MOUSE_X || op == MM_OP_MOUSE_Y || op == MM_OP_AT_POINTER;
    found->reads.aspect |= op == MM_OP_AT_POINTER;
}

mm_reads mm_program_reads(const mm_program *program) {
    reads_found found = {0};
    visit_reachable(program, find_reads, &found);
    for (size_t i = 0; found.computes_a_key && i < program->strings.count; i++) {
        read_key(&found.reads, key_named(program, i));
    }
    return found.reads;
}

bool mm_program_uses(const mm_program *program, mm_opcode op) {
    for (size_t pc = 0; pc < program->code.count; pc++) {
        if (program->code.items[pc].op == op) {
            return true;
        }
    }
    return false;
}

/* Without one of these handlers, no actor is ever spawned. */
bool mm_program_is_game(const mm_program *program) {
    return program->start != MM_NO_INDEX || program->tick != MM_NO_INDEX;
}

/* ---- What it needs kept ---- */

static bool is_steady(const mm_instruction *instruction) {
    switch (instruction->op) {
    case MM_OP_CONSTANT:
    case MM_OP_SELF:
    case MM_OP_BODY:
    case MM_OP_RETURN:
        return true;
    case MM_OP_FIELD:
        return instruction->immediate >= MM_FIELD_OWN && instruction[-1].op == MM_OP_SELF;
    default:
        return mm_opcode_describe((mm_opcode)instruction->op)->effects & MM_EFFECT_MATHS;
    }
}

static mm_kind_usage find_body_usage(const mm_program *program, uint32_t handler) {
    if (handler == MM_NO_INDEX) {
        return (mm_kind_usage){.body_pc = MM_NO_INDEX, .body_is_steady = true};
    }
    const mm_function *function = &program->functions.items[handler];
    mm_kind_usage kind = {.body_pc = function->first, .body_is_steady = true};
    for (uint32_t pc = function->first; pc < function->first + function->length; pc++) {
        kind.body_is_steady &= is_steady(&program->code.items[pc]);
        kind.body_reads_fields |= program->code.items[pc].op == MM_OP_SELF;
        kind.body_pc = program->code.items[pc].op == MM_OP_BODY ? pc : kind.body_pc;
    }
    return kind;
}

static void find_needs(const mm_program *program, const mm_instruction *instruction, void *user) {
    (void)program;
    mm_program_usage *usage = user;
    if (instruction->op == MM_OP_NEAREST) {
        usage->kinds[instruction->immediate].is_sought = true;
    }
    usage->sets_velocities |= instruction->op == MM_OP_SET_FIELD &&
                              instruction->immediate >= MM_FIELD_VX &&
                              instruction->immediate <= MM_FIELD_VZ;
    usage->looks_back |= instruction->op == MM_OP_PICK || instruction->op == MM_OP_PICK_DISTANCE ||
                         instruction->op == MM_OP_AT_JOINT || instruction->op == MM_OP_AT_POINTER;
    usage->accelerates |= instruction->op == MM_OP_ACCELERATE;
    usage->sets_velocities |= usage->accelerates;
}

bool mm_find_program_usage(mm_program_usage *usage, const mm_program *program) {
    *usage = (mm_program_usage){.kinds = calloc(program->kinds.count + 1, sizeof *usage->kinds),
                                .keys = calloc(program->strings.count + 1, sizeof *usage->keys)};
    if (!usage->kinds || !usage->keys) {
        return false;
    }
    for (size_t i = 0; i < program->strings.count; i++) {
        usage->keys[i] = key_named(program, i);
    }
    for (size_t i = 0; i < program->kinds.count; i++) {
        const uint32_t *handlers = program->kinds.items[i].handlers;
        usage->kinds[i] = find_body_usage(program, handlers[MM_ON_BODY]);
        usage->has_bodies |= handlers[MM_ON_BODY] != MM_NO_INDEX;
        usage->actors_tick |= handlers[MM_ON_TICK] != MM_NO_INDEX;
    }
    visit_reachable(program, find_needs, usage);
    return true;
}

void mm_program_usage_free(mm_program_usage *usage) {
    free(usage->kinds);
    free(usage->keys);
    *usage = (mm_program_usage){0};
}
