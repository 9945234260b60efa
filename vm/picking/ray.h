/* Rays cast at a frame's shapes, on the triangles that are drawn. */
#ifndef MM_PICKING_RAY_H
#define MM_PICKING_RAY_H

#include "vm/frame/frame.h"

/* Keeps the triangles of each shape that a ray has come near, sorted for the next. One raycaster
 * serves the frames of one program. */
typedef struct mm_raycaster mm_raycaster;

typedef struct mm_ray {
    mm_vector origin;
    mm_vector direction; /* of length 1 */
    double reach;        /* how far it goes; may be infinite */
    uint64_t ignored;    /* an actor whose shapes it passes through, or 0 */
    bool meets_all;      /* sprites and see-through shapes stop it too */
} mm_ray;

typedef struct mm_hit {
    bool found;
    size_t draw;     /* in program order, as mm_frame_draw() counts */
    uint64_t actor;  /* that drew it, or 0 */
    double distance; /* the ray's reach, if nothing was found */
    uint64_t tests;  /* of shapes, boxes and triangles: the work that it took */
} mm_hit;

/* NULL when memory runs out. */
mm_raycaster *mm_raycaster_new(void);
void mm_raycaster_free(mm_raycaster *raycaster);

/* Sorts a frame's draws, which pays if many rays are to be cast at it. Before that frame changes,
 * call this again, with NULL if no other is to be sorted. False when memory runs out. */
bool mm_raycaster_sort(mm_raycaster *raycaster, const mm_frame *frame);

/* Finds the first surface along the ray, from either side; of two at one distance, the earlier
 * draw. False when memory runs out. */
bool mm_cast_ray(mm_raycaster *raycaster, const mm_frame *frame, const mm_ray *ray, mm_hit *hit);

#endif
