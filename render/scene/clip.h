/* The matrix to clip space, whose near and far planes fit what is in view, so that a scene may be
 * of any size; and the part of the picture that the shapes reach. */
#ifndef MM_RENDER_SCENE_CLIP_H
#define MM_RENDER_SCENE_CLIP_H

#include "render/scene/draw_list.h"
#include "render/scene/strokes.h"

typedef struct mm_clip {
    float matrix[16]; /* from a position measured from the eye; column-major */
    float sky[16];    /* the same for the sky, which parallel rays would show as one colour */
    double near;
    double far;
} mm_clip;

mm_clip mm_clip_fit(const mm_extent *extent, const mm_eye *eye, const mm_strokes *strokes);

/* Part of a picture, in pixels from its bottom left. */
typedef struct mm_region {
    int low[2];
    int high[2];
} mm_region;

/* One that holds every instance in view, in a picture of that size. */
mm_region mm_region_of_shapes(const mm_draw_list *list, const mm_eye *eye, int width, int height);

#endif
