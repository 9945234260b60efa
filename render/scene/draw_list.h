/* A frame's shapes as batches of instances, for one view. One pass over the runs makes it:
 * draw_list.c turns each draw into instances, and culler.c or clusters.c measures and files them.
 */
#ifndef MM_RENDER_SCENE_DRAW_LIST_H
#define MM_RENDER_SCENE_DRAW_LIST_H

#include "render/scene/batches.h"
#include "render/scene/eye.h"
#include "render/scene/rig_texels.h"
#include "render/scene/see_through.h"

/* Where the instances lie, by their boxes. */
typedef struct mm_extent {
    /* Of those in view: */
    double deepest;  /* along the view */
    double furthest; /* in any direction */
    double nearest;  /* of those that the eye is outside; this and the next two may be infinite */
    double smallest; /* radius */
    double smallest_around_eye;
    /* Of them all: */
    mm_vector size; /* of one box around their centres */
    double lowest_top;
    double largest; /* radius */
    double area;    /* the sum of their outlines, taken over all directions */
} mm_extent;

/* A zeroed draw list is empty. It keeps its memory from one frame to the next. */
typedef struct mm_draw_list {
    mm_batch_keys keys;
    mm_arena arena; /* holds the instances */
    /* Small shapes come first, so that the depth test spares the ground behind them. */
    mm_batch_list solids;
    mm_see_through see_through;
    mm_texels poses;
    mm_extent extent;
    size_t shapes_seen;
    uint32_t moving_count;                /* of the frame's own meshes */
    MM_ARRAY(struct mm_ready_part) parts; /* of the draw being read */
} mm_draw_list;

/* `detail` scales the sizes that choose how finely round shapes are cut. False when memory runs
 * out. */
bool mm_draw_list_set(mm_draw_list *list, mm_shape *shape, const mm_frame *frame,
                      const mm_render_options *options, const mm_eye *eye, double detail);
void mm_draw_list_free(mm_draw_list *list);

#endif
