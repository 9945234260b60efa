/* The studio: all that a viewer knows and does, with no window, OpenGL or widgets. A face, on the
 * desktop or in a browser, gives it input and time, draws the picture that it asks for, and shows
 * its state in panels. For each frame, a face:
 *
 *   1. passes on what the user did (actions.h, input.h, sliders.h) and any new program;
 *   2. calls mm_studio_resize() and mm_studio_advance();
 *   3. draws session.frame with the options of mm_studio_picture(), if that is due;
 *   4. paints gizmos.h over the picture, and fills its panels from the state and describe.h.
 *
 * A face may read any field. It writes only those that say so. */
#ifndef MM_RENDER_STUDIO_STUDIO_H
#define MM_RENDER_STUDIO_STUDIO_H

#include "render/studio/adaptive_quality.h"
#include "render/studio/camera.h"
#include "render/studio/curves.h"
#include "render/studio/debugger.h"
#include "render/studio/highlight.h"
#include "render/studio/notifications.h"
#include "render/studio/overlays.h"
#include "render/studio/pipeline.h"
#include "render/studio/pixels.h"
#include "render/studio/player.h"
#include "render/studio/trail.h"

typedef enum mm_panel {
    MM_PANEL_NONE,
    MM_PANEL_VARIABLES,
    MM_PANEL_MATRICES, /* the debugger is open */
    MM_PANEL_SCENE
} mm_panel;

typedef enum mm_drag {
    MM_DRAG_NONE,
    MM_DRAG_PANEL, /* on one of the face's own controls */
    MM_DRAG_CLICK, /* in the picture, and not yet moved */
    MM_DRAG_ORBIT,
    MM_DRAG_PAN
} mm_drag;

typedef struct mm_mouse {
    mm_pixel pixel; /* in the picture */
    mm_drag drag;
    mm_pixel drag_start;
    bool is_captured; /* the face writes this; see mm_studio_wants_capture() */
    bool is_let_go;   /* the user has taken it back from a program that captures it */
} mm_mouse;

typedef enum mm_shot {
    MM_SHOT_NONE,
    MM_SHOT_WINDOW,
    MM_SHOT_SCENE
} mm_shot;

typedef struct mm_studio {
    mm_studio_setup setup;
    mm_session session;
    mm_timeline timeline; /* the face may call timeline.h on it, and write `playing` and `loops` */
    mm_player player;
    mm_camera camera;
    mm_adaptive_quality adaptive;
    mm_notifications notifications;
    mm_mouse mouse;
    mm_debugger debugger;
    mm_highlight highlight; /* the face may call mm_highlight_line() on it */
    mm_trail trail;         /* the face may call mm_trail_choose() and mm_trail_clear() on it */
    mm_curves curves;       /* the face may call mm_curves_toggle() on it */
    mm_overlays overlays;

    mm_panel panel;
    bool shows_help;
    mm_shot shot; /* a screenshot that is asked for; the face takes it, and clears this */
    bool needs_framing;
    bool is_composed;      /* a `camera`, text or rectangles have made the picture's shape matter */
    bool stopped_by_fault; /* a mended program plays on */

    int width; /* of the picture, in pixels */
    int height;
    float em;                  /* the height of text, in pixels, by which gizmos are sized */
    mm_render_options picture; /* as it was last asked for */
    bool picture_is_stale;     /* the face sets this if it has lost or abandoned the picture */
} mm_studio;

/* Copies the setup, and draws the first frame. The caller owns the result. NULL, with the cause in
 * `report`, if that frame has an error or memory runs out. A slow frame may be left to
 * mm_studio_advance(). */
mm_studio *mm_studio_new(const mm_studio_setup *setup, mm_report *report);
void mm_studio_free(mm_studio *studio);

/* Takes the outcome of assembling the source again: a program, which the studio then owns, or NULL,
 * and the messages in `report`. It keeps the time, view, input and sliders. True if the program is
 * now the one shown, and the face must call mm_renderer_forget_program(). Otherwise the last good
 * one stays, and the errors, run-time ones added, are in `report` and notifications.bad_save. */
bool mm_studio_load(mm_studio *studio, mm_program *program, mm_report *report);

/* Both sides are at least 1. */
void mm_studio_resize(mm_studio *studio, int width, int height, float em);

/* Lets real time pass, if it is playing, and brings the frame, the debugger, the highlight, the
 * curves and the trail up to date. True if it has more to do even while time stands still: then
 * session.is_seeking tells of a long seek, and session.is_interrupted that the host stopped the
 * work. */
bool mm_studio_advance(mm_studio *studio, double seconds);

/* Sets `picture` to the options for session.frame, which last until the next call. False if the
 * picture that was drawn last still serves, or the frame is not ready. */
bool mm_studio_picture(mm_studio *studio);

/* Tells it what a frame with a new picture took, so that it can choose the quality. */
void mm_studio_add_cost(mm_studio *studio, mm_cost cost);

static inline double mm_studio_aspect(const mm_studio *studio) {
    return (double)studio->width / studio->height;
}

static inline mm_rect mm_studio_rect(const mm_studio *studio) {
    return (mm_rect){0, 0, (float)studio->width, (float)studio->height};
}

static inline mm_view mm_studio_view(const mm_studio *studio) {
    return mm_camera_view(&studio->camera, studio->session.frame, mm_studio_aspect(studio));
}

/* Whether the debugger is open on a step. */
static inline bool mm_studio_has_step(const mm_studio *studio) {
    return studio->panel == MM_PANEL_MATRICES && studio->debugger.stepper.count > 0 &&
           !studio->debugger.is_stale;
}

/* The way of the debugger's point to the screen. It has a step. */
static inline mm_pipeline mm_studio_pipeline(const mm_studio *studio) {
    const mm_render_options picture = {
        .width = studio->width, .height = studio->height, .view = mm_studio_view(studio)};
    return mm_pipeline_follow(&picture, &mm_stepper_top(&studio->debugger.stepper)->matrix,
                              studio->debugger.point);
}

#endif
