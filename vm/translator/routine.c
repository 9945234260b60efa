#include "vm/translator/routine.h"

mm_watch mm_op_watch(const mm_program *program, const mm_op *op) {
    switch (op->opcode) {
    case MM_OP_IF:
    case MM_OP_REPEAT:
    case MM_OP_EACH:
        return MM_WATCHED_BEFORE;
    case MM_OP_CALL:
        return program->functions.items[op->immediate].has_result ? MM_UNWATCHED
                                                                  : MM_WATCHED_BEFORE;
    case MM_OP_SET_LOCAL:
    case MM_OP_SET_ELEMENT:
    case MM_OP_SET_STATE:
    case MM_OP_SET_FIELD:
    case MM_OP_SPAWN:
        return MM_WATCHED_AFTER;
    default:
        break;
    }
    if (op->opcode >= MM_OPCODE_COUNT) {
        return MM_UNWATCHED;
    }
    const mm_opcode_info *info = mm_opcode_describe((mm_opcode)op->opcode);
    if (info->effects & MM_EFFECT_BODY) {
        return info->effects & MM_EFFECT_SHAPE ? MM_WATCHED_AFTER : MM_WATCHED_BEFORE;
    }
    return info->form == MM_FORM_INSTRUCTION ? MM_WATCHED_AFTER : MM_UNWATCHED;
}
