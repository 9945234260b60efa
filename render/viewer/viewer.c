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

/* ---- Reloading ---- */

static void adopt_program(mm_studio *studio) {
    const mm_session *session = &studio->session;
    if (session->program) {
        studio->player.reads = mm_program_reads(session->program);
    }
    mm_timeline_refit(&studio->timeline, mm_session_duration(session), mm_session_is_game(session));
    mm_timeline_go(&studio->timeline, session->time);
    if (!studio->camera.framing.found && !studio->camera.is_moved) {
        studio->camera.framing = mm_session_framing(&studio->session);
    }
    studio->picture_is_stale = studio->debugger.is_stale = true;
}

static void swap_program(mm_studio *studio, mm_program *program, mm_report *report) {
    mm_trail_free_preview(&studio->trail);
    const mm_swap swap =
        mm_session_swap(&studio->session, program, !studio->player.has_played, report);
    if (swap == MM_SWAP_REFUSED) {
        return;
    }
    mm_renderer_forget_program(mm_canvas_renderer(studio->canvas));
    mm_listing_clear(&studio->debugger.listing);
    adopt_program(studio);
    studio->timeline.playing |= studio->stopped_by_fault;
    studio->stopped_by_fault = false;
    if (swap == MM_SWAP_RESTARTED) {
        mm_timeline_cut(&studio->timeline);
        studio->player.held = 0;
        mm_notifications_tell(&studio->notifications,
                              "Reloaded, and restarted: a replay would take too long");
    } else {
        mm_notifications_tell(&studio->notifications, "Reloaded");
    }
}

static bool look_for_program(mm_studio *studio) {
    const mm_viewer_setup *setup = studio->setup;
    mm_report report = {0};
    mm_program *program = setup->reload ? setup->reload(&report, setup->user) : NULL;
    const bool has_notifications = program || report.errors > 0;
    if (program) {
        swap_program(studio, program, &report);
    }
    if (has_notifications) {
        mm_buffer_clear(&studio->notifications.warnings.text);
        mm_buffer_clear(&studio->notifications.bad_save);
        mm_notifications_report(&studio->notifications, &report);
    }
    if (report.errors > 0) {
        mm_buffer_append_text(&studio->notifications.bad_save, mm_report_text(&report));
    }
    mm_buffer_free(&report.text);
    return has_notifications;
}

/* ---- The loop ---- */

static bool should_close(const mm_studio *studio) {
    const mm_viewer_setup *setup = studio->setup;
    return studio->wants_to_close || mm_window_should_close(studio->window) ||
           (setup->should_close && setup->should_close(setup->user));
}

static bool has_work(const mm_studio *studio) {
    return studio->timeline.playing || studio->frames_due > 0;
}

/* Swapping waits for the screen where the driver can; where it cannot, this does. */
static void wait_for_turn(const mm_studio *studio, double last_start) {
    const double due = last_start + 0.95 * mm_window_period(studio->window);
    do {
        mm_window_wait(due - mm_clock_seconds());
    } while (mm_clock_seconds() < due);
    if (!has_work(studio) && !mm_window_has_event(studio->window)) {
        mm_window_wait(LONGEST_SLEEP);
    }
}

static bool run(mm_studio *studio, mm_report *report) {
    double last_start = mm_clock_seconds();
    while (!should_close(studio)) {
        wait_for_turn(studio, last_start);
        const double seconds_passed = mm_clock_seconds() - last_start;
        last_start += seconds_passed;
        const bool was_playing = studio->timeline.playing;
        const bool had_events = mm_studio_take_events(studio);
        if (look_for_program(studio) || had_events ||
            mm_notifications_expire(&studio->notifications)) {
            studio->frames_due = FRAMES_TO_SETTLE;
        }
        mm_studio_settle_pointer(studio);
        const mm_screen screen = mm_window_screen(studio->window);
        if (screen.width == 0 || !has_work(studio)) {
            continue; /* time stands still in a minimised window */
        }
        studio->frames_due = studio->timeline.playing ? FRAMES_TO_SETTLE : studio->frames_due - 1;
        if (!mm_studio_show_frame(studio, &screen, was_playing ? seconds_passed : 0, report)) {
            return false;
        }
    }
    return mm_session_check(&studio->session, report);
}

