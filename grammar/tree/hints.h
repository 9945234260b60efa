/* What people write out of habit from p5.js, Processing, OpenSCAD, OpenGL, Python and C. */
#ifndef MM_TREE_HINTS_H
#define MM_TREE_HINTS_H

#include "grammar/tree/words.h"

/* What to write instead of an unknown word, as the end of a message; or NULL. */
const char *mm_hint_for_word(const mm_word *word, mm_namespace space);

/* Why a sign that is no token is wrong, and what to write instead; or NULL. */
const char *mm_hint_for_sign(const char *text, size_t size);

#endif
