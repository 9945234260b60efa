/* The inside of a program. The assembler and the loader fill one in, starting from
 * mm_program_new(), and mm_program_verify() makes it fit to run. Fields marked "derived" are the
 * verifier's, and no part of a .mmb. */
#ifndef MM_PROGRAM_PROGRAM_H
#define MM_PROGRAM_PROGRAM_H

#include "vm/base/arena.h"
#include "vm/base/report.h"
#include "vm/program/assets.h"
#include "vm/program/opcodes.h"

#include <motionmachine/program.h>

typedef struct mm_source {
    const char *name; /* relative to the main file's folder, or std/NAME */
    const char *path; /* for messages, as the user would write it; not saved, and may be NULL */
    const char *text; /* decoded; NULL if stripped */
    size_t size;
} mm_source;

/* Lines and columns count from 1; a column counts characters. */
typedef struct mm_place {
    uint32_t source;
    uint32_t line;
    uint32_t column;
} mm_place;

typedef struct mm_instruction {
    uint16_t op;    /* an mm_opcode */
    uint16_t count; /* how many of the table's operands it takes from the stack */
    uint32_t immediate;
    uint32_t link; /* derived. For IF, SELECT and ELSE, where the arm's ELSE or END is; for REPEAT,
                      its index in `loops`; for EACH, its END; for END, where its block starts */
} mm_instruction;

enum {
    MM_SHAPE_OPERANDS = 6
};

/* A shape's operands, defaults filled in. A texture or mesh is its index, or -1 for none. */
typedef struct mm_operands {
    float at[MM_SHAPE_OPERANDS];
} mm_operands;

/* Functions lie end to end in the code, in order, and each ends with its only RETURN. */
typedef struct mm_function {
    const char *name; /* as a chain of calls shows it: "leg", "on tick of mouse" */
    uint32_t first;
    uint32_t length;
    uint32_t operand_count;
    bool has_result;
    uint32_t most_values; /* derived: the deepest that its own values go */
    bool reachable;       /* derived: from the top level, a handler or a variable */
    bool evaluates;       /* derived: it may run `eval` */
    uint32_t cost;        /* derived: a guess at the instructions in one call */
} mm_function;

/* These numbers are stored in .mmb files. */
typedef enum mm_variable_form {
    MM_VARIABLE_FORMULA,
    MM_VARIABLE_SUPPLIED,
    MM_VARIABLE_PARAM,
    MM_VARIABLE_TRACK
} mm_variable_form;

typedef enum mm_curve {
    MM_CURVE_LINEAR,
    MM_CURVE_STEP,
    MM_CURVE_SMOOTH
} mm_curve;

typedef struct mm_track {
    mm_curve curve;
    bool loops;
    size_t key_count;    /* 1 or more */
    double every;        /* the spacing, if `times` is NULL */
    const double *times; /* finite, and rising strictly */
    const double *values;
    const double *slopes; /* derived, for a smooth curve */
} mm_track;

typedef struct mm_variable {
    const char *name;
    mm_place place;
    mm_variable_form form;
    uint32_t function; /* of a formula: no operands and a result. TIME gives it its time */
    double initial;    /* of a param, with its slider's ends */
    double low;
    double high;
    mm_track track;
} mm_variable;

/* The fields of every actor. A program's own follow, from MM_FIELD_OWN. */
typedef enum mm_field {
    MM_FIELD_X,
    MM_FIELD_Y,
    MM_FIELD_Z,
    MM_FIELD_VX,
    MM_FIELD_VY,
    MM_FIELD_VZ,
    MM_FIELD_AGE,
    MM_FIELD_OWN
} mm_field;

typedef enum mm_handler {
    MM_ON_START, /* for an actor, it first sets the fields that are not operands */
    MM_ON_TICK,
    MM_ON_DRAW,
    MM_ON_COLLIDE,
    MM_ON_BODY, /* runs BODY */
    MM_HANDLER_COUNT
} mm_handler;