/* ---- Opening and closing ---- */

static mm_gui_font embedded_font(int font) {
    return (mm_gui_font){mm_fonts[font].bytes, mm_fonts[font].size};
}

static bool open_window(mm_studio *studio, mm_report *report) {
    const mm_viewer_setup *setup = studio->setup;
    studio->window = mm_window_open(setup->title, setup->width, setup->height, report);
    studio->canvas = studio->window ? mm_canvas_new(report) : NULL;
    if (!studio->canvas) {
        return false;
    }
    studio->gui = mm_gui_new(embedded_font(MM_FONT_SANS), embedded_font(MM_FONT_MONO));
    return studio->gui ||
           mm_report_error(report, NULL, "the panels cannot be drawn on this display");
}

static void start(mm_studio *studio) {
    const mm_viewer_setup *setup = studio->setup;
    studio->timeline = mm_timeline_start(0, false);
    studio->timeline.playing = !setup->paused;
    studio->adaptive.is_fixed = setup->fixes_quality;
    studio->adaptive.quality = setup->quality;
    studio->layout = mm_layout_make(&(mm_screen){1, 1, 1}, MM_PANEL_NONE, false);
    studio->frames_due = FRAMES_TO_SETTLE;
    adopt_program(studio);
    mm_notifications_report(&studio->notifications, &studio->session.report);
    mm_notifications_hint(&studio->notifications, "F1 lists the keys");
}

static void write_results(const mm_studio *studio) {
    const mm_viewer_setup *setup = studio->setup;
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

static void free_studio(mm_studio *studio) {
    mm_window *window = studio->window;
    mm_gui_free(studio->gui);
    mm_canvas_free(studio->canvas);
    mm_trail_clear(&studio->trail);
    mm_curves_free(&studio->curves);
    mm_stepper_free(&studio->debugger.stepper);
    mm_listing_clear(&studio->debugger.listing);
    free(studio->overlays.lines.items);
    mm_notifications_free(&studio->notifications);
    mm_session_close(&studio->session);
    free(studio);
    mm_window_close(window);
}

static mm_viewer_end live(mm_studio *studio, mm_report *report) {
    if (!mm_session_open(&studio->session, studio->setup, report)) {
        return MM_VIEWER_FAULT;
    }
    if (!open_window(studio, report)) {
        return MM_VIEWER_NO_WINDOW;
    }
    start(studio);
    const bool ran = run(studio, report);
    write_results(studio);
    return ran ? MM_VIEWER_CLOSED : MM_VIEWER_FAULT;
}

mm_viewer_end mm_viewer_run(const mm_viewer_setup *setup, mm_report *report) {
    mm_studio *studio = calloc(1, sizeof *studio);
    if (!studio) {
        mm_report_no_memory(report);
        return MM_VIEWER_FAULT;
    }
    studio->setup = studio->notifications.setup = setup;
    const mm_viewer_end end = live(studio, report);
    free_studio(studio);
    return end;
}

bool mm_show_machine(mm_machine *m, mm_draw_function *draw, void *user, const char *title,
                     mm_report *report) {
    const mm_viewer_setup setup = {.title = title, .machine = m, .draw = draw, .user = user};
    return mm_viewer_run(&setup, report) == MM_VIEWER_CLOSED;
}

bool mm_show_world(mm_world *world, const char *title, mm_report *report) {
    const mm_viewer_setup setup = {.title = title, .world = world};
    return mm_viewer_run(&setup, report) == MM_VIEWER_CLOSED;
}
