/* `tracer TIMES FILE...` prints what `mm trace FILE --json --time TIMES` does, for each file. */
#include "cli/trace/tracer.h"
#include "cli/common/console.h"

#include <motionmachine/assemble.h>

#include <stdio.h>

/* In place of the console's, which needs POSIX. */
mm_progress cli_progress(cli_meter *meter) {
    (void)meter;
    return (mm_progress){0};
}

static bool print_piece(const mm_buffer *piece, uint32_t pc, void *user) {
    (void)pc;
    return fwrite(piece->bytes, 1, piece->size, user) == piece->size;
}

static bool trace(const char *path, const char *times, mm_report *report) {
    mm_program *program = mm_assemble_file(path, NULL, report);
    mm_world *world = program ? mm_world_new(program, 0, NULL) : NULL;
    const bool traced = world && cli_trace(world, &(cli_trace_request){.times = times},
                                           cli_trace_json, print_piece, stdout, report);
    mm_world_free(world);
    mm_program_free(program);
    return traced;
}

int main(int count, char **arguments) {
    mm_report *report = mm_report_new();
    bool traced = report != NULL;
    for (int i = 2; traced && i < count; i++) {
        traced = trace(arguments[i], arguments[1], report);
    }
    if (report && !traced) {
        fputs(mm_report_text(report), stderr);
    }
    mm_report_free(report);
    return traced ? 0 : 1;
}
