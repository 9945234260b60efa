#include "render/studio/stepper.h"

static const size_t NO_STEP = SIZE_MAX;

/* ---- Reading one step ---- */

typedef struct reading {
    mm_stepper *stepper;
    const mm_session *session;
    size_t seen;
    uint64_t actor;                /* whose step it is thought to be */
    mm_named_values values_before; /* that actor's */
    bool lacks_memory;
} reading;

/* Only the steps on the way can tell where each level was pushed. A level that the step's actor did
 * not have before is the bottom of a handler that has just begun, or has just been pushed. */
static bool follow_levels(mm_stepper *stepper, const mm_step *step, bool is_push) {
    const size_t depth = mm_interpreter_depth(step->interpreter);
    const mm_stack_entry fresh = {.actor = step->actor, .pushed_at = MM_NO_INDEX};
    while (stepper->levels.count < depth) {
        if (!mm_array_push(&stepper->levels, fresh)) {
            return false;
        }
    }
    stepper->levels.count = depth;
    mm_stack_entry *top = &stepper->levels.items[depth - 1];
    *top = top->actor == step->actor ? *top : fresh;
    top->joint = step->joint ? step->joint->name : NULL;
    top->pushed_at = is_push ? step->pc : top->pushed_at;
    return true;
}

static void keep_matrices(mm_stepper *stepper, const mm_step *step) {
    for (size_t level = 0; level < stepper->levels.count; level++) {
        stepper->levels.items[level].matrix = mm_interpreter_matrix(step->interpreter, level);
    }
}

/* As the step before left it; or, for the first step of a handler, as its actor stands. */
static mm_affine top_before(const reading *self, const mm_step *step) {
    const mm_stepper *stepper = self->stepper;
    const mm_world *world = self->session->world;
    const size_t top = mm_interpreter_depth(step->interpreter) - 1;
    if (top < stepper->levels.count && stepper->levels.items[top].actor == step->actor) {
        return stepper->levels.items[top].matrix;
    }
    const size_t index = mm_actor_index(world, step->actor);
    return index < mm_world_actor_count(world) ? mm_world_actor_at(world, index).pose
                                               : mm_affine_identity();
}

static bool keep_step(reading *self, const mm_step *step) {
    mm_stepper *stepper = self->stepper;
    const size_t path_length = mm_interpreter_path(step->interpreter, NULL, 0);
    if (!mm_array_reserve(&stepper->path, path_length) ||
        !mm_values_read(&stepper->values, self->session->world, step->actor, step)) {
        return false;
    }
    mm_values_compare(&stepper->values, &self->values_before);
    stepper->path.count = mm_interpreter_path(step->interpreter, stepper->path.items, path_length);
    keep_matrices(stepper, step);
    stepper->pc = step->pc;
    stepper->call_depth = step->call_depth;
    stepper->draw_count = step->draw_count;
    return true;
}

static void read_step(const mm_step *step, void *user) {
    reading *self = user;
    mm_stepper *stepper = self->stepper;
    const size_t index = self->seen++;
    const mm_opcode op = self->session->program->code.items[step->pc].op;
    if (index > stepper->index || self->lacks_memory) {
        stepper->hud_items_to_come += op == MM_OP_TEXT || op == MM_OP_DRAW_RECT;
        return;
    }
    if (index == stepper->index) {
        stepper->before = top_before(self, step);
    }
    if (!follow_levels(stepper, step, op == MM_OP_PUSH)) {
        self->lacks_memory = true;
    } else if (index == stepper->index) {
        self->lacks_memory = !keep_step(self, step);
    } else if (index + 1 == stepper->index) {
        keep_matrices(stepper, step);
        self->lacks_memory =
            !mm_values_read(&self->values_before, self->session->world, self->actor, step);
    }
    stepper->actor = step->actor;
}

static void read_phase(mm_stepper *stepper, mm_session *session) {
    reading self = {.stepper = stepper, .session = session, .actor = stepper->actor};
    if (stepper->index == 0 && stepper->phase == MM_PHASE_TICK && session->world) {
        self.lacks_memory = !mm_values_read(&self.values_before, session->world, self.actor, NULL);
    }
    stepper->hud_items_to_come = 0;
    stepper->levels.count = 0;
    mm_session_observe(session, stepper->phase, read_step, &self);
    stepper->count = self.lacks_memory || session->is_interrupted ? 0 : self.seen;
    free(self.values_before.items);
}

void mm_stepper_refresh(mm_stepper *stepper, mm_session *session) {
    if (!mm_session_is_game(session)) {
        stepper->phase = MM_PHASE_DRAW;
    }
    /* Only a reading tells whose step it is, and so whose values to read before it. */
    const uint64_t actor = stepper->actor;
    read_phase(stepper, session);
    if (stepper->count > 0 && (stepper->index >= stepper->count || stepper->actor != actor)) {
        stepper->index = stepper->index < stepper->count ? stepper->index : stepper->count - 1;
        read_phase(stepper, session);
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

static size_t search_phase(const mm_stepper *stepper, mm_session *session, mm_move move) {
    search self = {stepper, session->program, move, 0, NO_STEP, NO_STEP, NO_STEP};
    mm_session_observe(session, stepper->phase, consider_step, &self);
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

/* In a game, a line that has no step in this phase may have one in another. */
static size_t find_line(mm_stepper *stepper, mm_session *session, mm_move move) {
    size_t index = search_phase(stepper, session, move);
    for (int tried = 1; index == NO_STEP && tried < MM_PHASE_COUNT && mm_session_is_game(session);
         tried++) {
        stepper->phase = (stepper->phase + 1) % MM_PHASE_COUNT;
        stepper->index = NO_STEP; /* no step comes after it, so the first is found */
        index = search_phase(stepper, session, move);
    }
    return index;
}

/* It may change the phase. */
static size_t find_step(mm_stepper *stepper, mm_session *session, mm_move move) {
    switch (move.kind) {
    case MM_MOVE_INTO:
        return stepper->index + 1;
    case MM_MOVE_BACK_INTO:
        return stepper->index > 0 ? stepper->index - 1 : 0;
    case MM_MOVE_TO_PHASE:
        stepper->phase = (mm_phase)(move.number % MM_PHASE_COUNT);
        return 0;
    case MM_MOVE_TO_STEP:
        return move.number;
    case MM_MOVE_TO_LINE:
        return find_line(stepper, session, move);
    case MM_MOVE_TO_DRAW:
    case MM_MOVE_TO_JOINT:
        stepper->phase = MM_PHASE_DRAW;
        return search_phase(stepper, session, move);
    default:
        return search_phase(stepper, session, move);
    }
}

bool mm_stepper_move(mm_stepper *stepper, mm_session *session, mm_move move) {
    const mm_phase old_phase = stepper->phase;
    const size_t old_index = stepper->index;
    const size_t index = find_step(stepper, session, move);
    stepper->phase = index != NO_STEP ? stepper->phase : old_phase;
    stepper->index = index != NO_STEP ? index : old_index;
    mm_stepper_refresh(stepper, session);
    if (session->is_interrupted) {
        stepper->phase = old_phase;
        stepper->index = old_index;
    }
    return index != NO_STEP;
}

bool mm_stepper_factor(const mm_stepper *stepper, const mm_program *program, mm_affine *factor) {
    const mm_opcode op = program->code.items[stepper->pc].op;
    const bool multiplies = (mm_opcode_describe(op)->effects & MM_EFFECT_MOVES) != 0 &&
                            op != MM_OP_IDENTITY && op != MM_OP_AT && op != MM_OP_AT_POINTER;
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
    free(stepper->values.items);
}
