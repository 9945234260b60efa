#include "render/studio/stepper.h"

static const size_t NO_STEP = SIZE_MAX;

/* ---- Reading one step ---- */

typedef struct reading {
    mm_stepper *stepper;
    const mm_program *program;
    size_t seen;
    bool starts_actor; /* the step is the first of an `on draw` */
    bool lacks_memory;
} reading;

/* Only the steps on the way can tell where each level was pushed. */
static bool follow_levels(mm_stepper *stepper, const mm_step *step, bool is_push) {
    const size_t depth = mm_interpreter_depth(step->interpreter);
    while (stepper->levels.count < depth) {
        if (!mm_array_push(&stepper->levels, (mm_stack_entry){.pushed_at = MM_NO_INDEX})) {
            return false;
        }
    }
    stepper->levels.count = depth;
    mm_stack_entry *top = &stepper->levels.items[depth - 1];
    top->joint = step->joint ? step->joint->name : NULL;
    top->pushed_at = is_push ? step->pc : top->pushed_at;
    return true;
}

static bool keep_step(mm_stepper *stepper, const mm_step *step) {
    const size_t path_length = mm_interpreter_path(step->interpreter, NULL, 0);
    if (!mm_array_reserve(&stepper->path, path_length)) {
        return false;
    }
    stepper->path.count = mm_interpreter_path(step->interpreter, stepper->path.items, path_length);
    for (size_t level = 0; level < stepper->levels.count; level++) {
        stepper->levels.items[level].matrix = mm_interpreter_matrix(step->interpreter, level);
    }
    stepper->pc = step->pc;
    stepper->call_depth = step->call_depth;
    stepper->draw_count = step->draw_count;
    return true;
}

static void read_step(const mm_step *step, void *user) {
    reading *self = user;
    mm_stepper *stepper = self->stepper;
    const size_t index = self->seen++;
    const mm_opcode op = self->program->code.items[step->pc].op;
    stepper->hud_items_to_come +=
        index > stepper->index && (op == MM_OP_TEXT || op == MM_OP_DRAW_RECT);
    if (index > stepper->index || self->lacks_memory) {
        return;
    }
    self->starts_actor = step->actor != stepper->actor;
    stepper->actor = step->actor;
    if (self->starts_actor) {
        stepper->levels.count = 0;
    }
    if (!follow_levels(stepper, step, op == MM_OP_PUSH)) {
        self->lacks_memory = true;
    } else if (index == stepper->index) {
        self->lacks_memory = !keep_step(stepper, step);
    } else if (index + 1 == stepper->index) {
        stepper->before = mm_interpreter_matrix(step->interpreter, stepper->levels.count - 1);
    }
}

static mm_affine pose_of(const mm_world *world, uint64_t actor) {
    for (size_t i = 0; i < mm_world_actor_count(world); i++) {
        if (mm_world_actor_id(world, i) == actor) {
            return mm_world_actor_at(world, i).pose;
        }
    }
    return mm_affine_identity();
}

static void read_frame(mm_stepper *stepper, mm_session *session) {
    reading self = {.stepper = stepper, .program = session->program};
    stepper->actor = 0;
    stepper->hud_items_to_come = 0;
    stepper->levels.count = 0;
    stepper->before = mm_affine_identity();
    mm_session_observe(session, read_step, &self);
    stepper->count = self.lacks_memory || session->is_interrupted ? 0 : self.seen;
    if (self.starts_actor) {
        stepper->before = pose_of(session->world, stepper->actor);
    }
}

void mm_stepper_refresh(mm_stepper *stepper, mm_session *session) {
    read_frame(stepper, session);
    if (stepper->count > 0 && stepper->index >= stepper->count) {
        stepper->index = stepper->count - 1;
        read_frame(stepper, session);
    }
}

/* ---- Finding a step ---- */

typedef struct search {
    const mm_stepper *from;
    const mm_program *program;
    mm_move move;
    size_t seen;
    size_t first; /* of the steps that would do */
    size_t previous;
    size_t next;
} search;

static bool would_do(const search *self, const mm_step *step) {
    switch (self->move.kind) {
    case MM_MOVE_OVER:
    case MM_MOVE_BACK_OVER:
        return step->call_depth <= self->from->call_depth;
    case MM_MOVE_OUT:
        return step->actor != self->from->actor ||
               mm_interpreter_path(step->interpreter, NULL, 0) < self->from->path.count;
    case MM_MOVE_TO_DRAW:
        return step->draw_count > self->move.number;
    case MM_MOVE_TO_JOINT:
        return step->joint_count > self->move.number;
    default:
        return mm_is_on_line(self->program, step->pc, self->move.place);
    }
}

static void consider_step(const mm_step *step, void *user) {
    search *self = user;
    const size_t index = self->seen++;
    if (self->next != NO_STEP || !would_do(self, step)) {
        return;
    }
    self->first = self->first == NO_STEP ? index : self->first;
    if (index < self->from->index) {
        self->previous = index;
    } else if (index > self->from->index) {
        self->next = index;
    }
}

static size_t search_frame(const mm_stepper *stepper, mm_session *session, mm_move move) {
    search self = {stepper, session->program, move, 0, NO_STEP, NO_STEP, NO_STEP};
    mm_session_observe(session, consider_step, &self);
    switch (move.kind) {
    case MM_MOVE_OVER:
    case MM_MOVE_OUT:
        return self.next != NO_STEP ? self.next : self.seen - 1;
    case MM_MOVE_BACK_OVER:
        return self.previous != NO_STEP ? self.previous : 0;
    case MM_MOVE_TO_LINE:
        return self.next != NO_STEP ? self.next : self.first;
    default:
        return self.first;
    }
}

static size_t find_step(const mm_stepper *stepper, mm_session *session, mm_move move) {
    switch (move.kind) {
    case MM_MOVE_INTO:
        return stepper->index + 1;
    case MM_MOVE_BACK_INTO:
        return stepper->index > 0 ? stepper->index - 1 : 0;
    case MM_MOVE_TO_STEP:
        return move.number;
    default:
        return search_frame(stepper, session, move);
    }
}

bool mm_stepper_move(mm_stepper *stepper, mm_session *session, mm_move move) {
    const size_t index = find_step(stepper, session, move);
    const size_t from = stepper->index;
    stepper->index = index != NO_STEP ? index : from;
    mm_stepper_refresh(stepper, session);
    if (session->is_interrupted) {
        stepper->index = from;
    }
    return index != NO_STEP;
}

bool mm_stepper_factor(const mm_stepper *stepper, const mm_program *program, mm_affine *factor) {
    const mm_opcode op = program->code.items[stepper->pc].op;
    const bool multiplies = (mm_opcode_describe(op)->effects & MM_EFFECT_MOVES) != 0 &&
                            op != MM_OP_IDENTITY && op != MM_OP_AT;
    mm_affine inverse;
    if (!multiplies || !mm_affine_invert(&stepper->before, &inverse)) {
        return false;
    }
    *factor = mm_affine_multiply(&inverse, &mm_stepper_top(stepper)->matrix);
    return true;
}

void mm_stepper_free(mm_stepper *stepper) {
    free(stepper->levels.items);
    free(stepper->path.items);
}
