/* Lines of a width on the screen: a program's `drawLine`s, and the host's own. */
#ifndef MM_RENDER_SCENE_STROKES_H
#define MM_RENDER_SCENE_STROKES_H

#include "render/scene/eye.h"
#include "vm/base/array.h"

/* As line.vert takes it. */
typedef struct mm_stroke {
    float from[3]; /* measured from the eye */
    float to[3];
    float color[4];
    float width; /* in pixels */
    float on_top;
} mm_stroke;

/* A zeroed list is empty. */
typedef struct mm_strokes {
    MM_ARRAY(mm_stroke) list; /* the program's opaque lines, its others, and then the host's */
    size_t opaque_count;
    size_t programs_count;
} mm_strokes;

/* False when memory runs out. */
bool mm_strokes_set(mm_strokes *strokes, const mm_frame *frame, const mm_render_options *options,
                    const mm_eye *eye);

#endif
