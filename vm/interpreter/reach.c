/* A `reach` runs its body twice. The trial is muted, and measures the hinges that carry the joint.
 * Those are solved, and the run in earnest gives them their new angles. A hinge is known again by
 * its number: how many its lane has met before it in the block. */
#include "vm/interpreter/reach.h"

#include "vm/ik/chain.h"
#include "vm/interpreter/bodies.h"

enum {
    MOST_HINGES = 1024, /* before the joint, whether they carry it or not */
    STEP_COST = 8       /* of one hinge in one step of the solver, in instructions */
};

static const double WIDEST_TURN = 100; /* stands for no limit */

typedef struct reach reach;

/* One run of a hinge instruction in a trial, for the lanes that ran it. */
typedef struct mm_hinge_link {
    mm_ik_hinge measured;
    const reach *owner;
    uint32_t pc;
    uint32_t numbers[MM_MOST_LANES];
    struct mm_hinge_link *parents[MM_MOST_LANES];  /* the one that carries it, or NULL */
    struct mm_hinge_link *children[MM_MOST_LANES]; /* the next of a solved chain, or NULL */
    struct mm_hinge_link *older;                   /* of its owner's, or of the spare ones */
} hinge_link;

/* How far each lane has gone through the body. */
typedef struct position {
    uint32_t hinges_met[MM_MOST_LANES];
    hinge_link *next_solved[MM_MOST_LANES];
} position;

struct reach {
    mm_listener listener; /* first, so that a pointer to it is one to this */
    reach *outer;         /* the one whose run in earnest this is part of, or NULL */
    hinge_link *newest;
    size_t link_count;
    mm_mask found; /* the lanes that have met the joint */

    const char *joint_names[MM_MOST_LANES];
    mm_ik_numbers goal[3];
    mm_ik_numbers tip[3];
    hinge_link *tip_parents[MM_MOST_LANES];

    position position;
    position before_trial; /* of a `reach` inside this one */
};

/* ---- In earnest ---- */

/* Counts a hinge. True if this block or one around it has solved it, and so set its angle. */
MM_INLINE bool turn_if_solved(const mm_interpreter *vm, reach *self, size_t lane, mm_hinge *hinge) {
    bool is_solved = false;
    for (; self; self = self->outer) {
        const uint32_t number = self->position.hinges_met[lane]++;
        const hinge_link *link = self->position.next_solved[lane];
        if (!link || link->numbers[lane] != number) {
            continue;
        }
        self->position.next_solved[lane] = link->children[lane];
        /* It is another hinge if the body has branched on where the earlier ones put it. */
        if (link->pc == vm->running->pc) {
            const double angle = hinge->angle + link->measured.turn.lanes[lane];
            hinge->angle = mm_clamp(angle, hinge->low, hinge->high);
            is_solved = true;
        }
    }
    return is_solved;
}

static bool turn_hinge(mm_interpreter *vm, mm_listener *listener, size_t lane, mm_hinge *hinge) {
    turn_if_solved(vm, (reach *)listener, lane, hinge);
    return true;
}

static bool pass_joint_on(mm_interpreter *vm, mm_listener *self, size_t lane, const char *name) {
    return self->outer->joint(vm, self->outer, lane, name);
}

/* ---- The trial ---- */

static hinge_link *carrier(const mm_interpreter *vm, const reach *self, size_t lane) {
    const hinge_link *link = vm->stack.top->links->hinges[lane];
    return link && link->owner == self ? (hinge_link *)link : NULL;
}

static bool add_link(mm_interpreter *vm, reach *self) {
    if (self->link_count++ == MOST_HINGES) {
        return mm_interpreter_fail(vm, "a 'reach' can pass only %d hinges before its joint",
                                   MOST_HINGES);
    }
    hinge_link *link = vm->spare_hinge_links;
    if (!link) {
        link = mm_arena_take_lines(&vm->arena, sizeof *link);
        if (!link) {
            return mm_fail_no_memory(vm);
        }
        memset(link, 0, sizeof *link);
    }
    vm->spare_hinge_links = link->older;
    link->older = self->newest;
    self->newest = link;
    link->owner = self;
    link->pc = vm->running->pc;
    link->measured.axis = vm->running->opcode == MM_OP_HINGE_AXIS ? vm->running->immediate : 2;
    if (mm_is_alone(vm)) {
        const mm_affine matrix = mm_stack_matrix(&vm->stack, &vm->active, 0);
        mm_matrices_set(&link->measured.frame, false, 0, &matrix);
    } else {
        vm->active.kernels->copy(&link->measured.frame, &vm->stack.top->matrices, vm->active.span);
    }
    return true;
}

