/* Joins ops: a product and a sum into a term, and the steps that place a limb into a move. Each
 * step is still rounded by itself, so no bit changes. */
#include "vm/translator/draft.h"

#include <float.h>

/* ---- Terms ---- */

typedef struct term {
    mm_input parts[MM_TERM_OPERANDS];
} term;

static mm_input number(double value) {
    return mm_constant_input(mm_number_slot(value));
}

/* Multiplying by 1 and adding -0 change no number, so anything can be written as a term. */
static term plain_term(mm_input input) {
    return (term){{input, number(1), number(-0.0)}};
}

/* The op that gives an input, if `user` alone needs it and is sure to run after it; or NULL. */
static mm_draft_op *private_source(const mm_draft *draft, const mm_draft_op *user,
                                   const mm_input *input) {
    mm_draft_op *source = mm_input_is_constant(input) ? NULL : &draft->ops.items[input->place];
    return source && source->uses == 1 && source->scope.start == user->scope.start ? source : NULL;
}

/* False if it is not a product, a sum or a term. */
static bool read_term(const mm_draft *draft, const mm_draft_op *op, term *out) {
    const mm_input *in = mm_draft_inputs(draft, op);
    if (op->op.opcode == MM_OP_TERM) {
        *out = (term){{in[0], in[1], in[2]}};
    } else if (op->op.opcode == MM_OP_MULTIPLY) {
        *out = (term){{in[0], in[1], number(-0.0)}};
    } else if (op->op.opcode == MM_OP_NEGATE) {
        *out = (term){{in[0], number(-1), number(-0.0)}};
    } else if (op->op.opcode == MM_OP_ADD) {
        *out = (term){{in[0], number(1), in[1]}};
    } else if (op->op.opcode == MM_OP_SUBTRACT && mm_input_is_known_number(&in[1])) {
        *out = (term){{in[0], number(1), number(-in[1].constant.number)}};
    } else if (op->op.opcode == MM_OP_SUBTRACT) {
        *out = (term){{in[1], number(-1), in[0]}};
    } else {
        return false;
    }
    return true;
}

static void set_term(mm_draft *draft, mm_draft_op *op, int opcode, term inputs) {
    op->op.opcode = (uint16_t)opcode;
    op->op.count = MM_TERM_OPERANDS;
    op->first_input = (uint32_t)draft->inputs.count;
    op->input_count = MM_TERM_OPERANDS;
    for (size_t i = 0; i < MM_TERM_OPERANDS; i++) {
        draft->inputs.items[draft->inputs.count++] = inputs.parts[i];
    }
}

/* `op` takes over the work of `source`, and with it any check of kinds. */
static void absorb(mm_draft_op *op, mm_draft_op *source) {
    source->is_dropped = true;
    op->is_pure &= source->is_pure;
}

/* Writes an op's only input as a term. True if that has absorbed another op. */
static bool absorb_term(const mm_draft *draft, mm_draft_op *op, term *out) {
    const mm_input *input = mm_draft_inputs(draft, op);
    mm_draft_op *source = private_source(draft, op, input);
    if (!source || !read_term(draft, source, out)) {
        *out = plain_term(*input);
        return false;
    }
    absorb(op, source);
    return true;
}

/* `sum` is x*1 + y, and either of those may be a product. */
static void absorb_product(mm_draft *draft, mm_draft_op *op, term sum) {
    for (size_t side = 0; side <= 2; side += 2) {
        mm_draft_op *product = private_source(draft, op, &sum.parts[side]);
        if (product && product->op.opcode == MM_OP_MULTIPLY) {
            const mm_input *factors = mm_draft_inputs(draft, product);
            absorb(op, product);
            set_term(draft, op, MM_OP_TERM, (term){{factors[0], factors[1], sum.parts[2 - side]}});
            return;
        }
    }
}

static void fuse_formula(mm_draft *draft, mm_draft_op *op) {
    const int opcode = op->op.opcode;
    term inputs;
    if ((opcode == MM_OP_SIN || opcode == MM_OP_COS) && absorb_term(draft, op, &inputs)) {
        set_term(draft, op, opcode == MM_OP_SIN ? MM_OP_SIN_OF_TERM : MM_OP_COS_OF_TERM, inputs);
    } else if ((opcode == MM_OP_ADD || opcode == MM_OP_SUBTRACT) && read_term(draft, op, &inputs) &&
               inputs.parts[1].constant.number == 1) {
        absorb_product(draft, op, inputs);
    }
}

/* ---- Moves ---- */

/* In the order in which a move does them. */
typedef enum step {
    PUSH,
    TRANSLATE,
    ROTATE_FIXED,
    ROTATE,
    SCALE,
    DRAW,
    POP,
    NO_STEP
} step;

/* The move that later steps may still join. */
typedef struct open_move {
    mm_draft_op *op; /* NULL if there is none */
    mm_move *move;
    step last;
} open_move;

static bool are_floats(const mm_draft *draft, const mm_draft_op *op) {
    const mm_input *inputs = mm_draft_inputs(draft, op);
    for (size_t i = 0; i < op->input_count; i++) {
        if (!mm_input_is_known_number(&inputs[i]) ||
            !(fabs(inputs[i].constant.number) <= FLT_MAX)) {
            return false;
        }
    }
    return true;
}

