#include "render/studio/studio.h"

#include "render/studio/reload.h"

/* A still picture gets the best quality, unless that would make each step a wait. */
static const double LONGEST_STILL_PICTURE = 0.08;

static bool is_composed(const mm_frame *frame) {
    return frame->camera || mm_frame_hud_count(frame) > 0;
}

static void frame_has_changed(mm_studio *studio) {
    studio->picture_is_stale = studio->debugger.is_stale = studio->highlight.is_stale = true;
    studio->is_composed |= is_composed(studio->session.frame);
}

/* ---- Programs ---- */

static void adopt_program(mm_studio *studio) {
    const mm_session *session = &studio->session;
    if (session->program) {
        studio->player.reads = mm_program_reads(session->program);
    }
    mm_timeline_refit(&studio->timeline, mm_session_duration(session), mm_session_is_game(session));
    studio->needs_framing |= !studio->camera.framing.found && !studio->camera.is_moved;
    studio->is_composed = false;
    frame_has_changed(studio);
}

mm_studio *mm_studio_new(const mm_studio_setup *setup, mm_report *report) {
    mm_studio *studio = calloc(1, sizeof *studio);
    if (!studio) {
        mm_report_no_memory(report);
        return NULL;
    }
    studio->setup = *setup;
    studio->notifications.setup = &studio->setup;
    if (!mm_session_open(&studio->session, &studio->setup, report)) {
        mm_studio_free(studio);
        return NULL;
    }
    studio->timeline = mm_timeline_start(0, false);
    studio->timeline.playing = !setup->paused;
    studio->adaptive.is_fixed = setup->fixes_quality;
    studio->adaptive.quality = setup->quality;
    mm_studio_resize(studio, 1, 1, 1);
    adopt_program(studio);
    mm_timeline_go(&studio->timeline, setup->time);
    mm_notifications_report(&studio->notifications, &studio->session.report);
    return studio;
}

void mm_studio_free(mm_studio *studio) {
    if (!studio) {
        return;
    }
    mm_trail_clear(&studio->trail);
    mm_curves_free(&studio->curves);
    mm_debugger_free(&studio->debugger);
    mm_highlight_free(&studio->highlight);
    free(studio->overlays.lines.items);
    mm_notifications_free(&studio->notifications);
    mm_session_close(&studio->session);
    free(studio);
}

static void restart(mm_studio *studio, const mm_buffer *kept) {
    mm_timeline_go(&studio->timeline, 0);
    mm_timeline_cut(&studio->timeline);
    studio->player.held = 0;
    studio->player.aspect = 0;
    studio->player.has_played = false;
    mm_notifications_tell(&studio->notifications,
                          "Reloaded, and restarted: a replay would take too long%s%s",
                          kept->size > 0 ? ". " : "", mm_buffer_text(kept));
}

static bool swap_program(mm_studio *studio, mm_program *program, mm_report *report) {
    mm_trail_free_preview(&studio->trail);
    mm_buffer kept = {0};
    const mm_swap swap =
        mm_session_swap(&studio->session, program, studio->player.has_played, &kept, report);
    if (swap != MM_SWAP_REFUSED) {
        mm_listing_clear(&studio->debugger.listing);
        mm_debugger_forget_point(&studio->debugger);
        adopt_program(studio);
        studio->timeline.playing |= studio->stopped_by_fault;
        studio->stopped_by_fault = false;
    }
    if (swap == MM_SWAP_RESTARTED) {
        restart(studio, &kept);
    }
    mm_buffer_free(&kept);
    return swap != MM_SWAP_REFUSED;
}

bool mm_studio_load(mm_studio *studio, mm_program *program, mm_report *report) {
    mm_notifications *notifications = &studio->notifications;
    const bool is_loaded = program && swap_program(studio, program, report);
    mm_buffer_clear(&notifications->warnings.text);
    mm_buffer_clear(&notifications->bad_save);
    mm_notifications_report(notifications, report);
    if (report->errors > 0) {
        mm_buffer_append_text(&notifications->bad_save, mm_report_text(report));
    }
    return is_loaded;
}

/* ---- Time ---- */

