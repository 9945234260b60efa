/* A frame's runs, as the public header shows them. */
#include "vm/frame/runs.h"

#include "vm/frame/order.h"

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

uint32_t mm_run_address(const mm_draw_run *run) {
    return run->pc;
}

const mm_draw_run *mm_frame_draw_run(const mm_frame *frame, size_t draw, size_t *in_run) {
    if (draw >= frame->draw_count) {
        return NULL;
    }
    const mm_draw found = mm_frame_draw(frame, draw);
    *in_run = (size_t)(found.matrix - found.run->matrices);
    return found.run;
}

typedef struct chosen_run {
    mm_origin origin;
    size_t first_draw; /* counting the draws of all runs before it */
} chosen_run;

bool mm_frame_rank_draws(const mm_frame *frame, const size_t *runs, size_t run_count,
                         uint32_t *ranks) {
    chosen_run *chosen = calloc(run_count + 1, sizeof *chosen);
    size_t found = 0;
    size_t draws = 0;
    for (size_t run = 0, first = 0; chosen && run < frame->run_count && found < run_count; run++) {
        if (run == runs[found]) {
            chosen[found++] = (chosen_run){frame->runs[run].origin, first};
            draws += frame->runs[run].count;
        }
        first += frame->runs[run].count;
    }
    mm_item_index *order = chosen && found == run_count ? calloc(draws + 1, sizeof *order) : NULL;
    const bool ok = order != NULL;
    if (ok) {
        mm_frame_find_order(frame, (mm_origins){&chosen->origin, sizeof *chosen, found}, order);
        for (size_t rank = 0; rank < draws; rank++) {
            ranks[chosen[order[rank].run].first_draw + order[rank].item] = (uint32_t)rank;
        }
    }
    free(order);
    free(chosen);
    return ok;
}
