#include "vm/verifier/verifier.h"

#include <limits.h>
#include <math.h>

static bool is_index(double number, size_t count) {
    return number >= 0 && number < (double)count && number == floor(number) && !signbit(number);
}

static bool is_array(const mm_program *program, mm_value value) {
    if (!(value.number >= 0 && value.number < 0x1p53 && value.number == floor(value.number))) {
        return false;
    }
    const mm_array_span span = mm_array_span_of(value);
    return span.count > 0 && (uint64_t)span.first + span.count <=
                                 (span.is_state ? program->states.count : program->constants.count);
}

static bool is_constant(const mm_program *program, mm_value value) {
    switch (value.kind) {
    case MM_NUMBER:
        return true;
    case MM_NONE:
        return is_index(value.number, 1);
    case MM_STRING:
        return is_index(value.number, program->strings.count);
    case MM_TEXTURE:
        return is_index(value.number, program->textures.count);
    case MM_MESH:
        return is_index(value.number, program->meshes.count);
    case MM_TERRAIN:
        return is_index(value.number, program->meshes.count) &&
               program->meshes.items[mm_handle_index(value)].terrain.cells > 0;
    case MM_ARRAY_HANDLE:
        return is_array(program, value);
    default:
        return false;
    }
}

static bool verify_constants(const mm_verifier *verifier) {
    const mm_program *program = verifier->program;
    for (size_t i = 0; i < program->constants.count; i++) {
        if (!is_constant(program, program->constants.items[i])) {
            return mm_refuse(verifier, "constant %zu is a handle to nothing", i);
        }
    }
    return true;
}

static bool verify_layout(const mm_verifier *verifier) {
    const mm_program *program = verifier->program;
    if (program->code.count > INT_MAX || program->variables.count > INT_MAX) {
        return mm_refuse(verifier, "it is too large");
    }
    if (program->places.count != program->code.count) {
        return mm_refuse(verifier, "each instruction needs one place in the source");
    }
    for (uint32_t pc = 0; pc < program->code.count; pc++) {
        if (program->places.items[pc].source >= program->sources.count) {
            return mm_refuse_instruction(verifier, pc, "is placed in an unknown source file");
        }
    }
    size_t next = 0;
    for (size_t i = 0; i < program->functions.count; i++) {
        const mm_function *function = &program->functions.items[i];
        if (function->first != next || function->length == 0 ||
            function->operand_count > MM_MOST_OPERANDS) {
            return mm_refuse(verifier, "function %zu is misplaced, empty or has too many operands",
                             i);
        }
        next += function->length;
    }
    return next == program->code.count || mm_refuse(verifier, "its functions do not fill its code");
}

static bool is_entry(const mm_program *program, uint32_t index, bool has_result) {
    return index < program->functions.count && program->functions.items[index].operand_count == 0 &&
           program->functions.items[index].has_result == has_result;
}

/* Only the top level's drawing may leave a push open, so it cannot double as a handler. */
static bool is_handler(const mm_program *program, uint32_t index) {
    return index == MM_NO_INDEX || (is_entry(program, index, false) && index != program->draw);
}

static bool is_track(const mm_track *track) {
    if (track->key_count == 0 || track->key_count > INT_MAX ||
        (unsigned)track->curve > MM_CURVE_SMOOTH || (!track->times && !(track->every > 0))) {
        return false;
    }
    for (size_t key = 0; key < track->key_count; key++) {
        const double time = mm_track_key_time(track, key);
        if (!isfinite(time) || !isfinite(track->values[key]) ||
            (key > 0 && time <= mm_track_key_time(track, key - 1))) {
            return false;
        }
    }
    return true;
}

static bool is_variable(const mm_program *program, const mm_variable *variable) {
    if (variable->place.source >= program->sources.count) {
        return false;
    }
    switch (variable->form) {
    case MM_VARIABLE_FORMULA:
        return is_entry(program, variable->function, true);
    case MM_VARIABLE_SUPPLIED:
        return true;
    case MM_VARIABLE_PARAM:
        return isfinite(variable->initial) && isfinite(variable->low) && isfinite(variable->high);
    case MM_VARIABLE_TRACK:
        return is_track(&variable->track);
    default:
        return false;
    }
}

static bool verify_variables(const mm_verifier *verifier) {
    const mm_program *program = verifier->program;
    for (size_t i = 0; i < program->variables.count; i++) {
        if (!is_variable(program, &program->variables.items[i])) {
            return mm_refuse(verifier, "variable %zu has an unsound formula, range or track", i);
        }
    }
    return true;
}

/* `last_user` has, for each of the program's fields, the last kind that was seen to have it. */
static bool is_kind(const mm_program *program, const mm_actor_kind *kind,
                    const mm_actor_kind **last_user) {
    for (size_t handler = 0; handler < MM_HANDLER_COUNT; handler++) {
        if (!is_handler(program, kind->handlers[handler])) {
            return false;
        }
    }
    for (uint32_t slot = 0; slot < kind->field_count; slot++) {
        const uint32_t own = kind->fields[slot] - MM_FIELD_OWN;
        if (own >= program->fields.count || last_user[own] == kind) {
            return false;
        }
        last_user[own] = kind;
    }
    return kind->operand_count <= kind->field_count;
}

static bool verify_kinds(const mm_verifier *verifier) {
    const mm_program *program = verifier->program;
    const mm_actor_kind **last_user = calloc(program->fields.count + 1, sizeof *last_user);
    if (!last_user) {
        return mm_report_no_memory(verifier->report);
    }
    size_t sound = 0;
    while (sound < program->kinds.count &&
           is_kind(program, &program->kinds.items[sound], last_user)) {
        sound++;
    }
    free(last_user);
    return sound == program->kinds.count ||
           mm_refuse(verifier, "actor kind %zu has an unsound field or handler", sound);
}

static bool verify_top_level(const mm_verifier *verifier) {
    const mm_program *program = verifier->program;
    if (!(program->duration >= 0 && isfinite(program->duration))) {
        return mm_refuse(verifier, "its duration is negative or not finite");
    }
    if ((program->draw != MM_NO_INDEX && !is_entry(program, program->draw, false)) ||
        !is_handler(program, program->initialise) || !is_handler(program, program->start) ||
        !is_handler(program, program->tick)) {
        return mm_refuse(verifier, "its top level has an unsound handler");
    }
    return true;
}

bool mm_verify_tables(const mm_verifier *verifier) {
    return verify_layout(verifier) && verify_constants(verifier) && verify_variables(verifier) &&
           verify_kinds(verifier) && verify_top_level(verifier);
}
