/* The words and numbers that panels show. */
#ifndef MM_RENDER_STUDIO_DESCRIBE_H
#define MM_RENDER_STUDIO_DESCRIBE_H

#include "render/studio/stepper.h"

/* Returned by value; a longer text is cut short. */
typedef struct mm_phrase {
    char text[200];
} mm_phrase;

mm_phrase mm_phrase_of(const char *format, ...) MM_PRINTF(1);

/* In at most eight characters, with three decimals where they fit. */
mm_phrase mm_phrase_number(double value);
mm_phrase mm_phrase_point(mm_vector point);

/* "line 12", and the file's name if it is not the main one. */
mm_phrase mm_phrase_place(const mm_program *program, uint32_t pc);

/* A number, an actor, or the name of an asset or an array. */
mm_phrase mm_phrase_value(const mm_program *program, mm_value value);

/* "best[2]" for an element, and otherwise the name alone. */
mm_phrase mm_phrase_element(const char *name, uint32_t element);
mm_phrase mm_phrase_state(const mm_program *program, uint32_t state);

/* "2×" or "1/4×". */
mm_phrase mm_phrase_speed(double speed);

/* "param", "track" or "supplied"; nothing for a formula. */
const char *mm_variable_form_name(const mm_variable *variable);

/* How many joints it hangs from, up to `most`. */
int mm_joint_depth(const mm_joint *joint, int most);

/* ---- The debugger. The stepper has a step. ---- */

/* For buttons and headings: "Next tick", "Locals". */
const char *mm_phase_name(mm_phase phase);
const char *mm_value_group_name(mm_value_group group);

typedef struct mm_step_description {
    mm_phrase heading; /* "rotate, line 12" */
    mm_phrase explanation;
    bool moves; /* it changed the top matrix, from the stepper's `before` */
    bool has_factor;
    mm_affine factor; /* that it multiplied the top matrix by */
    bool is_shape;
} mm_step_description;

mm_step_description mm_describe_step(const mm_stepper *stepper, const mm_program *program);

/* A row of the chain of calls. */
typedef struct mm_call_description {
    mm_phrase name; /* of a def, or "repeat, round 3" */
    uint32_t pc;
} mm_call_description;

/* Row 0 is the step itself, and rows up to path.count are the calls and loops around it. */
mm_call_description mm_describe_call(const mm_stepper *stepper, const mm_program *program,
                                     size_t row);

#endif
