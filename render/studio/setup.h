/* What the host of a studio gives it: the thing to show, and ways to call back. */
#ifndef MM_RENDER_STUDIO_SETUP_H
#define MM_RENDER_STUDIO_SETUP_H

#include "render/scene/options.h"
#include "vm/base/buffer.h"

#include <motionmachine/viewer.h>

/* All but the title and a world, or a machine, may be left zero. */
typedef struct mm_studio_setup {
    const char *title;
    mm_world *world; /* the caller's; the studio stops using it once another program is loaded */
    mm_machine *machine;
    mm_draw_function *draw;

    double time;
    bool paused;
    bool fixes_quality;
    mm_quality quality;
    bool records; /* the input will be saved, so each move of a slider must be an event in it */

    mm_print_function *print; /* takes the prints of programs that are loaded later */
    mm_print_function *tell;  /* takes the studio's own messages, errors and warnings */

    /* A new program is about to restart the game, which forgets its input. This saves that input,
     * an input file's text, and appends a sentence that says where. If it gives false, the input
     * stays, and is replayed. */
    bool (*keep_recording)(const mm_buffer *input, mm_buffer *message, void *user);
    void *user;

    /* Asked during slow work. False stops that work, and mm_studio_advance() takes it up again.
     * With this, a long seek is also spread over many calls of mm_studio_advance(). */
    mm_progress progress;
} mm_studio_setup;

#endif
