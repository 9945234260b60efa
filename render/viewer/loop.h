/* The viewer's loop. It keeps answering while a program is slow: long work asks it whether to go
 * on, and a save, a command or a wish to close stops that work. */
#ifndef MM_VIEWER_LOOP_H
#define MM_VIEWER_LOOP_H

#include "render/viewer/desktop/desktop.h"
#include "render/viewer/viewer.h"

/* All but `setup` starts as zero. */
typedef struct mm_event_loop {
    const mm_viewer_setup *setup;
    mm_desktop desktop;
    double window_due; /* by the processor's time, which a busy machine does not stretch */
    double turn_start; /* by the clock */
    double work_start;
    double next_poll;
    bool is_interrupted;  /* the work of this turn is to stop */
    int quick_frames_due; /* of panels alone, to answer a command before slow work goes on */
} mm_event_loop;

/* For the studio's setup. Until there is a window, it stops any work that is slow. */
mm_progress mm_event_loop_progress(mm_event_loop *loop);

/* Runs until the window is to close. False, with the cause in `report`, if OpenGL fails, or the
 * first frame, or the last one asked for, has a fault. */
bool mm_event_loop_run(mm_event_loop *loop, mm_report *report);

#endif
