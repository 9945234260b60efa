/* Joins the pushes, pops, transforms and shapes that follow one another into a sequence. The last
 * of them becomes its op, so any formulas between them come first. */
#include "vm/maths/waves.h"
#include "vm/translator/terms.h"

#include <float.h>

enum {
    MOST_STEPS = 160,
    /* What one more instruction, and then the end, may add. */
    SPARE_STEPS = 2 * MM_SEQUENCE_MATRICES + 4,
    SPARE_ROWS = 3,
    NO_MATRIX = MM_SEQUENCE_MATRICES
};

/* The sequence that later ops may still join. */
typedef struct builder {
    mm_draft *draft;
    mm_draft_op *op; /* the last that joined it; NULL if there is none */
    mm_sequence sequence;
    size_t step_count;
    size_t row_count;
    mm_sequence_step *unchecked; /* the last draw since a load, or NULL */
    /* For each level, the matrix that has its value, or NO_MATRIX if only the registers do. */
    uint8_t homes[MM_MOST_SEQUENCE_PUSHES + 1];
    uint8_t loaded; /* the matrix that the registers are a copy of, or NO_MATRIX */
    mm_sequence_step steps[MOST_STEPS];
    mm_amount amounts[MM_MOST_SEQUENCE_ROWS];
    mm_input inputs[MM_MOST_SEQUENCE_ROWS];
    mm_sequence_shape shapes[MM_MOST_SEQUENCE_SHAPES];
} builder;

/* ---- Loads and stores, which are put off until they are needed ---- */

static mm_sequence_step *add_step(builder *b, mm_step_kind kind) {
    b->steps[b->step_count] = (mm_sequence_step){.kind = (uint8_t)kind};
    return &b->steps[b->step_count++];
}

static void check_last_draw(builder *b) {
    if (b->unchecked) {
        b->unchecked->kind = MM_STEP_CHECK_AND_DRAW;
        b->unchecked = NULL;
    }
}

static void load_level(builder *b, int32_t level) {
    if (b->loaded != b->homes[level]) {
        check_last_draw(b);
        add_step(b, MM_STEP_LOAD)->matrix = b->loaded = b->homes[level];
    }
}

static void store_level(builder *b, int32_t level) {
    const uint8_t own = (uint8_t)(MM_LEVEL_MATRIX + level);
    add_step(b, MM_STEP_STORE)->matrix = b->loaded = b->homes[level] = own;
}

static void add_push(builder *b) {
    mm_sequence *sequence = &b->sequence;
    if (b->homes[sequence->rise] == NO_MATRIX) {
        store_level(b, sequence->rise);
    }
    b->homes[sequence->rise + 1] = b->homes[sequence->rise];
    sequence->rise++;
    sequence->height += (uint32_t)sequence->rise > sequence->height;
}

/* ---- Transforms and shapes ---- */

static bool are_floats(const mm_input *inputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!mm_input_is_known_number(&inputs[i]) ||
            !(fabs(inputs[i].constant.number) <= FLT_MAX)) {
            return false;
        }
    }
    return true;
}

static void add_transform(builder *b, mm_step_kind kind, const mm_input *inputs, size_t count) {
    const bool is_angle = b->op->op.opcode == MM_OP_ROTATE_AXIS;
    load_level(b, b->sequence.rise);
    b->loaded = b->homes[b->sequence.rise] = NO_MATRIX;
    mm_sequence_step *step = add_step(b, kind);
    step->is_fixed = are_floats(inputs, count);
    step->row = (uint8_t)b->row_count;
    for (size_t i = 0; i < count; i++) {
        if (!step->is_fixed) {
            const size_t n = b->sequence.amount_count++;
            b->inputs[n] = mm_fuse_amount(b->draft, b->op, inputs[i], &b->amounts[n]);
            b->amounts[n].is_angle = is_angle;
            b->row_count += is_angle ? 2 : 1;
        } else if (is_angle) {
            const mm_turn turn = mm_turn_of_one(inputs[i].constant.number);
            step->numbers[0] = turn.cosine;
            step->numbers[1] = turn.sine;
        } else {
            step->numbers[i] = (float)inputs[i].constant.number;
        }
    }
}

static void add_shape(builder *b, const mm_op *op, const mm_input *inputs) {
    load_level(b, b->sequence.rise);
    b->unchecked = add_step(b, MM_STEP_DRAW);
    mm_sequence_shape *shape = &b->shapes[b->sequence.shape_count++];
    *shape = (mm_sequence_shape){.pc = op->pc, .op = (uint8_t)op->opcode};
    for (size_t i = 0; i < op->count; i++) {
        shape->size.at[i] = (float)inputs[i].constant.number;
    }
}

static void add_op(builder *b) {
    const mm_op *op = &b->op->op;
    const mm_input *inputs = mm_draft_inputs(b->draft, b->op);
    const mm_input one = mm_constant_input(mm_number_slot(1));
    mm_input factors[] = {one, one, one};
    switch (op->opcode) {
    case MM_OP_PUSH:
        add_push(b);
        break;
    case MM_OP_POP:
        b->sequence.rise--;
        break;
    case MM_OP_TRANSLATE_AXIS:
        add_transform(b, (mm_step_kind)(MM_STEP_TRANSLATE_X + op->immediate), inputs, 1);
        break;
    case MM_OP_ROTATE_AXIS:
        add_transform(b, (mm_step_kind)(MM_STEP_ROTATE_X + op->immediate), inputs, 1);
        break;
    case MM_OP_TRANSLATE:
        add_transform(b, MM_STEP_TRANSLATE, inputs, 3);
        break;
    case MM_OP_SCALE:
        add_transform(b, MM_STEP_SCALE, inputs, 3);
        break;
    case MM_OP_SCALE_AXIS:
        factors[op->immediate] = *inputs;
        add_transform(b, MM_STEP_SCALE, factors, 3);
        break;
    case MM_OP_SCALE_EVENLY:
        factors[0] = factors[1] = factors[2] = *inputs;
        add_transform(b, MM_STEP_SCALE, factors, 3);
        break;
    default:
        add_shape(b, op, inputs);
        break;
    }
}

