/* The viewer, with the options that the project's own tools need. */
#ifndef MM_VIEWER_VIEWER_H
#define MM_VIEWER_VIEWER_H

#include "render/studio/setup.h"

/* What the frames of a run took: the median of the last few seconds of play. */
typedef struct mm_viewer_speed {
    double frame_seconds; /* 0 if nothing was played */
    mm_quality quality;
} mm_viewer_speed;

/* Asked many times a second. It gives a new program, which the viewer then owns; or NULL, with
 * errors in `report` if there is a new one that cannot be had. */
typedef mm_program *mm_reload_function(mm_report *report, void *user);

/* All but `studio` may be left zero. The callbacks are given its `user`. */
typedef struct mm_viewer_setup {
    mm_studio_setup studio; /* screenshots are named after its title */
    int width;              /* of the window, before scaling for a high-density screen */
    int height;

    mm_reload_function *reload;
    bool (*should_close)(void *user);

    /* Filled in when the window closes. */
    mm_buffer *recording; /* the input, as an input file */
    mm_viewer_speed *speed;
} mm_viewer_setup;

typedef enum mm_viewer_end {
    MM_VIEWER_CLOSED,
    MM_VIEWER_FAULT,
    MM_VIEWER_NO_WINDOW
} mm_viewer_end;

/* Anything but MM_VIEWER_CLOSED comes with the cause in `report`. */
mm_viewer_end mm_viewer_run(const mm_viewer_setup *setup, mm_report *report);

#endif
