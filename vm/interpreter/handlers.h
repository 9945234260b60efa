/* A function for each opcode, or family of opcodes. Each takes its operands from the stack, and
 * gives false to stop the run: after a fault, or because the run is over. */
#ifndef MM_INTERPRETER_HANDLERS_H
#define MM_INTERPRETER_HANDLERS_H

#include "vm/interpreter/slots.h"

typedef bool mm_handler_function(mm_interpreter *vm, const mm_instruction *instruction);

/* control.c */
mm_handler_function mm_do_call, mm_do_return, mm_do_if, mm_do_else, mm_do_end, mm_do_repeat,
    mm_do_each;

/* expressions.c */
mm_handler_function mm_do_formula, mm_do_nip, mm_do_choose, mm_do_compare, mm_do_not, mm_do_height,
    mm_do_place;

/* variables.c */
mm_handler_function mm_do_variable, mm_do_eval;

/* transforms.c */
mm_handler_function mm_do_push, mm_do_pop, mm_do_rotate_axis, mm_do_rotate, mm_do_translate_axis,
    mm_do_translate, mm_do_scale_evenly, mm_do_scale_axis, mm_do_scale, mm_do_look_at,
    mm_do_identity;

/* shapes.c */
mm_handler_function mm_do_shape, mm_do_textured_shape, mm_do_paint;

/* records.c */
mm_handler_function mm_do_joint, mm_do_command, mm_do_print;

/* hosted.c */
mm_handler_function mm_do_hosted, mm_do_self, mm_do_other;

/* ---- What they share ---- */

/* With the running instruction as its opener. It lasts until the next block is opened. */
static inline mm_block *mm_push_block(mm_interpreter *vm, mm_block_type type) {
    if (!mm_array_reserve(&vm->blocks, vm->blocks.count + 1)) {
        mm_fail_no_memory(vm);
        return NULL;
    }
    mm_block *block = &vm->blocks.items[vm->blocks.count++];
    block->type = type;
    block->opener = vm->running;
    block->mask = vm->active.mask;
    return block;
}

/* Goes to the start of a function, whose operands are on the stack, and opens its block. */
mm_block *mm_start_function(mm_interpreter *vm, uint32_t function, mm_block_type type);

/* After a variable's formula has left its result on the stack. */
void mm_finish_variable(mm_interpreter *vm, const mm_block *block);

/* The active lanes in which a value is true. */
bool mm_true_lanes(mm_interpreter *vm, const mm_slot *condition, mm_mask *lanes);

#endif
