/* Following draws and joints from one frame to the next, as an exporter of animation must.
 *
 * A draw's index changes whenever something before it comes or goes. Its id does not: that comes
 * from its actor, its instruction, and the calls and rounds of loops that led there. Finding ids
 * means drawing one figure at a time, which is several times slower. */
#ifndef MOTIONMACHINE_TRACKER_H
#define MOTIONMACHINE_TRACKER_H

#include <motionmachine/world.h>

typedef struct mm_tracker mm_tracker;

/* The caller owns the result. NULL when memory runs out. */
MM_API mm_tracker *mm_tracker_new(void);
MM_API void mm_tracker_free(mm_tracker *tracker);

/* As mm_world_draw(). The other calls tell of this frame, by its indexes in program order. */
MM_API const mm_frame *mm_tracker_draw(mm_tracker *tracker, mm_world *world, double time,
                                       mm_report *report);

/* A 64-bit hash, or 0 for an index past the count. */
MM_API uint64_t mm_tracker_draw_id(const mm_tracker *tracker, size_t draw);
MM_API uint64_t mm_tracker_joint_id(const mm_tracker *tracker, size_t joint);

/* The index of the joint that was current when that was drawn, or -1. */
MM_API ptrdiff_t mm_tracker_draw_joint(const mm_tracker *tracker, size_t draw);

#endif
