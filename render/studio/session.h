/* What is being shown: a world or a host's machine, and its latest frame. */
#ifndef MM_RENDER_STUDIO_SESSION_H
#define MM_RENDER_STUDIO_SESSION_H

#include "render/studio/setup.h"
#include "vm/view/framing.h"
#include "vm/world/inspect.h"

#include <time.h>

enum {
    MM_SNAPSHOT_BYTES = 64 << 20
};

typedef struct mm_session {
    const mm_studio_setup *setup;
    mm_world *world; /* these two are NULL for a machine */
    const mm_program *program;
    mm_program *own_program; /* after a reload; the world is then the session's too */

    mm_progress callers_progress; /* of the setup's world, to put back */

    const mm_frame *frame; /* never NULL: `blank` where there is none */
    mm_frame *blank;
    double time;
    bool has_drawn;    /* any frame, ever */
    bool is_stale;     /* the frame is to be drawn, at `goal` */
    double goal;       /* the time that was last asked for; `time`, unless it is stale */
    uint64_t revision; /* counts reloads and moves of sliders */
    mm_report report;  /* the errors and warnings of the last frame that was asked for */

    bool is_seeking;     /* a game's ticks have yet to reach `goal` */
    double slice_end;    /* when, by the clock, a seek gives way */
    bool is_interrupted; /* the host has stopped some work since this was last cleared */
} mm_session;

/* Asks for the first frame. False, with the cause in `report`, on an error. Either way, close it.
 * The session stays at one address. */
bool mm_session_open(mm_session *session, const mm_studio_setup *setup, mm_report *report);
void mm_session_close(mm_session *session);

/* False, adding its messages to `report`, if the last frame asked for had a run-time error. */
bool mm_session_check(const mm_session *session, mm_report *report);

double mm_session_duration(const mm_session *session);
bool mm_session_is_game(const mm_session *session);

/* It gets a second or two; a program that needs longer is framed by the samples that it had. */
mm_framing mm_session_framing(mm_session *session);

/* For the studio's own long work: asks the host, and sets `is_interrupted` if that says no. */
bool mm_session_may_go_on(mm_session *session);

/* The processor's time, which unlike the clock's does not depend on what else the machine does. */
static inline double mm_seconds_worked(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

/* The time that a seek has reached. */
double mm_session_seek_time(const mm_session *session);

/* Draws the frame at a time. After a run-time error it gives false, and keeps the time it had.
 * It also gives false if it was stopped or has more ticks to run, and is then still stale. */
bool mm_session_show(mm_session *session, double time);

/* What can be watched, step by step. */
typedef enum mm_phase {
    MM_PHASE_DRAW,  /* the present frame */
    MM_PHASE_TICK,  /* a game's next tick, as far as any error in it */
    MM_PHASE_START, /* a game's first values, and `on start` */
    MM_PHASE_COUNT
} mm_phase;

/* Runs that phase, without its prints, and tells `observer` of each step. The session is then as it
 * was; or stale, if it was interrupted. */
void mm_session_observe(mm_session *session, mm_phase phase, mm_observer *observer, void *user);

/* Appends the input as an input file, and a comment that `event` happened at the time shown. */
void mm_session_write_input(const mm_session *session, const char *event, mm_buffer *out);

/* For reload.c. The session takes the world and its program. With no frame, it is left stale. */
void mm_session_adopt(mm_session *session, mm_world *world, mm_program *program,
                      const mm_frame *frame, double time);

/* A variable at any time; NaN if it is no number there. */
double mm_session_variable(const mm_session *session, uint32_t var_id, double time);

/* As a slider does; NaN releases it. */
void mm_session_set_variable(mm_session *session, uint32_t var_id, double value);

#endif
