/* From bytecode to a list of ops. An instruction that only moves values about becomes no op at all,
 * and a formula is never charged for, so the next op that is charged pays for them too. */
#include "vm/translator/values.h"

#include <math.h>

enum {
    LONGEST_INLINED = 400, /* instructions */
    DEEPEST_INLINED = 5,
    LONGEST_UNROLLED = 800, /* instructions, in all its rounds */
    LONGEST_ROUTINE = 2000, /* ops; once a routine has this many, it inlines no more */
    MOST_OPS = 2,           /* for one instruction */
    EXTRA_INPUTS = 2        /* an END has these, though its instruction has no operands */
};

/* The function that is being read: the routine's own, or one that is inlined in it. */
typedef struct body {
    mm_draft *draft;
    const mm_function *function;
    uint32_t depth;      /* in inlined calls */
    size_t base;         /* where its locals start on the stack */
    size_t outer_blocks; /* those that were open when it started */
    uint32_t pc;
    uint32_t unpaid; /* instructions */
    size_t copied;   /* in a watched routine: how many locals have up-to-date copies */
} body;

static const mm_instruction *at(const body *b, uint32_t pc) {
    return &b->draft->program->code.items[pc];
}

static bool optimises(const body *b) {
    return b->draft->mode & MM_MODE_OPTIMISED;
}

static void push(const body *b, mm_input input) {
    b->draft->stack.items[b->draft->stack.count++] = input;
}

static mm_input pop(const body *b) {
    return b->draft->stack.items[--b->draft->stack.count];
}

static mm_op op_here(const body *b) {
    const mm_instruction *instruction = at(b, b->pc);
    return (mm_op){.opcode = instruction->op,
                   .count = instruction->count,
                   .immediate = instruction->immediate,
                   .pc = b->pc,
                   .local_count = (uint32_t)(b->draft->stack.count - instruction->count)};
}

static mm_draft_op *add_charged(body *b, mm_op op, size_t input_count) {
    op.cost = b->unpaid;
    b->unpaid = 0;
    return mm_draft_add(b->draft, &op, input_count);
}

/* ---- Blocks ---- */

static void open_block(body *b, mm_op op, bool is_loop) {
    mm_draft *draft = b->draft;
    const mm_draft_block *outer = mm_draft_innermost(draft);
    const uint32_t before = draft->last;
    mm_draft_op *opener = add_charged(b, op, op.count);
    const mm_scope scope = {draft->last, outer->scope.depth + 1, outer->scope.loops + is_loop};
    draft->blocks.items[draft->blocks.count++] = (mm_draft_block){
        scope, draft->last, is_loop ? outer->outermost : scope.depth, before, .hoisted = 0};
    if (is_loop) {
        opener->scope = scope;
        mm_draft_push_result(draft, opener, op.opcode != MM_OP_EACH);
    }
    if (op.opcode == MM_OP_SURFACE) {
        const mm_op second = {.opcode = MM_OP_NIP, .pc = b->pc};
        mm_draft_push_result(draft, mm_draft_add(draft, &second, 0), true);
    }
}

/* Inlining often leaves a condition constant. Then only one arm is read, and it needs no block. */
static void read_branch(body *b) {
    const mm_input *condition = &b->draft->stack.items[b->draft->stack.count - 1];
    if (!optimises(b) || !mm_input_is_known_number(condition) ||
        !isfinite(condition->constant.number)) {
        open_block(b, op_here(b), false);
    } else if (pop(b).constant.number == 0) {
        b->pc = at(b, b->pc)->link;
    }
}

static bool has_block(const body *b, uint32_t end) {
    const uint32_t opener = mm_draft_innermost(b->draft)->opener;
    return b->draft->blocks.count > b->outer_blocks &&
           b->draft->ops.items[opener].op.pc == at(b, end)->link;
}

static void read_else(body *b) {
    mm_draft *draft = b->draft;
    const uint32_t end = at(b, b->pc)->link;
    if (!has_block(b, end)) {
        b->pc = end;
        return;
    }
    mm_draft_block *block = mm_draft_innermost(draft);
    if (draft->ops.items[block->opener].op.opcode == MM_OP_SELECT) {
        block->first_value = pop(b);
    }
    add_charged(b, op_here(b), 0);
    draft->ops.items[block->opener].jump = block->scope.start = draft->last;
}

