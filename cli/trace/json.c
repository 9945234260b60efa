/* Traces for programs: one JSON object a frame. It is written as it goes, since a frame may have
 * millions of draws. */
#include "cli/trace/tracer.h"
#include "vm/base/number.h"

#include <inttypes.h>
#include <math.h>

static void put(cli_tracer *tracer, const char *text) {
    mm_buffer_append_text(&tracer->piece, text);
}

static void put_comma(cli_tracer *tracer, size_t index) {
    put(tracer, index > 0 ? ", " : "");
}

/* JSON has no infinity or NaN, which a matrix reaches by overflow. */
static void put_double(cli_tracer *tracer, double value) {
    put(tracer, isfinite(value) ? mm_number_exact(value).text : "null");
}

static void put_float(cli_tracer *tracer, float value) {
    if (value == 0 || value == 1) { /* most of a matrix, and far quicker */
        put(tracer, value == 0 ? "0" : "1");
    } else {
        put(tracer, isfinite(value) ? mm_number_exact_float(value).text : "null");
    }
}

static void put_floats(cli_tracer *tracer, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put(tracer, i == 0 ? "[" : ",");
        put_float(tracer, values[i]);
    }
    put(tracer, "]");
}

static void put_matrix(cli_tracer *tracer, const mm_affine *matrix) {
    float columns[16];
    mm_affine_to_columns(matrix, columns);
    put_floats(tracer, columns, 16);
}

static void put_value(cli_tracer *tracer, mm_value value) {
    if (value.kind == MM_NUMBER || value.kind == MM_ACTOR) {
        put_double(tracer, value.number);
    } else if (value.kind == MM_NONE) {
        put(tracer, "null");
    } else {
        cli_append_quoted(&tracer->piece, cli_handle_name(tracer->program, value));
    }
}

static void put_member(cli_tracer *tracer, size_t index, const char *name, mm_value value) {
    put_comma(tracer, index);
    cli_append_quoted(&tracer->piece, name);
    put(tracer, ": ");
    put_value(tracer, value);
}

/* Opens the object of a draw or a step. */
static void put_instruction(cli_tracer *tracer, size_t index, uint32_t pc) {
    const mm_program *program = tracer->program;
    const mm_place place = program->places.items[pc];
    put_comma(tracer, index);
    mm_buffer_printf(&tracer->piece, "{\"op\": \"%s\", \"line\": %" PRIu32,
                     mm_opcode_describe(program->code.items[pc].op)->name, place.line);
    if (place.source > 0) {
        put(tracer, ", \"file\": ");
        cli_append_quoted(&tracer->piece, program->sources.items[place.source].name);
    }
}

static void put_points(cli_tracer *tracer, const mm_moving_mesh *mesh) {
    put(tracer, ", \"points\": [");
    for (size_t i = 0; i < mesh->point_count; i++) {
        put_comma(tracer, i);
        put_floats(tracer, cli_point_of(mesh, i).at, 3);
    }
    put(tracer, "]");
}

static void put_draw(cli_tracer *tracer, const mm_frame *frame, size_t index) {
    const mm_draw draw = mm_frame_draw(frame, index);
    put_instruction(tracer, index, draw.pc);
    mm_buffer_printf(&tracer->piece, ", \"actor\": %" PRIu64 ", \"args\": [", draw.actor);
    for (size_t i = 0; i < cli_draw_operand_count(&draw); i++) {
        const mm_value operand = cli_draw_operand(&draw, i);
        put(tracer, i > 0 ? "," : "");
        if (operand.kind == MM_NUMBER) {
            put_float(tracer, (float)operand.number);
        } else {
            put_value(tracer, operand);
        }
    }
    put(tracer, "], \"color\": ");
    put_floats(tracer, draw.paint->color, 4);
    put(tracer, ", \"matrix\": ");
    put_matrix(tracer, draw.matrix);
    if (draw.mesh) {
        put_points(tracer, draw.mesh);
    }
    put(tracer, "}");
}

static void put_joint(cli_tracer *tracer, const mm_frame *frame, size_t index) {
    const mm_joint *joint = mm_frame_joint(frame, index);
    put_comma(tracer, index);
    put(tracer, "{\"name\": ");
    cli_append_quoted(&tracer->piece, joint->name);
    mm_buffer_printf(&tracer->piece, ", \"parent\": %td, \"actor\": %" PRIu64 ", \"matrix\": ",
                     mm_frame_joint_parent(frame, index), joint->actor);
    put_matrix(tracer, &joint->matrix);
    put(tracer, "}");
}

static void put_actor(cli_tracer *tracer, const mm_frame *frame, size_t index) {
    (void)frame;
    const mm_actor_view actor = mm_world_actor_at(tracer->world, index);
    put_comma(tracer, index);
    mm_buffer_printf(&tracer->piece, "{\"id\": %" PRIu64 ", \"kind\": ", actor.id);
    cli_append_quoted(&tracer->piece, actor.kind->name);
    put(tracer, ", \"matrix\": ");
    put_matrix(tracer, &actor.pose);
    for (int axis = 0; axis < 3; axis++) {
        put(tracer, axis == 0 ? ", \"velocity\": [" : ",");
        put_double(tracer, mm_vector_part(actor.velocity, axis));
    }
    put(tracer, "], \"state\": {");
    for (uint32_t slot = 0; slot < actor.kind->field_count; slot++) {
        put_member(tracer, slot, mm_program_field_name(tracer->program, actor.kind->fields[slot]),
                   mm_world_field_at(tracer->world, index, slot));
    }
    put(tracer, "}}");
}

