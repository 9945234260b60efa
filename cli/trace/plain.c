/* Traces for people and for golden files. Causes come before their effects: the world as the ticks
 * left it, then the steps, then what they drew. A change here changes the golden format. */
#include "cli/trace/tracer.h"
#include "vm/base/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    DECIMALS = 5,
    USUAL_WIDTH = sizeof "-10.00000" - 1
};

static void put(cli_tracer *tracer, const char *text) {
    mm_buffer_append_text(&tracer->piece, text);
}

static void put_value(cli_tracer *tracer, mm_value value) {
    if (value.kind == MM_NUMBER || value.kind == MM_ACTOR) {
        put(tracer, value.kind == MM_ACTOR ? "actor " : "");
        put(tracer, mm_number_short(value.number).text);
    } else if (value.kind == MM_NONE) {
        put(tracer, "none");
    } else {
        cli_append_quoted(&tracer->piece, cli_handle_name(tracer->program, value));
    }
}

static void put_operand(cli_tracer *tracer, size_t index, mm_value value) {
    put(tracer, index == 0 ? " " : ", ");
    put_value(tracer, value);
}

static void put_floats(cli_tracer *tracer, const char *label, const float *values, size_t count) {
    put(tracer, label);
    for (size_t i = 0; i < count; i++) {
        put_operand(tracer, i, mm_number_value(values[i]));
    }
}

/* The last row is always 0, 0, 0, 1, and is left out. */
static void put_matrix(cli_tracer *tracer, const char *label, const mm_affine *matrix) {
    mm_number_text cells[3][4];
    int widths[4] = {USUAL_WIDTH, USUAL_WIDTH, USUAL_WIDTH, USUAL_WIDTH};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            cells[row][column] = mm_number_fixed(matrix->row[row][column], DECIMALS);
            const int width = (int)strlen(cells[row][column].text);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    for (int row = 0; row < 3; row++) {
        mm_buffer_printf(&tracer->piece, "  %*s%*s %*s %*s  %*s\n", (int)strlen(label),
                         row == 0 ? label : "", widths[0], cells[row][0].text, widths[1],
                         cells[row][1].text, widths[2], cells[row][2].text, widths[3],
                         cells[row][3].text);
    }
}

static void end_line(cli_tracer *tracer, uint64_t actor) {
    if (actor != 0) {
        mm_buffer_printf(&tracer->piece, "  of actor %" PRIu64, actor);
    }
    put(tracer, "\n");
}

static void put_color(cli_tracer *tracer, const float color[4]) {
    if (color[0] != 1 || color[1] != 1 || color[2] != 1 || color[3] != 1) {
        put_floats(tracer, "  color", color, color[3] == 1 ? 3 : 4);
    }
}

/* Only what is not as a frame starts. */
static void put_paint(cli_tracer *tracer, const mm_paint *paint) {
    put_color(tracer, paint->color);
    if (paint->has_material) {
        const float material[] = {paint->metallic, paint->roughness, paint->glow};
        put_floats(tracer, "  material", material, paint->glow == 0 ? 2 : 3);
    }
    put(tracer, paint->unlit ? "  unlit" : "");
    if (paint->texture != MM_NO_INDEX) {
        put(tracer, paint->projected ? "  projectTexture" : "  useTexture");
        put_operand(tracer, 0, mm_handle_value(MM_TEXTURE, paint->texture));
        if (paint->projected) {
            put_floats(tracer, "  u", paint->projection[0], 4);
            put_floats(tracer, "  v", paint->projection[1], 4);
        } else {
            put_operand(tracer, 1, mm_number_value(paint->repeat));
        }
    }
}

static void put_point(cli_tracer *tracer, const char *label, const float at[3]) {
    mm_buffer_printf(&tracer->piece, "  %s", label);
    for (int axis = 0; axis < 3; axis++) {
        mm_buffer_printf(&tracer->piece, " %*s", USUAL_WIDTH,
                         mm_number_fixed(at[axis], DECIMALS).text);
    }
    put(tracer, "\n");
}

static void put_points(cli_tracer *tracer, const mm_moving_mesh *mesh) {
    for (size_t i = 0; i < mesh->point_count; i++) {
        put_point(tracer, "point", cli_point_of(mesh, i).at);
    }
}

static void put_draw(cli_tracer *tracer, mm_draw draw) {
    put(tracer, mm_opcode_describe(draw.op)->name);
    for (size_t i = 0; i < cli_draw_operand_count(&draw); i++) {
        put_operand(tracer, i, cli_draw_operand(&draw, i));
    }
    put_paint(tracer, draw.paint);
    end_line(tracer, draw.actor);
    put_matrix(tracer, "", draw.matrix);
    if (draw.mesh) {
        put_points(tracer, draw.mesh);
    }
    cli_trace_send(tracer, draw.pc);
}

