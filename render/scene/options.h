/* How a picture is to be drawn: its size, view and quality, and what is laid over the scene. */
#ifndef MM_RENDER_SCENE_OPTIONS_H
#define MM_RENDER_SCENE_OPTIONS_H

#include "vm/base/progress.h"
#include "vm/base/report.h"
#include "vm/view/view.h"

/* Each is faster than the one before. */
typedef enum mm_quality {
    MM_QUALITY_BEST,
    MM_QUALITY_HIGH,
    MM_QUALITY_MEDIUM,
    MM_QUALITY_LOW,
    MM_QUALITY_LOWEST,
    MM_QUALITY_COUNT
} mm_quality;

/* A line in world coordinates. */
typedef struct mm_line {
    float from[3];
    float to[3];
    float color[4]; /* sRGB and alpha */
    float width;    /* in pixels; 0 means 1 */
    bool on_top;    /* shapes do not hide it */
} mm_line;

/* All but the size and the view may be left zero. */
typedef struct mm_render_options {
    int width; /* in pixels */
    int height;
    mm_view view;
    mm_quality quality;
    bool to_window;        /* into the context's own framebuffer, which needs no depth or samples */
    bool clear_background; /* no backdrop or sky, and straight alpha */
    bool hide_screen;      /* no `text` or `drawRect` */
    size_t hidden_hud_items; /* or only the last so many are left out */
    const char *caption;     /* a line of text for the foot of the picture */

    bool wireframe; /* the edges of triangles, over the shapes */
    bool normals;
    bool ghosts; /* draws from `first_ghost` on, in program order, are faint */
    size_t first_ghost;
    bool highlights; /* the draw `highlight`, in program order, is tinted */
    size_t highlight;
    const bool
        *highlighted; /* NULL, or one for each draw in program order: true to tint it gently */
    const mm_line *lines;
    size_t line_count;

    /* With one, a slow picture is sent to OpenGL in slices of about a twentieth of a second, and
     * this is asked between them. The picture is the same. A quick one never asks. */
    mm_progress progress;
} mm_render_options;

/* For people: "best", "no anti-aliasing". */
const char *mm_quality_name(mm_quality quality);

#endif
