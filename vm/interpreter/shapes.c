/* Shapes, and the paint that they take. */
#include "vm/interpreter/handlers.h"
#include "vm/interpreter/lane_groups.h"

enum {
    USUAL_COIN_SIDES = 8
};

static mm_operands *room_for_operands(mm_interpreter *vm, uint32_t tags) {
    if (!mm_start_drawing(vm)) {
        return NULL;
    }
    return mm_scratch(vm, (tags & MM_VARIES ? vm->active.count : 1) * sizeof(mm_operands));
}

bool mm_draw_shapes(mm_interpreter *vm, const mm_operands *operands, uint32_t tags) {
    if (vm->recorder->draw_count + vm->active.count > vm->most_draws) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_DRAWS);
    }
    const mm_draw_run run = {.operands = operands,
                             .pc = vm->running->pc,
                             .op = (uint8_t)vm->running->opcode,
                             .operand_step = (tags & MM_VARIES) != 0,
                             .origin.batch = vm->group->batch};
    const mm_drawing drawing = mm_stack_draw(&vm->stack, &vm->active, vm->recorder, &run);
    return drawing == MM_DRAWN ||
           (drawing == MM_DRAWING_NO_MEMORY ? mm_fail_no_memory(vm)
                                            : mm_interpreter_fail(vm, "%s", mm_matrix_not_finite));
}

bool mm_do_shape(mm_interpreter *vm, const mm_op *op) {
    const size_t count = op->count;
    const mm_slot *slots = mm_read_numbers(vm, op, FLT_MAX);
    if (!slots || vm->is_muted) {
        return slots;
    }
    const uint32_t tags = mm_slots_tags(slots, count);
    mm_operands *operands = room_for_operands(vm, tags);
    if (!operands) {
        return false;
    }
    mm_operands shared = {0};
    for (size_t i = 0; i < count; i++) {
        shared.at[i] = mm_slot_varies(&slots[i]) ? 0 : (float)slots[i].number;
    }
    for (size_t i = 0; i < (tags & MM_VARIES ? vm->active.count : 1); i++) {
        operands[i] = shared;
    }
    for (size_t i = 0; i < count; i++) {
        mm_operands *next = operands;
        MM_EACH_LANE (lane, mm_slot_varies(&slots[i]) ? vm->active.mask : 0) {
            next++->at[i] = (float)slots[i].lanes->numbers[lane];
        }
    }
    return mm_draw_shapes(vm, operands, tags);
}

static float as_operand(mm_value value) {
    return value.kind == MM_NONE ? -1 : (float)value.number;
}

static bool set_sides(mm_interpreter *vm, double sides, float *out) {
    if (sides < 3) {
        return mm_interpreter_fail(vm, "a coin needs 3 sides or more");
    }
    if (sides > (double)vm->limits.most[MM_LIMIT_SIDES]) {
        return mm_interpreter_fail_limit(vm, MM_LIMIT_SIDES);
    }
    *out = (float)sides;
    return true;
}

/* The second operand of each is a texture, and may be left out. */
bool mm_do_textured_shape(mm_interpreter *vm, const mm_op *op) {
    const size_t count = op->count;
    const mm_slot *slots = mm_read_operands(vm, op, FLT_MAX);
    if (!slots || vm->is_muted) {
        return slots;
    }
    const uint32_t tags = mm_slots_tags(slots, count);
    mm_operands *operands = room_for_operands(vm, tags);
    if (!operands) {
        return false;
    }
    const bool is_coin = op->opcode == MM_OP_COIN;
    mm_operands *next = operands;
    MM_EACH_LANE (lane, mm_lanes_for(vm, tags)) {
        const float first = as_operand(mm_slot_value(&slots[0], lane));
        const float usual = is_coin ? first : -1;
        *next =
            (mm_operands){{first, count > 1 ? as_operand(mm_slot_value(&slots[1], lane)) : usual}};
        const double sides = count > 2 ? floor(mm_slot_number(&slots[2], lane)) : USUAL_COIN_SIDES;
        if (is_coin && !set_sides(vm, sides, &next->at[2])) {
            return false;
        }
        next++;
    }
    return mm_draw_shapes(vm, operands, tags);
}

