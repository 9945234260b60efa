#include "vm/translator/values.h"

#include "vm/maths/waves.h"

/* Each hoisted value holds a place for the whole of its loop. */
enum {
    MOST_HOISTED = 24
};

static const mm_input *top_inputs(const mm_draft *draft, size_t count) {
    return draft->stack.items + draft->stack.count - count;
}

static void replace_inputs(mm_draft *draft, size_t count, mm_input result) {
    draft->stack.count -= count;
    draft->stack.items[draft->stack.count++] = result;
}

bool mm_draft_are_numbers(const mm_draft *draft, const mm_input *inputs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (mm_input_is_constant(&inputs[i]) ? inputs[i].constant.tag != MM_NUMBER
                                             : !draft->ops.items[inputs[i].place].is_number) {
            return false;
        }
    }
    return true;
}

/* `after` is the last op of some part of the list, and is moved on to the new one. */
static mm_draft_op *insert(mm_draft *draft, const mm_op *op, size_t input_count, mm_scope scope,
                           uint32_t *after) {
    const uint32_t index = (uint32_t)draft->ops.count++;
    mm_draft_op *ops = draft->ops.items;
    ops[index] = (mm_draft_op){*op, scope, (uint32_t)draft->inputs.count, (uint32_t)input_count,
                               .next = ops[*after].next};
    ops[*after].next = index;
    *after = index;

    const mm_input *inputs = top_inputs(draft, input_count);
    for (size_t i = 0; i < input_count; i++) {
        draft->inputs.items[draft->inputs.count++] = inputs[i];
        if (!mm_input_is_constant(&inputs[i])) {
            ops[inputs[i].place].uses++;
        }
    }
    draft->stack.count -= input_count;
    return &ops[index];
}

mm_draft_op *mm_draft_add(mm_draft *draft, const mm_op *op, size_t input_count) {
    return insert(draft, op, input_count, mm_draft_innermost(draft)->scope, &draft->last);
}

void mm_draft_push_result(mm_draft *draft, mm_draft_op *op, bool is_number) {
    op->has_result = true;
    op->is_number = is_number;
    replace_inputs(draft, 0, (mm_input){.place = (uint32_t)(op - draft->ops.items)});
}

bool mm_draft_fold(mm_draft *draft, const mm_op *op) {
    const mm_opcode opcode = (mm_opcode)op->opcode;
    const bool compares = opcode == MM_OP_EQUAL || opcode == MM_OP_NOT_EQUAL;
    if (!compares && !(mm_opcode_describe(opcode)->effects & MM_EFFECT_MATHS)) {
        return false;
    }
    const mm_input *inputs = top_inputs(draft, op->count);
    double numbers[3] = {0};
    for (size_t i = 0; i < op->count; i++) {
        if (!mm_input_is_known_number(&inputs[i])) {
            return false;
        }
        numbers[i] = inputs[i].constant.number;
    }
    const double result = compares ? (numbers[0] == numbers[1]) == (opcode == MM_OP_EQUAL)
                                   : mm_calculate(opcode, numbers, op->count);
    replace_inputs(draft, op->count, mm_constant_input(mm_number_slot(result)));
    return true;
}

static uint64_t bits_of_input(const mm_input *input) {
    return mm_input_is_constant(input) ? mm_bits_of(input->constant.number) : input->place;
}

static bool is_same(const mm_draft *draft, const mm_draft_op *earlier, const mm_op *op) {
    bool same = earlier->op.opcode == op->opcode && earlier->op.immediate == op->immediate &&
                earlier->input_count == op->count;
    for (size_t i = 0; same && i < op->count; i++) {
        const mm_input *old = &mm_draft_inputs(draft, earlier)[i];
        const mm_input *new = &top_inputs(draft, op->count)[i];
        same = old->place == new->place &&
               old->constant.tag == new->constant.tag &&bits_of_input(old) == bits_of_input(new);
    }
    return same;
}

static bool is_open(const mm_draft *draft, mm_scope scope) {
    return scope.depth < draft->blocks.count &&
           draft->blocks.items[scope.depth].scope.start == scope.start;
}

/* The table has one entry for each hash, so that no bytecode can make a search long. An entry may
 * be left from another routine; it is then only a wrong guess, like any other. */
bool mm_draft_share(mm_draft *draft, const mm_op *op) {
    uint64_t hash = (uint64_t)op->immediate << 16 | op->opcode;
    for (size_t i = 0; i < op->count; i++) {
        hash = mm_stir(hash) ^ bits_of_input(&top_inputs(draft, op->count)[i]);
    }
    uint32_t *entry = &draft->recent[mm_stir(hash) % MM_RECENT_VALUES];
    if (*entry < draft->ops.count && is_same(draft, &draft->ops.items[*entry], op) &&
        is_open(draft, draft->ops.items[*entry].scope)) {
        replace_inputs(draft, op->count, (mm_input){.place = *entry});
        return true;
    }
    *entry = (uint32_t)draft->ops.count; /* the caller is about to add it */
    return false;
}

/* The outermost loop that a pure op can go in front of, or NULL. */
static mm_draft_block *loop_to_leave(const mm_draft *draft, const mm_input *inputs, size_t count) {
    uint32_t depth = mm_draft_innermost(draft)->outermost;
    for (size_t i = 0; i < count; i++) {
        const uint32_t needed =
            mm_input_is_constant(&inputs[i]) ? 0 : draft->ops.items[inputs[i].place].scope.depth;
        depth = needed > depth ? needed : depth;
    }
    mm_draft_block *loop = depth + 1 < draft->blocks.count ? &draft->blocks.items[depth + 1] : NULL;
    return loop && loop->hoisted < MOST_HOISTED ? loop : NULL;
}

void mm_draft_add_formula(mm_draft *draft, const mm_op *op) {
    const mm_input *inputs = top_inputs(draft, op->count);
    const bool is_pure = mm_draft_are_numbers(draft, inputs, op->count);
    mm_draft_block *loop = is_pure && (draft->mode & MM_MODE_OPTIMISED)
                               ? loop_to_leave(draft, inputs, op->count)
                               : NULL;
    mm_draft_op *added;
    if (loop) {
        loop->hoisted++;
        added = insert(draft, op, op->count, loop[-1].scope, &loop->before);
    } else {
        added = mm_draft_add(draft, op, op->count);
    }
    added->is_pure = is_pure;
    mm_draft_push_result(draft, added, true);
}
