#include "render/studio/describe.h"

#include "vm/base/number.h"
#include "vm/maths/maths.h"

#include <stdio.h>

mm_phrase mm_phrase_of(const char *format, ...) {
    mm_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

mm_phrase mm_phrase_number(double value) {
    const double size = fabs(value);
    if (!isfinite(value)) {
        return mm_phrase_of("%s", isnan(value) ? "none" : value < 0 ? "-inf" : "inf");
    }
    if (size < 1e5) {
        return mm_phrase_of("%s", mm_number_fixed(value, size < 1e3 ? 3 : 1).text);
    }
    const int power = (int)floor(log10(size));
    return mm_phrase_of("%se%d", mm_number_fixed(value / pow(10, power), 1).text, power);
}

mm_phrase mm_phrase_point(mm_vector point) {
    return mm_phrase_of("%s, %s, %s", mm_phrase_number(point.x).text,
                        mm_phrase_number(point.y).text, mm_phrase_number(point.z).text);
}

mm_phrase mm_phrase_place(const mm_program *program, uint32_t pc) {
    const mm_place place = program->places.items[pc];
    if (place.source == 0) {
        return mm_phrase_of("line %u", (unsigned)place.line);
    }
    return mm_phrase_of("%s:%u", program->sources.items[place.source].name, (unsigned)place.line);
}

static mm_phrase describe_array(const mm_program *program, mm_value handle) {
    for (size_t i = 0; i < program->array_names.count; i++) {
        if (program->array_names.items[i].handle.number == handle.number) {
            return mm_phrase_of("%.22s[]", program->array_names.items[i].name);
        }
    }
    return mm_phrase_of("array of %u", (unsigned)mm_array_span_of(handle).count);
}

mm_phrase mm_phrase_value(const mm_program *program, mm_value value) {
    const char *name = mm_program_handle_name(program, value);
    if (value.kind == MM_NUMBER) {
        return mm_phrase_number(value.number);
    }
    if (value.kind == MM_ARRAY_HANDLE) {
        return describe_array(program, value);
    }
    if (value.kind == MM_ACTOR) {
        return mm_phrase_of("actor %llu", (unsigned long long)mm_handle_index(value));
    }
    return mm_phrase_of("%.24s", name ? name : "none");
}

mm_phrase mm_phrase_element(const char *name, uint32_t element) {
    if (element == MM_NO_INDEX) {
        return mm_phrase_of("%s", name);
    }
    return mm_phrase_of("%.*s[%u]", (int)strcspn(name, "["), name, (unsigned)element);
}

mm_phrase mm_phrase_state(const mm_program *program, uint32_t state) {
    const char *name = program->states.items[state];
    uint32_t first = state;
    while (first > 0 && strcmp(program->states.items[first - 1], name) == 0) {
        first--;
    }
    return mm_phrase_element(name, strchr(name, '[') ? state - first : MM_NO_INDEX);
}

mm_phrase mm_phrase_speed(double speed) {
    return speed < 1 ? mm_phrase_of("1/%d×", (int)(1 / speed)) : mm_phrase_of("%d×", (int)speed);
}

const char *mm_variable_form_name(const mm_variable *variable) {
    static const char *const names[] = {[MM_VARIABLE_FORMULA] = "",
                                        [MM_VARIABLE_SUPPLIED] = "supplied",
                                        [MM_VARIABLE_PARAM] = "param",
                                        [MM_VARIABLE_TRACK] = "track"};
    return names[variable->form];
}

int mm_joint_depth(const mm_joint *joint, int most) {
    int depth = 0;
    for (; joint->parent && depth < most; joint = joint->parent) {
        depth++;
    }
    return depth;
}

/* ---- The debugger ---- */

const char *mm_phase_name(mm_phase phase) {
    static const char *const names[MM_PHASE_COUNT] = {"Drawing", "Next tick", "Start"};
    return names[phase];
}

const char *mm_value_group_name(mm_value_group group) {
    static const char *const names[] = {"Locals", "This actor", "State", "Constant arrays"};
    return names[group];
}

static bool is_set(mm_opcode op) {
    return op == MM_OP_SET_LOCAL || op == MM_OP_SET_STATE || op == MM_OP_SET_FIELD ||
           op == MM_OP_SET_ELEMENT;
}

static mm_phrase explain_factor(mm_instruction instruction, const mm_affine *factor) {
    if (instruction.op != MM_OP_ROTATE_AXIS && instruction.op != MM_OP_HINGE_AXIS) {
        return mm_phrase_of("new top = old top × this matrix:");
    }
    const uint32_t from = (instruction.immediate + 1) % 3;
    const uint32_t to = (instruction.immediate + 2) % 3;
    const double angle = mm_atan2(factor->row[to][from], factor->row[from][from]);
    return mm_phrase_of("new top = old top × %s° about %c:",
                        mm_number_fixed(angle * 180 / MM_PI, 1).text, "xyz"[instruction.immediate]);
}

static const char *explain_plainly(mm_opcode op) {
    switch (op) {
    case MM_OP_PUSH:
        return "Copied the top matrix. Transforms now change the copy, and pop throws it away.";
    case MM_OP_POP:
        return "Threw the top matrix away. The one that push saved is the top again.";
    case MM_OP_CALL:
        return "About to run this def on the top matrix. Step into it, or over it.";
    case MM_OP_IF:
        return "About to choose which instructions run.";
    case MM_OP_REPEAT:
    case MM_OP_EACH:
        return "About to start the loop.";
    case MM_OP_REACH:
        return "About to find the angles that bring the joint to its goal. Each hinge shows its "
               "own.";
    default:
        if (is_set(op)) {
            return "Set a value. The page of values marks it, if it has changed.";
        }
        return mm_step_draws(op) ? "Drew a shape. The top matrix takes its corners to the world."
                                 : mm_opcode_describe(op)->help;
    }
}

mm_step_description mm_describe_step(const mm_stepper *stepper, const mm_program *program) {
    const mm_instruction instruction = program->code.items[stepper->pc];
    const mm_opcode_info *info = mm_opcode_describe(instruction.op);
    const char *name = instruction.op == MM_OP_CALL
                           ? program->functions.items[instruction.immediate].name
                       : is_set(instruction.op) ? "set"
                                                : info->name;
    mm_step_description step = {
        .heading = mm_phrase_of("%s, %s", name, mm_phrase_place(program, stepper->pc).text),
        .moves = (info->effects & MM_EFFECT_MOVES) != 0,
        .is_shape = mm_step_draws(instruction.op)};
    step.has_factor = mm_stepper_factor(stepper, program, &step.factor);
    step.explanation = step.has_factor ? explain_factor(instruction, &step.factor)
                                       : mm_phrase_of("%s", explain_plainly(instruction.op));
    return step;
}

mm_call_description mm_describe_call(const mm_stepper *stepper, const mm_program *program,
                                     size_t row) {
    const mm_path_entry call = row == 0 ? (mm_path_entry){.pc = stepper->pc}
                                        : stepper->path.items[stepper->path.count - row];
    const mm_opcode op = program->code.items[call.pc].op;
    if (row == 0 || op == MM_OP_CALL) {
        return (mm_call_description){
            mm_phrase_of("%s", mm_program_function_at(program, call.pc)->name), call.pc};
    }
    const char *loop = op == MM_OP_REPEAT ? "repeat, round" : "each, actor";
    return (mm_call_description){mm_phrase_of("%s %llu", loop, (unsigned long long)call.round),
                                 call.pc};
}
