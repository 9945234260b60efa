/* A function for each opcode, or family of opcodes. Each reads its op's inputs, and works for any
 * number of lanes. */
#ifndef MM_INTERPRETER_HANDLERS_H
#define MM_INTERPRETER_HANDLERS_H

#include "vm/interpreter/slots.h"

/* arrays.c */
mm_handler_function mm_do_element, mm_do_set_element, mm_do_size;

/* bodies.c */
mm_handler_function mm_do_end_body;

/* calls.c */
mm_handler_function mm_do_call, mm_do_return;

/* control.c */
mm_handler_function mm_do_if, mm_do_else, mm_do_end_if, mm_do_end_select, mm_do_repeat,
    mm_do_end_repeat, mm_do_each, mm_do_end_each;

/* expressions.c */
mm_handler_function mm_do_time, mm_do_nothing, mm_do_copy, mm_do_set_local, mm_do_choose,
    mm_do_compare, mm_do_not, mm_do_height, mm_do_place;
#define X(id, operand_count, formula) mm_handler_function mm_do_##id;
MM_FORMULAS(X)
MM_FUSED_FORMULAS(X)
#undef X

/* variables.c */
mm_handler_function mm_do_variable, mm_do_eval;

/* transforms.c */
mm_handler_function mm_do_push, mm_do_pop, mm_do_rotate_axis, mm_do_rotate, mm_do_translate_axis,
    mm_do_translate, mm_do_scale_evenly, mm_do_scale_axis, mm_do_scale, mm_do_look_at,
    mm_do_identity, mm_do_transform, mm_do_aim, mm_do_hinge;

/* meshes.c */
mm_handler_function mm_do_mesh, mm_do_mesh_step;

/* sweeps.c */
mm_handler_function mm_do_sweep;

/* sequences.c */
mm_handler_function mm_do_sequence;

/* shapes.c */
mm_handler_function mm_do_shape, mm_do_textured_shape, mm_do_color, mm_do_paint;

/* records.c */
mm_handler_function mm_do_joint, mm_do_command, mm_do_print;

/* hosted.c */
mm_handler_function mm_do_hosted, mm_do_self, mm_do_other, mm_do_own_field;

/* ---- What they share ---- */

/* With the running op as its opener. It lasts until the next block is opened. */
MM_INLINE mm_block *mm_push_block(mm_interpreter *vm, mm_block_type type) {
    if (!MM_LIKELY(mm_array_reserve(&vm->blocks, vm->blocks.count + 1))) {
        mm_fail_no_memory(vm);
        return NULL;
    }
    mm_block *block = &vm->blocks.items[vm->blocks.count++];
    block->type = type;
    block->opener = vm->running;
    block->mask = vm->active.mask;
    return block;
}

/* Makes and keeps a routine that the interpreter does not have yet. NULL after a fault. */
const mm_routine *mm_make_routine(mm_interpreter *vm, uint32_t function, mm_mode mode);

/* Goes to the start of a function, whose operands are at vm->top, and opens its block. `calls` will
 * then be inside one another, and any result will go to the slot with the index `result`. */
mm_block *mm_start_function(mm_interpreter *vm, mm_block_type type, uint32_t function, mm_mode mode,
                            uint64_t calls, size_t result);

/* When a variable's formula has returned this value. */
bool mm_finish_variable(mm_interpreter *vm, const mm_block *block, const mm_slot *value);

/* Gives a slot the first value in some lanes, and the second in others. */
void mm_blend(mm_interpreter *vm, mm_slot *result, const mm_slot *first, mm_mask first_lanes,
              const mm_slot *second, mm_mask second_lanes);

/* Draws the running op's shape for each active lane. There are operands for each of those lanes if
 * `tags` has MM_VARIES, or else one for all; they must last as long as the frame. Not while muted.
 */
bool mm_draw_shapes(mm_interpreter *vm, const mm_operands *operands, uint32_t tags);

/* Room in the frame for a joint of each active lane, or NULL after a fault. Not while muted. */
mm_joint *mm_add_joints(mm_interpreter *vm);

/* Uninitialised memory that lasts as long as the frame. NULL after a fault. */
void *mm_scratch(mm_interpreter *vm, size_t size);

static inline void *mm_scratch_array(mm_interpreter *vm, size_t count, size_t item_size) {
    return mm_scratch(vm, count <= SIZE_MAX / item_size ? count * item_size : SIZE_MAX);
}

static inline mm_arena *mm_scratch_arena(mm_interpreter *vm) {
    return vm->recorder ? &vm->recorder->arena : &vm->arena;
}

/* The active lanes in which the running op's operand is true. */
bool mm_true_lanes(mm_interpreter *vm, const mm_slot *condition, mm_mask *lanes);

#endif
