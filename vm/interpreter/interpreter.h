/* The interpreter, as its hosts see it. The world and the assembler are hosts: each hands it a
 * table of the operations that the opcode table marks HOSTED, so includes run one way. */
#ifndef MM_INTERPRETER_INTERPRETER_H
#define MM_INTERPRETER_INTERPRETER_H

#include "vm/base/limits.h"
#include "vm/base/progress.h"
#include "vm/frame/frame.h"
#include "vm/lanes/isa.h"

typedef struct mm_interpreter mm_interpreter;

/* ---- What a host provides ---- */

/* One hosted instruction, for one lane. The operands have the kinds that the table lists, and
 * unless the opcode gives a result, their numbers are finite. An actor among them may be dead. */
typedef struct mm_call {
    mm_interpreter *interpreter;
    void *host;
    mm_opcode op;
    uint32_t immediate;
    size_t count;
    const mm_value *operands; /* they last until the operation runs the interpreter again */
    uint64_t self;            /* 0 at the top level */
    mm_affine matrix;         /* in, for READS_MATRIX; out, for MOVES */
    mm_value result;          /* out */
    uint32_t pc;              /* the running instruction */
    const float *color;       /* the current one */
    const mm_mesh *mesh; /* in the world: what a SURFACE or CURVE has built, outside any frame */
} mm_call;

/* False after mm_interpreter_fail(). While drawing, several threads may be in one at once. */
typedef bool mm_operation(mm_call *call);

typedef struct mm_drawn_actor {
    uint64_t id;
    uint32_t kind;
    const mm_affine *pose;
    const mm_value *fields; /* in the order of its kind's */
} mm_drawn_actor;

/* A host with no actors leaves their functions NULL. A NULL operation is a run-time error. */
typedef struct mm_host {
    mm_operation *operations[MM_OPCODE_COUNT];
    void (*print)(void *host, const char *line);
    bool (*is_alive)(void *host, uint64_t id);
    uint64_t (*newest_id)(void *host);
    /* The first live actor of a kind with an id above `after`, or 0. */
    uint64_t (*next_of_kind)(void *host, uint32_t kind, uint64_t after);
    /* While drawing: how many actors are alive, and `count` of them, in spawn order. */
    size_t (*drawn_count)(void *host);
    void (*drawn_actors)(void *host, size_t first, size_t count, mm_drawn_actor *out);
} mm_host;

/* What outranks a program's own variables. The host owns it, and may change it between runs. */
typedef struct mm_supply {
    const double *fixed; /* NULL, or one for each variable: NaN where it is not fixed */
    mm_eval_function *eval;
    void *user;
    bool *warned; /* NULL, or one for each variable: it has had its warning that none supplies it */
} mm_supply;

/* ---- Running ---- */

/* `program` is verified. It, `operations` and `supply` must outlive the interpreter; `supply` may
 * be NULL. NULL when memory runs out. */
mm_interpreter *mm_interpreter_new(const mm_program *program, const mm_limits *limits,
                                   const mm_host *operations, void *host, const mm_supply *supply);
void mm_interpreter_free(mm_interpreter *vm);

/* Starts a frame, tick or assembly: a full budget of instructions, and variables not yet evaluated.
 * Errors and warnings go to `report` from now on. */
void mm_interpreter_begin(mm_interpreter *vm, double time, mm_report *report);

/* A long run asks `progress` every few milliseconds, with a total of 0. If that cancels, the run
 * fails and reports nothing. */
void mm_interpreter_set_progress(mm_interpreter *vm, mm_progress progress);

/* One run of one function, at width 1, on a stack of matrices whose bottom is `matrix`. */
typedef struct mm_activation {
    uint32_t function;
    const mm_value *operands; /* as many as it takes */
    uint64_t self;
    uint64_t other;
    mm_affine matrix; /* in and out */
    mm_value result;  /* out */
} mm_activation;

