#include "render/studio/camera.h"

#include <math.h>

static mm_orbit present_orbit(const mm_camera *camera, double aspect) {
    return camera->is_moved ? camera->orbit : mm_framing_orbit(&camera->framing, aspect);
}

mm_view mm_camera_view(const mm_camera *camera, const mm_frame *frame, double aspect) {
    const mm_orbit orbit = present_orbit(camera, aspect);
    return camera->is_free ? mm_orbit_view(&orbit) : mm_view_of_frame(frame, &orbit);
}

bool mm_camera_is_programs(const mm_camera *camera, const mm_frame *frame) {
    return mm_frame_camera(frame, NULL, NULL, NULL) && !camera->is_free;
}

mm_orbit *mm_camera_take(mm_camera *camera, const mm_frame *frame, double aspect, double depth) {
    if (mm_camera_is_programs(camera, frame)) {
        const mm_view view = mm_camera_view(camera, frame, aspect);
        camera->orbit = mm_orbit_from_view(&view, depth);
        camera->is_free = true;
        camera->depth = depth;
    } else {
        camera->orbit = present_orbit(camera, aspect);
    }
    camera->is_moved = true;
    return &camera->orbit;
}

void mm_camera_step_out(mm_camera *camera, const mm_frame *frame, double aspect, double depth) {
    mm_orbit *orbit = mm_camera_take(camera, frame, aspect, depth / 2);
    camera->depth = depth;
    mm_orbit_turn(orbit, 0.7, fmax(0.45 - orbit->pitch, 0));
    mm_orbit_zoom(orbit, 3);
}

void mm_camera_reset(mm_camera *camera) {
    camera->is_moved = camera->is_free = false;
}
