/* Run-time errors, and the chain of calls that led to each. */
#include "vm/base/number.h"
#include "vm/interpreter/state.h"

#include <inttypes.h>

/* Of a long chain, the links shown at its inner end and at its outer. */
enum {
    INNER_LINKS = 8,
    OUTER_LINKS = 3
};

static mm_location locate(const mm_interpreter *vm, const mm_op *op) {
    return op ? mm_program_locate(vm->program, vm->program->places.items[op->pc])
              : (mm_location){.file = NULL};
}

static uint64_t round_of(const mm_interpreter *vm, const mm_block *block) {
    return (uint64_t)vm->values.items[block->result].number;
}

static void note_entry(const mm_interpreter *vm, const mm_block *block, mm_location where) {
    const char *name = vm->program->functions.items[block->index].name;
    if (block->self != 0) {
        mm_report_at(vm->report, MM_SEVERITY_NOTE, where, "in %s, for actor %" PRIu64, name,
                     block->self);
    } else if (block->index != vm->program->draw) {
        mm_report_at(vm->report, MM_SEVERITY_NOTE, where, "in %s", name);
    }
}

static void note_link(const mm_interpreter *vm, const mm_block *block) {
    const mm_program *program = vm->program;
    mm_location where = locate(vm, block->opener);
    where.line_text = NULL;
    switch (block->type) {
    case MM_BLOCK_ENTRY:
        note_entry(vm, block, where);
        break;
    case MM_BLOCK_CALL:
        mm_report_at(vm->report, MM_SEVERITY_NOTE, where, "in '%s', called from here",
                     program->functions.items[block->index].name);
        break;
    case MM_BLOCK_VARIABLE:
        mm_report_at(vm->report, MM_SEVERITY_NOTE, where, "in the variable '%s'%s",
                     program->variables.items[block->index].name,
                     block->opener ? ", read here" : "");
        break;
    case MM_BLOCK_BODY:
        mm_report_at(vm->report, MM_SEVERITY_NOTE, where, "in this '%s'",
                     mm_opcode_describe((mm_opcode)block->opener->opcode)->name);
        break;
    case MM_BLOCK_EACH:
        mm_report_at(vm->report, MM_SEVERITY_NOTE, where, "in this 'each', at actor %" PRIu64,
                     round_of(vm, block));
        break;
    default:
        mm_report_at(vm->report, MM_SEVERITY_NOTE, where, "in round %" PRIu64 " of this 'repeat'",
                     round_of(vm, block));
        break;
    }
}

/* Only one lane has run, so no block is a branch, and no value varies. */
static void note_chain(const mm_interpreter *vm) {
    const size_t count = vm->blocks.count;
    for (size_t i = count; i-- > 0;) {
        if (count - i > INNER_LINKS && i > OUTER_LINKS) {
            mm_report_at(vm->report, MM_SEVERITY_NOTE, (mm_location){.file = NULL},
                         "... and %zu more calls and loops ...", i + 1 - OUTER_LINKS);
            i = OUTER_LINKS - 1;
        }
        note_link(vm, &vm->blocks.items[i]);
    }
    if (vm->supply) {
        mm_report_at(vm->report, MM_SEVERITY_NOTE, (mm_location){.file = NULL}, "at t = %s",
                     mm_number_short(vm->frame_time).text);
    }
}

bool mm_interpreter_fail(mm_interpreter *vm, const char *format, ...) {
    if (!vm->failed && mm_is_exact(vm)) {
        va_list arguments;
        va_start(arguments, format);
        mm_report_vat(vm->report, MM_SEVERITY_ERROR, locate(vm, vm->running), format, arguments);
        va_end(arguments);
        note_chain(vm);
    }
    vm->failed = true;
    return false;
}

bool mm_interpreter_fail_limit(mm_interpreter *vm, mm_limit limit) {
    return mm_interpreter_fail(vm, "%s", mm_limit_message(&vm->limits, limit).text);
}

bool mm_fail_no_memory(mm_interpreter *vm) {
    return mm_interpreter_fail(vm, "out of memory");
}

bool mm_give_up(mm_interpreter *vm) {
    vm->failed = vm->reordered = true;
    return false;
}

size_t mm_interpreter_path(const mm_interpreter *vm, mm_path_entry *out, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < vm->blocks.count; i++) {
        const mm_block *block = &vm->blocks.items[i];
        const bool is_loop = block->type == MM_BLOCK_REPEAT || block->type == MM_BLOCK_EACH;
        if ((is_loop || block->type == MM_BLOCK_CALL) && count++ < capacity) {
            out[count - 1] = (mm_path_entry){block->opener->pc, is_loop ? round_of(vm, block) : 0};
        }
    }
    return count;
}