/* An operation may call this, as `spawn` does. False after a run-time error, which is reported with
 * its chain of calls; nothing more may run until the next mm_interpreter_begin(). */
bool mm_interpreter_run(mm_interpreter *vm, mm_activation *activation);

/* A variable at the present time. False after a run-time error. */
bool mm_interpreter_variable(mm_interpreter *vm, uint32_t var_id, mm_value *value);

/* Draws the top level and then every actor into `frame`, and passes its prints to the host. False
 * after a run-time error: the first in program order. The frame points into the interpreter, and
 * must not be read once that is freed. */
bool mm_interpreter_draw(mm_interpreter *vm, mm_frame *frame);

/* ---- For operations ---- */

/* Reports a run-time error at the running instruction, or between runs at the last one that ran,
 * and returns false. */
bool mm_interpreter_fail(mm_interpreter *vm, const char *format, ...) MM_PRINTF(2);
bool mm_interpreter_fail_limit(mm_interpreter *vm, mm_limit limit);

/* Counts work, such as ray tests, against the budget. False, after failing, once that is spent. */
bool mm_interpreter_spend(mm_interpreter *vm, uint64_t instructions);

/* What has been spent since mm_interpreter_begin(). */
uint64_t mm_interpreter_spent(const mm_interpreter *vm);

/* The stack of matrices, at width 1, counted from 0 through all running activations. The next
 * activation's bottom will be at level mm_interpreter_depth(). */
size_t mm_interpreter_depth(const mm_interpreter *vm);
mm_affine mm_interpreter_matrix(const mm_interpreter *vm, size_t level);
void mm_interpreter_set_matrix(mm_interpreter *vm, size_t level, const mm_affine *matrix);

/* ---- Watching a frame being drawn ---- */

typedef struct mm_step {
    const mm_interpreter *interpreter; /* for the stack of matrices and mm_interpreter_path() */
    uint32_t pc;
    uint64_t actor;
    const mm_joint *joint; /* the current one, or NULL */
    size_t draw_count;     /* so far, this step's included */
    size_t joint_count;
    size_t call_depth;
    bool is_in_tick; /* and not in a frame, so there are no draws or joints */
} mm_step;

/* Called after each opcode of MM_FORM_INSTRUCTION, each `set` and SPAWN, and each block that draws
 * a mesh; and before each other block, and each CALL of a def. Not inside a variable or a muted
 * body. */
typedef void mm_observer(const mm_step *step, void *user);

/* For an observer that `sees_locals`. Writes up to `capacity` of the running function's operands
 * and locals, numbered as LOCAL numbers them, and returns how many there are. */
size_t mm_interpreter_locals(const mm_interpreter *vm, mm_value *out, size_t capacity);

/* A call or loop that the running instruction is inside. */
typedef struct mm_path_entry {
    uint32_t pc;    /* a CALL, REPEAT or EACH */
    uint64_t round; /* the round, or the actor's id; 0 for a call */
} mm_path_entry;

/* Writes up to `capacity` entries, outermost first, and returns how many there are. With the actor
 * and the pc, they tell one draw from every other, in any frame. */
size_t mm_interpreter_path(const mm_interpreter *vm, mm_path_entry *out, size_t capacity);

/* ---- How frames are drawn. No choice here changes a bit of the result. ---- */

/* Zeroed, it asks for every lane, one thread, the best instruction set and no observer. */
typedef struct mm_tuning {
    int width;
    int threads;
    mm_isa isa;            /* one that the processor lacks gives way to the best that it has */
    bool sees_locals;      /* the observer does, from the next mm_interpreter_begin() */
    bool sees_ticks;       /* the observer is called for every run, and not only while drawing */
    mm_observer *observer; /* it makes the width 1, and nothing is inlined or fused */
    void *user;
} mm_tuning;

void mm_interpreter_tune(mm_interpreter *vm, const mm_tuning *tuning);

#endif
