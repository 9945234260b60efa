#include "render/viewer/loop.h"

#include "render/studio/describe.h"
#include "render/viewer/controls.h"
#include "render/viewer/frame.h"
#include "vm/base/clock.h"

enum {
    FRAMES_TO_SETTLE = 3 /* panels take their size and their hover from the frame before */
};

/* In seconds. Work is left alone for a while, so that a frame that is nearly done is not lost. */
static const double POLL_PERIOD = 0.02;
static const double PATIENCE_FOR_SAVE = 0.1;
static const double PATIENCE_FOR_COMMAND = 0.4;

static bool should_close(const mm_event_loop *loop) {
    const mm_desktop *desktop = &loop->desktop;
    return (loop->setup->should_close && loop->setup->should_close()) || desktop->wants_to_close ||
           (desktop->window && mm_window_should_close(desktop->window));
}

static bool has_new_source(const mm_event_loop *loop) {
    const mm_reloader *reloader = &loop->setup->reloader;
    return reloader->has_changed && reloader->has_changed(reloader->user);
}

/* ---- Slow work ---- */

static void start_work(mm_event_loop *loop) {
    loop->work_start = mm_clock_seconds();
    loop->next_poll = loop->work_start + PATIENCE_FOR_SAVE;
    loop->is_interrupted = false;
}

/* Gathers events, if it is time to. OpenGL may be in use, so the title shows the progress. */
static bool poll_window(mm_event_loop *loop, const char *work, size_t done, size_t total) {
    const double now = mm_clock_seconds();
    if (now < loop->next_poll) {
        return false;
    }
    loop->next_poll = now + POLL_PERIOD;
    if (now > loop->work_start + 2 * PATIENCE_FOR_COMMAND) {
        const mm_phrase status =
            total > 0 ? mm_phrase_of("%s, %d%%", work, (int)(100 * (double)done / (double)total))
                      : mm_phrase_of("%s", work);
        mm_window_set_status(loop->desktop.window, status.text);
    }
    mm_window_wait(0);
    loop->desktop.wants_to_close |= mm_desktop_has_quit_key(&loop->desktop);
    return true;
}

static bool may_work(size_t done, size_t total, void *user) {
    mm_event_loop *loop = user;
    if (!loop->desktop.window) {
        return !should_close(loop) && mm_seconds_worked() < loop->window_due;
    }
    if (!loop->is_interrupted && poll_window(loop, "working", done, total)) {
        const bool is_long = mm_clock_seconds() > loop->work_start + PATIENCE_FOR_COMMAND;
        loop->is_interrupted = should_close(loop) || has_new_source(loop) ||
                               (is_long && mm_desktop_has_command(&loop->desktop));
    }
    return !loop->is_interrupted;
}

mm_progress mm_event_loop_progress(mm_event_loop *loop) {
    loop->window_due = mm_seconds_worked() + PATIENCE_FOR_COMMAND;
    return (mm_progress){may_work, loop};
}

/* ---- Events ---- */

/* Those after a screenshot's key wait for the screenshot, unless that is proving slow. */
static void take_events(mm_event_loop *loop, bool is_held_up) {
    mm_desktop *desktop = &loop->desktop;
    if (desktop->studio->shot != MM_SHOT_NONE && !is_held_up) {
        return;
    }
    if (desktop->is_slow && mm_desktop_has_command(desktop)) {
        loop->quick_frames_due = FRAMES_TO_SETTLE;
    }
    if (mm_desktop_take_events(desktop)) {
        desktop->frames_due = FRAMES_TO_SETTLE;
    }
}

/* ---- Reloading ---- */

/* Assembling does not touch the studio, so the keys and panels of the old program work meanwhile.
 */
static bool may_assemble(size_t done, size_t total, void *user) {
    mm_event_loop *loop = user;
    mm_desktop *desktop = &loop->desktop;
    if (!poll_window(loop, "assembling", done, total)) {
        return true;
    }
    take_events(loop, true);
    const mm_screen screen = mm_window_screen(desktop->window);
    if (desktop->frames_due > 0 && screen.width > 0) {
        desktop->frames_due--;
        mm_desktop_show_panels(desktop, &screen, 0);
        loop->next_poll = mm_clock_seconds() + POLL_PERIOD;
    }
    return !should_close(loop) && !has_new_source(loop);
}

