#include "grammar/editor/pairs.h"

#include "grammar/syntax/token_kinds.h"

bool mm_statement_is(const mm_text_file *file, const mm_statement *statement, mm_opcode op) {
    const mm_token *first = &file->tokens.items[statement->first];
    return first->kind == MM_TOKEN_INSTRUCTION &&
           first->word->builtin->opcodes[MM_INSTRUCTIONS] == op &&
           (file->is_std || !first->word->is_own_def);
}

/* Whether a `push` is in a block, or an arm of an `if`, that ends before a later statement. */
static bool has_lapsed(const mm_text_file *file, const mm_statement *push,
                       const mm_statement *later) {
    if (push->parent == later->parent) {
        return file->tokens.items[later->first].kind == MM_TOKEN_ELSE;
    }
    return later->parent == MM_NO_INDEX ||
           (push->parent != MM_NO_INDEX && push->parent > later->parent);
}

void mm_pair_pushes(mm_assembly *assembly, const mm_text_file *file) {
    mm_statement *statements = file->statements.items;
    uint32_t *open = mm_allocate(assembly, file->statements.count, sizeof *open);
    size_t count = 0;
    for (uint32_t i = 0; i < file->statements.count; i++) {
        mm_statement *statement = &statements[i];
        while (count > 0 && has_lapsed(file, &statements[open[count - 1]], statement)) {
            count--;
        }
        if (statement->opens_block) { /* a faulty line, such as `push {` */
            continue;
        }
        if (mm_statement_is(file, statement, MM_OP_PUSH)) {
            open[count++] = i;
        } else if (mm_statement_is(file, statement, MM_OP_POP) && count > 0 &&
                   statements[open[count - 1]].parent == statement->parent) {
            statement->partner = open[--count];
            statements[statement->partner].partner = i;
        }
    }
}
