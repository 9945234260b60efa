#include "vm/translator/translator.h"

#include "vm/translator/draft.h"

enum {
    /* All the routines of a program may inline so many times its length, and this much besides. */
    INLINING_FACTOR = 4,
    INLINING_BESIDES = 1 << 16,
    KEPT_OPS = 1 << 14 /* the memory of a larger draft is not kept for the next one */
};

struct mm_translator {
    mm_arena arena;
    mm_draft draft;
};

mm_translator *mm_translator_new(const mm_program *program) {
    mm_translator *translator = calloc(1, sizeof *translator);
    if (translator) {
        translator->draft.program = program;
        translator->draft.arena = &translator->arena;
        translator->draft.inlining_left = INLINING_FACTOR * program->code.count + INLINING_BESIDES;
    }
    return translator;
}

static void empty_draft(mm_draft *draft) {
    free(draft->ops.items);
    free(draft->inputs.items);
    free(draft->stack.items);
    free(draft->blocks.items);
    free(draft->lifetimes.items);
    free(draft->order.items);
    free(draft->spare.items);
    *draft = (mm_draft){draft->program, draft->arena, .inlining_left = draft->inlining_left};
}

void mm_translator_free(mm_translator *translator) {
    if (translator) {
        empty_draft(&translator->draft);
        mm_arena_free(&translator->arena);
        free(translator);
    }
}

mm_routine *mm_translate_function(mm_translator *translator, uint32_t function, mm_mode mode) {
    mm_draft *draft = &translator->draft;
    draft->mode = mode;
    const bool drafted =
        mm_draft_read(draft, function) && (!(mode & MM_MODE_OPTIMISED) || mm_draft_fuse(draft));
    mm_routine *routine = drafted ? mm_draft_finish(draft) : NULL;
    if (draft->ops.capacity > KEPT_OPS) {
        empty_draft(draft);
    }
    return routine;
}
