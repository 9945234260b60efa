/* What runs. Stored bytecode is a stack machine's, which is small and easy to verify. Before a
 * function first runs it is translated into a routine, in which nothing is pushed or popped: each
 * value has a fixed place in the routine's frame, and each op names the places that it reads.
 *
 *   rotate x 2*a + t       CONSTANT 2, LOCAL a, MULTIPLY,       1 = MULTIPLY 2, [0]
 *                          TIME, ADD, ROTATE_AXIS               2 = TIME
 *                                                               2 = ADD [1], [2]
 *                                                               ROTATE_AXIS [2]
 */
#ifndef MM_TRANSLATOR_ROUTINE_H
#define MM_TRANSLATOR_ROUTINE_H

#include "vm/lanes/sequence.h"
#include "vm/lanes/slot.h"
#include "vm/program/fused.h"

/* A function has a routine for each mode that it runs in. */
typedef enum mm_mode {
    /* An op for each instruction that can be watched or can fail, in the same order. */
    MM_MODE_EXACT = 0,
    /* For drawing only. It gives the same frame, and fails if the exact routine would, but cannot
     * say where or why. It may also fail when it is merely near a limit. */
    MM_MODE_OPTIMISED = 1,
    /* What an optimised routine may take for granted, or must allow for. */
    MM_MODE_NUMBERS = 2,     /* its operands are all numbers */
    MM_MODE_IN_VARIABLE = 4, /* it is part of a variable's formula, so `eval` may be running it */
    /* As exact, and it keeps a copy of each local for a debugger. */
    MM_MODE_WATCHED = 8
} mm_mode;

typedef struct mm_input {
    mm_slot constant;
    uint32_t place; /* MM_NO_INDEX for a constant */
} mm_input;

struct mm_interpreter;
typedef struct mm_op mm_op;

/* Carries out an op. False stops the run: after a fault, or because the run is over. */
typedef bool mm_handler_function(struct mm_interpreter *vm, const mm_op *op);

/* Places from this one up share the last bit of a set of places. */
enum {
    MM_HIGH_PLACES = 63
};

/* The ops of a block are linked:
 *
 *   IF, SELECT     jump to their ELSE, or else their END
 *   ELSE           jumps to its END
 *   REPEAT, EACH   jump to their END. Their result is the round or the actor
 *   with a BODY    jump to their END. The result of a SURFACE or CURVE is U; that of the op after a
 *                  SURFACE, which does nothing, is V
 *   END            jumps to the op that opened the block. That of a SELECT has the values of both
 *                  arms as its inputs, and that of a loop has its locals, and then any count
 */
struct mm_op {
    mm_handler_function *run; /* left for the interpreter to fill in */
    const mm_input *inputs;
    uint16_t opcode;    /* an mm_opcode, or one of vm/program/fused.h */
    uint16_t count;     /* of its instruction's operands, which are its first inputs */
    uint32_t immediate; /* its instruction's; for a loop, its index in the program's loops */
    uint32_t result;    /* a place */
    uint32_t cost;      /* the instructions that it pays for, in each lane */
    union {
        const mm_op *jump;
        const mm_sequence *sequence;
    };
    union {
        uint64_t live_places; /* of a loop: those whose values are still needed */
        struct {
            mm_mode mode;
            uint32_t inlined_depth; /* the calls around it that were inlined */
        } call;
    };
    uint32_t pc;
    uint32_t local_count; /* of a watched op in a watched routine */
};

/* When a debugger stops at an op. */
typedef enum mm_watch {
    MM_UNWATCHED,
    MM_WATCHED_BEFORE,
    MM_WATCHED_AFTER
} mm_watch;

mm_watch mm_op_watch(const mm_program *program, const mm_op *op);

typedef struct mm_routine {
    mm_op *ops;
    uint32_t op_count;
    uint32_t place_count;   /* its operands have the first places */
    uint32_t slot_count;    /* those, and room above them for the inputs of any op */
    uint32_t inlined_depth; /* the most inlined calls that lie inside one another */
    uint32_t first_watched; /* the place of its copy of local 0, if it is watched */
    mm_mode mode;
    struct mm_routine *next; /* of the same function */
} mm_routine;

#endif
