/* Putting a new program in place of a session's own, at the same time. */
#ifndef MM_RENDER_STUDIO_RELOAD_H
#define MM_RENDER_STUDIO_RELOAD_H

#include "render/studio/session.h"

typedef enum mm_swap {
    MM_SWAP_KEPT_TIME,
    MM_SWAP_RESTARTED, /* a game that was too slow to replay is back at time 0 */
    MM_SWAP_REFUSED    /* it has a run-time error, which is in the report; nothing has changed */
} mm_swap;

/* Takes a new program, and carries the time, input and sliders over to it. If the host interrupts,
 * the program is taken on trust, and the session is left stale.
 *
 * A restart forgets the input if `has_played`, since it was meant for the old rules. The setup's
 * keep_recording() is given it first, and what that says is appended to `kept`. */
mm_swap mm_session_swap(mm_session *session, mm_program *program, bool has_played, mm_buffer *kept,
                        mm_report *report);

#endif
