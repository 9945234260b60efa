#include "vm/translator/terms.h"

typedef struct term {
    mm_input parts[MM_TERM_OPERANDS];
} term;

static mm_input number(double value) {
    return mm_constant_input(mm_number_slot(value));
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

void mm_fuse_formula(mm_draft *draft, mm_draft_op *op) {
    const int opcode = op->op.opcode;
    term inputs;
    if (opcode == MM_OP_SIN || opcode == MM_OP_COS) {
        mm_draft_op *angle = private_source(draft, op, mm_draft_inputs(draft, op));
        if (angle && read_term(draft, angle, &inputs)) {
            absorb(op, angle);
            set_term(draft, op, opcode == MM_OP_SIN ? MM_OP_SIN_OF_TERM : MM_OP_COS_OF_TERM,
                     inputs);
        }
    } else if ((opcode == MM_OP_ADD || opcode == MM_OP_SUBTRACT) && read_term(draft, op, &inputs) &&
               inputs.parts[1].constant.number == 1) {
        absorb_product(draft, op, inputs);
    }
}

mm_input mm_fuse_amount(const mm_draft *draft, mm_draft_op *user, mm_input input, mm_amount *out) {
    *out = (mm_amount){.factor = 1, .addend = -0.0}; /* which change no number */
    mm_draft_op *source = private_source(draft, user, &input);
    term t;
    if (!source || !read_term(draft, source, &t)) {
        return input;
    }
    size_t unknown = 0;
    size_t known_count = 0;
    for (size_t i = 0; i < MM_TERM_OPERANDS; i++) {
        known_count += mm_input_is_known_number(&t.parts[i]);
        unknown = mm_input_is_known_number(&t.parts[i]) ? unknown : i;
    }
    if (known_count != MM_TERM_OPERANDS - 1) {
        return input;
    }
    if (unknown == 2) {
        out->addend = t.parts[0].constant.number * t.parts[1].constant.number;
    } else {
        out->factor = t.parts[1 - unknown].constant.number;
        out->addend = t.parts[2].constant.number;
    }
    absorb(user, source);
    return t.parts[unknown];
}
