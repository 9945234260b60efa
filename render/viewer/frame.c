#include "render/viewer/frame.h"

#include "render/viewer/panels/panels.h"
#include "render/viewer/screenshot.h"
#include "vm/base/clock.h"

/* A still picture gets the best quality, unless that would make each step a wait. */
static const double LONGEST_STILL_PICTURE = 0.08;

static void update_session(mm_studio *studio) {
    mm_session *session = &studio->session;
    mm_timeline *timeline = &studio->timeline;
    if (timeline->time == session->time && !session->is_stale) {
        return;
    }
    studio->stopped_by_fault = false;
    if (!mm_session_show(session, timeline->time)) {
        studio->stopped_by_fault = timeline->playing;
        timeline->playing = false;
        mm_timeline_go(timeline, session->time);
    }
    mm_notifications_report(&studio->notifications, &session->report);
    studio->picture_is_stale = studio->debugger.is_stale = true;
    studio->debugger.has_hit = false;
}

static void update_debugger(mm_studio *studio) {
    mm_debugger *debugger = &studio->debugger;
    if (studio->panel != MM_PANEL_MATRICES || !(debugger->has_move || debugger->is_stale)) {
        return;
    }
    const uint32_t old_pc = debugger->stepper.pc;
    bool has_moved = false;
    if (debugger->has_move) {
        has_moved = mm_stepper_move(&debugger->stepper, &studio->session, debugger->move);
    } else {
        mm_stepper_refresh(&debugger->stepper, &studio->session);
    }
    const mm_program *program = studio->session.program;
    if (debugger->stepper.count > 0) {
        if (has_moved || old_pc != debugger->stepper.pc || !debugger->listing.source) {
            mm_listing_focus(&debugger->listing, program,
                             program->places.items[debugger->stepper.pc]);
        }
        if (debugger->has_move && !has_moved) {
            mm_notifications_hint(&studio->notifications,
                                  "No instruction of this frame is on that line");
        }
    }
    debugger->has_move = debugger->is_stale = false;
    studio->picture_is_stale = true;
}

static bool is_moving(const mm_studio *studio) {
    const mm_drag drag = studio->mouse.drag;
    return studio->timeline.playing || (drag != MM_DRAG_NONE && drag != MM_DRAG_CLICK);
}

static mm_quality choose_quality(const mm_studio *studio) {
    const mm_adaptive_quality *adaptive = &studio->adaptive;
    const bool is_still =
        !is_moving(studio) && mm_adaptive_quality_usual(adaptive).picture < LONGEST_STILL_PICTURE;
    const bool deserves_best = is_still || studio->shot != MM_SHOT_NONE;
    return deserves_best && !adaptive->is_fixed ? MM_QUALITY_BEST : adaptive->quality;
}

static mm_render_options choose_options(const mm_studio *studio) {
    mm_render_options options = {
        .width = (int)studio->layout.scene.width,
        .height = (int)studio->layout.scene.height,
        .view = mm_studio_view(studio),
        .quality = choose_quality(studio),
        /* A moving picture is never shown twice, and this spares a copy. */
        .to_window = studio->timeline.playing && studio->layout.panel == MM_PANEL_NONE,
        .hide_screen = studio->camera.is_free};
    if (mm_studio_has_step(studio)) {
        const mm_stepper *stepper = &studio->debugger.stepper;
        const mm_opcode op = studio->session.program->code.items[stepper->pc].op;
        options.hide_screen = op != MM_OP_TEXT && op != MM_OP_DRAW_RECT;
        options.ghosts = true;
        options.first_ghost = stepper->draw_count;
        options.highlights = (mm_opcode_describe(op)->effects & MM_EFFECT_SHAPE) != 0;
        options.highlight = stepper->draw_count - 1;
    }
    return options;
}

static bool draw_picture(mm_studio *studio, mm_report *report) {
    mm_render_options options = choose_options(studio);
    const mm_render_options *last = &studio->picture;
    if (studio->picture_is_stale || !mm_canvas_keeps_picture(studio->canvas) ||
        options.width != last->width || options.height != last->height ||
        options.quality < last->quality) {
        mm_overlays_add(&studio->overlays, &studio->session, &studio->camera, &options);
        if (!mm_canvas_draw(studio->canvas, studio->session.frame, &options, report)) {
            return false;
        }
        studio->picture = options;
        studio->picture_is_stale = false;
    }
    mm_canvas_show(studio->canvas, &studio->layout.screen, studio->layout.scene);
    return true;
}

static void draw_panels(mm_studio *studio, double seconds_passed) {
    const mm_screen *screen = &studio->layout.screen;
    const mm_shot shot = studio->shot;
    if (shot == MM_SHOT_SCENE) {
        mm_screenshot_save(studio, studio->layout.scene);
    }
    mm_gui_begin(studio->gui, screen, seconds_passed);
    mm_panels_show(studio);
    mm_gui_end();
    if (shot == MM_SHOT_WINDOW) {
        mm_screenshot_save(studio, (mm_rect){0, 0, (float)screen->width, (float)screen->height});
    }
    studio->shot = MM_SHOT_NONE;
}

static void adapt_quality(mm_studio *studio, mm_cost cost) {
    const mm_quality before = studio->adaptive.quality;
    if (!mm_adaptive_quality_add(&studio->adaptive, cost)) {
        return;
    }
    const char *name = mm_quality_name(studio->adaptive.quality);
    if (studio->adaptive.quality > before) {
        mm_notifications_tell(&studio->notifications,
                              "Quality lowered to hold %d frames a second: %s",
                              MM_ADAPTIVE_QUALITY_RATE, name);
    } else {
        mm_notifications_tell(&studio->notifications, "Quality raised: %s", name);
    }
}

bool mm_studio_show_frame(mm_studio *studio, const mm_screen *screen, double seconds_passed,
                          mm_report *report) {
    const double start = mm_clock_seconds();
    studio->layout = mm_layout_make(screen, studio->panel, mm_curves_any(&studio->curves));
    mm_timeline_pass(&studio->timeline, seconds_passed);
    update_session(studio);
    update_debugger(studio);
    if (mm_trail_update(&studio->trail, &studio->session, &studio->timeline)) {
        studio->frames_due++;
    }
    const bool adapts_quality =
        is_moving(studio) && studio->picture_is_stale && studio->shot == MM_SHOT_NONE;
    const double world_done = mm_clock_seconds();
    if (!draw_picture(studio, report)) {
        return false;
    }
    const double picture_done = mm_clock_seconds();
    draw_panels(studio, seconds_passed);
    mm_window_swap(studio->window);
    if (adapts_quality) {
        const double total = mm_clock_seconds() - start;
        adapt_quality(studio, (mm_cost){.world = world_done - start,
                                        .picture = picture_done - world_done,
                                        .total = total,
                                        .interval = seconds_passed > 0 ? seconds_passed : total});
    }
    return true;
}
