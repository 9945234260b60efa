/* The matrix debugger: its step, the source around it, and the moves that it has yet to make. */
#ifndef MM_RENDER_STUDIO_DEBUGGER_H
#define MM_RENDER_STUDIO_DEBUGGER_H

#include "render/studio/listing.h"
#include "render/studio/notifications.h"
#include "render/studio/stepper.h"

typedef enum mm_debugger_page {
    MM_PAGE_STACK,
    MM_PAGE_PIPELINE,
    MM_PAGE_VALUES
} mm_debugger_page;

/* A zeroed one is at the first step. */
typedef struct mm_debugger {
    mm_stepper stepper;
    mm_listing listing;
    /* A move draws the frame again, so it waits until no panel is reading that frame. */
    MM_ARRAY(mm_move) moves;
    bool is_stale;         /* the frame has changed since the stepper read it */
    mm_debugger_page page; /* the face writes this */

    /* The point that the pipeline follows, in the top matrix's coordinates: its origin, or where a
     * click met the step's shape. It moves with the shape as time goes on. */
    mm_vector point;
    mm_vector hit; /* the same, in the world */
    bool has_hit;
    bool hit_is_new; /* `point` has yet to be worked out from it */
} mm_debugger;

/* Makes the waiting moves, and reads the step. False if there was nothing to do. */
bool mm_debugger_update(mm_debugger *debugger, mm_session *session,
                        mm_notifications *notifications);

static inline void mm_debugger_forget_point(mm_debugger *debugger) {
    debugger->point = (mm_vector){0};
    debugger->has_hit = false;
}

/* Whether one of the calls and loops that the step is inside is on a line. */
bool mm_debugger_is_inside(const mm_debugger *debugger, const mm_program *program, mm_place line);

void mm_debugger_free(mm_debugger *debugger);

#endif
