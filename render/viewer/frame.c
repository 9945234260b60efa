#include "render/viewer/frame.h"

#include "render/viewer/panels/panels.h"
#include "render/viewer/screenshot.h"
#include "vm/base/clock.h"

static bool draw_picture(mm_desktop *desktop, mm_report *report) {
    const mm_studio *studio = desktop->studio;
    mm_render_options options = studio->picture;
    /* A moving picture is never shown twice, and this spares a copy. */
    options.to_window = studio->timeline.playing && desktop->layout.panel == MM_PANEL_NONE;
    return mm_canvas_draw(desktop->canvas, studio->session.frame, &options, report);
}

static void draw_panels(mm_desktop *desktop, double seconds_passed) {
    const mm_screen *screen = &desktop->layout.screen;
    const mm_shot shot = desktop->studio->shot;
    mm_canvas_show(desktop->canvas, screen, desktop->layout.scene);
    if (shot == MM_SHOT_SCENE) {
        mm_screenshot_save(desktop, desktop->layout.scene);
    }
    mm_gui_begin(desktop->gui, screen, seconds_passed);
    mm_panels_show(desktop);
    mm_gui_end();
    if (shot == MM_SHOT_WINDOW) {
        mm_screenshot_save(desktop, (mm_rect){0, 0, (float)screen->width, (float)screen->height});
    }
    desktop->studio->shot = MM_SHOT_NONE;
}

bool mm_desktop_show_frame(mm_desktop *desktop, const mm_screen *screen, double seconds_passed,
                           mm_report *report) {
    mm_studio *studio = desktop->studio;
    const double start = mm_clock_seconds();
    desktop->layout = mm_layout_make(screen, studio->panel, mm_curves_any(&studio->curves));
    const mm_rect scene = desktop->layout.scene;
    mm_studio_resize(studio, (int)scene.width, (int)scene.height, mm_screen_em(screen));
    desktop->frames_due += mm_studio_advance(studio, seconds_passed);
    const double world_done = mm_clock_seconds();

    studio->picture_is_stale |= !mm_canvas_keeps_picture(desktop->canvas);
    const bool is_new = mm_studio_picture(studio);
    if (is_new && !draw_picture(desktop, report)) {
        return false;
    }
    const double picture_done = mm_clock_seconds();

    const bool is_typical = is_new && studio->shot == MM_SHOT_NONE;
    draw_panels(desktop, seconds_passed);
    mm_window_swap(desktop->window);
    if (is_typical) {
        const double total = mm_clock_seconds() - start;
        mm_studio_add_cost(studio,
                           (mm_cost){.world = world_done - start,
                                     .picture = picture_done - world_done,
                                     .total = total,
                                     .interval = seconds_passed > 0 ? seconds_passed : total});
    }
    return true;
}