static void give_links_back(mm_interpreter *vm, reach *self) {
    while (self->newest) {
        hinge_link *link = self->newest;
        self->newest = link->older;
        link->older = vm->spare_hinge_links;
        vm->spare_hinge_links = link;
    }
}

/* Turns a lane's frame so that its z is along `axis`. */
static void align_frame(mm_matrices *frames, size_t lane, mm_vector axis) {
    mm_vector_normalise(&axis);
    const mm_vector other = fabs(axis.x) < 0.5 ? (mm_vector){1, 0, 0} : (mm_vector){0, 1, 0};
    mm_vector across = mm_vector_cross(other, axis);
    mm_vector_normalise(&across);
    mm_affine turn = {0};
    mm_affine_set_column(&turn, 0, across);
    mm_affine_set_column(&turn, 1, mm_vector_cross(axis, across));
    mm_affine_set_column(&turn, 2, axis);
    const mm_affine frame = mm_matrices_get(frames, false, lane);
    const mm_affine aligned = mm_affine_multiply(&frame, &turn);
    mm_matrices_set(frames, false, lane, &aligned);
}

static float within_a_turn(double angle) {
    return (float)(fabs(angle) < 2 * MM_PI ? angle : fmod(angle, 2 * MM_PI));
}

static bool measure_hinge(mm_interpreter *vm, mm_listener *listener, size_t lane, mm_hinge *hinge) {
    reach *self = (reach *)listener;
    const uint32_t number = self->position.hinges_met[lane]++;
    const bool is_fixed = turn_if_solved(vm, self->outer, lane, hinge);
    const mm_mask seeking = vm->active.mask & ~self->found;
    if (!(seeking & mm_mask_of_lane(lane))) {
        return true;
    }
    if (lane == mm_mask_lowest(seeking) && !add_link(vm, self)) {
        return false;
    }
    if (is_fixed) {
        return true;
    }
    hinge_link *link = self->newest;
    mm_ik_hinge *measured = &link->measured;
    if (vm->running->opcode == MM_OP_HINGE) {
        align_frame(&measured->frame, lane, hinge->axis);
    }
    measured->angle.lanes[lane] = within_a_turn(hinge->angle);
    measured->least.lanes[lane] = (float)mm_clamp(hinge->low - hinge->angle, -WIDEST_TURN, 0);
    measured->most.lanes[lane] = (float)mm_clamp(hinge->high - hinge->angle, 0, WIDEST_TURN);
    link->numbers[lane] = number;
    link->parents[lane] = carrier(vm, self, lane);
    mm_stack_own_links(&vm->stack)->hinges[lane] = link;
    return true;
}

static bool measure_joint(mm_interpreter *vm, mm_listener *listener, size_t lane,
                          const char *name) {
    reach *self = (reach *)listener;
    const char *wanted = self->joint_names[lane];
    if (!(self->found & mm_mask_of_lane(lane)) && (name == wanted || strcmp(name, wanted) == 0)) {
        self->found |= mm_mask_of_lane(lane);
        self->tip_parents[lane] = carrier(vm, self, lane);
        for (size_t row = 0; row < 3; row++) {
            self->tip[row].lanes[lane] =
                *MM_CELL(&vm->stack.top->matrices, mm_is_alone(vm), row, 3, lane);
        }
    }
    return true;
}

static bool forget_hinges(mm_interpreter *vm, mm_listener *listener, size_t lane) {
    (void)listener;
    mm_stack_own_links(&vm->stack)->hinges[lane] = NULL;
    return true;
}

