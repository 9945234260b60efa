/* From a line of source to what it does in the frame, and from a shape back to its line. */
#ifndef MM_RENDER_STUDIO_HIGHLIGHT_H
#define MM_RENDER_STUDIO_HIGHLIGHT_H

#include "render/studio/stepper.h"

enum {
    MM_HIGHLIGHT_MOST_AXES = 64
};

/* A zeroed one lights nothing. */
typedef struct mm_highlight {
    mm_place line; /* line 0 for none */
    bool is_stale; /* the line or the frame has changed since the last update */

    /* One for each draw, in program order: whether the line drew it, itself or through a call or
     * loop that starts there. It is empty if the line drew none. */
    MM_ARRAY(bool) draws;
    /* The top matrix after the line's instruction, for the first few times that it ran. */
    mm_affine axes[MM_HIGHLIGHT_MOST_AXES];
    size_t axes_count;
} mm_highlight;

/* Lights a line from the next update on, in every frame. Lines count from 1, and `source` indexes
 * the program's sources. Line 0 lights nothing. */
void mm_highlight_line(mm_highlight *highlight, uint32_t source, uint32_t line);

/* Draws the frame again, if it is stale, to see what the line does. True if it has changed. */
bool mm_highlight_update(mm_highlight *highlight, mm_session *session);

void mm_highlight_free(mm_highlight *highlight);

/* The line of the main file that made a draw: its own or, for a draw in an included file, that of
 * the innermost call from the main file. Where there is no such call, it is the draw's own place in
 * the other file. Line 0 for a scene that has no program. */
mm_place mm_line_of_draw(mm_session *session, size_t draw);

#endif
