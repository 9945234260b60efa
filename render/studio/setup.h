/* What the host of a studio gives it: the thing to show, and ways to call back. */
#ifndef MM_RENDER_STUDIO_SETUP_H
#define MM_RENDER_STUDIO_SETUP_H

#include "render/scene/options.h"
#include "vm/base/buffer.h"

#include <motionmachine/viewer.h>

/* What the frames of a run took: the median of the last few seconds of play. */
typedef struct mm_viewer_speed {
    double frame_seconds; /* 0 if nothing was played */
    mm_quality quality;
} mm_viewer_speed;

/* Asked many times a second. It gives a new program, which the viewer then owns; or NULL, with
 * errors in `report` if there is a new one that cannot be had. */
typedef mm_program *mm_reload_function(mm_report *report, void *user);

/* All but the title and a world, or a machine, may be left zero. */
typedef struct mm_viewer_setup {
    const char *title; /* screenshots are named after it */
    mm_world *world;   /* the caller's, until a new program replaces it */
    mm_machine *machine;
    mm_draw_function *draw;

    int width; /* of the window, before scaling for a high-density screen */
    int height;
    double time;
    bool paused;
    bool fixes_quality;
    mm_quality quality;

    mm_reload_function *reload;
    bool (*should_close)(void *user);
    /* Takes the viewer's own messages, and the prints of reloaded programs. */
    mm_print_function *print;
    void *user;

    /* Filled in when the window closes. */
    mm_buffer *recording; /* the input, as an input file */
    mm_viewer_speed *speed;
} mm_viewer_setup;

#endif
