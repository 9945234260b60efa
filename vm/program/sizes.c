#include "vm/program/sizes.h"

#include <float.h>
#include <math.h>

static bool is_plain_shape(mm_opcode op) {
    const mm_opcode_info *info = mm_opcode_describe(op);
    return (info->effects & MM_EFFECT_SHAPE) && info->operands[strspn(info->operands, "n")] == '\0';
}

static bool read_constants(const mm_program *program, const mm_instruction *first, size_t count,
                           mm_operands *size) {
    for (size_t i = 0; i < count; i++) {
        if (first[i].op != MM_OP_CONSTANT) {
            return false;
        }
        const mm_value value = program->constants.items[first[i].immediate];
        if (value.kind != MM_NUMBER || !(fabs(value.number) <= FLT_MAX)) {
            return false;
        }
        size->at[i] = (float)value.number;
    }
    return true;
}

bool mm_program_find_sizes(mm_program *program) {
    program->sizes.count = 0;
    for (size_t pc = 0; pc < program->code.count; pc++) {
        mm_instruction *shape = &program->code.items[pc];
        mm_operands size = {0};
        if (pc >= shape->count && is_plain_shape((mm_opcode)shape->op) &&
            read_constants(program, shape - shape->count, shape->count, &size)) {
            if (!mm_array_push(&program->sizes, size)) {
                return false;
            }
            shape->link = (uint32_t)program->sizes.count;
            (shape - shape->count)->link = shape->count;
        }
    }
    return true;
}
