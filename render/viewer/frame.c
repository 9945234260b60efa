#include "render/viewer/frame.h"

#include "render/viewer/panels/panels.h"
#include "render/viewer/screenshot.h"
#include "vm/base/clock.h"

static const double SLOW_FRAME = 0.1;   /* seconds */
static const double OLDEST_COPY = 0.25; /* of a moving picture, for when the next proves slow */

static void lay_out(mm_desktop *desktop, const mm_screen *screen) {
    mm_studio *studio = desktop->studio;
    desktop->layout =
        mm_layout_make(screen, studio->panel, mm_curves_any(&studio->curves), studio->is_composed);
    const mm_rect scene = desktop->layout.scene;
    mm_studio_resize(studio, (int)scene.width, (int)scene.height, mm_screen_em(screen));
}

static mm_render_options choose_options(const mm_desktop *desktop) {
    const mm_studio *studio = desktop->studio;
    mm_render_options options = studio->picture;
    options.progress = studio->setup.progress;
    /* A moving picture is not shown twice, and this spares copying it. */
    options.to_window = studio->timeline.playing && studio->panel == MM_PANEL_NONE &&
                        mm_clock_seconds() < desktop->kept_time + OLDEST_COPY;
    return options;
}

static void draw_panels(mm_desktop *desktop, double seconds_passed) {
    mm_gui_begin(desktop->gui, &desktop->layout.screen, seconds_passed);
    mm_panels_show(desktop);
    mm_gui_end();
}

static void draw_panels_and_shoot(mm_desktop *desktop, double seconds_passed) {
    const mm_screen *screen = &desktop->layout.screen;
    mm_studio *studio = desktop->studio;
    const mm_shot shot = studio->session.is_stale ? MM_SHOT_NONE : studio->shot;
    if (shot == MM_SHOT_SCENE) {
        mm_screenshot_save(desktop, desktop->layout.scene);
    }
    draw_panels(desktop, seconds_passed);
    if (shot == MM_SHOT_WINDOW) {
        mm_screenshot_save(desktop, (mm_rect){0, 0, (float)screen->width, (float)screen->height});
    }
    if (shot != MM_SHOT_NONE) {
        studio->shot = MM_SHOT_NONE;
    }
}

void mm_desktop_show_panels(mm_desktop *desktop, const mm_screen *screen, double seconds_passed) {
    lay_out(desktop, screen);
    mm_canvas_show(desktop->canvas, screen, desktop->layout.scene);
    draw_panels(desktop, seconds_passed);
    mm_window_swap(desktop->window);
}

/* Interrupted work is taken up again in a later frame. */
static bool give_up(mm_desktop *desktop) {
    desktop->studio->picture_is_stale = desktop->is_slow = true;
    desktop->frames_due++;
    return true;
}

bool mm_desktop_show_frame(mm_desktop *desktop, const mm_screen *screen, double seconds_passed,
                           mm_report *report) {
    mm_studio *studio = desktop->studio;
    const double start = mm_clock_seconds();
    const bool has_more = mm_studio_advance(studio, seconds_passed);
    if (studio->session.is_interrupted) {
        return give_up(desktop);
    }
    desktop->frames_due += has_more;
    lay_out(desktop, screen);
    const double world_done = mm_clock_seconds();

    studio->picture_is_stale |= !mm_canvas_keeps_picture(desktop->canvas);
    const bool is_new = mm_studio_picture(studio);
    const mm_render_options options = choose_options(desktop);
    if (is_new && !mm_canvas_draw(desktop->canvas, studio->session.frame, &options, report)) {
        return report->errors == 0 && give_up(desktop);
    }
    if (!is_new || !options.to_window) {
        mm_canvas_show(desktop->canvas, screen, desktop->layout.scene);
        desktop->kept_time = world_done;
    }
    const double picture_done = mm_clock_seconds();

    const bool is_typical = is_new && studio->shot == MM_SHOT_NONE && !studio->session.is_seeking;
    draw_panels_and_shoot(desktop, seconds_passed);
    mm_window_swap(desktop->window);
    const double total = mm_clock_seconds() - start;
    desktop->is_slow = total > SLOW_FRAME || (desktop->is_slow && !is_new);
    if (is_typical) {
        mm_studio_add_cost(studio,
                           (mm_cost){.world = world_done - start,
                                     .picture = picture_done - world_done,
                                     .total = total,
                                     .interval = seconds_passed > 0 ? seconds_passed : total});
    }
    return true;
}
