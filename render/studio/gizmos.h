/* Flat guides that lie over the picture: axes, joints and a joint's path. The studio works out
 * their shapes, and a face paints them. */
#ifndef MM_RENDER_STUDIO_GIZMOS_H
#define MM_RENDER_STUDIO_GIZMOS_H

#include "render/studio/colors.h"
#include "render/studio/studio.h"

typedef enum mm_gizmo_kind {
    MM_GIZMO_LINE,     /* between two points, `size` thick */
    MM_GIZMO_TRIANGLE, /* filled */
    MM_GIZMO_DISC,     /* around one point, of radius `size` */
    MM_GIZMO_LABEL     /* `text` at one point, on a tag of MM_COLOR_OUTLINE that is an em high */
} mm_gizmo_kind;

/* Lengths are pixels of the picture. Points may lie outside it. */
typedef struct mm_gizmo {
    mm_gizmo_kind kind;
    mm_pixel points[3];
    mm_rgba color;
    float size;
    const char *text; /* lasts for the call */
    float across;     /* the share of the tag's width that is left of its point */
} mm_gizmo;

typedef void mm_gizmo_painter(const mm_gizmo *gizmo, void *user);

/* Gives the gizmos for the last mm_studio_picture(), from back to front. */
void mm_studio_gizmos(const mm_studio *studio, mm_gizmo_painter *paint, void *user);

#endif
