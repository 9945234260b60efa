#include "cli/trace/tracer.h"

#include "cli/common/console.h"
#include "vm/base/text.h"

#include <string.h>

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
    size_t levels_done; /* a step's work is its depth */
    size_t levels_total;
    mm_progress progress;
} stepper;

static bool is_traced(mm_opcode op) {
    return op == MM_OP_PUSH || op == MM_OP_POP ||
           (mm_opcode_describe(op)->effects & (MM_EFFECT_MOVES | MM_EFFECT_SHAPE)) != 0;
}

static void count_step(const mm_step *step, void *user) {
    stepper *steps = user;
    if (is_traced(steps->tracer->program->code.items[step->pc].op)) {
        steps->levels_total += mm_interpreter_depth(step->interpreter);
    }
}

static void write_step(const mm_step *step, void *user) {
    stepper *steps = user;
    cli_tracer *tracer = steps->tracer;
    if (!tracer->ended && is_traced(tracer->program->code.items[step->pc].op)) {
        steps->write(tracer, step, steps->count++);
        steps->levels_done += mm_interpreter_depth(step->interpreter);
        mm_progress_step(&steps->progress, steps->levels_done, steps->levels_total);
    }
}

static const mm_frame *observe(stepper *steps, double time, mm_observer *observer) {
    mm_world *world = steps->tracer->world;
    const mm_tuning usual = mm_world_tuning(world);
    mm_world_mute(world, true);
    mm_world_tune(world, &(mm_tuning){.observer = observer, .user = steps});
    const mm_frame *frame = mm_world_draw(world, time, steps->tracer->report);
    mm_world_tune(world, &usual);
    mm_world_mute(world, false);
    return frame;
}

/* The first drawing has shown that the frame ends well, and has printed its lines. */
const mm_frame *cli_trace_steps(cli_tracer *tracer, double time, cli_step_writer *write) {
    cli_meter meter = {.label = "writing the matrices of steps"};
    stepper steps = {.tracer = tracer, .write = write, .progress = cli_progress(&meter)};
    return observe(&steps, time, count_step) ? observe(&steps, time, write_step) : NULL;
}

static bool is_unchanged(const cli_tracer *tracer, const mm_step *step, size_t level) {
    const mm_affine matrix = mm_interpreter_matrix(step->interpreter, level);
    const mm_affine *written = &tracer->levels.items[level].matrix;
    bool same = true;
    for (int i = 0; i < 12; i++) {
        same &= matrix.row[i / 4][i % 4] == written->row[i / 4][i % 4];
    }
    return same;
}

void cli_trace_stack(cli_tracer *tracer, const mm_step *step, cli_level_writer *write) {
    const size_t depth = mm_interpreter_depth(step->interpreter);
    size_t kept = 0;
    while (kept < depth && kept < tracer->levels.count && is_unchanged(tracer, step, kept)) {
        kept++;
    }
    mm_buffer *piece = &tracer->piece;
    mm_buffer *text = &tracer->stack_text;
    tracer->levels.count = kept;
    text->size = kept > 0 ? tracer->levels.items[kept - 1].end : 0;
    mm_buffer_append(piece, text->bytes, text->size);
    for (size_t level = kept; level < depth && !piece->failed; level++) {
        const mm_affine matrix = mm_interpreter_matrix(step->interpreter, level);
        const size_t start = piece->size;
        write(tracer, level, &matrix);
        mm_buffer_append(text, mm_buffer_text(piece) + start, piece->size - start);
        const cli_written_level written = {matrix, text->size};
        piece->failed |= text->failed || !mm_array_push(&tracer->levels, written);
    }
}

const char *cli_handle_name(const mm_program *program, mm_value handle) {
    if (handle.kind != MM_ARRAY_HANDLE) {
        return mm_program_handle_name(program, handle);
    }
    const mm_array_span span = mm_array_span_of(handle);
    return span.is_state ? program->states.items[span.first] : "array";
}

size_t cli_draw_operand_count(const mm_draw *draw) {
    return draw->mesh ? 0 : mm_opcode_letter_count(draw->op);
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
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code = 0;
        const size_t length = mm_text_character(text, (size_t)(end - text), &code);
        if (length == 0) { /* a file's name need not be UTF-8 */
            mm_buffer_append_text(out, "\\ufffd");
        } else if (code == '"' || code == '\\') {
            mm_buffer_printf(out, "\\%c", *text);
        } else if (code == '\n') {
            mm_buffer_append_text(out, "\\n");
        } else if (code < ' ' || code == 0x7f) {
            mm_buffer_printf(out, "\\u%04x", (unsigned)code);
        } else {
            mm_buffer_append(out, text, length);
        }
        text += length > 0 ? length : 1;
    }
    mm_buffer_append_char(out, '"');
}

bool cli_trace(mm_world *world, const cli_trace_request *request, cli_trace_style *style,
               cli_trace_sink *sink, void *user, mm_report *report) {
    cli_tracer tracer = {.world = world,
                         .program = mm_world_program(world),
                         .report = report,
                         .steps = request->steps,
                         .has_labels = mm_program_uses(mm_world_program(world), MM_OP_LABEL),
                         .has_lines = mm_program_uses(mm_world_program(world), MM_OP_DRAW_LINE),
                         .sink = sink,
                         .user = user};
    bool ran = true;
    cli_times times = {.rest = request->times ? request->times : "0"};
    const size_t total = cli_count_times(times.rest);
    cli_meter meter = {.label = "tracing frames"};
    const mm_progress progress = cli_progress(&meter);
    for (double time = 0; ran && !tracer.ended && cli_next_time(&times, &time);) {
        const mm_frame *frame = mm_world_draw(world, time, report);
        ran = frame && style(&tracer, frame);
        mm_progress_step(&progress, ++tracer.frame_count, total);
    }
    if (tracer.piece.failed) {
        ran = mm_report_no_memory(report);
    }
    mm_buffer_free(&tracer.piece);
    mm_buffer_free(&tracer.stack_text);
    free(tracer.levels.items);
    return ran;
}
