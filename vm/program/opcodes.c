#include "vm/program/opcodes.h"

#include <string.h>

/* Short names for the table's effects column. */
enum {
    MATHS = MM_EFFECT_MATHS,
    MOVES = MM_EFFECT_MOVES,
    PAINTS = MM_EFFECT_PAINTS,
    SHAPE = MM_EFFECT_SHAPE,
    HOSTED = MM_EFFECT_HOSTED,
    READS_MATRIX = MM_EFFECT_READS_MATRIX,
    BLOCK = MM_EFFECT_BLOCK,
    BODY = MM_EFFECT_BLOCK | MM_EFFECT_BODY
};

static const mm_opcode_info table[] = {
#define MM_OPCODE(id, name, form, immediate, operands, result, places, effects, usage, help)       \
    {name,   MM_FORM_##form, MM_IMMEDIATE_##immediate, operands,                                   \
     result, MM_IN_##places, (mm_effects)(effects),    usage,                                      \
     help},
#include "vm/program/opcode_table.h"
#undef MM_OPCODE
};

const mm_opcode_info *mm_opcode_describe(mm_opcode op) {
    return &table[op];
}

static bool is_letter(char character) {
    return character != '|' && character != '*';
}

bool mm_opcode_takes(mm_opcode op, size_t count) {
    const char *operands = table[op].operands;
    const char *optional = strchr(operands, '|');
    const bool ends_anywhere = optional && !strchr(optional + 1, '|');
    const char *at = operands;
    size_t taken = 0;
    for (; *at != '\0' && taken < count; at++) {
        if (*at == '*') {
            return count <= MM_MOST_OPERANDS;
        }
        taken += is_letter(*at);
    }
    return taken == count && (*at == '\0' || *at == '|' || (ends_anywhere && at > optional));
}

size_t mm_opcode_letter_count(mm_opcode op) {
    size_t count = 0;
    for (const char *at = table[op].operands; *at != '\0'; at++) {
        count += is_letter(*at);
    }
    return count;
}

char mm_opcode_letter(mm_opcode op, size_t operand) {
    char letter = 'v';
    for (const char *at = table[op].operands; *at != '\0'; at++) {
        if (is_letter(*at)) {
            letter = *at;
            if (operand-- == 0) {
                break;
            }
        }
    }
    return letter;
}

bool mm_letter_accepts(char letter, mm_kind kind) {
    switch (letter) {
    case 'n':
        return kind == MM_NUMBER;
    case 's':
        return kind == MM_STRING;
    case 't':
        return kind == MM_TEXTURE || kind == MM_NONE;
    case 'm':
        return kind == MM_MESH || kind == MM_TERRAIN;
    case 'g':
        return kind == MM_TERRAIN;
    case 'a':
        return kind == MM_ACTOR || kind == MM_NONE;
    case 'r':
        return kind == MM_ARRAY_HANDLE;
    case 'b':
        return kind == MM_STRING || kind == MM_NUMBER;
    case 'o':
        return kind == MM_NONE;
    default:
        return true;
    }
}

const char *mm_letter_name(char letter) {
    static const char letters_by_kind[] = "nostmgar";
    if (letter == 'b') {
        return "a name or a number";
    }
    const char *found = strchr(letters_by_kind, letter);
    return found && letter != '\0' ? mm_kind_name((mm_kind)(found - letters_by_kind)) : "a value";
}

const char *mm_kind_name(mm_kind kind) {
    static const char *const names[] = {"a number", "none",      "a string", "a texture",
                                        "a mesh",   "a terrain", "an actor", "an array"};
    return names[kind];
}