static void put_joint(cli_tracer *tracer, const mm_joint *joint) {
    put(tracer, "joint ");
    cli_append_quoted(&tracer->piece, joint->name);
    if (joint->parent) {
        put(tracer, "  in ");
        cli_append_quoted(&tracer->piece, joint->parent->name);
    }
    end_line(tracer, joint->actor);
    put_matrix(tracer, "", &joint->matrix);
    cli_trace_send(tracer, joint->pc);
}

static void put_command(cli_tracer *tracer, const mm_scene_command *command) {
    const mm_command_listing listing = mm_scene_command_listing(command);
    put(tracer, mm_opcode_describe(command->op)->name);
    for (size_t i = 0; i < mm_opcode_letter_count(command->op); i++) {
        const char letter = mm_opcode_letter(command->op, i);
        if (letter == 'n') {
            put_operand(tracer, i, mm_number_value(listing.numbers[i]));
        } else if (letter == 't' && listing.texture != MM_NO_INDEX) {
            put_operand(tracer, i, mm_handle_value(MM_TEXTURE, listing.texture));
        } else if (letter == 's') {
            put(tracer, ", ");
            cli_append_quoted(&tracer->piece, command->text);
        }
    }
    if (listing.color) {
        put_color(tracer, listing.color);
    }
    if (command->align.is_set) {
        put_floats(tracer, "  textAlign", (const float[]){command->align.x, command->align.y}, 2);
    }
    put(tracer, "\n");
    if (listing.matrix) {
        put_matrix(tracer, "", listing.matrix);
    }
    if (command->op == MM_OP_LABEL) {
        put_point(tracer, "at", command->label.position);
    }
    cli_trace_send(tracer, command->pc);
}

static void put_actor(cli_tracer *tracer, size_t index) {
    const mm_actor_view actor = mm_world_actor_at(tracer->world, index);
    mm_buffer_printf(&tracer->piece, "actor %" PRIu64 " %s  velocity", actor.id, actor.kind->name);
    for (int axis = 0; axis < 3; axis++) {
        put_operand(tracer, (size_t)axis, mm_number_value(mm_vector_part(actor.velocity, axis)));
    }
    for (uint32_t slot = 0; slot < actor.kind->field_count; slot++) {
        mm_buffer_printf(&tracer->piece, "  %s = ",
                         mm_program_field_name(tracer->program, actor.kind->fields[slot]));
        put_value(tracer, mm_world_field_at(tracer->world, index, slot));
    }
    put(tracer, "\n");
    put_matrix(tracer, "", &actor.pose);
    cli_trace_send(tracer, MM_NO_INDEX);
}

static void put_world(cli_tracer *tracer) {
    for (uint32_t i = 0; i < tracer->program->states.count;) {
        const uint32_t size = mm_program_array_size(tracer->program, i);
        const uint32_t first = i;
        mm_buffer_printf(&tracer->piece, "state %s =", tracer->program->states.items[i]);
        do {
            put_operand(tracer, i - first, mm_world_state_at(tracer->world, i));
        } while (++i < first + size);
        put(tracer, "\n");
        cli_trace_send(tracer, MM_NO_INDEX);
    }
    for (size_t i = 0; i < mm_world_actor_count(tracer->world) && !tracer->ended; i++) {
        put_actor(tracer, i);
    }
}

static void put_level(cli_tracer *tracer, size_t level, const mm_affine *matrix) {
    char label[32];
    snprintf(label, sizeof label, "[%zu]%s", level, level < 10 ? "  " : " ");
    put_matrix(tracer, label, matrix);
}

static void put_step(cli_tracer *tracer, const mm_step *step, size_t index) {
    (void)index;
    const mm_instruction instruction = tracer->program->code.items[step->pc];
    const mm_opcode_info *info = mm_opcode_describe(instruction.op);
    mm_buffer_printf(&tracer->piece, "after %s", info->name);
    if (info->immediate == MM_IMMEDIATE_AXIS) {
        mm_buffer_printf(&tracer->piece, " %c", "xyz"[instruction.immediate]);
    }
    end_line(tracer, step->actor);
    cli_trace_stack(tracer, step, put_level);
    cli_trace_send(tracer, step->pc);
}

bool cli_trace_plain(cli_tracer *tracer, const mm_frame *frame) {
    mm_buffer_printf(&tracer->piece, "%stime %s\n", tracer->frame_count > 0 ? "\n" : "",
                     mm_number_exact(frame->time).text);
    cli_trace_send(tracer, MM_NO_INDEX);
    put_world(tracer);
    if (tracer->steps) {
        frame = cli_trace_steps(tracer, frame->time, put_step);
        if (!frame) {
            return false;
        }
    }
    for (size_t i = 0; i < frame->draw_count && !tracer->ended; i++) {
        put_draw(tracer, mm_frame_draw(frame, i));
    }
    for (size_t i = 0; i < frame->joint_count && !tracer->ended; i++) {
        put_joint(tracer, mm_frame_joint(frame, i));
    }
    for (size_t i = 0; i < frame->commands.count && !tracer->ended; i++) {
        if (frame->commands.items[i]->op != MM_OP_PRINT) {
            put_command(tracer, frame->commands.items[i]);
        }
    }
    return true;
}
