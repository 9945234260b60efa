/* The viewer of a build that lacks its libraries: each call says why there is none. */
#include "render/viewer/viewer.h"

#include "vm/base/report.h"

#include <motionmachine/viewer.h>

#ifndef MM_NO_VIEWER
#define MM_NO_VIEWER "its libraries were missing"
#endif

static bool refuse(mm_report *report) {
    return mm_report_error(report, NULL, "this build has no viewer, since %s", MM_NO_VIEWER);
}

mm_viewer_end mm_viewer_run(const mm_viewer_setup *setup, mm_report *report) {
    (void)setup;
    refuse(report);
    return MM_VIEWER_NO_WINDOW;
}

bool mm_show_machine(mm_machine *m, mm_draw_function *draw, void *user, const char *title,
                     mm_report *report) {
    (void)m, (void)draw, (void)user, (void)title;
    return refuse(report);
}

bool mm_show_world(mm_world *world, const char *title, mm_report *report) {
    (void)world, (void)title;
    return refuse(report);
}
