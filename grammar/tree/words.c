#include "grammar/tree/words.h"

#include "vm/base/text.h"
#include "vm/maths/maths.h"

#include <string.h>

enum {
    LONGEST_BUILTIN = 32
};

static const struct {
    const char *spelling;
    const char *form;
} keywords[] = {
#define X(id, spelling, form) {spelling, form},
    MM_STATEMENT_WORDS(X)
#undef X
};

static const struct {
    const char *spelling;
    mm_value value;
} constants[] = {{"pi", {MM_PI, MM_NUMBER}},
                 {"tau", {2 * MM_PI, MM_NUMBER}},
                 {"dt", {1.0 / 60, MM_NUMBER}},
                 {"none", {0, MM_NONE}}};

static void lower_case(const char *text, size_t size, char *out) {
    for (size_t i = 0; i < size; i++) {
        out[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    }
}

static mm_builtin *find_builtin(mm_vocabulary *vocabulary, const char *text, size_t size) {
    if (size > LONGEST_BUILTIN) {
        return &vocabulary->nothing;
    }
    char key[LONGEST_BUILTIN] = "";
    lower_case(text, size, key);
    const uint32_t index = mm_names_find(&vocabulary->builtin_index, key, size);
    return index == MM_NO_INDEX ? &vocabulary->nothing : vocabulary->builtins.items[index];
}

/* The built-in of that spelling, made if need be. NULL when memory runs out. */
static mm_builtin *builtin_for(mm_vocabulary *vocabulary, const char *spelling) {
    const size_t size = strlen(spelling);
    mm_builtin *builtin = find_builtin(vocabulary, spelling, size);
    if (builtin != &vocabulary->nothing) {
        return builtin;
    }
    builtin = mm_arena_take(&vocabulary->arena, sizeof *builtin + size);
    if (!builtin) {
        return NULL;
    }
    *builtin = vocabulary->nothing;
    builtin->spelling = spelling;
    char *key = (char *)(builtin + 1);
    lower_case(spelling, size, key);
    const uint32_t index = (uint32_t)vocabulary->builtins.count;
    return mm_array_push(&vocabulary->builtins, builtin) &&
                   mm_names_put(&vocabulary->builtin_index, key, size, index)
               ? builtin
               : NULL;
}

static bool add_opcode(mm_vocabulary *vocabulary, const char *spelling, mm_opcode op) {
    static const mm_namespace spaces[] = {[MM_FORM_INSTRUCTION] = MM_INSTRUCTIONS,
                                          [MM_FORM_FUNCTION] = MM_FUNCTIONS,
                                          [MM_FORM_VALUE] = MM_VALUES};
    mm_builtin *builtin = builtin_for(vocabulary, spelling);
    if (builtin) {
        mm_opcode *link = &builtin->opcodes[spaces[mm_opcode_describe(op)->form]];
        while (*link != MM_NO_OPCODE) {
            link = &vocabulary->next_shape[*link];
        }
        *link = op;
    }
    return builtin != NULL;
}

static bool add_opcodes(mm_vocabulary *vocabulary) {
    for (mm_opcode op = 0; op < MM_OPCODE_COUNT; op++) {
        const mm_opcode_info *info = mm_opcode_describe(op);
        vocabulary->next_shape[op] = MM_NO_OPCODE;
        if (info->form != MM_FORM_CORE && !add_opcode(vocabulary, info->name, op)) {
            return false;
        }
    }
    return add_opcode(vocabulary, "time", MM_OP_TIME);
}

bool mm_vocabulary_start(mm_vocabulary *vocabulary) {
    vocabulary->nothing =
        (mm_builtin){.keyword = MM_NO_KEYWORD,
                     .opcodes = {MM_NO_OPCODE, MM_NO_OPCODE, MM_NO_OPCODE, MM_NO_OPCODE},
                     .field = MM_FIELD_OWN};
    for (mm_keyword keyword = 0; keyword < MM_NO_KEYWORD; keyword++) {
        mm_builtin *builtin = builtin_for(vocabulary, keywords[keyword].spelling);
        if (!builtin) {
            return false;
        }
        builtin->keyword = keyword;
    }
    for (size_t i = 0; i < MM_COUNT_OF(constants); i++) {
        mm_builtin *builtin = builtin_for(vocabulary, constants[i].spelling);
        if (!builtin) {
            return false;
        }
        builtin->constant = &constants[i].value;
    }
    for (mm_field field = 0; field < MM_FIELD_OWN; field++) {
        mm_builtin *builtin = builtin_for(vocabulary, mm_program_field_name(NULL, field));
        if (!builtin) {
            return false;
        }
        builtin->field = field;
    }
    return add_opcodes(vocabulary);
}

mm_word *mm_vocabulary_word(mm_vocabulary *vocabulary, const char *text, size_t size) {
    const uint32_t known = mm_names_find(&vocabulary->word_index, text, size);
    if (known != MM_NO_INDEX) {
        return vocabulary->words.items[known];
    }
    const char *copy = mm_arena_copy(&vocabulary->arena, text, size);
    mm_word *word = mm_arena_take(&vocabulary->arena, sizeof *word);
    const uint32_t index = (uint32_t)vocabulary->words.count;
    if (!copy || !word || !mm_array_push(&vocabulary->words, word) ||
        !mm_names_put(&vocabulary->word_index, copy, size, index)) {
        return NULL;
    }
    *word = (mm_word){
        .text = copy, .builtin = find_builtin(vocabulary, text, size), .field = MM_NO_INDEX};
    return word;
}

void mm_vocabulary_free(mm_vocabulary *vocabulary) {
    mm_arena_free(&vocabulary->arena);
    free(vocabulary->words.items);
    mm_names_free(&vocabulary->word_index);
    free(vocabulary->builtins.items);
    mm_names_free(&vocabulary->builtin_index);
}

bool mm_builtin_is_in(const mm_builtin *builtin, mm_namespace space) {
    return builtin->opcodes[space] != MM_NO_OPCODE || (space == MM_VALUES && builtin->constant);
}

bool mm_takes_axis(const mm_vocabulary *vocabulary, mm_opcode op) {
    while (op != MM_NO_OPCODE && mm_opcode_describe(op)->immediate != MM_IMMEDIATE_AXIS) {
        op = vocabulary->next_shape[op];
    }
    return op != MM_NO_OPCODE;
}

bool mm_word_is(const mm_word *word, const char *spelling) {
    return mm_text_is_word(word->text, strlen(word->text), spelling);
}

const char *mm_keyword_spelling(mm_keyword keyword) {
    return keywords[keyword].spelling;
}

const char *mm_keyword_form(mm_keyword keyword) {
    return keywords[keyword].form;
}
