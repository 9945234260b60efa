/* What a frame holds besides shapes: joints, and the marks of camera, lights and text. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"
#include "vm/interpreter/template.h"
#include "vm/maths/maths.h"

/* In instructions, besides one for each byte, so that a runaway loop of them ends as soon. */
enum {
    VALUE_COST = 40,
    PRINT_COST = 200
};

/* Fills in one lane's template, the first of `slots`. The result is
 * the program's own string, or vm->text's; or NULL after a fault. */
static const char *fill(mm_interpreter *vm, const mm_slot *slots, size_t count, size_t lane) {
    const char *template =
        vm->program->strings.items[mm_handle_index(mm_slot_value(&slots[0], lane))];
    const size_t plain = strcspn(template, "{}");
    if (count == 1 && template[plain] == '\0') {
        return mm_interpreter_spend(vm, plain) ? template : NULL;
    }
    if (!mm_lane_operands(vm, slots + 1, count - 1, lane)) {
        return NULL;
    }
    mm_value *values = vm->operands.items;
    for (size_t i = 0; i + 1 < count; i++) {
        values[i] = mm_living(vm, values[i]);
    }
    mm_buffer_clear(&vm->text);
    const char *wrong =
        mm_template_fill(vm->program, template, values, count - 1, (size_t)vm->budget, &vm->text);
    if (wrong || vm->text.failed) {
        mm_interpreter_fail(vm, "%s", wrong ? wrong : "out of memory");
        return NULL;
    }
    return mm_interpreter_spend(vm, vm->text.size + VALUE_COST * (count - 1))
               ? mm_buffer_text(&vm->text)
               : NULL;
}

/* The same, for as long as the frame lasts. */
static const char *fill_and_keep(mm_interpreter *vm, const mm_slot *slots, size_t count,
                                 size_t lane) {
    const char *text = fill(vm, slots, count, lane);
    if (text && text == vm->text.bytes) {
        text = mm_arena_copy(&vm->recorder->arena, text, vm->text.size);
        if (!text) {
            mm_fail_no_memory(vm);
        }
    }
    return text;
}

/* Records are not draws, so a lowered limit on draws leaves them alone; but memory must be bounded.
 */
static bool has_room(const mm_interpreter *vm) {
    const uint64_t count =
        vm->recorder->joints.count + vm->recorder->commands.count + vm->active.count;
    return count <= vm->most_records;
}

static void *add_records(mm_interpreter *vm, bool joints, size_t item_size) {
    if (!mm_start_drawing(vm)) {
        return NULL;
    }
    if (!has_room(vm)) {
        mm_interpreter_fail(vm, "%s (this counts joints, lights, text and prints)",
                            mm_limit_message(&vm->limits, MM_LIMIT_DRAWS).text);
        return NULL;
    }
    mm_recorder *recorder = vm->recorder;
    void *items =
        mm_recorder_add_records(recorder, joints ? &recorder->joints : &recorder->commands,
                                (mm_origin){vm->group->batch, vm->active.mask}, item_size);
    if (!items) {
        mm_fail_no_memory(vm);
    }
    return items;
}

static bool get_matrix(mm_interpreter *vm, size_t lane, mm_affine *matrix) {
    *matrix = mm_matrices_get(&vm->stack.top->matrices, lane);
    return mm_affine_is_finite(matrix) || mm_interpreter_fail(vm, "%s", mm_matrix_not_finite);
}

bool mm_do_joint(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_slot *slots = mm_pop_operands(vm, instruction, DBL_MAX);
    mm_joint *joint = slots ? add_records(vm, true, sizeof *joint) : NULL;
    if (!joint) {
        return false;
    }
    const mm_joint **current = mm_stack_own_joints(&vm->stack);
    MM_EACH_LANE (lane, vm->active.mask) {
        joint->name = fill_and_keep(vm, slots, instruction->count, lane);
        joint->parent = current[lane];
        joint->actor = mm_self(vm, lane);
        joint->pc = mm_pc(vm, instruction);
        if (!joint->name || !get_matrix(vm, lane, &joint->matrix)) {
            return false;
        }
        current[lane] = joint++;
    }
    return true;
}

static bool read_operands(mm_interpreter *vm, const mm_slot *slots, size_t lane,
                          mm_scene_command *command) {
    const size_t count = vm->running->count;
    for (size_t i = 0; i < count; i++) {
        const mm_value value = mm_slot_value(&slots[i], lane);
        if (value.kind == MM_STRING) {
            command->text = fill_and_keep(vm, slots + i, count - i, lane);
            return command->text;
        }
        if (value.kind == MM_NUMBER) {
            command->operands[i] = value.number;
        } else if (value.kind == MM_TEXTURE) {
            command->texture = (uint32_t)mm_handle_index(value);
        }
    }
    return true;
}

static bool make_command(mm_interpreter *vm, const mm_slot *slots, size_t lane,
                         mm_scene_command *command) {
    const mm_opcode op = (mm_opcode)vm->running->op;
    const mm_lane_paints *lane_paints = vm->stack.top->lane_paints;
    *command = (mm_scene_command){op, mm_pc(vm, vm->running), mm_affine_identity(),
                                  .operands = {op == MM_OP_CAMERA ? MM_PI / 3 : 0},
                                  .texture = MM_NO_INDEX};
    memcpy(command->color, lane_paints->paints[lane_paints->varies ? lane : 0].color,
           sizeof command->color);
    if (!read_operands(vm, slots, lane, command)) {
        return false;
    }
    if (op == MM_OP_CAMERA && !(command->operands[0] > 0 && command->operands[0] < MM_PI)) {
        return mm_interpreter_fail(vm, "a camera's field of view is in radians, and must lie "
                                       "between 0 and 180deg; write 60deg for 60 degrees");
    }
    if (op == MM_OP_FOG && !(command->operands[3] > 0)) {
        return mm_interpreter_fail(vm, "'fog' needs a distance above 0");
    }
    if (op == MM_OP_CAMERA || op == MM_OP_LIGHT) {
        if (!get_matrix(vm, lane, &command->matrix)) {
            return false;
        }
        command->matrix = mm_affine_rigid(&command->matrix);
    }
    return true;
}

static bool add_commands(mm_interpreter *vm, const mm_slot *slots) {
    mm_scene_command *commands = add_records(vm, false, sizeof *commands);
    if (!commands) {
        return false;
    }
    /* A failed frame's prints are still read, so a mark must be sound before it can fail. */
    memset(commands, 0, vm->active.count * sizeof *commands);
    MM_EACH_LANE (lane, vm->active.mask) {
        if (!make_command(vm, slots, lane, commands++)) {
            return false;
        }
    }
    return true;
}

bool mm_do_command(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_slot *slots = mm_pop_operands(vm, instruction, FLT_MAX);
    return slots && add_commands(vm, slots);
}

/* It takes NaN and infinity, since finding them is what it is for. */
bool mm_do_print(mm_interpreter *vm, const mm_instruction *instruction) {
    const mm_slot *slots = mm_pop_operands(vm, instruction, MM_ANY_NUMBER);
    if (!slots || !mm_interpreter_spend(vm, PRINT_COST * vm->active.count)) {
        return false;
    }
    if (vm->recorder) {
        /* A variable prints where it is first read, which lanes would change. */
        return vm->open_variables > 0 && vm->reordered ? mm_give_up(vm) : add_commands(vm, slots);
    }
    const char *line = fill(vm, slots, instruction->count, 0);
    if (line && vm->operations->print) {
        vm->operations->print(vm->host, line);
    }
    return line;
}
