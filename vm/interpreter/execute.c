/* The loop. It moves values and does arithmetic on single numbers by itself, in registers, and has
 * a handler for all else. */
#include "vm/interpreter/handlers.h"
#include "vm/maths/formulas.h"

#define X(id, operand_count, formula) [MM_OP_##id] = mm_do_formula,

/* An opcode that is left out is the host's. */
static mm_handler_function *const handlers[MM_OPCODE_COUNT] = {
    [MM_OP_NIP] = mm_do_nip,
    [MM_OP_VARIABLE] = mm_do_variable,
    [MM_OP_CALL] = mm_do_call,
    [MM_OP_RETURN] = mm_do_return,
    [MM_OP_IF] = mm_do_if,
    [MM_OP_ELSE] = mm_do_else,
    [MM_OP_END] = mm_do_end,
    [MM_OP_REPEAT] = mm_do_repeat,
    [MM_OP_EACH] = mm_do_each,
    [MM_OP_SELECT] = mm_do_if,
    [MM_OP_CHOOSE] = mm_do_choose,
    [MM_OP_EVAL] = mm_do_eval,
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
    [MM_OP_TEXTURED_MODEL] = mm_do_textured_shape,
    [MM_OP_COIN] = mm_do_textured_shape,
    [MM_OP_COLOR] = mm_do_paint,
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
    MM_FORMULAS(X)};

#undef X

static bool handle(mm_interpreter *vm, const mm_instruction *instruction) {
    mm_handler_function *handler = handlers[instruction->op];
    return handler ? handler(vm, instruction) : mm_do_hosted(vm, instruction);
}

static void observe(const mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_step step = {.interpreter = vm,
                          .pc = mm_pc(vm, instruction),
                          .actor = mm_self(vm, 0),
                          .joint = vm->stack.top->joints[0],
                          .draw_count = vm->recorder->draw_count,
                          .joint_count = vm->recorder->joints.count,
                          .call_depth = (size_t)vm->calls};
    vm->tuning.observer(&step, vm->tuning.user);
}

static bool handle_observed(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_opcode op = (mm_opcode)instruction->op;
    if (!vm->recorder || vm->open_variables > 0) {
        return handle(vm, instruction);
    }
    if (op == MM_OP_IF || op == MM_OP_REPEAT || op == MM_OP_EACH ||
        (op == MM_OP_CALL && !vm->program->functions.items[instruction->immediate].has_result)) {
        observe(vm, instruction);
    }
    const bool goes_on = handle(vm, instruction);
    if (goes_on && mm_opcode_describe(op)->form == MM_FORM_INSTRUCTION) {
        observe(vm, instruction);
    }
    return goes_on;
}

/* Runs the instructions that need no handler, and gives the first that does. */
MM_INLINE const mm_instruction *run_plain(mm_interpreter *vm) {
    const mm_value *constants = vm->program->constants.items;
    const mm_slot *locals = vm->locals;
    mm_slot *top = vm->top;
    for (const mm_instruction *instruction = vm->next;; instruction++) {
        /* Half of all instructions are these two, and a test is quicker than a switch. */
        if (instruction->op == MM_OP_LOCAL) {
            *top++ = locals[instruction->immediate];
            continue;
        }
        if (instruction->op == MM_OP_CONSTANT && !instruction->link) {
            *top++ = mm_value_slot(constants[instruction->immediate]);
            continue;
        }
        switch (instruction->op) {
        case MM_OP_CONSTANT: /* the first of a fixed size, which its shape has already */
            instruction += instruction->link;
            break;
        case MM_OP_DROP:
            top -= instruction->immediate;
            continue;
        case MM_OP_TIME:
            *top++ = vm->time;
            continue;
#define X(id, most, formula)                                                                       \
    case MM_OP_##id: {                                                                             \
        const size_t count = (most) < 3 ? (most) : instruction->count;                             \
        mm_slot *in = top - count;                                                                 \
        if (mm_slots_tags(in, count) != MM_NUMBER) {                                               \
            break;                                                                                 \
        }                                                                                          \
        in->number = mm_formula_##id(in[0].number, count > 1 ? in[1].number : 0,                   \
                                     count > 2 ? in[2].number : 0);                                \
        top = in + 1;                                                                              \
        continue;                                                                                  \
    }
            MM_FORMULAS(X)
#undef X
        default:
            break;
        }
        vm->top = top;
        return instruction;
    }
}

bool mm_execute(mm_interpreter *vm) {
    const bool observed = vm->tuning.observer;
    for (;;) {
        const mm_instruction *instruction = run_plain(vm);
        vm->budget -= (instruction + 1 - vm->next) * (int64_t)vm->active.count;
        vm->running = instruction;
        vm->next = instruction + 1;
        if (!MM_LIKELY(vm->budget >= vm->checkpoint) && !mm_pass_checkpoint(vm)) {
            return false;
        }
        if (!(MM_LIKELY(!observed) ? handle(vm, instruction) : handle_observed(vm, instruction))) {
            return !vm->failed;
        }
    }
}