static void update_session(mm_studio *studio) {
    mm_session *session = &studio->session;
    mm_timeline *timeline = &studio->timeline;
    if (timeline->time == session->time && !session->is_stale) {
        return;
    }
    studio->stopped_by_fault = false;
    if (!mm_session_show(session, timeline->time) && !session->is_stale) {
        studio->stopped_by_fault = timeline->playing;
        timeline->playing = false;
        mm_timeline_go(timeline, session->time);
    }
    mm_notifications_report(&studio->notifications, &session->report);
    if (session->is_seeking) {
        studio->debugger.is_stale = true;
    } else {
        frame_has_changed(studio);
    }
}

/* A game whose ticks cannot keep up with the clock plays in slow motion. */
static void play(mm_studio *studio, double seconds) {
    const mm_session *session = &studio->session;
    const bool follows_clock = studio->timeline.time == session->time && !session->is_seeking;
    if (!session->is_seeking) {
        mm_timeline_pass(&studio->timeline, seconds);
    }
    update_session(studio);
    if (follows_clock && session->is_seeking && mm_session_seek_time(session) > session->time) {
        mm_timeline_go(&studio->timeline, mm_session_seek_time(session));
        update_session(studio);
    }
}

static void update_framing(mm_studio *studio) {
    if (studio->needs_framing) {
        studio->camera.framing = mm_session_framing(&studio->session);
        studio->needs_framing = studio->session.is_interrupted;
        studio->picture_is_stale = true;
    }
}

bool mm_studio_advance(mm_studio *studio, double seconds) {
    mm_session *session = &studio->session;
    session->is_interrupted = false;
    play(studio, seconds);
    if (session->is_stale) {
        return true;
    }
    update_framing(studio);
    if (studio->panel == MM_PANEL_MATRICES) {
        studio->picture_is_stale |=
            mm_debugger_update(&studio->debugger, session, &studio->notifications);
    }
    studio->picture_is_stale |= mm_highlight_update(&studio->highlight, session);
    mm_curves_update(&studio->curves, session, studio->timeline.span);
    return session->is_interrupted || mm_trail_update(&studio->trail, session, &studio->timeline);
}

/* ---- The picture ---- */

void mm_studio_resize(mm_studio *studio, int width, int height, float em) {
    studio->picture_is_stale |= width != studio->width || height != studio->height;
    studio->width = width;
    studio->height = height;
    studio->em = em;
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

/* What the frame has yet to draw is faint, and what this step drew is tinted. */
static void show_step(const mm_studio *studio, mm_render_options *options) {
    const mm_stepper *stepper = &studio->debugger.stepper;
    const mm_opcode op = studio->session.program->code.items[stepper->pc].op;
    options->hidden_hud_items = stepper->hud_items_to_come;
    options->ghosts = true;
    options->first_ghost = stepper->draw_count;
    options->highlights = mm_step_draws(op);
    options->highlight = stepper->draw_count - 1;
}

bool mm_studio_picture(mm_studio *studio) {
    mm_render_options options = {.width = studio->width,
                                 .height = studio->height,
                                 .view = mm_studio_view(studio),
                                 .quality = choose_quality(studio),
                                 .hide_screen = studio->camera.is_free};
    const mm_session *session = &studio->session;
    const bool has_no_frame = session->is_stale && session->frame == session->blank;
    if (has_no_frame || (!studio->picture_is_stale && options.quality >= studio->picture.quality)) {
        return false;
    }
    if (mm_studio_has_step(studio) && studio->debugger.stepper.phase == MM_PHASE_DRAW) {
        show_step(studio, &options);
    } else if (studio->highlight.draws.count > 0 && !studio->highlight.is_stale) {
        options.highlighted = studio->highlight.draws.items;
    }
    mm_overlays_add(&studio->overlays, &studio->session, &studio->camera, &options);
    studio->picture = options;
    studio->picture_is_stale = false;
    return true;
}

void mm_studio_add_cost(mm_studio *studio, mm_cost cost) {
    const mm_quality before = studio->adaptive.quality;
    if (!is_moving(studio) || !mm_adaptive_quality_add(&studio->adaptive, cost)) {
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
