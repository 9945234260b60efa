/* What the user can ask of the studio, by a key or a button. */
#ifndef MM_RENDER_STUDIO_ACTIONS_H
#define MM_RENDER_STUDIO_ACTIONS_H

#include "render/studio/studio.h"

typedef enum mm_action {
    MM_ACTION_HELP,
    MM_ACTION_VARIABLES,
    MM_ACTION_MATRICES,
    MM_ACTION_SCENE,
    MM_ACTION_ESCAPE,
    MM_ACTION_PLAY,
    MM_ACTION_REWIND,
    MM_ACTION_FRAME_BACK,
    MM_ACTION_FRAME_ON,
    MM_ACTION_SLOWER,
    MM_ACTION_FASTER,
    MM_ACTION_OVER,
    MM_ACTION_BACK_OVER,
    MM_ACTION_INTO,
    MM_ACTION_BACK_INTO,
    MM_ACTION_NEXT_PHASE,
    MM_ACTION_FREE_VIEW,
    MM_ACTION_RESET_VIEW,
    MM_ACTION_FRAME_TIMES,
    MM_ACTION_CELLS,
    MM_ACTION_SHOOT_WINDOW,
    MM_ACTION_SHOOT_SCENE,
    MM_ACTION_COUNT
} mm_action;

/* What it does, in a few words: "play or pause". */
const char *mm_action_help(mm_action action);

void mm_studio_act(mm_studio *studio, mm_action action);

/* Pauses, and opens the debugger for a move. */
void mm_studio_debug(mm_studio *studio, mm_move move);

/* Pauses, at a share of the timeline's span, from 0 to 1. */
void mm_studio_scrub(mm_studio *studio, double share);

void mm_studio_show_overlay(mm_studio *studio, mm_overlay overlay, bool shows);

/* ---- The view. Moving it in a program's `camera` starts a free view. ---- */

/* As drags do, by shares of the picture's height. */
void mm_studio_orbit(mm_studio *studio, double right, double down);
void mm_studio_pan(mm_studio *studio, double right, double down);

/* Multiplies the distance to what is in view. */
void mm_studio_zoom(mm_studio *studio, double factor);

/* ---- Shapes ---- */

typedef struct mm_shape_hit {
    size_t draw; /* in program order; mm_line_of_draw() gives its line */
    double distance;
    mm_vector point;
} mm_shape_hit;

/* The shape under a pixel of the picture. False if there is none. */
bool mm_studio_find_shape(const mm_studio *studio, mm_pixel pixel, mm_shape_hit *shape);

/* Opens the debugger at that shape, if there is one. */
void mm_studio_pick(mm_studio *studio, mm_pixel pixel);

#endif
