/* What a host has done to a world, kept so that a replay can do it again. Each edit is one of the
 * instructions that change a world, run between two ticks. */
#ifndef MM_WORLD_EDITS_H
#define MM_WORLD_EDITS_H

#include "vm/interpreter/interpreter.h"

#include <motionmachine/world.h>

typedef struct mm_spawn_request {
    mm_affine matrix;
    mm_value operands[]; /* as many as its kind takes */
} mm_spawn_request;

typedef struct mm_edit {
    uint64_t tick; /* it follows this one; the start is tick 0 */
    mm_opcode op;
    uint32_t immediate;
    uint64_t actor; /* or 0 */
    double value;
    mm_spawn_request *spawn; /* its own, or NULL */
} mm_edit;

typedef MM_ARRAY(mm_edit) mm_edits; /* in order */

/* Makes those that follow the present tick. False after a run-time error. */
bool mm_world_replay_edits(mm_world *world, mm_report *report);

/* Forgets those that follow the ticks from `first` up to, but without, `end`. */
void mm_edits_forget(mm_edits *edits, uint64_t first, uint64_t end);

#endif
