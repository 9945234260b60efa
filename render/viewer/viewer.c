/* Opening and closing the viewer. */
#include "render/viewer/viewer.h"

#include "render/scene/font.h"
#include "render/viewer/loop.h"

static mm_gui_font embedded_font(int font) {
    return (mm_gui_font){mm_fonts[font].bytes, mm_fonts[font].size};
}

static bool open_window(mm_desktop *desktop, const mm_viewer_setup *setup, mm_report *report) {
    desktop->window = mm_window_open(setup->studio.title, setup->width, setup->height, report);
    desktop->canvas = desktop->window ? mm_canvas_new(report) : NULL;
    if (!desktop->canvas) {
        return false;
    }
    desktop->gui = mm_gui_new(embedded_font(MM_FONT_SANS), embedded_font(MM_FONT_MONO));
    return desktop->gui ||
           mm_report_error(report, NULL, "the panels cannot be drawn on this display");
}

static void write_results(const mm_studio *studio, const mm_viewer_setup *setup) {
    if (setup->recording && studio->session.world) {
        mm_session_write_input(&studio->session, "The window closed", setup->recording);
    }
    if (setup->speed) {
        *setup->speed = (mm_viewer_speed){mm_adaptive_quality_usual(&studio->adaptive).total,
                                          studio->adaptive.quality};
    }
}

mm_viewer_end mm_viewer_run(const mm_viewer_setup *setup, mm_report *report) {
    mm_event_loop loop = {.setup = setup};
    mm_desktop *desktop = &loop.desktop;
    mm_studio_setup studio_setup = setup->studio;
    studio_setup.progress = mm_event_loop_progress(&loop);
    desktop->studio = mm_studio_new(&studio_setup, report);
    if (!desktop->studio) {
        return MM_VIEWER_FAULT;
    }
    mm_viewer_end end = MM_VIEWER_NO_WINDOW;
    if (open_window(desktop, setup, report)) {
        mm_notifications_hint(&desktop->studio->notifications, "F1 lists the keys");
        end = mm_event_loop_run(&loop, report) ? MM_VIEWER_CLOSED : MM_VIEWER_FAULT;
        write_results(desktop->studio, setup);
    }
    mm_gui_free(desktop->gui);
    mm_canvas_free(desktop->canvas);
    mm_studio_free(desktop->studio);
    mm_window_close(desktop->window);
    return end;
}

/* A host may give no report, but the viewer needs one to tell an error from an interruption. */
static bool show(const mm_viewer_setup *setup, mm_report *report) {
    mm_report own = {.keeps_records = true};
    const bool was_closed = mm_viewer_run(setup, &own) == MM_VIEWER_CLOSED;
    mm_report_append(report, &own);
    mm_report_release(&own);
    return was_closed;
}

bool mm_show_machine(mm_machine *m, mm_draw_function *draw, void *user, const char *title,
                     mm_report *report) {
    const mm_viewer_setup setup = {
        .studio = {.title = title, .machine = m, .draw = draw, .user = user}};
    return show(&setup, report);
}

bool mm_show_world(mm_world *world, const char *title, mm_report *report) {
    const mm_viewer_setup setup = {.studio = {.title = title, .world = world}};
    return show(&setup, report);
}