static void read_end(body *b) {
    mm_draft *draft = b->draft;
    if (!has_block(b, b->pc)) {
        return;
    }
    const mm_draft_block block = *mm_draft_innermost(draft);
    const mm_draft_op *opener = &draft->ops.items[block.opener];
    mm_draft_op *end;
    if (opener->op.opcode == MM_OP_SELECT) {
        const mm_input arms[] = {block.first_value, pop(b)};
        push(b, arms[0]);
        push(b, arms[1]);
        draft->blocks.count--;
        end = add_charged(b, op_here(b), 2);
        mm_draft_push_result(draft, end, mm_draft_are_numbers(draft, arms, 2));
    } else {
        size_t count = mm_opcode_block_locals((mm_opcode)opener->op.opcode);
        if (opener->op.opcode == MM_OP_REPEAT) {
            push(b, *mm_draft_inputs(draft, opener));
            count++;
        }
        end = add_charged(b, op_here(b), count);
        draft->blocks.count--;
    }
    end->jump = block.opener;
    draft->ops.items[block.scope.start].jump = draft->last;
}

static bool read_until(body *b, uint32_t end);

/* The rounds of a loop that could not go into lanes, if they are known and few; else 0. */
static size_t rounds_to_unroll(const body *b, const mm_loop *loop) {
    const mm_draft *draft = b->draft;
    const mm_input *count = &draft->stack.items[draft->stack.count - 1];
    if (!optimises(b) || loop->obstacle == MM_NO_INDEX || loop->nests ||
        !mm_input_is_known_number(count) || draft->ops.count >= LONGEST_ROUTINE) {
        return 0;
    }
    const double length = count->constant.number * (loop->end - loop->start);
    return count->constant.number >= 1 && length <= LONGEST_UNROLLED &&
                   length <= (double)draft->inlining_left
               ? (size_t)count->constant.number
               : 0;
}

static bool read_loop(body *b) {
    mm_op op = op_here(b);
    op.immediate = at(b, b->pc)->link;
    const mm_loop *loop = &b->draft->program->loops.items[op.immediate];
    const size_t rounds = op.opcode == MM_OP_REPEAT ? rounds_to_unroll(b, loop) : 0;
    if (rounds == 0) {
        open_block(b, op, true);
        return true;
    }
    b->draft->inlining_left -= rounds * (loop->end - loop->start);
    for (size_t round = 0; round < rounds; round++) {
        pop(b);
        push(b, mm_constant_input(mm_number_slot((double)round)));
        b->pc = loop->start + 1;
        if (!read_until(b, loop->end)) {
            return false;
        }
        b->unpaid++; /* its END */
    }
    pop(b);
    return true;
}

/* ---- Calls ---- */

/* A function may be inlined in itself, which spares a tree most of its calls. */
static bool should_inline(const body *b, const mm_function *callee) {
    return optimises(b) && b->depth < DEEPEST_INLINED && callee->length <= LONGEST_INLINED &&
           callee->length <= b->draft->inlining_left && b->draft->ops.count < LONGEST_ROUTINE;
}

static bool read_body(body *b);

static bool read_call(body *b) {
    mm_draft *draft = b->draft;
    mm_op op = op_here(b);
    const mm_function *callee = &draft->program->functions.items[op.immediate];
    const size_t base = draft->stack.count - op.count;
    if (should_inline(b, callee)) {
        body inner = {draft, callee, b->depth + 1, base, draft->blocks.count, .unpaid = b->unpaid};
        draft->inlining_left -= callee->length;
        draft->inlined_depth =
            inner.depth > draft->inlined_depth ? inner.depth : draft->inlined_depth;
        const bool read = read_body(&inner);
        b->unpaid = inner.unpaid;
        return read;
    }
    const bool has_numbers =
        optimises(b) && mm_draft_are_numbers(draft, draft->stack.items + base, op.count);
    op.call.mode = (mm_mode)((draft->mode & ~(unsigned)MM_MODE_NUMBERS) |
                             (has_numbers ? MM_MODE_NUMBERS : 0U));
    op.call.inlined_depth = b->depth;
    mm_draft_op *call = add_charged(b, op, op.count);
    if (callee->has_result) {
        mm_draft_push_result(draft, call, false);
    }
    return true;
}

