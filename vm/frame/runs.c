/* A frame's runs, as the public header shows them. */
#include "vm/frame/runs.h"

size_t mm_frame_run_count(const mm_frame *frame) {
    return frame->run_count;
}

const mm_draw_run *mm_frame_run(const mm_frame *frame, size_t run) {
    return run < frame->run_count ? &frame->runs[run] : NULL;
}

const char *mm_run_op(const mm_draw_run *run) {
    return mm_opcode_describe((mm_opcode)run->op)->name;
}

size_t mm_run_draw_count(const mm_draw_run *run) {
    return run->count;
}

const float *mm_run_matrices(const mm_draw_run *run) {
    return (const float *)run->matrices;
}

bool mm_run_is_uniform(const mm_draw_run *run) {
    return run->operand_step == 0 && run->paint_step == 0 && !run->meshes && !run->skinnings;
}

const float *mm_run_operands(const mm_draw_run *run, size_t draw) {
    return draw < run->count ? mm_run_draw(run, draw).operands->at : NULL;
}

const float *mm_run_color(const mm_draw_run *run, size_t draw) {
    return draw < run->count ? mm_run_draw(run, draw).paint->color : NULL;
}
