/* A frame's draws as they lie, for code that has no need of program order. */
#ifndef MM_FRAME_RUNS_H
#define MM_FRAME_RUNS_H

#include "vm/frame/frame.h"

/* Its actor is not filled in. */
static inline mm_draw mm_run_draw(const mm_draw_run *run, size_t index) {
    return (mm_draw){.op = (mm_opcode)run->op,
                     .pc = run->pc,
                     .run = run,
                     .matrix = &run->matrices[index],
                     .operands = &run->operands[index * run->operand_step],
                     .paint = &run->paints[index * run->paint_step],
                     .mesh = run->meshes ? &run->meshes[index] : NULL,
                     .skinning = run->skinnings ? &run->skinnings[index] : NULL};
}

#endif
