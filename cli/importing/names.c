#include "cli/importing/importing.h"

#include "grammar/tree/words.h"

#include <motionmachine/assemble.h>

static bool is_built_in(const char *name) {
    mm_vocabulary vocabulary = {0};
    const mm_word *word = mm_vocabulary_start(&vocabulary)
                              ? mm_vocabulary_word(&vocabulary, name, strlen(name))
                              : NULL;
    const bool has_meaning = word && word->builtin != &vocabulary.nothing;
    mm_vocabulary_free(&vocabulary);
    return has_meaning;
}

/* Only the assembler knows which characters are letters, and which words are reserved. */
bool cli_is_free_name(const char *name) {
    mm_buffer source = {0};
    mm_buffer_printf(&source, "var %s = 0", name);
    mm_program *program = mm_assemble(mm_buffer_text(&source), source.size, "name", NULL, NULL);
    const bool is_name = program && mm_program_find_variable(program, name) == 0;
    mm_program_free(program);
    mm_buffer_free(&source);
    return is_name && !is_built_in(name);
}
