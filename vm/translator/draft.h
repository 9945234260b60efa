/* A routine while it is being made. There are three passes:
 *
 *   read.c     follows the bytecode with a stack of inputs in place of values, and lists the ops.
 *              It inlines small calls, unrolls short loops, and has values.c share and hoist
 *              what they work out
 *   fuse.c     joins ops that are quicker together, with the help of terms.c
 *   places.c   drops what is never used, gives each value a place, and writes the routine
 *
 * Until the last, an input's `place` is the index of the op that gives its value. */
#ifndef MM_TRANSLATOR_DRAFT_H
#define MM_TRANSLATOR_DRAFT_H

#include "vm/translator/routine.h"

/* The body of the routine, of a loop, or of one arm of a branch. */
typedef struct mm_scope {
    uint32_t start; /* the op that began it, which tells it from every other scope */
    uint32_t depth; /* in scopes */
    uint32_t loops; /* those of them that are loops, itself included */
} mm_scope;

typedef struct mm_draft_op {
    mm_op op;
    mm_scope scope; /* the opener of a loop, and its END, count as inside their loop */
    uint32_t first_input;
    uint32_t input_count;
    uint32_t next; /* in the order that they run; 0 after the last */
    uint32_t jump;
    uint32_t uses; /* of its result */
    bool has_result;
    bool is_number; /* its result is proved to be one */
    bool is_pure;   /* it only gives a result, and is proved not to fail */
    bool is_dropped;
} mm_draft_op;

/* A block that is being read. */
typedef struct mm_draft_block {
    mm_scope scope;
    uint32_t opener;
    uint32_t outermost;   /* the least depth that a value can be hoisted to, past loops only */
    uint32_t before;      /* of a loop: the op after which hoisted ones go */
    uint32_t hoisted;     /* how many have */
    mm_input first_value; /* of a SELECT: what its first arm left */
} mm_draft_block;

enum {
    MM_RECENT_VALUES = 1024
};

/* Op 0 only starts the list. The routine's operands are the ops from 1, and are not in the list. */
typedef struct mm_draft {
    const mm_program *program;
    mm_arena *arena; /* for what the routine keeps */
    mm_mode mode;
    uint32_t operand_count;
    uint32_t watched_count; /* places after the operands, for copies of the locals */
    uint32_t inlined_depth;
    size_t inlining_left; /* in instructions, for all the routines of the program */

    MM_ARRAY(mm_draft_op) ops;
    MM_ARRAY(mm_input) inputs;
    uint32_t last; /* op */

    MM_ARRAY(mm_input) stack;
    MM_ARRAY(mm_draft_block) blocks;   /* the routine's own body is the first */
    uint32_t recent[MM_RECENT_VALUES]; /* ops, by their hash */

    MM_ARRAY(struct mm_lifetime) lifetimes; /* these three are for places.c */
    MM_ARRAY(uint32_t) order;
    MM_ARRAY(uint32_t) spare;
} mm_draft;

/* NOLINTBEGIN(bugprone-macro-parentheses): `index` is a name being declared */
#define MM_EACH_DRAFT_OP(index, draft)                                                             \
    for (uint32_t index = (draft)->ops.items[0].next; index != 0;                                  \
         index = (draft)->ops.items[index].next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline mm_input mm_constant_input(mm_slot constant) {
    return (mm_input){constant, MM_NO_INDEX};
}

static inline bool mm_input_is_constant(const mm_input *input) {
    return input->place == MM_NO_INDEX;
}

static inline bool mm_input_is_known_number(const mm_input *input) {
    return mm_input_is_constant(input) && input->constant.tag == MM_NUMBER;
}

static inline mm_input *mm_draft_inputs(const mm_draft *draft, const mm_draft_op *op) {
    return draft->inputs.items + op->first_input;
}

static inline mm_draft_block *mm_draft_innermost(const mm_draft *draft) {
    return &draft->blocks.items[draft->blocks.count - 1];
}

/* The passes. Each gives false, or NULL, when memory runs out. */
bool mm_draft_read(mm_draft *draft, uint32_t function);
bool mm_draft_fuse(mm_draft *draft);
mm_routine *mm_draft_finish(mm_draft *draft);

#endif
