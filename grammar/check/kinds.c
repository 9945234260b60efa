#include "grammar/check/kinds.h"

#include "vm/base/number.h"
#include "vm/interpreter/template.h"
#include "vm/maths/maths.h"
#include "vm/world/keys.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_DEGREES = 15, /* few people mean so many whole radians */
    BRIGHTEST_LIGHT = 16,
    FULL_BYTE = 255
};

mm_kinds mm_letter_kinds(char letter) {
    if (letter == 'n') {
        return mm_kinds_of(MM_NUMBER);
    }
    mm_kinds kinds = 0;
    for (mm_kind kind = 0; kind < MM_KIND_COUNT; kind++) {
        kinds |= mm_letter_accepts(letter, kind) ? mm_kinds_of(kind) : 0;
    }
    return kinds;
}

static mm_role role_of(mm_opcode op, size_t operand) {
    switch (op) {
    case MM_OP_ROTATE_AXIS:
    case MM_OP_HINGE_AXIS:
    case MM_OP_CAMERA:
        return MM_ROLE_ANGLE;
    case MM_OP_ROTATE:
    case MM_OP_HINGE:
        return operand >= 3 ? MM_ROLE_ANGLE : MM_ROLE_PLAIN;
    case MM_OP_SPOT_LIGHT:
        return operand == 4 ? MM_ROLE_ANGLE : MM_ROLE_PLAIN;
    case MM_OP_COLOR:
    case MM_OP_SKY:
        return MM_ROLE_COLOR;
    case MM_OP_FOG:
        return operand < 3 ? MM_ROLE_COLOR : MM_ROLE_PLAIN;
    case MM_OP_LIGHT:
    case MM_OP_AMBIENT:
        return MM_ROLE_LIGHT;
    default:
        return MM_ROLE_PLAIN;
    }
}

mm_demand mm_operand_demand(mm_opcode op, size_t operand) {
    return (mm_demand){mm_opcode_letter(op, operand), role_of(op, operand)};
}

static const char *advice_for(char letter, mm_kind found, bool joins) {
    if (found == MM_STRING && (letter == 't' || letter == 'm')) {
        return letter == 't' ? "; declare the file first, with: texture NAME = \"FILE\""
                             : "; declare the file first, with: mesh NAME = \"FILE\"";
    }
    if (found == MM_ARRAY_HANDLE) {
        return "; for one of its elements write: NAME[I]";
    }
    return letter == 's' || (found == MM_STRING && joins)
               ? "; values fill a string's {}, as in: \"score {}\", score"
               : "";
}

void mm_check_kind(mm_assembly *assembly, const mm_node *operand, mm_kinds kinds, char letter,
                   const char *taker) {
    if (kinds & mm_letter_kinds(letter)) {
        return;
    }
    mm_kind found = MM_KIND_COUNT - 1;
    while (!(kinds & mm_kinds_of(found))) {
        found--;
    }
    mm_error_at(assembly, mm_node_start(operand), "'%s' needs %s here, not %s%s", taker,
                mm_letter_name(letter), mm_kind_name(found),
                advice_for(letter, found, strcmp(taker, "+") == 0));
}

/* Only a number that is written out, and alone, can be put right by what follows it. */
static void offer_suffix(mm_assembly *assembly, mm_place place, const char *number,
                         const char *suffix) {
    const char *text = mm_text_at(assembly, place);
    const size_t size = strlen(number);
    if (strncmp(text, number, size) == 0 &&
        strchr(",)#\n", text[size + strspn(text + size, " ")])) {
        mm_offer_fix(assembly, "%s%s", number, suffix);
    }
}

static bool check_angle(mm_assembly *assembly, mm_place place, double angle) {
    if (!(fabs(angle) >= LEAST_DEGREES && isfinite(angle) && angle == floor(angle))) {
        return false;
    }
    const mm_number_text written = mm_number_short(angle);
    mm_warning_at(assembly, place,
                  "angles are in radians, so %s is %s turns; for degrees write: %sdeg",
                  written.text, mm_number_fixed(angle / (2 * MM_PI), 1).text, written.text);
    offer_suffix(assembly, place, written.text, "deg");
    return true;
}

static bool check_color(mm_assembly *assembly, mm_place place, double value, double highest) {
    if (!(value < 0 || value > highest)) {
        return false;
    }
    const mm_number_text written = mm_number_short(value);
    const bool is_byte = value > 1 && value <= FULL_BYTE && value == floor(value);
    mm_warning_at(assembly, place, "a colour goes from 0 to 1, and this is %s%s%s%s", written.text,
                  is_byte ? "; on a scale of 255, write: " : "", is_byte ? written.text : "",
                  is_byte ? "/255" : "");
    if (is_byte) {
        offer_suffix(assembly, place, written.text, "/255");
    }
    return true;
}

bool mm_check_role(mm_assembly *assembly, const mm_node *operand, mm_role role) {
    if (role == MM_ROLE_PLAIN || !mm_node_is_number(operand)) {
        return false;
    }
    const double value = operand->value.number;
    return role == MM_ROLE_ANGLE ? check_angle(assembly, operand->place, value)
                                 : check_color(assembly, operand->place, value,
                                               role == MM_ROLE_LIGHT ? BRIGHTEST_LIGHT : 1);
}

/* The text of an operand that is a constant string, or NULL. */
static const char *text_of(const mm_assembly *assembly, const mm_node *operand) {
    return operand->type == MM_NODE_VALUE && operand->value.kind == MM_STRING
               ? mm_program_handle_name(assembly->program, operand->value)
               : NULL;
}

static void check_template(mm_assembly *assembly, const mm_node *operand) {
    const char *template = text_of(assembly, operand);
    const size_t given = mm_node_count(operand->next);
    size_t wanted = given;
    if (template && !mm_template_count(template, &wanted)) {
        mm_error_at(assembly, operand->place,
                    "a '{' starts {}, or {.2} for two decimals, and the values follow the string; "
                    "for a brace itself write: {{");
    } else if (wanted != given) {
        mm_error_at(assembly, operand->place, "this string has %zu {} to fill, but %zu value%s",
                    wanted, given, given == 1 ? " follows" : "s follow");
    }
}

static void check_key(mm_assembly *assembly, const mm_node *operand) {
    const char *name = text_of(assembly, operand);
    if (name && mm_key_find(name, strlen(name)) == MM_KEY_COUNT) {
        mm_error_at(assembly, operand->place, "unknown key \"%s\"; the keys are " MM_KEY_NAMES,
                    name);
    }
}

/* A sine has many uses, so only the angles of a protractor look like degrees. */
static void check_protractor(mm_assembly *assembly, const mm_node *operand) {
    if (mm_node_is_number(operand) && fabs(operand->value.number) <= 360 &&
        fmod(operand->value.number, LEAST_DEGREES) == 0) {
        check_angle(assembly, operand->place, operand->value.number);
    }
}

void mm_check_constants(mm_assembly *assembly, const mm_node *operation) {
    const mm_node *first = operation->operands;
    switch (operation->op) {
    case MM_OP_TEXT:
        check_template(assembly, first->next->next->next);
        break;
    case MM_OP_LABEL:
        check_template(assembly, first->next);
        break;
    case MM_OP_JOINT:
    case MM_OP_PRINT:
        check_template(assembly, first);
        break;
    case MM_OP_KEY:
    case MM_OP_PRESSED:
        check_key(assembly, first);
        break;
    case MM_OP_SIN:
    case MM_OP_COS:
    case MM_OP_TAN:
        check_protractor(assembly, first);
        break;
    default:
        break;
    }
}
