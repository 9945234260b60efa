/* Takes instances that have been placed, finds their boxes four at a time, and files each in the
 * batch that it belongs to. They wait in a queue that is small enough to stay in the nearest cache.
 */
#ifndef MM_RENDER_SCENE_CULLER_H
#define MM_RENDER_SCENE_CULLER_H

#include "render/scene/draw_list.h"

enum {
    MM_CULLER_QUEUE = 64,
    MM_DISTANT_RADIUS = 4 /* in pixels */
};

typedef struct mm_queued_instance {
    _Alignas(mm_float4) mm_instance instance;
    mm_batch_key_info *info;
    const mm_local_box *box;
    const mm_affine *drawn_with; /* the draw's own matrix, which a flat piece has not flattened */
    size_t draw;                 /* a number that the instances of one draw share */
} mm_queued_instance;

/* An mm_extent on its way. */
typedef struct mm_extent4 {
    mm_float4 deepest;
    mm_float4 furthest;
    mm_float4 nearest;
    mm_float4 smallest;
    mm_float4 smallest_around_eye;
    mm_float4 low[3];
    mm_float4 high[3];
    mm_float4 lowest_top;
    mm_float4 largest;
} mm_extent4;

typedef struct mm_culler {
    mm_draw_list *list;
    const mm_eye *eye;
    double detail;
    mm_direction4 planes[4]; /* the inward normals of the view's sides */
    mm_direction4 ahead;
    float plane_offsets[4]; /* how far outside the eye they pass */
    mm_extent4 extent;
    double area;
    size_t last_draw_seen;
    size_t count;
    mm_queued_instance queue[MM_CULLER_QUEUE];
} mm_culler;

void mm_culler_start(mm_culler *culler, mm_draw_list *list, const mm_eye *eye, double detail);

/* Empties the queue. The pieces of one round shape must be in it together, so that they are cut
 * alike and meet. False when memory runs out. */
bool mm_culler_flush(mm_culler *culler);

/* The same, and sets the list's extent. */
bool mm_culler_finish(mm_culler *culler);

#endif
