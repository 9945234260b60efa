/* The state of an open viewer, which its controls change and its panels show. */
#ifndef MM_VIEWER_STUDIO_H
#define MM_VIEWER_STUDIO_H

#include "render/studio/adaptive_quality.h"
#include "render/studio/camera.h"
#include "render/studio/curves.h"
#include "render/studio/listing.h"
#include "render/studio/notifications.h"
#include "render/studio/overlays.h"
#include "render/studio/player.h"
#include "render/studio/stepper.h"
#include "render/studio/trail.h"
#include "render/viewer/canvas.h"
#include "render/viewer/gui.h"
#include "render/viewer/layout.h"
#include "render/viewer/window.h"

typedef enum mm_drag {
    MM_DRAG_NONE,
    MM_DRAG_PANEL,
    MM_DRAG_CLICK, /* in the scene, and not yet moved */
    MM_DRAG_ORBIT,
    MM_DRAG_PAN
} mm_drag;

typedef struct mm_mouse {
    mm_pixel pixel;
    bool is_inside;
    mm_drag drag;
    mm_pixel drag_start;
    bool is_let_go; /* the user has taken it back from a program that captures it */
} mm_mouse;

typedef struct mm_debugger {
    mm_stepper stepper;
    mm_listing listing;
    mm_move move; /* to make before the next picture */
    bool has_move;
    bool is_stale; /* the frame has been drawn since the stepper read it */
    mm_vector hit; /* where a click met the step's shape */
    bool has_hit;
} mm_debugger;

typedef enum mm_shot {
    MM_SHOT_NONE,
    MM_SHOT_WINDOW,
    MM_SHOT_SCENE
} mm_shot;

typedef struct mm_studio {
    const mm_viewer_setup *setup;
    mm_window *window;
    mm_canvas *canvas;
    mm_gui *gui;

    mm_session session;
    mm_timeline timeline;
    mm_player player;
    mm_camera camera;
    mm_adaptive_quality adaptive;
    mm_notifications notifications;
    mm_mouse mouse;
    mm_debugger debugger;
    mm_trail trail;
    mm_curves curves;
    mm_overlays overlays;

    mm_panel panel;
    bool shows_help;
    mm_shot shot;          /* to take of the next picture */
    bool stopped_by_fault; /* a mended program plays on */
    bool wants_to_close;

    mm_layout layout;
    mm_render_options picture; /* as it was last drawn */
    bool picture_is_stale;
    int frames_due; /* to draw even if time stands still */
} mm_studio;

static inline double mm_studio_aspect(const mm_studio *studio) {
    return (double)studio->layout.scene.width / (double)studio->layout.scene.height;
}

static inline mm_view mm_studio_view(const mm_studio *studio) {
    return mm_camera_view(&studio->camera, studio->session.frame, mm_studio_aspect(studio));
}

/* Whether the debugger is open on a step. */
static inline bool mm_studio_has_step(const mm_studio *studio) {
    return studio->layout.panel == MM_PANEL_MATRICES && studio->debugger.stepper.count > 0;
}

/* Whether the mouse is the program's to read. */
static inline bool mm_studio_is_played(const mm_studio *studio) {
    return studio->timeline.playing && !studio->camera.is_free;
}

#endif
