/* The viewer, with the options that the project's own tools need. */
#ifndef MM_VIEWER_VIEWER_H
#define MM_VIEWER_VIEWER_H

#include "render/studio/setup.h"

/* What the frames of a run took: the median of the last few seconds of play. */
typedef struct mm_viewer_speed {
    double frame_seconds; /* 0 if nothing was played */
    mm_quality quality;
} mm_viewer_speed;

/* Where new versions of the program come from. A zeroed one has none. */
typedef struct mm_reloader {
    /* Asked many times a second. Once true, it stays so until `reload` is called. */
    bool (*has_changed)(void *user);
    /* Gives the new program, which the viewer then owns. NULL comes with errors in `report`, unless
     * `progress` cancelled it. */
    mm_program *(*reload)(mm_progress progress, mm_report *report, void *user);
    void *user;
} mm_reloader;

/* All but `studio` may be left zero. */
typedef struct mm_viewer_setup {
    mm_studio_setup studio; /* screenshots take its title; the viewer supplies its progress */
    int width;              /* of the window, before scaling for a high-density screen */
    int height;
    mm_reloader reloader;
    bool (*should_close)(void);

    /* Filled in when the window closes. */
    mm_buffer *recording; /* the input, as an input file */
    mm_viewer_speed *speed;
} mm_viewer_setup;

typedef enum mm_viewer_end {
    MM_VIEWER_CLOSED,
    MM_VIEWER_FAULT,
    MM_VIEWER_NO_WINDOW
} mm_viewer_end;

/* Anything but MM_VIEWER_CLOSED comes with the cause in `report`, which starts with no errors. */
mm_viewer_end mm_viewer_run(const mm_viewer_setup *setup, mm_report *report);

#endif