static void read_return(body *b) {
    if (b->depth == 0) {
        mm_op op = op_here(b);
        op.count = b->function->has_result;
        add_charged(b, op, op.count);
        return;
    }
    if (b->function->has_result) {
        const mm_input result = pop(b);
        b->draft->stack.items[b->base] = result;
    }
    b->draft->stack.count = b->base + b->function->has_result;
}

/* ---- Other instructions ---- */

static void read_variable(body *b) {
    mm_draft *draft = b->draft;
    const mm_op op = op_here(b);
    const bool has_formula =
        draft->program->variables.items[op.immediate].form == MM_VARIABLE_FORMULA;
    /* Under `eval`, a formula runs again at each read, and may print. */
    const bool may_run_again =
        has_formula && (op.opcode == MM_OP_EVAL || (draft->mode & MM_MODE_IN_VARIABLE));
    if (!optimises(b) || may_run_again || !mm_draft_share(draft, &op)) {
        mm_draft_push_result(draft, add_charged(b, op, op.count), !has_formula);
    }
}

static void read_own_field(body *b) {
    b->pc++;
    b->unpaid++;
    mm_op op = op_here(b);
    op.opcode = MM_OP_OWN_FIELD;
    op.count = 0;
    if (!optimises(b) || !mm_draft_share(b->draft, &op)) {
        mm_draft_push_result(b->draft, add_charged(b, op, 0), false);
    }
}

static void read_plain(body *b) {
    mm_draft *draft = b->draft;
    const mm_op op = op_here(b);
    const mm_opcode_info *info = mm_opcode_describe((mm_opcode)op.opcode);
    if (optimises(b) && mm_draft_fold(draft, &op)) {
        return;
    }
    if ((info->effects & MM_EFFECT_MATHS) || op.opcode == MM_OP_TIME) {
        if (!optimises(b) || !mm_draft_share(draft, &op)) {
            mm_draft_add_formula(draft, &op);
        }
        return;
    }
    /* The same lanes will reach the next op that opens or ends a block, so that can pay instead. */
    mm_draft_op *added =
        optimises(b) ? mm_draft_add(draft, &op, op.count) : add_charged(b, op, op.count);
    if (info->result) {
        mm_draft_push_result(draft, added, info->result == 'n');
    }
}

/* A mutable local keeps one place, which `set` writes to. So a read takes a copy. */
static void read_local(body *b) {
    mm_draft *draft = b->draft;
    const mm_input local = draft->stack.items[b->base + at(b, b->pc)->immediate];
    push(b, local);
    if (!mm_input_is_constant(&local) && draft->ops.items[local.place].op.opcode == MM_OP_MUTABLE) {
        const mm_op copy = {.opcode = MM_OP_LOCAL, .count = 1, .pc = b->pc};
        mm_draft_push_result(draft, mm_draft_add(draft, &copy, 1), false);
    }
}

/* The op does nothing, but a program may run out of instructions here. */
static void read_nip(body *b) {
    const mm_input kept = pop(b);
    pop(b);
    push(b, kept);
    if (!optimises(b)) {
        add_charged(b, op_here(b), 0);
    }
}

static bool read_instruction(body *b) {
    mm_draft *draft = b->draft;
    const mm_instruction *instruction = at(b, b->pc);
    mm_op op = op_here(b);
    switch ((mm_opcode)instruction->op) {
    case MM_OP_CONSTANT:
        push(b, mm_constant_input(mm_value_slot(draft->program->constants.items[op.immediate])));
        break;
    case MM_OP_LOCAL:
        read_local(b);
        break;
    case MM_OP_SET_LOCAL:
        push(b, draft->stack.items[b->base + op.immediate]);
        add_charged(b, op, 2);
        break;
    case MM_OP_DROP:
        draft->stack.count -= op.immediate;
        break;
    case MM_OP_NIP:
        read_nip(b);
        break;
    case MM_OP_VARIABLE:
    case MM_OP_EVAL:
        read_variable(b);
        break;
    case MM_OP_CALL:
        return read_call(b);
    case MM_OP_RETURN:
        read_return(b);
        break;
    case MM_OP_IF:
    case MM_OP_SELECT:
        read_branch(b);
        break;
    case MM_OP_ELSE:
        read_else(b);
        break;
    case MM_OP_END:
        read_end(b);
        break;
    case MM_OP_MESH:
    case MM_OP_REACH:
    case MM_OP_MOVE_BONE:
        open_block(b, op, false);
        break;
    case MM_OP_REPEAT:
    case MM_OP_SURFACE:
    case MM_OP_CURVE:
        return read_loop(b);
    case MM_OP_EACH:
        b->unpaid++; /* in bytecode, its END finds the first actor as it does the rest */
        open_block(b, op, true);
        break;
    case MM_OP_SELF:
        (instruction[1].op == MM_OP_FIELD ? read_own_field : read_plain)(b);
        break;
    default:
        read_plain(b);
        break;
    }
    return true;
}

