/* Reading one lane's operands into what a frame keeps. What gives NULL or false has failed the run.
 */
#ifndef MM_INTERPRETER_COMMANDS_H
#define MM_INTERPRETER_COMMANDS_H

#include "vm/interpreter/slots.h"

/* Fills in the template that is the first of `slots`. The text lasts until the next is filled. */
const char *mm_fill_text(mm_interpreter *vm, const mm_slot *slots, size_t count, size_t lane);

/* The same, for as long as the frame lasts. */
const char *mm_fill_frame_text(mm_interpreter *vm, const mm_slot *slots, size_t count, size_t lane);

/* The top matrix, which must be finite. */
bool mm_finite_matrix(mm_interpreter *vm, size_t lane, mm_affine *matrix);

/* Where the top matrix puts a point, which must fit in floats. */
bool mm_world_position(mm_interpreter *vm, size_t lane, mm_vector local, float out[3]);

/* For the running op, whose operands have been checked. `command` starts zeroed. */
bool mm_read_command(mm_interpreter *vm, const mm_slot *slots, size_t lane,
                     mm_scene_command *command);

#endif
