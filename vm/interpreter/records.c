/* What a frame holds besides shapes: joints, and the scene commands of camera, lights and text. */
#include "vm/interpreter/bodies.h"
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
    *matrix = mm_stack_matrix(&vm->stack, &vm->active, lane);
    return mm_affine_is_finite(matrix) || mm_interpreter_fail(vm, "%s", mm_matrix_not_finite);
}

mm_joint *mm_add_joints(mm_interpreter *vm) {
    return add_records(vm, true, sizeof(mm_joint));
}

static bool tell_listener(mm_interpreter *vm, const mm_slot *slots, size_t count) {
    MM_EACH_LANE (lane, vm->listener && vm->listener->joint ? vm->active.mask : 0) {
        const char *name = fill(vm, slots, count, lane);
        if (!name || !vm->listener->joint(vm, vm->listener, lane, name)) {
            return false;
        }
    }
    return true;
}

bool mm_do_joint(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *slots = mm_read_operands(vm, op, DBL_MAX);
    if (!slots || !tell_listener(vm, slots, op->count)) {
        return false;
    }
    mm_joint *joint = vm->is_muted ? NULL : mm_add_joints(vm);
    if (!joint) {
        return vm->is_muted;
    }
    const mm_joint **current = mm_stack_own_links(&vm->stack)->joints;
    MM_EACH_LANE (lane, vm->active.mask) {
        joint->name = fill_and_keep(vm, slots, op->count, lane);
        joint->parent = current[lane];
        joint->actor = mm_self(vm, lane);
        joint->pc = op->pc;
        if (!joint->name || !get_matrix(vm, lane, &joint->matrix)) {
            return false;
        }
        current[lane] = joint++;
    }
    return true;
}

/* One lane's operands of the instruction that is running. */
typedef struct command_operands {
    const mm_slot *slots;
    size_t count;
    size_t lane;
} command_operands;

static double number_at(command_operands in, size_t index) {
    return mm_slot_value(&in.slots[index], in.lane).number;
}

/* An optional one. */
static uint32_t texture_at(command_operands in, size_t index) {
    if (index >= in.count) {
        return MM_NO_INDEX;
    }
    const mm_value value = mm_slot_value(&in.slots[index], in.lane);
    return value.kind == MM_TEXTURE ? (uint32_t)mm_handle_index(value) : MM_NO_INDEX;
}

static void read_color(command_operands in, size_t first, double color[3]) {
    for (size_t i = 0; i < 3; i++) {
        color[i] = number_at(in, first + i);
    }
}

static bool get_rigid_matrix(mm_interpreter *vm, size_t lane, mm_affine *matrix) {
    if (!get_matrix(vm, lane, matrix)) {
        return false;
    }
    *matrix = mm_affine_rigid(matrix);
    return true;
}

static bool read_camera(mm_interpreter *vm, command_operands in, mm_view *view) {
    const double fov = in.count > 0 ? number_at(in, 0) : MM_PI / 3;
    if (!(fov > 0 && fov < MM_PI)) {
        return mm_interpreter_fail(vm, "a camera's field of view is in radians, and must lie "
                                       "between 0 and 180deg; write 60deg for 60 degrees");
    }
    view->projection.fov = fov;
    return get_rigid_matrix(vm, in.lane, &view->matrix);
}

static mm_hud_item hud_item_at(const mm_interpreter *vm, command_operands in, double width,
                               double height, uint32_t texture) {
    const mm_lane_paints *lane_paints = vm->stack.top->lane_paints;
    const float *color = lane_paints->paints[lane_paints->varies ? in.lane : 0].color;
    return (mm_hud_item){
        number_at(in, 0), number_at(in, 1), width, height, {color[0], color[1], color[2], color[3]},
        texture};
}

static bool read_text(mm_interpreter *vm, command_operands in, size_t first, const char **text) {
    *text = fill_and_keep(vm, in.slots + first, in.count - first, in.lane);
    return *text != NULL;
}

static bool read_command(mm_interpreter *vm, command_operands in, mm_scene_command *command) {
    command->op = (mm_opcode)vm->running->opcode;
    command->pc = vm->running->pc;
    switch (command->op) {
    case MM_OP_CAMERA:
        return read_camera(vm, in, &command->view);
    case MM_OP_LIGHT:
        read_color(in, 0, command->light.color);
        return get_rigid_matrix(vm, in.lane, &command->light.matrix);
    case MM_OP_SKY:
        read_color(in, 0, command->sky.zenith);
        read_color(in, 3, command->sky.horizon);
        command->sky.texture = texture_at(in, 6);
        return true;
    case MM_OP_FOG:
        read_color(in, 0, command->fog.color);
        command->fog.distance = number_at(in, 3);
        return command->fog.distance > 0 ||
               mm_interpreter_fail(vm, "'fog' needs a distance above 0");
    case MM_OP_TEXT:
        command->hud_item = hud_item_at(vm, in, 0, number_at(in, 2), MM_NO_INDEX);
        return read_text(vm, in, 3, &command->text);
    case MM_OP_DRAW_RECT:
        command->hud_item =
            hud_item_at(vm, in, number_at(in, 2), number_at(in, 3), texture_at(in, 4));
        return true;
    default:
        return read_text(vm, in, 0, &command->text);
    }
}

static bool add_commands(mm_interpreter *vm, const mm_slot *slots) {
    mm_scene_command *commands = add_records(vm, false, sizeof *commands);
    if (!commands) {
        return false;
    }
    /* A failed frame's prints are still read, so a command must be sound before it can fail. */
    memset(commands, 0, vm->active.count * sizeof *commands);
    MM_EACH_LANE (lane, vm->active.mask) {
        if (!read_command(vm, (command_operands){slots, vm->running->count, lane}, commands++)) {
            return false;
        }
    }
    return true;
}

bool mm_do_command(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *slots = mm_read_operands(vm, op, FLT_MAX);
    return slots && (vm->is_muted || add_commands(vm, slots));
}

/* It takes NaN and infinity, since finding them is what it is for. */
bool mm_do_print(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *slots = mm_read_operands(vm, op, MM_ANY_NUMBER);
    if (!slots || !mm_interpreter_spend(vm, PRINT_COST * vm->active.count)) {
        return false;
    }
    vm->print_budget = vm->budget;
    /* A variable is worked out only once a frame, so its print would otherwise be lost. */
    if (vm->is_muted && vm->open_variables == 0) {
        return true;
    }
    if (vm->recorder) {
        /* A variable prints where it is first read, which lanes would change. */
        return vm->open_variables > 0 && vm->reordered ? mm_give_up(vm) : add_commands(vm, slots);
    }
    const char *line = fill(vm, slots, op->count, 0);
    if (line && vm->operations->print) {
        vm->operations->print(vm->host, line);
    }
    return line;
}
