/* What the user can ask of the viewer, by a key or a button. */
#ifndef MM_VIEWER_ACTIONS_H
#define MM_VIEWER_ACTIONS_H

#include "render/viewer/studio.h"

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
    MM_ACTION_FREE_VIEW,
    MM_ACTION_RESET_VIEW,
    MM_ACTION_FRAME_TIMES,
    MM_ACTION_CELLS,
    MM_ACTION_SHOOT_WINDOW,
    MM_ACTION_SHOOT_SCENE,
    MM_ACTION_COUNT
} mm_action;

/* With Ctrl. */
#define MM_QUIT_KEY ((mm_key)(MM_KEY_A + 'q' - 'a'))

typedef struct mm_binding {
    int code;       /* GLFW's; always the viewer's own */
    int spare_code; /* serves too where the program leaves it free; or 0 */
    mm_key spare_key;
    bool shift; /* goes with `code` */
    bool repeats;
    const char *help;
} mm_binding;

const mm_binding *mm_action_binding(mm_action action);
void mm_studio_act(mm_studio *studio, mm_action action);

/* Pauses, and opens the debugger for a move. */
void mm_studio_debug(mm_studio *studio, mm_move move);

/* Opens the debugger at the shape under a pixel of the scene, if there is one. */
void mm_studio_pick(mm_studio *studio, mm_pixel pixel);

/* The orbit, for the mouse to move. */
mm_orbit *mm_studio_take_orbit(mm_studio *studio);

#endif
