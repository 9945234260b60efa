/* The debugger's place in a frame or a tick. Both run the same way every time, so nothing is stored
 * for other steps: each move runs it again, and watches for the step that it wants. */
#ifndef MM_RENDER_STUDIO_STEPPER_H
#define MM_RENDER_STUDIO_STEPPER_H

#include "render/studio/session.h"
#include "render/studio/values.h"

typedef struct mm_stack_entry {
    mm_affine matrix;
    uint64_t actor;     /* whose handler it belongs to, or 0 */
    uint32_t pushed_at; /* the pc of its push; MM_NO_INDEX at the bottom */
    const char *joint;  /* the current one, or NULL; it lasts as long as the session's frame */
} mm_stack_entry;

/* A zeroed one is at the first step. All but `phase` and `index` is as the last refresh found it.
 */
typedef struct mm_stepper {
    mm_phase phase;
    size_t index;
    size_t count; /* with 0, there is no step, and the rest means nothing */
    uint32_t pc;
    uint64_t actor;
    size_t call_depth;
    size_t draw_count;               /* so far, this step's included */
    size_t hud_items_to_come;        /* `text` and `drawRect` after this step */
    MM_ARRAY(mm_stack_entry) levels; /* after the step, bottom first */
    mm_affine before;                /* the top matrix before it */
    MM_ARRAY(mm_path_entry) path;
    mm_named_values values; /* after the step */
} mm_stepper;

typedef enum mm_move_kind {
    MM_MOVE_INTO, /* to the very next step */
    MM_MOVE_OVER, /* to the next that is not inside a call */
    MM_MOVE_OUT,  /* to the next after the innermost call or loop */
    MM_MOVE_BACK_INTO,
    MM_MOVE_BACK_OVER,
    MM_MOVE_TO_PHASE, /* to the first step of the mm_phase `number` */
    MM_MOVE_TO_STEP,  /* these three count by `number`, in program order */
    MM_MOVE_TO_DRAW,
    MM_MOVE_TO_JOINT,
    MM_MOVE_TO_LINE /* the next step on the line of `place`, or else its first, in any phase */
} mm_move_kind;

typedef struct mm_move {
    mm_move_kind kind;
    size_t number;
    mm_place place;
} mm_move;

/* Whether a step of that opcode has just added a draw. */
static inline bool mm_step_draws(mm_opcode op) {
    return (mm_opcode_describe(op)->effects & MM_EFFECT_SHAPE) || op == MM_OP_SURFACE ||
           op == MM_OP_CURVE || op == MM_OP_MESH;
}

static inline bool mm_is_on_line(const mm_program *program, uint32_t pc, mm_place line) {
    const mm_place place = program->places.items[pc];
    return place.source == line.source && place.line == line.line;
}

/* Reads the step, by running its phase again. */
void mm_stepper_refresh(mm_stepper *stepper, mm_session *session);

/* Moves and refreshes. A move past either end stops there. False if a line, draw or joint has no
 * step. If the session is interrupted, it stays where it was, with a count of 0. */
bool mm_stepper_move(mm_stepper *stepper, mm_session *session, mm_move move);

/* The matrix that the step multiplied the top one by. False if it is not that kind of step, or the
 * top matrix was flat, so that there is no telling. */
bool mm_stepper_factor(const mm_stepper *stepper, const mm_program *program, mm_affine *factor);

static inline const mm_stack_entry *mm_stepper_top(const mm_stepper *stepper) {
    return &stepper->levels.items[stepper->levels.count - 1];
}

void mm_stepper_free(mm_stepper *stepper);

#endif
