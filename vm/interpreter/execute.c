/* The loop, and the table that gives each op its handler. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/reach.h"
#include "vm/interpreter/rigs.h"

#define X(id, operand_count, formula) [MM_OP_##id] = mm_do_##id,

/* An opcode that is left out is the host's. */
static mm_handler_function *const handlers[MM_ALL_OPCODE_COUNT] = {
    [MM_OP_NIP] = mm_do_nothing,
    [MM_OP_VARIABLE] = mm_do_variable,
    [MM_OP_CALL] = mm_do_call,
    [MM_OP_RETURN] = mm_do_return,
    [MM_OP_IF] = mm_do_if,
    [MM_OP_ELSE] = mm_do_else,
    [MM_OP_REPEAT] = mm_do_repeat,
    [MM_OP_EACH] = mm_do_each,
    [MM_OP_SELECT] = mm_do_if,
    [MM_OP_CHOOSE] = mm_do_choose,
    [MM_OP_EVAL] = mm_do_eval,
    [MM_OP_TIME] = mm_do_time,
    [MM_OP_EQUAL] = mm_do_compare,
    [MM_OP_NOT_EQUAL] = mm_do_compare,
    [MM_OP_NOT] = mm_do_not,
    [MM_OP_HEIGHT] = mm_do_height,
    [MM_OP_HERE] = mm_do_place,
    [MM_OP_AHEAD] = mm_do_place,
    [MM_OP_PUSH] = mm_do_push,
    [MM_OP_POP] = mm_do_pop,
    [MM_OP_ROTATE_AXIS] = mm_do_rotate_axis,
    [MM_OP_ROTATE] = mm_do_rotate,
    [MM_OP_TRANSLATE_AXIS] = mm_do_translate_axis,
    [MM_OP_TRANSLATE] = mm_do_translate,
    [MM_OP_SCALE_EVENLY] = mm_do_scale_evenly,
    [MM_OP_SCALE_AXIS] = mm_do_scale_axis,
    [MM_OP_SCALE] = mm_do_scale,
    [MM_OP_LOOK_AT] = mm_do_look_at,
    [MM_OP_IDENTITY] = mm_do_identity,
    [MM_OP_JOINT] = mm_do_joint,
    [MM_OP_DRAW_BOX] = mm_do_shape,
    [MM_OP_DRAW_SPHERE] = mm_do_shape,
    [MM_OP_DRAW_CYLINDER] = mm_do_shape,
    [MM_OP_DRAW_CONE] = mm_do_shape,
    [MM_OP_DRAW_ROD] = mm_do_shape,
    [MM_OP_DRAW_PLANE] = mm_do_shape,
    [MM_OP_DRAW_SPRITE] = mm_do_textured_shape,
    [MM_OP_COIN] = mm_do_textured_shape,
    [MM_OP_COLOR] = mm_do_color,
    [MM_OP_MATERIAL] = mm_do_paint,
    [MM_OP_USE_TEXTURE] = mm_do_paint,
    [MM_OP_PROJECT_TEXTURE] = mm_do_paint,
    [MM_OP_CAMERA] = mm_do_command,
    [MM_OP_LIGHT] = mm_do_command,
    [MM_OP_SKY] = mm_do_command,
    [MM_OP_FOG] = mm_do_command,
    [MM_OP_TEXT] = mm_do_command,
    [MM_OP_DRAW_RECT] = mm_do_command,
    [MM_OP_PRINT] = mm_do_print,
    [MM_OP_SELF] = mm_do_self,
    [MM_OP_OTHER] = mm_do_other,
    [MM_OP_SEQUENCE] = mm_do_sequence,
    [MM_OP_OWN_FIELD] = mm_do_own_field,
    [MM_OP_SURFACE] = mm_do_sweep,
    [MM_OP_CURVE] = mm_do_sweep,
    [MM_OP_MESH] = mm_do_mesh,
    [MM_OP_FACE] = mm_do_mesh_step,
    [MM_OP_POINT] = mm_do_mesh_step,
    [MM_OP_DRAW_LINE] = mm_do_command,
    [MM_OP_POINT_LIGHT] = mm_do_command,
    [MM_OP_SPOT_LIGHT] = mm_do_command,
    [MM_OP_AMBIENT] = mm_do_command,
    [MM_OP_ORTHO_CAMERA] = mm_do_command,
    [MM_OP_LABEL] = mm_do_command,
    [MM_OP_UNLIT] = mm_do_paint,
    [MM_OP_TEXT_ALIGN] = mm_do_paint,
    [MM_OP_TEXT_ALIGN_NONE] = mm_do_paint,
    [MM_OP_LOCAL] = mm_do_copy,
    [MM_OP_MUTABLE] = mm_do_copy,
    [MM_OP_SET_LOCAL] = mm_do_set_local,
    [MM_OP_ELEMENT] = mm_do_element,
    [MM_OP_SET_ELEMENT] = mm_do_set_element,
    [MM_OP_SIZE] = mm_do_size,
    [MM_OP_TRANSFORM] = mm_do_transform,
    [MM_OP_AIM_AXIS] = mm_do_aim,
    [MM_OP_AIM] = mm_do_aim,
    [MM_OP_RIGHT] = mm_do_place,
    [MM_OP_UP] = mm_do_place,
    [MM_OP_HINGE_AXIS] = mm_do_hinge,
    [MM_OP_HINGE] = mm_do_hinge,
    [MM_OP_REACH] = mm_do_reach,
    MM_RIG_HANDLERS MM_FORMULAS(X) MM_FUSED_FORMULAS(X)};

