/* The view of a scene that has no `camera`. It comes from fixed sample times, never from the frames
 * shown so far, so it holds still and any frame can be drawn alone. */
#ifndef MM_VIEW_FRAMING_H
#define MM_VIEW_FRAMING_H

#include "vm/view/view.h"

#include <motionmachine/world.h>

enum {
    MM_FRAMING_SLOPES = 6
};

/* What should be in view. A zeroed one has seen nothing, and frames the origin. */
typedef struct mm_framing {
    bool found;
    mm_vector low; /* its bounds */
    mm_vector high;
    /* Its outline, which is tighter: how far it pushes out the right, left, top and bottom planes
     * of views of several widths. See framing.c. */
    double planes[4][MM_FRAMING_SLOPES];
} mm_framing;

/* Gives the frame at a time, or NULL if there is none. */
typedef const mm_frame *mm_frame_source(double time, void *user);

/* Frames what is drawn at rising times from 0 to `duration`, leaving out ground that is far larger
 * than what stands on it. Large scenes get fewer samples. */
mm_framing mm_framing_of_source(mm_frame_source *source, void *user, double duration);

/* The same for a world of `program`, which it leaves at a later time; a run-time error only ends
 * the sampling. Give it a world that does not print. One that ticks is sampled for a few seconds
 * at most, and one whose first frame has a `camera` is not sampled further. */
mm_framing mm_framing_of_world(mm_world *world, const mm_program *program);

/* The same, over `duration` if that is longer than the program's own. */
mm_framing mm_framing_of_film(mm_world *world, const mm_program *program, double duration);

/* From the +z side, a little to one side and above, and far enough to see it all. */
mm_orbit mm_framing_orbit(const mm_framing *framing, double aspect);

#endif
