#include "vm/interpreter/commands.h"

#include "vm/interpreter/template.h"

/* In instructions, for each value of a template; each byte of the text costs one more. */
enum {
    VALUE_COST = 40
};

static const double usual_line_width = 0.003;

const char *mm_fill_text(mm_interpreter *vm, const mm_slot *slots, size_t count, size_t lane) {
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

const char *mm_fill_frame_text(mm_interpreter *vm, const mm_slot *slots, size_t count,
                               size_t lane) {
    const char *text = mm_fill_text(vm, slots, count, lane);
    if (text && text == vm->text.bytes) {
        text = mm_arena_copy(&vm->recorder->arena, text, vm->text.size);
        if (!text) {
            mm_fail_no_memory(vm);
        }
    }
    return text;
}

bool mm_finite_matrix(mm_interpreter *vm, size_t lane, mm_affine *matrix) {
    *matrix = mm_stack_matrix(&vm->stack, &vm->active, lane);
    return mm_affine_is_finite(matrix) || mm_interpreter_fail(vm, "%s", mm_matrix_not_finite);
}

bool mm_world_position(mm_interpreter *vm, size_t lane, mm_vector local, float out[3]) {
    mm_affine matrix;
    if (!mm_finite_matrix(vm, lane, &matrix)) {
        return false;
    }
    const mm_vector point = mm_affine_point(&matrix, local);
    for (int axis = 0; axis < 3; axis++) {
        if (!(fabs(mm_vector_part(point, axis)) <= FLT_MAX)) {
            return mm_interpreter_fail(vm, "this point is too far away to be drawn");
        }
        out[axis] = (float)mm_vector_part(point, axis);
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
    if (!mm_finite_matrix(vm, lane, matrix)) {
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
    const float *color = mm_stack_paint(&vm->stack, in.lane)->color;
    return (mm_hud_item){
        number_at(in, 0), number_at(in, 1), width, height, {color[0], color[1], color[2], color[3]},
        texture};
}

static bool read_text(mm_interpreter *vm, command_operands in, size_t first, const char **text) {
    *text = mm_fill_frame_text(vm, in.slots + first, in.count - first, in.lane);
    return *text != NULL;
}

static bool read_ortho_camera(mm_interpreter *vm, command_operands in, mm_view *view) {
    view->projection.height = number_at(in, 0);
    return view->projection.height >= FLT_MIN
               ? get_rigid_matrix(vm, in.lane, &view->matrix)
               : mm_interpreter_fail(vm, "'orthoCamera' needs a height above 0");
}

/* A light that has a range may also have a cone. */
static bool read_light(mm_interpreter *vm, command_operands in, mm_light *light) {
    read_color(in, 0, light->color);
    light->range = in.count > 3 ? number_at(in, 3) : 0;
    light->angle = in.count > 4 ? number_at(in, 4) : 0;
    if (in.count > 3 && !(light->range >= FLT_MIN)) {
        return mm_interpreter_fail(vm, "a light needs a range above 0");
    }
    if (in.count > 4 && !(light->angle >= FLT_MIN && light->angle <= MM_PI)) {
        return mm_interpreter_fail(vm,
                                   "a spot light's angle is in radians, and must be above 0 and "
                                   "at most 180deg; write 40deg for 40 degrees");
    }
    return get_rigid_matrix(vm, in.lane, &light->matrix);
}

static bool read_label(mm_interpreter *vm, command_operands in, mm_label *label) {
    memcpy(label->color, mm_stack_paint(&vm->stack, in.lane)->color, sizeof label->color);
    label->size = number_at(in, 0);
    return mm_world_position(vm, in.lane, (mm_vector){0}, label->position);
}

static bool read_line(mm_interpreter *vm, command_operands in, mm_world_line *line) {
    memcpy(line->color, mm_stack_paint(&vm->stack, in.lane)->color, sizeof line->color);
    line->width = in.count > 6 ? number_at(in, 6) : usual_line_width;
    if (line->width < 0) {
        return mm_interpreter_fail(vm, "a line's width must not be negative");
    }
    return mm_world_position(vm, in.lane, mm_slots_vector(in.slots, in.lane), line->from) &&
           mm_world_position(vm, in.lane, mm_slots_vector(in.slots + 3, in.lane), line->to);
}

bool mm_read_command(mm_interpreter *vm, const mm_slot *slots, size_t lane,
                     mm_scene_command *command) {
    const command_operands in = {slots, vm->running->count, lane};
    command->op = (mm_opcode)vm->running->opcode;
    command->pc = vm->running->pc;
    switch (command->op) {
    case MM_OP_CAMERA:
        return read_camera(vm, in, &command->view);
    case MM_OP_LIGHT:
    case MM_OP_POINT_LIGHT:
    case MM_OP_SPOT_LIGHT:
        return read_light(vm, in, &command->light);
    case MM_OP_ORTHO_CAMERA:
        return read_ortho_camera(vm, in, &command->view);
    case MM_OP_AMBIENT:
        read_color(in, 0, command->ambient);
        return true;
    case MM_OP_DRAW_LINE:
        return read_line(vm, in, &command->line);
    case MM_OP_LABEL:
        command->align = mm_stack_paint(&vm->stack, lane)->text_align;
        return read_label(vm, in, &command->label) && read_text(vm, in, 1, &command->text);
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
        command->align = mm_stack_paint(&vm->stack, lane)->text_align;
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
