/* The slots of frames, and the checks on an instruction's operands. What gives NULL or false has
 * failed the run. */
#ifndef MM_INTERPRETER_SLOTS_H
#define MM_INTERPRETER_SLOTS_H

#include "vm/interpreter/state.h"
#include "vm/maths/formulas.h"

#include <float.h>
#include <math.h>

/* A loop whose function reaches higher than this stays out of lanes. */
enum {
    MM_MOST_WIDE_SLOTS = 16384
};

static inline size_t mm_slot_index(const mm_interpreter *vm, const mm_slot *slot) {
    return (size_t)(slot - vm->values.items);
}

bool mm_grow_slots(mm_interpreter *vm, size_t count);

/* Makes the first `count` slots fit for the present lane group. The slots may move. */
static inline bool mm_reserve_slots(mm_interpreter *vm, size_t count) {
    return (count <= vm->values.capacity && (mm_is_alone(vm) || count <= vm->buffers.count)) ||
           mm_grow_slots(vm, count);
}

static inline mm_lanes *mm_own_lanes(const mm_interpreter *vm, const mm_slot *slot) {
    return vm->buffers.items[mm_slot_index(vm, slot)];
}

MM_INLINE const mm_slot *mm_input_of(const mm_interpreter *vm, const mm_op *op, size_t index) {
    const mm_input *input = &op->inputs[index];
    return input->place == MM_NO_INDEX ? &input->constant : &vm->locals[input->place];
}

/* It may be the slot of one of the op's inputs. */
MM_INLINE mm_slot *mm_result_of(const mm_interpreter *vm, const mm_op *op) {
    return &vm->locals[op->result];
}

/* Lays an op's operands side by side at vm->top. */
MM_INLINE mm_slot *mm_gather_inputs(mm_interpreter *vm, const mm_op *op) {
    mm_slot *operands = vm->top;
    for (size_t i = 0; i < op->count; i++) {
        mm_alias_slot(&operands[i], mm_input_of(vm, op, i));
    }
    return operands;
}

void mm_copy_lanes(mm_interpreter *vm, mm_slot *to, const mm_slot *from);

/* The copy lasts after `from` has changed. */
MM_INLINE void mm_copy_slot(mm_interpreter *vm, mm_slot *to, const mm_slot *from) {
    if (mm_slot_varies(from)) {
        mm_copy_lanes(vm, to, from);
    } else {
        mm_alias_slot(to, from);
    }
}

/* Lane i gets the value of lane lanes[i], for `count` lanes in rising order. `to` may be `from`,
 * unless that uses its own lanes. */
void mm_gather_slot(mm_interpreter *vm, mm_slot *to, const mm_slot *from, const uint8_t *lanes,
                    size_t count);

/* From an array with a number for each lane up to the highest that is active. */
void mm_set_numbers(mm_interpreter *vm, mm_slot *slot, const double *numbers);

/* Gives a slot what vm->results holds for those lanes, as one value if they agree. */
void mm_keep_results(mm_interpreter *vm, mm_slot *slot, mm_mask lanes);

/* A handle to a dead actor is none. */
static inline mm_value mm_living(const mm_interpreter *vm, mm_value value) {
    const bool dead =
        value.kind == MM_ACTOR && !vm->operations->is_alive(vm->host, mm_handle_index(value));
    return dead ? mm_none_value() : value;
}

/* The running instruction's operands have the kinds that its row lists, and their numbers are no
 * further than `bound` from 0. */
bool mm_check_operands(mm_interpreter *vm, const mm_slot *operands, double bound);

/* A bound that NaN and infinity pass. */
#define MM_ANY_NUMBER INFINITY

/* Gathers and checks the running op's operands. */
MM_INLINE const mm_slot *mm_read_operands(mm_interpreter *vm, const mm_op *op, double bound) {
    const mm_slot *operands = mm_gather_inputs(vm, op);
    return mm_check_operands(vm, operands, bound) ? operands : NULL;
}

/* The same, but quicker, for an instruction whose operands are all numbers. */
MM_INLINE const mm_slot *mm_read_numbers(mm_interpreter *vm, const mm_op *op, double bound) {
    const mm_slot *operands = mm_gather_inputs(vm, op);
    const size_t count = op->count;
    for (size_t i = 0; i < count; i++) {
        const mm_slot *slot = &operands[i];
        const bool sound =
            MM_LIKELY(slot->tag == MM_NUMBER)
                ? bound == MM_ANY_NUMBER || fabs(slot->number) <= bound
                : slot->tag == (MM_NUMBER | MM_VARIES) &&
                      (bound == MM_ANY_NUMBER ||
                       !(vm->active.kernels->beyond(slot->lanes->numbers, bound, vm->active.span) &
                         vm->active.mask));
        if (!MM_LIKELY(sound)) {
            return mm_check_operands(vm, operands, bound) ? operands : NULL;
        }
    }
    return operands;
}

/* One lane's operands as plain values, in vm->operands. */
const mm_value *mm_lane_operands(mm_interpreter *vm, const mm_slot *operands, size_t count,
                                 size_t lane);

#endif
