#include "tests/fuzz/fuzz.h"

#include "cli/trace/tracer.h"
#include "grammar/assembler.h"
#include "vm/picking/ray.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_TRACE = 1 << 15,
    EXCERPT_REACH = 200
};

void fuzz_require(bool kept, const char *promise, const char *evidence) {
    if (!kept) {
        fprintf(stderr, "broken promise: %s\n%s\n", promise, evidence);
        abort();
    }
}

void fuzz_require_reported(bool succeeded, mm_report *report) {
    const char *messages = mm_report_text(report);
    fuzz_require(succeeded == (report->errors == 0), "a failure comes with an error", messages);
    mm_buffer_free(&report->text);
    *report = (mm_report){0};
}

void fuzz_require_same(const mm_buffer *a, const mm_buffer *b, const char *promise) {
    if (a->size == b->size && memcmp(mm_buffer_text(a), mm_buffer_text(b), a->size) == 0) {
        return;
    }
    size_t at = 0;
    while (at < a->size && at < b->size && a->bytes[at] == b->bytes[at]) {
        at++;
    }
    const size_t from = at > EXCERPT_REACH ? at - EXCERPT_REACH : 0;
    char evidence[5 * EXCERPT_REACH];
    snprintf(evidence, sizeof evidence, "%.*s\n  differs at byte %zu from\n%.*s", 2 * EXCERPT_REACH,
             mm_buffer_text(a) + from, at, 2 * EXCERPT_REACH, mm_buffer_text(b) + from);
    fuzz_require(false, promise, evidence);
}

mm_limits fuzz_limits(void) {
    mm_limits limits = mm_limits_or_defaults(NULL);
    limits.most[MM_LIMIT_INSTRUCTIONS] = 5000;
    limits.most[MM_LIMIT_STACK] = 40;
    limits.most[MM_LIMIT_CALLS] = 40;
    limits.most[MM_LIMIT_SPAWNS] = 20;
    limits.most[MM_LIMIT_DRAWS] = 300;
    limits.most[MM_LIMIT_ACTORS] = 100;
    limits.most[MM_LIMIT_SEEK] = 3;
    limits.most[MM_LIMIT_ASSETS] = 1 << 20;
    limits.most[MM_LIMIT_SIDES] = 100;
    return limits;
}

mm_program *fuzz_assemble(const void *source, size_t size, mm_report *report) {
    const mm_limits limits = fuzz_limits();
    const mm_assembly_options options = {.limits = &limits, .refuses_files = true};
    return mm_assemble_with(source, size, "fuzz.mm", &options, report);
}

const mm_program *fuzz_game(void) {
    static const char source[] = "param pace = 1, 0, 10\n"
                                 "var lean = sin(t)\n"
                                 "state travelled = 0\n"
                                 "actor runner\n"
                                 "  on tick\n"
                                 "    rotate y mouseDx/100 + turningLeft - slidingRight\n"
                                 "    translate z -key(\"w\")*pace*dt\n"
                                 "    set travelled = travelled + pressed(\"mouse1\") + mouseDy\n"
                                 "  end\n"
                                 "end\n"
                                 "on start\n"
                                 "  spawn runner\n"
                                 "end\n"
                                 "push\n"
                                 "  translate mouseX, mouseY, eval(lean, t - 1)\n"
                                 "  joint \"body\"\n"
                                 "  drawBox 0,0,0, 1,1,1\n"
                                 "pop\n"
                                 "text 0, 0, 0.1, \"{} steps\", travelled\n";
    static const mm_program *game;
    if (!game) {
        mm_report report = {0};
        game = fuzz_assemble(source, strlen(source), &report);
        fuzz_require(game != NULL, "the game assembles", mm_report_text(&report));
    }
    return game;
}

static bool keep_piece(const mm_buffer *piece, uint32_t pc, void *user) {
    (void)pc;
    mm_buffer *out = user;
    mm_buffer_append(out, piece->bytes, piece->size);
    return out->size < LONGEST_TRACE;
}

void fuzz_trace(mm_world *world, const char *times, bool steps, mm_buffer *out) {
    mm_report report = {0};
    const cli_trace_request request = {times, steps};
    const bool ran = cli_trace(world, &request, steps ? cli_trace_plain : cli_trace_json,
                               keep_piece, out, &report);
    mm_buffer_append_text(out, mm_report_text(&report));
    fuzz_require_reported(ran, &report);
}

static void keep_line(const char *line, void *user) {
    mm_buffer_printf(user, "%s\n", line);
}

static void cast_at(const mm_frame *frame) {
    const mm_ray ray = {{0.01, 5, 5}, {0, -sqrt(0.5), -sqrt(0.5)}, INFINITY, 0, true};
    mm_raycaster *raycaster = mm_raycaster_new();
    mm_hit hit;
    fuzz_require(raycaster && mm_cast_ray(raycaster, frame, &ray, &hit), "a ray can be cast", "");
    mm_raycaster_free(raycaster);
}