static bool is_plain_shape(int opcode) {
    const mm_opcode_info *info =
        opcode < MM_OPCODE_COUNT ? mm_opcode_describe((mm_opcode)opcode) : NULL;
    return info && info->effects == MM_EFFECT_SHAPE &&
           info->operands[strspn(info->operands, "n")] == '\0';
}

static step step_of(const mm_draft *draft, const mm_draft_op *op) {
    switch (op->op.opcode) {
    case MM_OP_PUSH:
        return PUSH;
    case MM_OP_TRANSLATE:
    case MM_OP_TRANSLATE_AXIS:
        return are_floats(draft, op) ? TRANSLATE : NO_STEP;
    case MM_OP_ROTATE_AXIS:
        return are_floats(draft, op) ? ROTATE_FIXED : ROTATE;
    case MM_OP_SCALE:
    case MM_OP_SCALE_AXIS:
    case MM_OP_SCALE_EVENLY:
        return are_floats(draft, op) ? SCALE : NO_STEP;
    case MM_OP_POP:
        return POP;
    default:
        return is_plain_shape(op->op.opcode) && are_floats(draft, op) ? DRAW : NO_STEP;
    }
}

/* Whether a move may be done on either side of it. */
static bool ignores_matrix(const mm_draft_op *op) {
    const int opcode = op->op.opcode;
    return opcode >= MM_OPCODE_COUNT || opcode == MM_OP_TIME || opcode == MM_OP_VARIABLE ||
           opcode == MM_OP_EVAL ||
           (mm_opcode_describe((mm_opcode)opcode)->effects & MM_EFFECT_MATHS);
}

static void narrow_inputs(const mm_draft *draft, const mm_draft_op *op, float *out) {
    for (size_t i = 0; i < op->input_count; i++) {
        out[i] = (float)mm_draft_inputs(draft, op)[i].constant.number;
    }
}

static void describe_step(const mm_draft *draft, const mm_draft_op *op, step kind, mm_move *move) {
    const int opcode = op->op.opcode;
    const uint8_t axis = (uint8_t)op->op.immediate;
    if (kind == PUSH) {
        move->pushes = true;
    } else if (kind == TRANSLATE) {
        move->translate_axis = opcode == MM_OP_TRANSLATE ? MM_ALL_AXES : axis;
        narrow_inputs(draft, op, move->distances);
    } else if (kind == ROTATE) {
        move->rotate_axis = axis;
    } else if (kind == ROTATE_FIXED) {
        move->fixed_axis = axis;
        move->fixed_turn = mm_turn_of_one(mm_draft_inputs(draft, op)->constant.number);
    } else if (kind == SCALE) {
        move->scales = true;
        move->factors[0] = move->factors[1] = move->factors[2] = 1;
        narrow_inputs(draft, op, &move->factors[axis]);
        if (opcode == MM_OP_SCALE_EVENLY) {
            move->factors[1] = move->factors[2] = move->factors[0];
        }
    } else if (kind == DRAW) {
        move->draws = true;
        move->shape = (uint8_t)opcode;
        narrow_inputs(draft, op, move->size.at);
    } else {
        move->pops++;
    }
}

/* Makes `op` the one that runs the open move, in place of any that did. */
static void carry_move(mm_draft *draft, open_move *open, mm_draft_op *op, bool has_angle) {
    op->op.opcode = MM_OP_MOVE;
    op->op.move = open->move;
    if (has_angle) {
        term angle;
        absorb_term(draft, op, &angle);
        set_term(draft, op, MM_OP_MOVE, angle);
    } else {
        op->input_count = op->op.count = 0;
    }
    if (open->op) {
        open->op->is_dropped = true;
    }
    open->op = op;
}

static bool fuse_move(mm_draft *draft, open_move *open, mm_draft_op *op) {
    const step kind = step_of(draft, op);
    if (kind == NO_STEP || (kind == POP && !open->op)) {
        open->op = ignores_matrix(op) ? open->op : NULL;
        return true;
    }
    if (!open->op || (kind <= open->last && kind != POP)) {
        *open = (open_move){.move = mm_arena_take(draft->arena, sizeof *open->move)};
        if (!open->move) {
            return false;
        }
        *open->move = mm_empty_move();
    }
    describe_step(draft, op, kind, open->move);
    open->last = kind;

    const bool has_angle = kind == ROTATE;
    if (!open->op || has_angle) {
        carry_move(draft, open, op, has_angle);
    } else {
        op->is_dropped = true;
        open->op->op.pc = kind == DRAW ? op->op.pc : open->op->op.pc;
    }
    return true;
}

bool mm_draft_fuse(mm_draft *draft) {
    open_move open = {.op = NULL};
    MM_EACH_DRAFT_OP (index, draft) {
        mm_draft_op *op = &draft->ops.items[index];
        if (!mm_array_reserve(&draft->inputs, draft->inputs.count + MM_TERM_OPERANDS)) {
            return false;
        }
        fuse_formula(draft, op);
        if (!fuse_move(draft, &open, op)) {
            return false;
        }
    }
    return true;
}