static bool run_trial(mm_interpreter *vm, const mm_op *op, reach *self) {
    for (reach *outer = self->outer; outer; outer = outer->outer) {
        outer->before_trial = outer->position;
    }
    self->listener =
        (mm_listener){.joint = measure_joint, .hinge = measure_hinge, .reset = forget_hinges};
    memset(self->position.hinges_met, 0, vm->active.span * sizeof *self->position.hinges_met);
    if (!mm_try_body(vm, op, &self->listener)) {
        return false;
    }
    for (reach *outer = self->outer; outer; outer = outer->outer) {
        outer->position = outer->before_trial;
    }
    const mm_mask lost = vm->active.mask & ~self->found;
    return lost == 0 || mm_interpreter_fail(vm, "this 'reach' names no joint \"%s\" in its body",
                                            self->joint_names[mm_mask_lowest(lost)]);
}

/* ---- Solving ---- */

/* Those of `lanes` whose link is the same as the lowest lane's. */
static mm_mask lanes_alike(hinge_link *const *links, mm_mask lanes) {
    const hinge_link *first = links[mm_mask_lowest(lanes)];
    mm_mask alike = 0;
    for (size_t lane = mm_mask_lowest(lanes); lane < mm_mask_span(lanes); lane++) {
        alike |= (mm_mask)(lanes >> lane & 1 && links[lane] == first) << lane;
    }
    return alike;
}

/* Solves the lowest of `lanes`, and with it those that have the same hinges, and takes them out. It
 * is kept apart, so that its array is not on C's stack while bodies run. */
__attribute__((noinline)) static bool solve_some(mm_interpreter *vm, reach *self, mm_mask *lanes) {
    mm_ik_hinge *hinges[MOST_HINGES];
    size_t first = MOST_HINGES;
    const size_t lowest = mm_mask_lowest(*lanes);
    mm_mask group = lanes_alike(self->tip_parents, *lanes);
    hinge_link *child = NULL;
    for (hinge_link *link = self->tip_parents[lowest]; link; link = link->parents[lowest]) {
        hinges[--first] = &link->measured;
        group = lanes_alike(link->parents, group);
        MM_EACH_LANE (lane, group) {
            link->children[lane] = child;
        }
        child = link;
    }
    MM_EACH_LANE (lane, group) {
        self->position.hinges_met[lane] = 0;
        self->position.next_solved[lane] = child;
    }
    *lanes &= ~group;
    const mm_ik_chain chain = {&hinges[first], MOST_HINGES - first, self->tip, self->goal, group};
    const uint64_t steps = chain.count > 0 ? mm_ik_solver_for(vm->tuning.isa)(&chain) : 0;
    return mm_interpreter_spend(vm, steps * chain.count * STEP_COST);
}

static bool run_reach(mm_interpreter *vm, const mm_op *op, reach *self) {
    if (!run_trial(vm, op, self)) {
        return false;
    }
    for (mm_mask lanes = vm->active.mask; lanes != 0;) {
        if (!solve_some(vm, self, &lanes)) {
            return false;
        }
    }
    const bool is_heard = vm->listener && vm->listener->joint;
    self->listener = (mm_listener){.joint = is_heard ? pass_joint_on : NULL, .hinge = turn_hinge};
    return mm_run_body(vm, op, &self->listener);
}

bool mm_do_reach(mm_interpreter *vm, const mm_op *op) {
    const mm_slot *operands = mm_read_operands(vm, op, FLT_MAX);
    if (!operands) {
        return false;
    }
    mm_listener *around = vm->listener;
    if (around && around->hinge == measure_hinge) {
        return mm_run_body(vm, op, NULL); /* an outer block is measured with this one unsolved */
    }
    reach self; /* it is large, so only what is read gets a value */
    self.outer = around && around->hinge == turn_hinge ? (reach *)around : NULL;
    self.found = 0;
    self.newest = NULL;
    self.link_count = 0;
    memset(self.goal, 0, sizeof self.goal);
    memset(self.tip, 0, sizeof self.tip);
    MM_EACH_LANE (lane, vm->active.mask) {
        const uint64_t name = mm_handle_index(mm_slot_value(&operands[0], lane));
        self.joint_names[lane] = vm->program->strings.items[name];
        for (size_t axis = 0; axis < 3; axis++) {
            self.goal[axis].lanes[lane] = (float)mm_slot_number(&operands[1 + axis], lane);
        }
    }
    const bool ran = run_reach(vm, op, &self);
    give_links_back(vm, &self);
    return ran;
}
