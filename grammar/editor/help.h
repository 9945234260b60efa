/* What there is to say of a word. The strings last until the next question. */
#ifndef MM_EDITOR_HELP_H
#define MM_EDITOR_HELP_H

#include "grammar/editor/question.h"

/* Where a statement may stand. */
typedef enum mm_setting {
    MM_AT_TOP_LEVEL = 1,
    MM_IN_CODE = 2, /* among instructions, those of the top level too */
    MM_IN_ACTOR = 4
} mm_setting;

typedef struct mm_keyword_help {
    unsigned settings; /* of mm_setting */
    mm_places places;  /* where it may run */
    const char *help;
} mm_keyword_help;

const mm_keyword_help *mm_describe_keyword(mm_keyword keyword);

/* Of `pi`, `tau`, `dt` or `none`. */
const char *mm_constant_help(const mm_builtin *builtin);
const char *mm_field_help(mm_field field);

const char *mm_opcode_form(const mm_question *question, mm_opcode op);
const char *mm_call_form(const mm_question *question, const mm_symbol *callee);

/* The statement that holds a token, on one line, and cut short if it is long. */
const char *mm_statement_text(const mm_question *question, const mm_token *token);

/* The comment lines just above that statement, or else the comment at its end; without their marks.
 */
const char *mm_comment_for(const mm_question *question, const mm_token *token);

/* Whether a comment has a line to itself. */
bool mm_comment_stands_alone(mm_assembly *assembly, const mm_token *comment);

/* Whether a statement stands apart from the instructions around it, and so from their lets and
 * pushes. */
bool mm_is_declaration(const mm_text_file *file, const mm_statement *statement);

/* What kind of thing a statement declares, by the kind of its first token. */
mm_word_class mm_declared_class(int kind);

#endif
