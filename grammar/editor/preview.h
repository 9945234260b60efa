/* What only running can tell. Each run is cut short after some milliseconds, since an editor waits
 * for it. */
#ifndef MM_EDITOR_PREVIEW_H
#define MM_EDITOR_PREVIEW_H

#include "grammar/editor/question.h"

/* What one instruction did in the frame at time 0, the first time that it ran. */
typedef struct mm_visit {
    size_t count; /* of the times that it ran */
    size_t depth; /* the pushes that are open after it */
    mm_vector origin;
    bool has_returned; /* a call of a def, which left the origin at `origin_after` */
    mm_vector origin_after;
} mm_visit;

typedef struct mm_preview {
    bool has_code;    /* the program has no errors, and the assembly holds it, verified */
    bool is_complete; /* the whole frame was drawn */
    mm_visit *visits; /* one for each instruction; NULL if nothing ran */
} mm_preview;

/* Computes the constants, unless they may measure a terrain or a clip. */
void mm_preview_constants(mm_analysis *analysis);

/* Finishes the program, and draws time 0, when it is first asked. */
const mm_preview *mm_preview_of(const mm_question *question);

#endif