static mm_world *new_world(const mm_program *program, int width, mm_buffer *printed) {
    static const char input[] = "0 down w\n0.01 down up\n0.02 down mouse1\n0.03 mouse 5 -7\n"
                                "0.04 down space\n0.04 down ctrl\n0.06 up w\n";
    const mm_limits limits = fuzz_limits();
    mm_world *world = mm_world_new(program, 1, &limits);
    fuzz_require(world && mm_world_input_text(world, input, strlen(input), "input", NULL),
                 "a program makes a world", "");
    mm_world_tune(world, &(mm_tuning){.width = width});
    mm_world_set_print(world, keep_line, printed);
    return world;
}

/* Appends the exact bits of a frame, which is much quicker than a trace. */
static const mm_frame *record(mm_world *world, double time, mm_buffer *out) {
    mm_report report = {0};
    const mm_frame *frame = mm_world_draw(world, time, &report);
    const char *error = strstr(mm_report_text(&report), "error: "); /* a warning comes only once */
    mm_buffer_append_text(out, error ? error : "");
    fuzz_require_reported(frame != NULL, &report);
    for (size_t i = 0; frame && i < frame->draw_count; i++) {
        const mm_draw draw = mm_frame_draw(frame, i);
        mm_buffer_append(out, &draw.pc, sizeof draw.pc);
        mm_buffer_append(out, draw.paint->color, sizeof draw.paint->color);
        mm_buffer_append(out, draw.operands, sizeof draw.operands->at[0]);
        mm_buffer_append(out, draw.matrix, sizeof *draw.matrix);
    }
    for (size_t i = 0; frame && i < frame->joint_count; i++) {
        mm_buffer_printf(out, "%s %td\n", mm_frame_joint_name(frame, i),
                         mm_frame_joint_parent(frame, i));
    }
    for (size_t i = 0; frame && i < frame->commands.count; i++) {
        const mm_scene_command *mark = frame->commands.items[i];
        mm_buffer_printf(out, "%u %s\n", mark->pc, mark->text ? mark->text : "");
    }
    return frame;
}

static void play(const mm_program *program) {
    mm_buffer printed[2] = {0};
    mm_buffer frames[2] = {0};
    mm_world *wide = new_world(program, 0, &printed[0]);
    mm_world *narrow = new_world(program, 1, &printed[1]);
    record(narrow, 0.1, &frames[1]);
    const mm_frame *frame = record(wide, 0.1, &frames[0]);
    fuzz_require_same(&frames[0], &frames[1], "lanes give the frame of width 1");
    fuzz_require_same(&printed[0], &printed[1], "lanes print as width 1 does");
    if (frame) {
        cast_at(frame);
    }

    mm_buffer scratch = {0};
    fuzz_trace(wide, "0.15", false, &scratch);
    mm_buffer_clear(&frames[0]);
    record(wide, 0.1, &frames[0]);
    fuzz_require_same(&frames[0], &frames[1], "going back gives the same frame");
    fuzz_trace(narrow, "0.1", true, &scratch);

    mm_world_free(wide);
    mm_world_free(narrow);
    mm_buffer_free(&scratch);
    for (size_t i = 0; i < 2; i++) {
        mm_buffer_free(&printed[i]);
        mm_buffer_free(&frames[i]);
    }
}

static mm_buffer saved(const mm_program *program) {
    mm_buffer file = {0};
    file.bytes = mm_program_save(program, true, &file.size);
    fuzz_require(file.bytes != NULL, "a program can be saved", "");
    return file;
}

void fuzz_exercise(const mm_program *program) {
    const mm_limits limits = fuzz_limits();
    mm_report report = {0};
    mm_buffer first = saved(program);
    mm_program *loaded = mm_program_load(first.bytes, first.size, "fuzz.mmb", &limits, &report);
    fuzz_require(loaded != NULL, "what is saved loads", mm_report_text(&report));
    mm_buffer second = saved(loaded);
    fuzz_require_same(&first, &second, "loading changes nothing");
    mm_program_free(loaded);
    mm_buffer_free(&first);
    mm_buffer_free(&second);
    play(program);
}

bool fuzz_check_assembly(mm_program *program, mm_report *report) {
    const char *messages = mm_report_text(report);
    const char *refusal = strstr(messages, "fuzz.mm: error: invalid bytecode");
    fuzz_require(!refusal || (refusal > messages && refusal[-1] != '\n'),
                 "the assembler finds a fault before the verifier does", messages);
    fuzz_require_reported(program != NULL, report);
    if (!program) {
        return false;
    }
    fuzz_exercise(program);
    mm_program_free(program);
    return true;
}
