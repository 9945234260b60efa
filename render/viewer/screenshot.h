/* Screenshots. */
#ifndef MM_VIEWER_SCREENSHOT_H
#define MM_VIEWER_SCREENSHOT_H

#include "render/viewer/desktop/desktop.h"

/* Saves what has been drawn in `box` in the current folder, under the first free name of the form
 * TITLE-001.png, and tells the user. */
void mm_screenshot_save(mm_desktop *desktop, mm_rect box);

#endif
