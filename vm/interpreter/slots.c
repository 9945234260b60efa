#include "vm/interpreter/slots.h"

#include "vm/base/number.h"
#include "vm/maths/waves.h"

/* With the size of the code, this bounds the memory that deep calls of large functions take. */
enum {
    SLOTS_FOR_EACH_CALL = 1024
};

/* Kernels read lanes that nothing has set, so all start as 0. */
static mm_lanes *new_lanes(mm_interpreter *vm) {
    mm_lanes *lanes = mm_arena_take_lines(&vm->arena, sizeof *lanes);
    return lanes ? memset(lanes, 0, sizeof *lanes) : NULL;
}

static bool grow_buffers(mm_interpreter *vm, size_t count) {
    if (count > MM_MOST_WIDE_SLOTS) {
        return mm_give_up(vm);
    }
    while (vm->buffers.count < count) {
        mm_lanes *lanes = new_lanes(vm);
        if (!lanes || !mm_array_push(&vm->buffers, lanes)) {
            return mm_fail_no_memory(vm);
        }
    }
    return true;
}

bool mm_grow_slots(mm_interpreter *vm, size_t count) {
    const size_t top = mm_slot_index(vm, vm->top);
    const size_t base = mm_slot_index(vm, vm->locals);
    if (count > vm->limits.most[MM_LIMIT_CALLS] * SLOTS_FOR_EACH_CALL + vm->program->code.count +
                    MM_MOST_OPERANDS) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_CALLS);
    }
    if (!mm_array_reserve(&vm->values, count)) {
        return mm_fail_no_memory(vm);
    }
    vm->top = vm->values.items + top;
    vm->locals = vm->values.items + base;
    return mm_is_alone(vm) || grow_buffers(vm, count);
}

void mm_copy_lanes(mm_interpreter *vm, mm_slot *to, const mm_slot *from) {
    mm_lanes *own = mm_own_lanes(vm, to);
    if (own != from->lanes) {
        *own = *from->lanes;
    }
    *to = mm_varying_slot(own, mm_slot_kind(from));
}

void mm_gather_slot(mm_interpreter *vm, mm_slot *to, const mm_slot *from, const uint8_t *lanes,
                    size_t count) {
    if (!mm_slot_varies(from) || lanes[0] == lanes[count - 1]) {
        *to = mm_value_slot(mm_slot_value(from, lanes[0]));
        return;
    }
    const mm_lanes *source = from->lanes;
    const uint32_t kind = mm_slot_kind(from);
    mm_lanes *own = mm_own_lanes(vm, to);
#pragma GCC unroll 4
    for (size_t lane = 0; lane < count; lane++) {
        own->numbers[lane] = source->numbers[lanes[lane]];
    }
    for (size_t lane = 0; kind == MM_MIXED && lane < count; lane++) {
        own->kinds[lane] = source->kinds[lanes[lane]];
    }
    *to = mm_varying_slot(own, kind);
}

void mm_set_numbers(mm_interpreter *vm, mm_slot *slot, const double *numbers) {
    if (mm_is_alone(vm)) {
        *slot = mm_number_slot(numbers[0]);
    } else {
        *slot = mm_varying_slot(mm_own_lanes(vm, slot), MM_NUMBER);
        memcpy(slot->lanes->numbers, numbers, vm->active.span * sizeof *numbers);
    }
}

void mm_keep_results(mm_interpreter *vm, mm_slot *slot, mm_mask lanes) {
    mm_lanes *results = vm->results;
    const size_t first = mm_mask_lowest(lanes);
    uint64_t numbers_differ = 0;
    unsigned kinds_differ = 0;
    MM_EACH_LANE (lane, lanes) {
        numbers_differ |= mm_bits_of(results->numbers[lane]) ^ mm_bits_of(results->numbers[first]);
        kinds_differ |= results->kinds[lane] ^ results->kinds[first];
    }
    if (numbers_differ || kinds_differ) {
        /* The two buffers change places, which saves a copy. */
        vm->results = mm_own_lanes(vm, slot);
        vm->buffers.items[mm_slot_index(vm, slot)] = results;
        *slot = mm_varying_slot(results, kinds_differ ? MM_MIXED : results->kinds[first]);
    } else {
        *slot = (mm_slot){.number = results->numbers[first], .tag = results->kinds[first]};
    }
}

