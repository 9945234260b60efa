/* Traces: a world's frames as text. The text leaves in pieces, so a trace of any length takes
 * little memory. */
#ifndef MM_CLI_TRACE_TRACER_H
#define MM_CLI_TRACE_TRACER_H

#include "cli/trace/request.h"
#include "vm/world/inspect.h"

/* Takes the next piece, with the instruction that it tells of, or MM_NO_INDEX. False ends the
 * trace. A piece of a plain trace is one entry: a line, and the indented lines that follow it. */
typedef bool cli_trace_sink(const mm_buffer *piece, uint32_t pc, void *user);

typedef struct cli_written_level {
    mm_affine matrix;
    size_t end; /* of its text */
} cli_written_level;

typedef struct cli_tracer {
    mm_world *world;
    const mm_program *program;
    mm_report *report;
    bool steps;
    bool has_labels; /* the program has the word, so each frame lists them */
    bool has_lines;
    cli_trace_sink *sink;
    void *user;
    size_t frame_count; /* written so far */
    mm_buffer piece;    /* being written */
    bool ended;
    /* The stack as it was last written. A step changes only its top, and formatting is slow. */
    MM_ARRAY(cli_written_level) levels;
    mm_buffer stack_text;
} cli_tracer;

/* Writes one frame. False after a run-time error. */
typedef bool cli_trace_style(cli_tracer *tracer, const mm_frame *frame);

cli_trace_style cli_trace_plain;
cli_trace_style cli_trace_json;
cli_trace_style cli_trace_csv;

/* False, with the cause in `report`, after a run-time error; a sink that ends it is no error. */
bool cli_trace(mm_world *world, const cli_trace_request *request, cli_trace_style *style,
               cli_trace_sink *sink, void *user, mm_report *report);

/* ---- For the styles ---- */

/* Sends the piece to the sink, and starts another. */
void cli_trace_send(cli_tracer *tracer, uint32_t pc);

typedef void cli_step_writer(cli_tracer *tracer, const mm_step *step, size_t index);

/* Draws the frame at `time` again, and calls `write` after each push, pop, transform and draw. The
 * frame that it gives replaces the earlier one; NULL after a run-time error. */
const mm_frame *cli_trace_steps(cli_tracer *tracer, double time, cli_step_writer *write);

typedef void cli_level_writer(cli_tracer *tracer, size_t level, const mm_affine *matrix);

/* Adds a step's whole stack to the piece, bottom first. */
void cli_trace_stack(cli_tracer *tracer, const mm_step *step, cli_level_writer *write);

/* The name of a handle's string, texture or mesh; for an array, its own or "array". */
const char *cli_handle_name(const mm_program *program, mm_value handle);

/* How many operands a draw has. A block's are not kept. */
size_t cli_draw_operand_count(const mm_draw *draw);

typedef struct cli_point {
    float at[3];
} cli_point;

static inline cli_point cli_point_of(const mm_moving_mesh *mesh, size_t index) {
    return (cli_point){{mesh->points[0][index], mesh->points[1][index], mesh->points[2][index]}};
}

/* A draw's operand, as a number or a handle. */
mm_value cli_draw_operand(const mm_draw *draw, size_t index);

/* Appends text in quotes, escaped as JSON asks. */
void cli_append_quoted(mm_buffer *out, const char *text);

#endif