/* Seen from above with -z at the top, the picture is the right way round. A matrix that has no
 * inverse shows one spot of it. */
static void project(mm_paint *paint, const mm_affine *matrix, double size) {
    mm_affine inverse = {0};
    mm_affine_invert(matrix, &inverse);
    for (size_t column = 0; column < 4; column++) {
        paint->projection[0][column] =
            (float)mm_clamp(inverse.row[0][column] / size, -FLT_MAX, FLT_MAX);
        paint->projection[1][column] =
            (float)mm_clamp(-inverse.row[2][column] / size, -FLT_MAX, FLT_MAX);
    }
}

static float number_or(const mm_interpreter *vm, const mm_slot *slots, size_t operand, size_t lane,
                       float usual) {
    return operand < vm->running->count ? (float)mm_slot_number(&slots[operand], lane) : usual;
}

static bool set_texture(mm_interpreter *vm, const mm_slot *slots, size_t lane, mm_paint *paint) {
    paint->texture = mm_operand_index(as_operand(mm_slot_value(&slots[0], lane)));
    paint->projected = vm->running->opcode == MM_OP_PROJECT_TEXTURE;
    paint->repeat = paint->projected ? 1 : number_or(vm, slots, 1, lane, 1);
    if (paint->projected) {
        const mm_affine matrix = mm_stack_matrix(&vm->stack, &vm->active, lane);
        const double size = mm_slot_number(&slots[1], lane);
        if (size == 0) {
            return mm_interpreter_fail(vm, "'projectTexture' needs a size other than 0");
        }
        project(paint, &matrix, size);
    }
    return true;
}

bool mm_do_color(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *slots = mm_read_numbers(vm, op, FLT_MAX);
    if (!slots) {
        return false;
    }
    const bool varies = mm_slots_tags(slots, op->count) & MM_VARIES;
    const mm_mask lanes = mm_stack_start_paint(&vm->stack, &vm->active, varies);
    mm_paint *paints = vm->stack.top->lane_paints->paints;
    for (size_t i = 0; i < MM_COUNT_OF(paints->color); i++) {
        const mm_slot part = i < op->count ? slots[i] : mm_number_slot(1);
        MM_EACH_LANE (lane, lanes) {
            paints[lane].color[i] = (float)mm_slot_number(&part, lane);
        }
    }
    return true;
}

bool mm_do_paint(mm_interpreter *vm, const mm_op *op) {
    const mm_opcode opcode = (mm_opcode)op->opcode;
    const mm_slot *slots = opcode == MM_OP_MATERIAL ? mm_read_numbers(vm, op, FLT_MAX)
                                                    : mm_read_operands(vm, op, FLT_MAX);
    if (!slots) {
        return false;
    }
    const bool varies = (mm_slots_tags(slots, op->count) & MM_VARIES) ||
                        (opcode == MM_OP_PROJECT_TEXTURE && !mm_is_alone(vm));
    MM_EACH_LANE (lane, mm_stack_start_paint(&vm->stack, &vm->active, varies)) {
        mm_paint *paint = &vm->stack.top->lane_paints->paints[lane];
        if (opcode == MM_OP_MATERIAL) {
            paint->metallic = number_or(vm, slots, 0, lane, 0);
            paint->roughness = number_or(vm, slots, 1, lane, 0);
            paint->glow = number_or(vm, slots, 2, lane, 0);
            paint->has_material = true;
            paint->unlit = false;
        } else if (opcode == MM_OP_UNLIT) {
            paint->unlit = true;
        } else if (opcode == MM_OP_TEXT_ALIGN) {
            paint->text_align = (mm_text_align){number_or(vm, slots, 0, lane, 0),
                                                number_or(vm, slots, 1, lane, 0), true};
        } else if (opcode == MM_OP_TEXT_ALIGN_NONE) {
            paint->text_align = (mm_text_align){.is_set = false};
        } else if (!set_texture(vm, slots, lane, paint)) {
            return false;
        }
    }
    return true;
}
