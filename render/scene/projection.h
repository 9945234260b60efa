/* The projection. Its near and far planes fit what is in view, so a scene may be of any size. */
#ifndef MM_RENDER_SCENE_PROJECTION_H
#define MM_RENDER_SCENE_PROJECTION_H

#include "render/scene/draw_list.h"

typedef struct mm_clip {
    float clip[16]; /* from a position measured from the eye; column-major */
    double near;
    double far;
} mm_clip;

mm_clip mm_clip_fit(const mm_draw_list *draw_list, const mm_render_options *options);

/* Part of a picture, in pixels from its bottom left. */
typedef struct mm_region {
    int low[2];
    int high[2];
} mm_region;

/* One that holds every item in view, in a picture of that size. */
mm_region mm_region_of_items(const mm_draw_list *draw_list, const mm_eye *eye, int width,
                             int height);

#endif