static void put_list(cli_tracer *tracer, const char *name, const mm_frame *frame, size_t count,
                     void (*put_item)(cli_tracer *, const mm_frame *, size_t)) {
    mm_buffer_printf(&tracer->piece, ", \"%s\": [", name);
    for (size_t i = 0; i < count && !tracer->ended; i++) {
        put_item(tracer, frame, i);
        cli_trace_send(tracer, MM_NO_INDEX);
    }
    put(tracer, "]");
}

static void put_camera(cli_tracer *tracer, const mm_scene_command *camera) {
    if (!camera) {
        put(tracer, ", \"camera\": null");
        return;
    }
    put(tracer, ", \"camera\": {\"fov\": ");
    put_double(tracer, camera->view.projection.fov);
    if (camera->op == MM_OP_ORTHO_CAMERA) {
        put(tracer, ", \"height\": ");
        put_double(tracer, camera->view.projection.height);
    }
    put(tracer, ", \"matrix\": ");
    put_matrix(tracer, &camera->view.matrix);
    put(tracer, "}");
}

static void put_texts(cli_tracer *tracer, const mm_scene_command_list *commands) {
    size_t count = 0;
    put(tracer, ", \"text\": [");
    for (size_t i = 0; i < commands->count; i++) {
        if (commands->items[i]->op == MM_OP_TEXT) {
            put_comma(tracer, count++);
            cli_append_quoted(&tracer->piece, commands->items[i]->text);
        }
    }
    put(tracer, "]");
}

static void put_label(cli_tracer *tracer, const mm_frame *frame, size_t index) {
    const mm_scene_command *label = frame->labels.items[index];
    put_comma(tracer, index);
    put(tracer, "{\"text\": ");
    cli_append_quoted(&tracer->piece, label->text);
    put(tracer, ", \"position\": ");
    put_floats(tracer, label->label.position, 3);
    put(tracer, "}");
}

static void put_line(cli_tracer *tracer, const mm_frame *frame, size_t index) {
    const mm_world_line *line = &frame->lines.items[index]->line;
    put_comma(tracer, index);
    put(tracer, "{\"from\": ");
    put_floats(tracer, line->from, 3);
    put(tracer, ", \"to\": ");
    put_floats(tracer, line->to, 3);
    put(tracer, ", \"color\": ");
    put_floats(tracer, line->color, 4);
    put(tracer, ", \"width\": ");
    put_double(tracer, line->width);
    put(tracer, "}");
}

static void put_array(cli_tracer *tracer, uint32_t first, uint32_t size) {
    const char *name = tracer->program->states.items[first];
    mm_buffer plain = {0};
    mm_buffer_append(&plain, name, strcspn(name, "["));
    put_comma(tracer, first);
    cli_append_quoted(&tracer->piece, mm_buffer_text(&plain));
    tracer->piece.failed |= plain.failed;
    mm_buffer_free(&plain);
    for (uint32_t i = 0; i < size; i++) {
        put(tracer, i == 0 ? ": [" : ", ");
        put_value(tracer, mm_world_state_at(tracer->world, first + i));
    }
    put(tracer, "]");
}

static void put_state(cli_tracer *tracer) {
    put(tracer, ", \"state\": {");
    for (uint32_t i = 0, size = 0; i<tracer->program->states.count; i += size> 0 ? size : 1) {
        size = mm_program_array_size(tracer->program, i);
        if (size > 0) {
            put_array(tracer, i, size);
        } else {
            put_member(tracer, i, tracer->program->states.items[i],
                       mm_world_state_at(tracer->world, i));
        }
    }
    put(tracer, "}");
}

static void put_level(cli_tracer *tracer, size_t level, const mm_affine *matrix) {
    put_comma(tracer, level);
    put_matrix(tracer, matrix);
}

static void put_step(cli_tracer *tracer, const mm_step *step, size_t index) {
    put_instruction(tracer, index, step->pc);
    put(tracer, ", \"stack\": [");
    cli_trace_stack(tracer, step, put_level);
    put(tracer, "]}");
    cli_trace_send(tracer, step->pc);
}

bool cli_trace_json(cli_tracer *tracer, const mm_frame *frame) {
    put(tracer, "{\"time\": ");
    put_double(tracer, frame->time);
    put_list(tracer, "draws", frame, frame->draw_count, put_draw);
    put_list(tracer, "joints", frame, frame->joint_count, put_joint);
    put_camera(tracer, frame->camera);
    put_texts(tracer, &frame->commands);
    if (tracer->has_labels) {
        put_list(tracer, "labels", frame, frame->labels.count, put_label);
    }
    if (tracer->has_lines) {
        put_list(tracer, "lines", frame, frame->lines.count, put_line);
    }
    put_state(tracer);
    put_list(tracer, "actors", frame, mm_world_actor_count(tracer->world), put_actor);
    if (tracer->steps) {
        put(tracer, ", \"steps\": [");
        if (!cli_trace_steps(tracer, frame->time, put_step)) {
            return false;
        }
        put(tracer, "]");
    }
    put(tracer, "}\n");
    cli_trace_send(tracer, MM_NO_INDEX);
    return true;
}
