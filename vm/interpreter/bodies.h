/* For the handler of an op with the effect BODY: ways to run the ops between it and its END. What
 * gives false has failed the run. Slots may move meanwhile, and the op's operands are lost, so copy
 * their values first. */
#ifndef MM_INTERPRETER_BODIES_H
#define MM_INTERPRETER_BODIES_H

#include "vm/interpreter/state.h"

typedef struct mm_hinge {
    mm_vector axis; /* in the top matrix's coordinates; of any length but 0 */
    double angle;   /* within the limits, which may be infinite */
    double low;
    double high;
} mm_hinge;

/* Hears what a body does, one active lane at a time. Any function may be NULL. Only the innermost
 * listener hears, and it passes on to `outer` what it sees fit. */
typedef struct mm_listener mm_listener;
struct mm_listener {
    bool (*joint)(mm_interpreter *vm, mm_listener *self, size_t lane, const char *name);
    /* Before the turn. It may change the angle. */
    bool (*hinge)(mm_interpreter *vm, mm_listener *self, size_t lane, mm_hinge *hinge);
    /* After an instruction such as `identity` has replaced the matrix. */
    bool (*reset)(mm_interpreter *vm, mm_listener *self, size_t lane);
    mm_listener *outer; /* filled in by the functions below; may be NULL */
};

/* Runs the body once, in the active lanes; the run then goes on after its END. With no listener,
 * the outer one hears it. With one, no loop inside starts lanes of its own. */
bool mm_run_body(mm_interpreter *vm, const mm_op *op, mm_listener *listener);

/* The same, after a push that does not count against the limit. The caller pops it. */
bool mm_run_pushed_body(mm_interpreter *vm, const mm_op *op, mm_listener *listener);

/* The same, but muted, and on a copy of the locals and of the top level, so it leaves no trace. */
bool mm_try_body(mm_interpreter *vm, const mm_op *op, mm_listener *listener);

bool mm_tell_reset(mm_interpreter *vm);

#endif
