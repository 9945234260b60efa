/* Gives each value a place from its op until its last use, and writes the routine. Where lanes
 * disagree, both arms of a branch run, one after the other, so "last" is simply last in the list.
 */
#include "vm/translator/draft.h"

/* Of one op's result. Positions are in the draft's `order`, plus 1. */
typedef struct mm_lifetime {
    uint32_t last_use;    /* 0 if there is none */
    uint32_t first_dying; /* the list of values whose last use is this op */
    uint32_t next_dying;
    uint32_t number; /* the op's own, in the routine */
} mm_lifetime;

typedef struct places {
    mm_draft *draft; /* its `spare` holds the places that are free again */
    uint32_t count;
    uint64_t live;
    uint32_t live_high; /* how many of those from MM_HIGH_PLACES up */
} places;

static void note_use(const mm_draft *draft, const mm_draft_op *user, uint32_t position,
                     uint32_t value, const uint32_t *loop_ends) {
    /* A value from outside a loop is needed again in the next round. */
    const uint32_t loops = draft->ops.items[value].scope.loops;
    const uint32_t until = user->scope.loops > loops ? loop_ends[loops] : position;
    mm_lifetime *lifetime = &draft->lifetimes.items[value];
    lifetime->last_use = until > lifetime->last_use ? until : lifetime->last_use;
}

/* It goes backwards, so an op that is dropped does not keep its inputs alive. */
static void find_last_uses(mm_draft *draft, mm_routine *routine, size_t *input_count) {
    uint32_t *loop_ends = draft->spare.items; /* of the loops around an op, outermost first */
    for (uint32_t position = (uint32_t)draft->order.count; position > 0; position--) {
        const uint32_t index = draft->order.items[position - 1];
        mm_draft_op *op = &draft->ops.items[index];
        op->is_dropped |= op->is_pure && draft->lifetimes.items[index].last_use == 0;
        if (op->is_dropped) {
            continue;
        }
        if (op->op.opcode == MM_OP_END && draft->ops.items[op->jump].has_result) {
            loop_ends[op->scope.loops - 1] = position;
        }
        for (size_t i = 0; i < op->input_count; i++) {
            const mm_input *input = &mm_draft_inputs(draft, op)[i];
            if (!mm_input_is_constant(input)) {
                note_use(draft, op, position, input->place, loop_ends);
            }
        }
        routine->op_count++;
        routine->slot_count =
            op->input_count > routine->slot_count ? op->input_count : routine->slot_count;
        *input_count += op->input_count;
    }
}

static void mark(places *p, uint32_t place, bool is_live) {
    if (place >= MM_HIGH_PLACES) {
        p->live_high = is_live ? p->live_high + 1 : p->live_high - 1;
        is_live = p->live_high > 0;
        place = MM_HIGH_PLACES;
    }
    p->live = (p->live & ~((uint64_t)1 << place)) | (uint64_t)is_live << place;
}

static void release(places *p, uint32_t value) {
    const uint32_t place = p->draft->ops.items[value].op.result;
    mark(p, place, false);
    p->draft->spare.items[p->draft->spare.count++] = place;
}

/* The place that was freed last is the likeliest to be in the cache. */
static uint32_t take_place(places *p) {
    mm_draft *draft = p->draft;
    return draft->spare.count > 0 ? draft->spare.items[--draft->spare.count] : p->count++;
}

static void hold(places *p, uint32_t value, uint32_t place) {
    mm_lifetime *lifetimes = p->draft->lifetimes.items;
    p->draft->ops.items[value].op.result = place;
    mark(p, place, true);
    if (lifetimes[value].last_use == 0) {
        release(p, value);
        return;
    }
    mm_lifetime *user = &lifetimes[p->draft->order.items[lifetimes[value].last_use - 1]];
    lifetimes[value].next_dying = user->first_dying;
    user->first_dying = value;
}

/* An op may put its result in the place of an input that it is the last to use. */
static uint32_t give_places(mm_draft *draft) {
    places p = {draft, .count = draft->operand_count + draft->watched_count};
    mm_lifetime *lifetimes = draft->lifetimes.items;
    uint32_t number = 0;
    for (uint32_t i = 0; i < draft->operand_count; i++) {
        hold(&p, i + 1, i);
    }
    MM_EACH_DRAFT_OP (index, draft) {
        mm_draft_op *op = &draft->ops.items[index];
        if (op->is_dropped) {
            continue;
        }
        lifetimes[index].number = number++;
        for (uint32_t dying = lifetimes[index].first_dying; dying != 0;
             dying = lifetimes[dying].next_dying) {
            release(&p, dying);
        }
        if (op->op.opcode < MM_OPCODE_COUNT && mm_opcode_is_loop((mm_opcode)op->op.opcode)) {
            op->op.live_places = p.live;
        }
        if (op->has_result) {
            hold(&p, index, take_place(&p));
        }
    }
    return p.count;
}

static void write_ops(const mm_draft *draft, mm_op *ops, mm_input *inputs) {
    mm_op *next = ops;
    MM_EACH_DRAFT_OP (index, draft) {
        const mm_draft_op *op = &draft->ops.items[index];
        if (op->is_dropped) {
            continue;
        }
        *next = op->op;
        next->inputs = inputs;
        if (op->jump != 0) {
            next->jump = &ops[draft->lifetimes.items[op->jump].number];
        }
        next++;
        for (size_t i = 0; i < op->input_count; i++, inputs++) {
            *inputs = mm_draft_inputs(draft, op)[i];
            if (!mm_input_is_constant(inputs)) {
                inputs->place = draft->ops.items[inputs->place].op.result;
            }
        }
    }
}

mm_routine *mm_draft_finish(mm_draft *draft) {
    const size_t count = draft->ops.count;
    mm_routine *routine = mm_arena_take(draft->arena, sizeof *routine);
    if (!routine || !mm_array_reserve(&draft->lifetimes, count) ||
        !mm_array_reserve(&draft->order, count) || !mm_array_reserve(&draft->spare, count)) {
        return NULL;
    }
    memset(draft->lifetimes.items, 0, count * sizeof *draft->lifetimes.items);
    draft->order.count = draft->spare.count = 0;
    MM_EACH_DRAFT_OP (index, draft) {
        draft->order.items[draft->order.count++] = index;
    }

    size_t input_count = 0;
    *routine = (mm_routine){.inlined_depth = draft->inlined_depth,
                            .first_watched = draft->operand_count,
                            .mode = draft->mode};
    find_last_uses(draft, routine, &input_count);
    routine->place_count = give_places(draft);
    routine->slot_count +=
        routine->place_count + 1; /* for a host's result, or an OWN_FIELD's actor */
    routine->ops = mm_arena_take(draft->arena, routine->op_count * sizeof *routine->ops);
    mm_input *inputs = mm_arena_take(draft->arena, input_count * sizeof *inputs);
    if (!routine->ops || !inputs) {
        return NULL;
    }
    write_ops(draft, routine->ops, inputs);
    return routine;
}
