/* A studio in a window. */
#ifndef MM_VIEWER_DESKTOP_DESKTOP_H
#define MM_VIEWER_DESKTOP_DESKTOP_H

#include "render/viewer/desktop/canvas.h"
#include "render/viewer/desktop/gui.h"
#include "render/viewer/desktop/layout.h"
#include "render/viewer/desktop/window.h"

typedef struct mm_desktop {
    mm_studio *studio;
    mm_window *window;
    mm_canvas *canvas;
    mm_gui *gui;

    mm_layout layout; /* of the last frame */
    mm_pixel pointer; /* in the window */
    bool has_pointer;
    bool wants_to_close;
    bool view_was_free;
    bool is_slow;     /* the last new picture was, or it was given up */
    double kept_time; /* when, by the clock, the canvas last kept a picture */
    int frames_due;   /* to draw even if time stands still */
} mm_desktop;

#endif
