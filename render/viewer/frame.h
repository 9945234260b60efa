/* One frame of the window: time moves, the scene and the panels are drawn, and it is shown. */
#ifndef MM_VIEWER_FRAME_H
#define MM_VIEWER_FRAME_H

#include "render/viewer/desktop/desktop.h"

/* The screen has pixels, and no seconds pass while paused. If the studio's progress stops the work,
 * nothing is shown. False, with the cause in `report`, if OpenGL cannot draw it. */
bool mm_desktop_show_frame(mm_desktop *desktop, const mm_screen *screen, double seconds_passed,
                           mm_report *report);

/* Only the panels, over the last picture: quick, however slow the program is. */
void mm_desktop_show_panels(mm_desktop *desktop, const mm_screen *screen, double seconds_passed);

#endif
