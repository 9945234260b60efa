/* The instructions that pose a mesh's bones. Each level of the stack has a pose for each lane, or
 * none. A pose never changes: an instruction makes a new one, in the frame's arena. */
#ifndef MM_INTERPRETER_RIGS_H
#define MM_INTERPRETER_RIGS_H

#include "vm/interpreter/handlers.h"
#include "vm/rig/pose.h"

/* rigs.c */
mm_handler_function mm_do_use_rig, mm_do_play, mm_do_seconds, mm_do_morph, mm_do_move_bone,
    mm_do_reach_bone, mm_do_at_bone;

/* rig_draw.c */
mm_handler_function mm_do_model;

/* For the table in execute.c. */
#define MM_RIG_HANDLERS                                                                            \
    [MM_OP_TEXTURED_MODEL] = mm_do_model, [MM_OP_USE_RIG] = mm_do_use_rig,                         \
    [MM_OP_PLAY] = mm_do_play, [MM_OP_SECONDS] = mm_do_seconds, [MM_OP_MORPH] = mm_do_morph,       \
    [MM_OP_MOVE_BONE] = mm_do_move_bone, [MM_OP_REACH_BONE] = mm_do_reach_bone,                    \
    [MM_OP_AT_BONE] = mm_do_at_bone,

/* ---- rig_names.c. What gives NULL or false has failed the run. ---- */

/* What a level's link points to. */
typedef struct mm_posed_mesh {
    mm_pose pose; /* first, so that a pointer to either is a pointer to both */
    const mm_mesh *mesh;
    bool is_locked; /* inside `moveBone` */
} mm_posed_mesh;

/* A mesh's rig; an empty one if it has none. */
const mm_rig *mm_rig_of(const mm_mesh *mesh);

/* A lane's pose, for an instruction that needs one. */
const mm_posed_mesh *mm_lane_pose(mm_interpreter *vm, size_t lane);

/* Finds parts by name or number. It keeps its last answer, which most lanes want too. */
typedef struct mm_rig_finder {
    mm_rig_part part;
    const mm_mesh *mesh;
    mm_value asked;
    uint32_t index;
} mm_rig_finder;

/* Sets finder->index. */
bool mm_rig_find(mm_interpreter *vm, mm_rig_finder *finder, const mm_mesh *mesh, mm_value asked);

#endif
