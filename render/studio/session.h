/* What is being shown: a world or a host's machine, and its latest frame. */
#ifndef MM_RENDER_STUDIO_SESSION_H
#define MM_RENDER_STUDIO_SESSION_H

#include "render/studio/setup.h"
#include "vm/view/framing.h"
#include "vm/world/inspect.h"

typedef struct mm_session {
    const mm_studio_setup *setup;
    mm_world *world; /* these two are NULL for a machine */
    const mm_program *program;
    mm_program *own_program; /* after a reload; the world is then the session's too */

    const mm_frame *frame; /* never NULL: `blank` where there is none */
    mm_frame *blank;
    double time;
    bool is_stale;     /* the frame at `time` would now be another */
    uint64_t revision; /* counts reloads and moves of sliders */
    mm_report report;  /* the errors and warnings of the last frame that was asked for */
} mm_session;

/* Draws the first frame. False, with the cause in `report`, if it cannot. Either way, close it. */
bool mm_session_open(mm_session *session, const mm_studio_setup *setup, mm_report *report);
void mm_session_close(mm_session *session);

/* False, adding its messages to `report`, if the last frame asked for had a run-time error. */
bool mm_session_check(const mm_session *session, mm_report *report);

double mm_session_duration(const mm_session *session);
bool mm_session_is_game(const mm_session *session);
mm_framing mm_session_framing(mm_session *session);

/* Draws the frame at a time. After a run-time error it gives false, and keeps the time it had. */
bool mm_session_show(mm_session *session, double time);

/* Draws the present frame again, without its prints, and tells `observer` of each step. */
void mm_session_observe(mm_session *session, mm_observer *observer, void *user);

typedef enum mm_swap {
    MM_SWAP_KEPT_TIME,
    MM_SWAP_RESTARTED, /* a game that was too slow to replay is back at time 0 */
    MM_SWAP_REFUSED    /* it has a run-time error, which is in the report; nothing has changed */
} mm_swap;

/* Takes a new program, and carries the time, input and sliders over to it. A restart forgets the
 * input, unless `keeps_input`. */
mm_swap mm_session_swap(mm_session *session, mm_program *program, bool keeps_input,
                        mm_report *report);

/* A variable at any time; NaN if it is no number there. */
double mm_session_variable(const mm_session *session, uint32_t var_id, double time);

/* As a slider does; NaN releases it. */
void mm_session_set_variable(mm_session *session, uint32_t var_id, double value);

#endif
