#include "cli/trace/tracer.h"

void cli_trace_send(cli_tracer *tracer, uint32_t pc) {
    if (!tracer->piece.failed) {
        tracer->ended = tracer->ended || !tracer->sink(&tracer->piece, pc, tracer->user);
        mm_buffer_clear(&tracer->piece);
    } else {
        tracer->ended = true;
    }
}

typedef struct stepper {
    cli_tracer *tracer;
    cli_step_writer *write;
    size_t count;
} stepper;

static bool is_traced(mm_opcode op) {
    return op == MM_OP_PUSH || op == MM_OP_POP ||
           (mm_opcode_describe(op)->effects & (MM_EFFECT_MOVES | MM_EFFECT_SHAPE)) != 0;
}

static void observe(const mm_step *step, void *user) {
    stepper *steps = user;
    cli_tracer *tracer = steps->tracer;
    if (!tracer->ended && is_traced(tracer->program->code.items[step->pc].op)) {
        steps->write(tracer, step, steps->count++);
    }
}

/* The first drawing has shown that the frame ends well, and has printed its lines. */
const mm_frame *cli_trace_steps(cli_tracer *tracer, double time, cli_step_writer *write) {
    stepper steps = {.tracer = tracer, .write = write};
    mm_world_mute(tracer->world, true);
    mm_world_tune(tracer->world, &(mm_tuning){.observer = observe, .user = &steps});
    const mm_frame *frame = mm_world_draw(tracer->world, time, tracer->report);
    mm_world_tune(tracer->world, &(mm_tuning){0});
    mm_world_mute(tracer->world, false);
    return frame;
}

mm_value cli_draw_operand(const mm_draw *draw, size_t index) {
    const float operand = draw->operands->at[index];
    const char letter = mm_opcode_letter(draw->op, index);
    if (letter == 'n') {
        return mm_number_value(operand);
    }
    const uint32_t asset = mm_operand_index(operand);
    return asset == MM_NO_INDEX ? mm_none_value()
                                : mm_handle_value(letter == 't' ? MM_TEXTURE : MM_MESH, asset);
}

void cli_append_quoted(mm_buffer *out, const char *text) {
    mm_buffer_append_char(out, '"');
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\') {
            mm_buffer_printf(out, "\\%c", *text);
        } else if (*text == '\n') {
            mm_buffer_append_text(out, "\\n");
        } else if ((unsigned char)*text < ' ' || *text == '\x7f') {
            mm_buffer_printf(out, "\\u%04x", (unsigned)*text);
        } else {
            mm_buffer_append_char(out, *text);
        }
    }
    mm_buffer_append_char(out, '"');
}

bool cli_trace(mm_world *world, const cli_trace_request *request, cli_trace_style *style,
               cli_trace_sink *sink, void *user, mm_report *report) {
    cli_tracer tracer = {.world = world,
                         .program = mm_world_program(world),
                         .report = report,
                         .steps = request->steps,
                         .sink = sink,
                         .user = user};
    bool ran = true;
    const char *times = request->times ? request->times : "0";
    for (double time = 0; ran && !tracer.ended && times && cli_next_time(&times, &time);) {
        const mm_frame *frame = mm_world_draw(world, time, report);
        ran = frame && style(&tracer, frame);
        tracer.frame_count++;
    }
    if (tracer.piece.failed) {
        ran = mm_report_no_memory(report);
    }
    mm_buffer_free(&tracer.piece);
    return ran;
}