/* ---- Where sequences start and end ---- */

static bool is_plain_shape(int opcode) {
    const mm_opcode_info *info =
        opcode < MM_OPCODE_COUNT ? mm_opcode_describe((mm_opcode)opcode) : NULL;
    return info && info->effects == MM_EFFECT_SHAPE &&
           info->operands[strspn(info->operands, "n")] == '\0';
}

static bool can_be_step(const builder *b, const mm_draft_op *op) {
    switch (op->op.opcode) {
    case MM_OP_POP:
        return b->op; /* alone, it is quicker as it is */
    case MM_OP_PUSH:
    case MM_OP_TRANSLATE:
    case MM_OP_TRANSLATE_AXIS:
    case MM_OP_ROTATE_AXIS:
    case MM_OP_SCALE:
    case MM_OP_SCALE_AXIS:
    case MM_OP_SCALE_EVENLY:
        return true;
    default:
        return is_plain_shape(op->op.opcode) &&
               are_floats(mm_draft_inputs(b->draft, op), op->input_count);
    }
}

/* Whether a step may be done on either side of it. */
static bool ignores_matrix(const mm_draft_op *op) {
    const int opcode = op->op.opcode;
    return opcode >= MM_OPCODE_COUNT || opcode == MM_OP_TIME || opcode == MM_OP_VARIABLE ||
           opcode == MM_OP_EVAL ||
           (mm_opcode_describe((mm_opcode)opcode)->effects & MM_EFFECT_MATHS);
}

/* A level below the first has another paint, so once there it can only pop. */
static bool has_room(const builder *b) {
    const mm_sequence *sequence = &b->sequence;
    return sequence->rise >= 0 && sequence->rise < MM_MOST_SEQUENCE_PUSHES &&
           sequence->shape_count < MM_MOST_SEQUENCE_SHAPES &&
           b->step_count + SPARE_STEPS <= MOST_STEPS &&
           b->row_count + SPARE_ROWS <= MM_MOST_SEQUENCE_ROWS;
}

static void start_sequence(builder *b) {
    b->sequence = (mm_sequence){.rise = 0};
    b->step_count = b->row_count = 0;
    b->loaded = b->homes[0] = MM_FIRST_MATRIX;
}

/* False when memory runs out. */
static bool finish_sequence(builder *b) {
    mm_draft *draft = b->draft;
    mm_sequence *sequence = &b->sequence;
    for (int32_t level = sequence->rise; level >= 0; level--) {
        if (b->homes[level] != MM_LEVEL_MATRIX + level &&
            (level > 0 || b->homes[0] != MM_FIRST_MATRIX)) {
            load_level(b, level);
            store_level(b, level);
        }
    }
    sequence->changes_level = sequence->rise >= 0 && b->homes[0] != MM_FIRST_MATRIX;
    check_last_draw(b);
    add_step(b, MM_STEP_END);

    const size_t count = sequence->amount_count;
    sequence->steps = mm_arena_copy(draft->arena, b->steps, b->step_count * sizeof *b->steps);
    sequence->amounts = mm_arena_copy(draft->arena, b->amounts, count * sizeof *b->amounts);
    sequence->shapes =
        mm_arena_copy(draft->arena, b->shapes, sequence->shape_count * sizeof *b->shapes);
    mm_draft_op *op = b->op;
    b->op = NULL;
    op->op.opcode = MM_OP_SEQUENCE;
    op->op.sequence = mm_arena_copy(draft->arena, sequence, sizeof *sequence);
    op->first_input = (uint32_t)draft->inputs.count;
    op->input_count = op->op.count = (uint16_t)count;
    return sequence->steps && sequence->amounts && sequence->shapes && op->op.sequence &&
           mm_array_append(&draft->inputs, b->inputs, count);
}

static bool fuse_step(builder *b, mm_draft_op *op) {
    const bool is_step = can_be_step(b, op);
    const bool ends = is_step ? op->op.opcode != MM_OP_POP && !has_room(b) : !ignores_matrix(op);
    if (b->op && ends && !finish_sequence(b)) {
        return false;
    }
    if (is_step) {
        if (b->op) {
            b->op->is_dropped = true;
        } else {
            start_sequence(b);
        }
        b->op = op;
        add_op(b);
    }
    return true;
}

/* A routine ends with a RETURN, which ends any sequence. */
bool mm_draft_fuse(mm_draft *draft) {
    builder b = {.draft = draft};
    MM_EACH_DRAFT_OP (index, draft) {
        mm_draft_op *op = &draft->ops.items[index];
        if (!mm_array_reserve(&draft->inputs, draft->inputs.count + MM_TERM_OPERANDS)) {
            return false;
        }
        mm_fuse_formula(draft, op);
        if (!fuse_step(&b, op)) {
            return false;
        }
    }
    return true;
}
