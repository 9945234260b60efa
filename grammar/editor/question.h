/* The inside of an analysis, and what the answers to all questions share. */
#ifndef MM_EDITOR_QUESTION_H
#define MM_EDITOR_QUESTION_H

#include "grammar/editor/analysis.h"
#include "grammar/syntax/token_kinds.h"
#include "grammar/tree/assembly.h"

struct mm_analysis {
    mm_assembly assembly;
    mm_report *report; /* holds the strings of the diagnostics */
    mm_diagnostics diagnostics;
    bool is_checked;    /* the run was not abandoned */
    bool has_constants; /* the VM has computed them */
    struct mm_preview *preview;

    /* The last answer. */
    mm_arena arena;
    mm_completions completions;
    mm_signatures signatures;
    mm_hover hover;
    mm_file_ranges ranges;
    mm_rename rename;
    mm_outline outline;
    mm_fold_ranges folds;
    mm_swatches swatches;
};

/* A place in a file, and the statements around it. */
typedef struct mm_question {
    mm_analysis *analysis;
    mm_assembly *assembly;
    uint32_t source;
    const mm_text_file *file;
    const char *at;                /* in the source's text */
    size_t tokens_before;          /* how many of the file's tokens start before it */
    size_t statements_before;      /* and how many statements end before it */
    const mm_statement *statement; /* the one that holds it, or NULL */
    const mm_token *tokens;        /* of that statement */
    uint32_t block;                /* the statement whose block it is in, or MM_NO_INDEX */
    const void *operand;           /* whatever else was asked */
} mm_question;

typedef void mm_answerer(const mm_question *question);

/* Calls `answer`, if the analysis has that file. It takes memory as the assembler's stages do.
 * False if that runs out. */
bool mm_ask(mm_analysis *analysis, const char *path, mm_text_position at, mm_answerer *answer,
            const void *operand);

/* The same question, about the start of a token of any file. */
mm_question mm_question_at(const mm_question *question, const mm_token *token);

/* Memory, and a copy of the assembly's phrase, that last until the next question. */
void *mm_answer_allocate(const mm_question *question, size_t count, size_t item_size);
const char *mm_answer_phrase(const mm_question *question);

/* ---- Positions ---- */

/* `text` is in that line, from 1, of that source. */
mm_text_position mm_position_of(mm_assembly *assembly, mm_place line, const char *text);

/* From the start of one token to the end of another. */
mm_text_range mm_range_of(mm_assembly *assembly, const mm_token *first, const mm_token *last);
mm_file_range mm_file_range_of(mm_assembly *assembly, uint32_t source, mm_text_range range);

/* ---- Tokens ---- */

static inline const mm_token *mm_first_token(const mm_text_file *file,
                                             const mm_statement *statement) {
    return &file->tokens.items[statement->first];
}

static inline const mm_token *mm_last_token(const mm_text_file *file,
                                            const mm_statement *statement) {
    return &file->tokens.items[statement->first + statement->count - 1];
}

/* Whether it is spelt as a name is, reserved or not. */
bool mm_token_is_word(const mm_token *token);

/* The token under the cursor, or the word that ends there; or NULL. */
const mm_token *mm_token_asked(const mm_question *question);

/* The first token of the top level's statement that the cursor is in, at any depth; or NULL. */
const mm_token *mm_outermost_token(const mm_question *question);

#endif
