/* How the window is shared out among the scene and the panels. */
#ifndef MM_VIEWER_DESKTOP_LAYOUT_H
#define MM_VIEWER_DESKTOP_LAYOUT_H

#include "render/studio/studio.h"
#include "render/viewer/desktop/screen.h"

/* Boxes are whole pixels, and the scene's is never empty. A part that is not shown has no width. */
typedef struct mm_layout {
    mm_screen screen;
    mm_panel panel;
    mm_rect middle; /* what the panels leave */
    mm_rect scene;  /* all of that, or as much as has the window's shape */
    mm_rect source;
    mm_rect side;
    mm_rect timeline; /* with no panel open it lies over the scene, so pausing moves nothing */
} mm_layout;

/* The screen has pixels. A scene that `keeps_shape` shrinks to fit between the panels, where
 * another is cut to fit. */
mm_layout mm_layout_make(const mm_screen *screen, mm_panel panel, bool has_curves,
                         bool keeps_shape);

#endif
