/* The open scene's frames as pixels, as `mm render` draws them. The worker encodes them. */
#include "render/studio/camera.h"
#include "vm/world/inspect.h"
#include "web/c/canvas.h"
#include "web/c/scene.h"

/* Call one of these two first. They frame a film of that length, or look from a Scene's `view`. */
WEB_EXPORT void web_frame_film(double duration);
WEB_EXPORT void web_view_film(const mm_camera *view);

/* Fills `pixels`, which has four bytes for each, top row first. */
WEB_EXPORT web_drawn web_draw_film(double time, int width, int height, uint8_t *pixels);

static mm_camera camera;

void web_frame_film(double duration) {
    const mm_program *program = mm_world_program(web_scene());
    mm_world *preview = mm_world_clone(web_scene(), program);
    if (preview) {
        camera.framing = mm_framing_of_film(preview, program, duration);
    }
    mm_world_free(preview);
}

void web_view_film(const mm_camera *view) {
    camera = *view;
}

web_drawn web_draw_film(double time, int width, int height, uint8_t *pixels) {
    const mm_frame *frame = mm_world_draw(web_scene(), time, web_report());
    if (!frame) {
        return WEB_NOT_DRAWN;
    }
    const mm_render_options options = {.width = width,
                                       .height = height,
                                       .view =
                                           mm_camera_view(&camera, frame, (double)width / height),
                                       .hide_screen = camera.is_free};
    const web_drawn drawn = web_draw(frame, options);
    if (drawn == WEB_DRAWN) {
        mm_renderer_read(web_renderer(), pixels);
    }
    return drawn;
}
