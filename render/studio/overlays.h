/* Guides that are drawn among the scene's shapes. */
#ifndef MM_RENDER_STUDIO_OVERLAYS_H
#define MM_RENDER_STUDIO_OVERLAYS_H

#include "render/studio/camera.h"
#include "render/studio/session.h"

typedef enum mm_overlay {
    MM_OVERLAY_GRID,
    MM_OVERLAY_AXES,
    MM_OVERLAY_SKELETON,
    MM_OVERLAY_WIREFRAME,
    MM_OVERLAY_NORMALS,
    MM_OVERLAY_SPHERES,
    MM_OVERLAY_CELLS,
    MM_OVERLAY_TIMES,
    MM_OVERLAY_COUNT
} mm_overlay;

/* A zeroed one shows nothing. */
typedef struct mm_overlays {
    bool shows[MM_OVERLAY_COUNT];
    double grid_spacing; /* as it was last drawn */
    MM_ARRAY(mm_line) lines;
} mm_overlays;

/* For its switch: "Ground grid". */
const char *mm_overlay_name(mm_overlay overlay);

/* Adds the overlays to options that have their size and view, and a free view's frustum. The lines
 * last until the next call. */
void mm_overlays_add(mm_overlays *overlays, const mm_session *session, const mm_camera *camera,
                     mm_render_options *options);

#endif