static bool make_room(mm_draft *draft, size_t input_count) {
    return mm_array_reserve(&draft->ops, draft->ops.count + MOST_OPS) &&
           mm_array_reserve(&draft->inputs, draft->inputs.count + input_count + EXTRA_INPUTS) &&
           mm_array_reserve(&draft->blocks, draft->blocks.count + 1);
}

static bool copy_local(body *b, size_t local, mm_input value) {
    const mm_op copy = {.opcode = MM_OP_LOCAL,
                        .count = 1,
                        .result = b->draft->operand_count + (uint32_t)local,
                        .pc = b->pc};
    push(b, value);
    return make_room(b->draft, 1) && mm_draft_add(b->draft, &copy, 1);
}

/* Values lose their places after their last use, so a debugger reads copies of them. Those are made
 * before any branch as well, so that it does not matter which arm has run. */
static bool copy_locals(body *b) {
    const mm_draft *draft = b->draft;
    const mm_op op = op_here(b);
    if (op.opcode == MM_OP_SELECT || mm_op_watch(draft->program, &op) != MM_UNWATCHED) {
        for (; b->copied < op.local_count; b->copied++) {
            if (!copy_local(b, b->copied, draft->stack.items[b->copied])) {
                return false;
            }
        }
    }
    return op.opcode != MM_OP_SET_LOCAL ||
           copy_local(b, op.immediate, draft->stack.items[op.local_count]);
}

static bool read_until(body *b, uint32_t end) {
    mm_draft *draft = b->draft;
    for (; b->pc < end; b->pc++) {
        b->unpaid++;
        const mm_instruction *instruction = at(b, b->pc);
        const size_t untouched = draft->stack.count - instruction->count;
        if ((draft->mode == MM_MODE_WATCHED && !copy_locals(b)) ||
            !make_room(draft, instruction->count) || !read_instruction(b)) {
            return false;
        }
        /* The END of a select replaces the value on top, and other instructions their operands. */
        const size_t kept =
            instruction->op == MM_OP_END && untouched > 0 ? untouched - 1 : untouched;
        b->copied = kept < b->copied ? kept : b->copied;
        b->copied = draft->stack.count < b->copied ? draft->stack.count : b->copied;
    }
    return true;
}

/* Its operands are on top of the stack. */
static bool read_body(body *b) {
    const mm_function *function = b->function;
    b->pc = function->first;
    return mm_array_reserve(&b->draft->stack, b->base + function->most_values + EXTRA_INPUTS) &&
           read_until(b, function->first + function->length);
}

bool mm_draft_read(mm_draft *draft, uint32_t function) {
    body b = {draft, &draft->program->functions.items[function], .outer_blocks = 1};
    draft->operand_count = b.function->operand_count;
    draft->watched_count = draft->mode == MM_MODE_WATCHED ? b.function->most_values : 0;
    draft->ops.count = draft->inputs.count = draft->stack.count = draft->blocks.count = 0;
    draft->last = draft->inlined_depth = 0;
    if (!mm_array_reserve(&draft->ops, (size_t)draft->operand_count + 1) ||
        !mm_array_reserve(&draft->stack, draft->operand_count) ||
        !mm_array_push(&draft->blocks, (mm_draft_block){.opener = 0})) {
        return false;
    }
    for (uint32_t i = 0; i <= draft->operand_count; i++) {
        draft->ops.items[draft->ops.count++] = (mm_draft_op){.op.opcode = MM_OP_LOCAL};
        if (i > 0) {
            mm_draft_push_result(draft, &draft->ops.items[i], draft->mode & MM_MODE_NUMBERS);
        }
    }
    return read_body(&b);
}