static void reload(mm_event_loop *loop) {
    mm_desktop *desktop = &loop->desktop;
    mm_studio *studio = desktop->studio;
    const mm_reloader *reloader = &loop->setup->reloader;
    mm_report report = {0};
    desktop->frames_due = 0;
    mm_program *program =
        reloader->reload((mm_progress){may_assemble, loop}, &report, reloader->user);
    start_work(loop);
    const double last_told = studio->notifications.line.until;
    if ((program || report.errors > 0) && mm_studio_load(studio, program, &report)) {
        mm_renderer_forget_program(mm_canvas_renderer(desktop->canvas));
        if (studio->notifications.line.until == last_told) {
            mm_notifications_tell(&studio->notifications, "Reloaded");
        }
    }
    mm_report_release(&report);
    desktop->frames_due = FRAMES_TO_SETTLE;
    loop->quick_frames_due = desktop->is_slow && !program ? FRAMES_TO_SETTLE : 0;
}

/* ---- Turns ---- */

static bool has_work(const mm_event_loop *loop) {
    return loop->desktop.studio->timeline.playing || loop->desktop.frames_due > 0;
}

/* Swapping waits for the screen where the driver can; where it cannot, this does. It gives the
 * seconds since the last turn began. */
static double wait_for_turn(mm_event_loop *loop) {
    const mm_window *window = loop->desktop.window;
    const double last_start = loop->turn_start;
    const double due = last_start + 0.95 * mm_window_period(window);
    do {
        mm_window_wait(due - mm_clock_seconds());
    } while (mm_clock_seconds() < due);
    if (!has_work(loop) && !mm_window_peek(window, 0)) {
        mm_window_wait(POLL_PERIOD);
    }
    loop->turn_start = mm_clock_seconds();
    return loop->turn_start - last_start;
}

static bool show(mm_event_loop *loop, double seconds_passed, mm_report *report) {
    mm_desktop *desktop = &loop->desktop;
    const mm_studio *studio = desktop->studio;
    const mm_screen screen = mm_window_screen(desktop->window);
    if (screen.width == 0 || !has_work(loop)) {
        return true; /* time stands still in a minimised window */
    }
    const bool has_backlog =
        desktop->is_slow && studio->shot == MM_SHOT_NONE && mm_window_peek(desktop->window, 0);
    if (loop->quick_frames_due > 0 || has_backlog) {
        loop->quick_frames_due -= loop->quick_frames_due > 0;
        mm_desktop_show_panels(desktop, &screen, seconds_passed);
        return true;
    }
    desktop->frames_due = studio->timeline.playing ? FRAMES_TO_SETTLE : desktop->frames_due - 1;
    return mm_desktop_show_frame(desktop, &screen, seconds_passed, report);
}

static bool take_turn(mm_event_loop *loop, mm_report *report) {
    mm_desktop *desktop = &loop->desktop;
    mm_studio *studio = desktop->studio;
    const double seconds = wait_for_turn(loop);
    const double seconds_played = studio->timeline.playing ? seconds : 0;
    take_events(loop, loop->is_interrupted || studio->session.is_seeking);
    start_work(loop);
    if (has_new_source(loop)) {
        reload(loop);
    }
    if (mm_notifications_expire(&studio->notifications)) {
        desktop->frames_due = FRAMES_TO_SETTLE;
    }
    mm_desktop_settle_pointer(desktop);
    const bool is_shown = should_close(loop) || show(loop, seconds_played, report);
    mm_window_set_status(desktop->window, "");
    return is_shown;
}

bool mm_event_loop_run(mm_event_loop *loop, mm_report *report) {
    mm_desktop *desktop = &loop->desktop;
    const mm_session *session = &desktop->studio->session;
    loop->turn_start = mm_clock_seconds();
    desktop->frames_due = FRAMES_TO_SETTLE;
    desktop->is_slow = session->is_stale;
    loop->quick_frames_due = session->is_stale;
    while (!should_close(loop) && (session->has_drawn || session->is_stale)) {
        if (!take_turn(loop, report)) {
            return false;
        }
    }
    return mm_session_check(session, report);
}