const mm_value *mm_lane_operands(mm_interpreter *vm, const mm_slot *operands, size_t count,
                                 size_t lane) {
    if (!mm_array_reserve(&vm->operands, count + 1)) {
        mm_fail_no_memory(vm);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        vm->operands.items[i] = mm_slot_value(&operands[i], lane);
    }
    return vm->operands.items;
}

static unsigned kinds_taken(mm_interpreter *vm, mm_opcode op, size_t operand) {
    operand = operand < MM_DISTINCT_OPERANDS ? operand : MM_DISTINCT_OPERANDS - 1;
    uint16_t *kinds = &vm->kinds_taken[op][operand];
    if (*kinds == 0) {
        const char letter = mm_opcode_letter(op, operand);
        for (unsigned kind = 0; kind < MM_KIND_COUNT; kind++) {
            *kinds |= (uint16_t)(mm_letter_accepts(letter, (mm_kind)kind) ? 1U << kind : 0U);
        }
    }
    return *kinds;
}

/* Names an operand as the program's author would know it. */
static bool refuse(mm_interpreter *vm, size_t operand, const char *is, const char *wanted) {
    const mm_op *op = vm->running;
    const char *name = mm_opcode_describe((mm_opcode)op->opcode)->name;
    const char *but = wanted[0] != '\0' ? ", but must be " : "";
    switch (op->opcode) {
    case MM_OP_IF:
    case MM_OP_SELECT:
    case MM_OP_NOT:
        return mm_interpreter_fail(vm, "this condition is %s", is);
    case MM_OP_SET_STATE:
        return mm_interpreter_fail(vm, "the value for '%s' is %s",
                                   vm->program->states.items[op->immediate], is);
    case MM_OP_FIELD:
    case MM_OP_SET_FIELD:
        return mm_interpreter_fail(
            vm,
            operand == 0 ? "what stands before '.%s' is %s%s%s" : "the value for '%s' is %s%s%s",
            mm_program_field_name(vm->program, op->immediate), is, but, wanted);
    case MM_OP_NEGATE:
        name = "-";
        break;
    default:
        break;
    }
    return op->count == 1
               ? mm_interpreter_fail(vm, "the operand of '%s' is %s%s%s", name, is, but, wanted)
               : mm_interpreter_fail(vm, "operand %zu of '%s' is %s%s%s", operand + 1, name, is,
                                     but, wanted);
}

bool mm_check_operands(mm_interpreter *vm, const mm_slot *operands, double bound) {
    const mm_opcode op = (mm_opcode)vm->running->opcode;
    const bool is_fused = vm->running->opcode >= MM_OPCODE_COUNT; /* those take only numbers */
    for (size_t i = 0; i < vm->running->count; i++) {
        const unsigned kinds = is_fused ? 1U << MM_NUMBER : kinds_taken(vm, op, i);
        MM_EACH_LANE (lane, mm_lanes_for(vm, operands[i].tag)) {
            const mm_value value = mm_slot_value(&operands[i], lane);
            if (!(kinds >> value.kind & 1)) {
                return is_fused ? mm_give_up(vm)
                                : refuse(vm, i, mm_kind_name(mm_living(vm, value).kind),
                                         mm_letter_name(mm_opcode_letter(op, i)));
            }
            if (!(fabs(value.number) <= bound) && bound != MM_ANY_NUMBER) {
                return refuse(vm, i, mm_unfit_number_name(value.number), "");
            }
        }
    }
    return true;
}
