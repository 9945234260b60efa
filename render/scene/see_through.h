/* See-through instances, which must be drawn from back to front. Only they pay for being sorted,
 * and for finding out program order, which settles ties. */
#ifndef MM_RENDER_SCENE_SEE_THROUGH_H
#define MM_RENDER_SCENE_SEE_THROUGH_H

#include "render/scene/batches.h"
#include "render/scene/eye.h"
#include "render/scene/triangle_order.h"

/* A zeroed one is empty. It keeps its memory from one frame to the next. */
typedef struct mm_see_through {
    mm_batch_list batches;       /* the result, in the order of drawing */
    mm_triangle_order triangles; /* and that of the nearest models' own triangles */

    MM_ARRAY(struct mm_waiting_instance) waiting;
    MM_ARRAY(struct mm_depth_key) keys;
    /* The indexes of the runs whose draws may be among those added, which are numbered run after
     * run. If there are none, the draws' numbers are taken for program order. */
    MM_ARRAY(size_t) runs;
    MM_ARRAY(uint32_t) ranks; /* in program order, by the number of a draw */
} mm_see_through;

void mm_see_through_empty(mm_see_through *list);

/* Those that return bool give false when memory runs out. */

bool mm_see_through_add(mm_see_through *list, const mm_eye *eye, const mm_instance *instance,
                        const mm_batch_key_info *info, unsigned variant, size_t draw,
                        float coverage);

/* Makes the batches, with their instances in `arena`. */
bool mm_see_through_finish(mm_see_through *list, const mm_frame *frame, const mm_eye *eye,
                           mm_arena *arena);

void mm_see_through_free(mm_see_through *list);

#endif
