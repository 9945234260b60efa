/* The viewer, with the options that the project's own tools need. */
#ifndef MM_VIEWER_VIEWER_H
#define MM_VIEWER_VIEWER_H

#include "render/studio/setup.h"

typedef enum mm_viewer_end {
    MM_VIEWER_CLOSED,
    MM_VIEWER_FAULT,
    MM_VIEWER_NO_WINDOW
} mm_viewer_end;

/* Anything but MM_VIEWER_CLOSED comes with the cause in `report`. */
mm_viewer_end mm_viewer_run(const mm_viewer_setup *setup, mm_report *report);

#endif
