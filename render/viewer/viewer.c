/* The viewer's life: opening, the loop, reloading and closing. */
#include "render/viewer/viewer.h"

#include "render/scene/font.h"
#include "render/viewer/controls.h"
#include "render/viewer/frame.h"
#include "vm/base/clock.h"
#include "vm/base/number.h"

enum {
    FRAMES_TO_SETTLE = 3 /* panels take their size and their hover from the frame before */
};

static const double LONGEST_SLEEP = 0.02; /* between looks for a new program */

static bool look_for_program(mm_desktop *desktop, const mm_viewer_setup *setup) {
    mm_report report = {0};
    mm_program *program = setup->reload ? setup->reload(&report, setup->studio.user) : NULL;
    const bool was_saved = program || report.errors > 0;
    if (was_saved && mm_studio_load(desktop->studio, program, &report)) {
        mm_renderer_forget_program(mm_canvas_renderer(desktop->canvas));
    }
    mm_buffer_free(&report.text);
    return was_saved;
}

/* ---- The loop ---- */

static bool should_close(const mm_desktop *desktop, const mm_viewer_setup *setup) {
    return desktop->wants_to_close || mm_window_should_close(desktop->window) ||
           (setup->should_close && setup->should_close(setup->studio.user));
}

static bool has_work(const mm_desktop *desktop) {
    return desktop->studio->timeline.playing || desktop->frames_due > 0;
}

/* Swapping waits for the screen where the driver can; where it cannot, this does. */
static void wait_for_turn(const mm_desktop *desktop, double last_start) {
    const double due = last_start + 0.95 * mm_window_period(desktop->window);
    do {
        mm_window_wait(due - mm_clock_seconds());
    } while (mm_clock_seconds() < due);
    if (!has_work(desktop) && !mm_window_has_event(desktop->window)) {
        mm_window_wait(LONGEST_SLEEP);
    }
}

static bool run(mm_desktop *desktop, const mm_viewer_setup *setup, mm_report *report) {
    mm_studio *studio = desktop->studio;
    double last_start = mm_clock_seconds();
    while (!should_close(desktop, setup)) {
        wait_for_turn(desktop, last_start);
        const double seconds_passed = mm_clock_seconds() - last_start;
        last_start += seconds_passed;
        const bool was_playing = studio->timeline.playing;
        const bool had_events = mm_desktop_take_events(desktop);
        if (look_for_program(desktop, setup) || had_events ||
            mm_notifications_expire(&studio->notifications)) {
            desktop->frames_due = FRAMES_TO_SETTLE;
        }
        mm_desktop_settle_pointer(desktop);
        const mm_screen screen = mm_window_screen(desktop->window);
        if (screen.width == 0 || !has_work(desktop)) {
            continue; /* time stands still in a minimised window */
        }
        desktop->frames_due = studio->timeline.playing ? FRAMES_TO_SETTLE : desktop->frames_due - 1;
        if (!mm_desktop_show_frame(desktop, &screen, was_playing ? seconds_passed : 0, report)) {
            return false;
        }
    }
    return mm_session_check(&studio->session, report);
}

/* ---- Opening and closing ---- */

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
        mm_world_write_input(studio->session.world, setup->recording);
        mm_buffer_printf(setup->recording, "# The window closed at time %s\n",
                         mm_number_exact(studio->session.time).text);
    }
    if (setup->speed) {
        *setup->speed = (mm_viewer_speed){mm_adaptive_quality_usual(&studio->adaptive).total,
                                          studio->adaptive.quality};
    }
}

mm_viewer_end mm_viewer_run(const mm_viewer_setup *setup, mm_report *report) {
    mm_desktop desktop = {.studio = mm_studio_new(&setup->studio, report),
                          .frames_due = FRAMES_TO_SETTLE};
    if (!desktop.studio) {
        return MM_VIEWER_FAULT;
    }
    mm_viewer_end end = MM_VIEWER_NO_WINDOW;
    if (open_window(&desktop, setup, report)) {
        mm_notifications_hint(&desktop.studio->notifications, "F1 lists the keys");
        end = run(&desktop, setup, report) ? MM_VIEWER_CLOSED : MM_VIEWER_FAULT;
        write_results(desktop.studio, setup);
    }
    mm_gui_free(desktop.gui);
    mm_canvas_free(desktop.canvas);
    mm_studio_free(desktop.studio);
    mm_window_close(desktop.window);
    return end;
}

bool mm_show_machine(mm_machine *m, mm_draw_function *draw, void *user, const char *title,
                     mm_report *report) {
    const mm_viewer_setup setup = {
        .studio = {.title = title, .machine = m, .draw = draw, .user = user}};
    return mm_viewer_run(&setup, report) == MM_VIEWER_CLOSED;
}

bool mm_show_world(mm_world *world, const char *title, mm_report *report) {
    const mm_viewer_setup setup = {.studio = {.title = title, .world = world}};
    return mm_viewer_run(&setup, report) == MM_VIEWER_CLOSED;
}