#undef X

static mm_handler_function *handler_for(const mm_op *op) {
    if (op->opcode != MM_OP_END) {
        return handlers[op->opcode] ? handlers[op->opcode] : mm_do_hosted;
    }
    switch (op->jump->opcode) {
    case MM_OP_SELECT:
        return mm_do_end_select;
    case MM_OP_REPEAT:
        return mm_do_end_repeat;
    case MM_OP_EACH:
        return mm_do_end_each;
    case MM_OP_IF:
        return mm_do_end_if;
    default:
        return mm_do_end_body;
    }
}

const mm_routine *mm_make_routine(mm_interpreter *vm, uint32_t function, mm_mode mode) {
    mm_routine *routine = mm_translate_function(vm->translator, function, mode);
    if (!routine) {
        mm_fail_no_memory(vm);
        return NULL;
    }
    for (size_t i = 0; i < routine->op_count; i++) {
        routine->ops[i].run = handler_for(&routine->ops[i]);
    }
    routine->next = vm->routines[function];
    vm->routines[function] = routine;
    return routine;
}

static void observe(const mm_interpreter *vm, const mm_op *op) {
    const mm_step step = {.interpreter = vm,
                          .pc = op->pc,
                          .actor = mm_self(vm, 0),
                          .joint = vm->stack.top->links->joints[0],
                          .draw_count = vm->recorder ? vm->recorder->draw_count : 0,
                          .joint_count = vm->recorder ? vm->recorder->joints.count : 0,
                          .call_depth = (size_t)vm->calls,
                          .is_in_tick = !vm->recorder};
    vm->tuning.observer(&step, vm->tuning.user);
}

static bool run_observed(mm_interpreter *vm, const mm_op *op) {
    const mm_watch watch =
        vm->open_variables > 0 || vm->is_muted ? MM_UNWATCHED : mm_op_watch(vm->program, op);
    if (watch == MM_WATCHED_BEFORE) {
        observe(vm, op);
    }
    const bool goes_on = op->run(vm, op);
    if (goes_on && watch == MM_WATCHED_AFTER) {
        observe(vm, op);
    }
    return goes_on;
}

MM_INLINE bool run_ops(mm_interpreter *vm, bool is_observed) {
    for (;;) {
        const mm_op *op = vm->running = vm->next++;
        if (op->cost > 0) {
            vm->budget -= op->cost * (int64_t)vm->active.count;
            if (!MM_LIKELY(vm->budget >= vm->checkpoint) && !mm_pass_checkpoint(vm)) {
                return false;
            }
        }
        if (!(is_observed ? run_observed(vm, op) : op->run(vm, op))) {
            return !vm->failed;
        }
    }
}

bool mm_execute(mm_interpreter *vm) {
    return vm->tuning.observer && (vm->recorder || vm->tuning.sees_ticks) ? run_ops(vm, true)
                                                                          : run_ops(vm, false);
}