typedef struct mm_actor_kind {
    const char *name;
    uint32_t operand_count; /* its first fields, which SPAWN takes */
    uint32_t field_count;
    const uint32_t *fields;              /* distinct, each MM_FIELD_OWN or more */
    uint32_t handlers[MM_HANDLER_COUNT]; /* functions of no operand or result, or MM_NO_INDEX */
} mm_actor_kind;

/* Derived: what is known of a `repeat`. */
typedef struct mm_loop {
    uint32_t start; /* its REPEAT and END */
    uint32_t end;
    uint32_t obstacle; /* the instruction that makes a round depend on the one before, by changing
                          the matrix or paint outside any push; MM_NO_INDEX if there is none */
    uint32_t cost;     /* a guess at the instructions in one round */
    bool nests;        /* a round may run another repeat */
    bool evaluates;    /* a round may run `eval` */
    bool drawn;        /* drawing may run it; only then can it use lanes */
} mm_loop;

/* These two are for the debugger. Only the assembler knows them, and a .mmb has none. */
typedef struct mm_local_name {
    const char *name;
    uint32_t slot;  /* LOCAL's immediate */
    uint32_t first; /* it is in scope from this instruction up to `end` */
    uint32_t end;
} mm_local_name;

typedef struct mm_array_name {
    const char *name;
    mm_value handle;
} mm_array_name;

struct mm_program {
    mm_arena arena; /* holds every string, track and field list that the arrays point to */

    MM_ARRAY(mm_source) sources; /* the main file first */
    MM_ARRAY(mm_instruction) code;
    MM_ARRAY(mm_place) places; /* one for each instruction */
    MM_ARRAY(mm_function) functions;
    MM_ARRAY(mm_value) constants; /* of any kind but MM_ACTOR */
    MM_ARRAY(const char *) strings;
    MM_ARRAY(mm_variable) variables;
    MM_ARRAY(const char *) states; /* the names of global state */
    MM_ARRAY(const char *) fields; /* the names of fields, from MM_FIELD_OWN on */
    MM_ARRAY(mm_actor_kind) kinds;
    MM_ARRAY(mm_texture) textures;
    MM_ARRAY(mm_mesh) meshes;
    MM_ARRAY(mm_local_name) local_names;
    MM_ARRAY(mm_array_name) array_names;
    double duration;

    /* Functions of no operand or result, or MM_NO_INDEX. */
    uint32_t draw;       /* the top-level instructions. It alone may leave a push open */
    uint32_t initialise; /* gives global state its first values, once, before `start` */
    uint32_t start;
    uint32_t tick;

    MM_ARRAY(mm_loop) loops; /* derived */
    MM_ARRAY(double) slopes; /* derived: those of every track */
};

/* An empty program, of the default duration. NULL when memory runs out. */
mm_program *mm_program_new(void);

/* Checks every rule that running it relies on, assets included, and fills in what is derived. It
 * may be called again after a change. False, with the cause in `report` under `name`, if not. */
bool mm_program_verify(mm_program *program, const char *name, mm_report *report);

/* For messages; it searches the source for the line. */
mm_location mm_program_locate(const mm_program *program, mm_place place);

/* The function that holds an instruction. */
const mm_function *mm_program_function_at(const mm_program *program, uint32_t pc);

/* The name of a built-in field or one of the program's. */
const char *mm_program_field_name(const mm_program *program, uint32_t field);

/* The text of a string, or the name of an asset. NULL for any other value. */
const char *mm_program_handle_name(const mm_program *program, mm_value handle);

/* Where a kind keeps one of the program's fields, or MM_NO_INDEX. */
uint32_t mm_kind_field_slot(const mm_actor_kind *kind, uint32_t field);

static inline double mm_track_key_time(const mm_track *track, size_t key) {
    return track->times ? track->times[key] : (double)key * track->every;
}

#endif
