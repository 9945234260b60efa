/* Where the viewer looks from: the program's `camera`, or an orbit that the mouse moves. */
#ifndef MM_RENDER_STUDIO_CAMERA_H
#define MM_RENDER_STUDIO_CAMERA_H

#include "vm/view/framing.h"

/* A zeroed one frames the origin. */
typedef struct mm_camera {
    mm_framing framing;
    mm_orbit orbit;
    bool is_moved; /* until it is, the orbit fits the framing to the window's shape */
    bool is_free;  /* it ignores the program's camera */
    double depth;  /* of what the program's camera saw when the view stepped out of it */
} mm_camera;

mm_view mm_camera_view(const mm_camera *camera, const mm_frame *frame, double aspect);

/* Whether the view is the program's own. */
bool mm_camera_is_programs(const mm_camera *camera, const mm_frame *frame);

/* The orbit, for the caller to move. In a program's camera this starts a free view from there, and
 * `depth` is how far away the middle of the picture is. */
mm_orbit *mm_camera_take(mm_camera *camera, const mm_frame *frame, double aspect, double depth);

/* Starts a free view that shows the program's camera from behind and above. */
void mm_camera_step_out(mm_camera *camera, const mm_frame *frame, double aspect, double depth);

/* Back to the program's camera, or to the framing. */
void mm_camera_reset(mm_camera *camera);

#endif
