/* The desktop's keys for the studio's actions. */
#ifndef MM_VIEWER_DESKTOP_BINDINGS_H
#define MM_VIEWER_DESKTOP_BINDINGS_H

#include "render/studio/actions.h"
#include "render/studio/describe.h"

/* With Ctrl. */
#define MM_QUIT_KEY ((mm_key)(MM_KEY_A + 'q' - 'a'))

typedef struct mm_binding {
    int code;       /* GLFW's; always the viewer's own */
    int spare_code; /* serves too where the program leaves it free; or 0 */
    mm_key spare_key;
    bool shift; /* goes with `code` */
    bool repeats;
} mm_binding;

const mm_binding *mm_action_binding(mm_action action);

/* The key that is always its own: "Shift+F5". */
mm_phrase mm_phrase_key(mm_action action);

#endif
