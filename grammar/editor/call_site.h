/* The call whose operands are being typed. It is found from the tokens, since its line is seldom
 * finished. */
#ifndef MM_EDITOR_CALL_SITE_H
#define MM_EDITOR_CALL_SITE_H

#include "grammar/editor/question.h"

typedef struct mm_call_site {
    const mm_token *name;    /* of a function, or the statement's first; NULL outside any */
    const mm_symbol *callee; /* a def, func or kind of actor; or NULL */
    mm_opcode op;            /* the first shape of a built-in word, or MM_NO_OPCODE */
    bool has_axis;
    size_t operand; /* the one at the cursor, from 0; an axis is one */
    size_t count;   /* how many have been started, those after the cursor too */
} mm_call_site;

mm_call_site mm_find_call_site(const mm_question *question);

#endif
