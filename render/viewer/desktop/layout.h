/* How the window is shared out among the scene and the panels. */
#ifndef MM_VIEWER_DESKTOP_LAYOUT_H
#define MM_VIEWER_DESKTOP_LAYOUT_H

#include "render/studio/studio.h"
#include "render/viewer/desktop/screen.h"

/* Boxes are whole pixels, and the scene's is never empty. A part that is not shown has no width. */
typedef struct mm_layout {
    mm_screen screen;
    mm_panel panel;
    mm_rect scene;
    mm_rect source;
    mm_rect side;
    mm_rect timeline; /* with no panel open it lies over the scene, so pausing moves nothing */
} mm_layout;

/* The screen has pixels. */
mm_layout mm_layout_make(const mm_screen *screen, mm_panel panel, bool has_curves);

#endif
