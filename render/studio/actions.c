#include "render/studio/actions.h"

#include "render/studio/describe.h"
#include "vm/picking/ray.h"

static const double USUAL_DEPTH = 10;
static const double TURN_PER_HEIGHT = 4; /* radians, for a drag as long as the picture is high */

const char *mm_action_help(mm_action action) {
    static const char *const helps[MM_ACTION_COUNT] = {
        [MM_ACTION_HELP] = "this help",
        [MM_ACTION_VARIABLES] = "variables: sliders and curves",
        [MM_ACTION_MATRICES] = "matrices: step through a frame",
        [MM_ACTION_SCENE] = "scene: overlays, joints and paths",
        [MM_ACTION_ESCAPE] = "free the pointer; stop a seek; close a panel",
        [MM_ACTION_PLAY] = "play or pause",
        [MM_ACTION_REWIND] = "back to the start",
        [MM_ACTION_FRAME_BACK] = "one frame back",
        [MM_ACTION_FRAME_ON] = "one frame on",
        [MM_ACTION_SLOWER] = "half the speed",
        [MM_ACTION_FASTER] = "twice the speed",
        [MM_ACTION_OVER] = "next instruction, over a def",
        [MM_ACTION_BACK_OVER] = "previous instruction, over a def",
        [MM_ACTION_INTO] = "next instruction, into a def",
        [MM_ACTION_BACK_INTO] = "previous instruction, into a def",
        [MM_ACTION_NEXT_PHASE] = "a game's drawing, next tick or start",
        [MM_ACTION_FREE_VIEW] = "free view, outside the program's camera",
        [MM_ACTION_RESET_VIEW] = "frame the scene again",
        [MM_ACTION_FRAME_TIMES] = "frame rate",
        [MM_ACTION_CELLS] = "the octree's cells",
        [MM_ACTION_SHOOT_WINDOW] = "save a screenshot",
        [MM_ACTION_SHOOT_SCENE] = "save the scene without the panels"};
    return helps[action];
}

/* ---- The view ---- */

bool mm_studio_find_shape(const mm_studio *studio, mm_pixel pixel, mm_shape_hit *shape) {
    if (!mm_rect_holds(mm_studio_rect(studio), pixel)) {
        return false;
    }
    const mm_view view = mm_studio_view(studio);
    const mm_pixel share = mm_rect_share(mm_studio_rect(studio), pixel);
    const double aspect = mm_studio_aspect(studio);
    const mm_ray ray = {.origin = mm_view_ray_start(&view, aspect, share.x, share.y),
                        .direction = mm_view_ray(&view, aspect, share.x, share.y),
                        .reach = INFINITY,
                        .meets_all = true};
    mm_hit hit;
    mm_raycaster *raycaster = mm_raycaster_new();
    const bool found =
        raycaster && mm_cast_ray(raycaster, studio->session.frame, &ray, &hit) && hit.found;
    mm_raycaster_free(raycaster);
    if (found) {
        const mm_vector point =
            mm_vector_add(ray.origin, mm_vector_scale(ray.direction, hit.distance));
        *shape = (mm_shape_hit){hit.draw, hit.distance, point};
    }
    return found;
}

static double depth_of_view(const mm_studio *studio) {
    const mm_pixel middle = {(float)studio->width / 2, (float)studio->height / 2};
    mm_shape_hit shape;
    const bool found = mm_studio_find_shape(studio, middle, &shape);
    return found && shape.distance > 0 ? shape.distance : USUAL_DEPTH;
}

static mm_orbit *take_orbit(mm_studio *studio) {
    double depth = 0;
    if (mm_camera_is_programs(&studio->camera, studio->session.frame)) {
        depth = depth_of_view(studio);
    }
    studio->picture_is_stale = true;
    return mm_camera_take(&studio->camera, studio->session.frame, mm_studio_aspect(studio), depth);
}

void mm_studio_orbit(mm_studio *studio, double right, double down) {
    mm_orbit_turn(take_orbit(studio), -right * TURN_PER_HEIGHT, down * TURN_PER_HEIGHT);
}

void mm_studio_pan(mm_studio *studio, double right, double down) {
    mm_orbit_pan(take_orbit(studio), right, down);
}

void mm_studio_zoom(mm_studio *studio, double factor) {
    mm_orbit_zoom(take_orbit(studio), factor);
}

void mm_studio_show_overlay(mm_studio *studio, mm_overlay overlay, bool shows) {
    studio->overlays.shows[overlay] = shows;
    studio->picture_is_stale = true;
}

static void toggle_free_view(mm_studio *studio) {
    studio->picture_is_stale = true;
    if (studio->camera.is_free) {
        mm_camera_reset(&studio->camera);
    } else if (studio->session.frame->camera) {
        mm_camera_step_out(&studio->camera, studio->session.frame, mm_studio_aspect(studio),
                           depth_of_view(studio));
    } else {
        mm_notifications_hint(&studio->notifications,
                              "This scene has no camera, so the view is free already");
    }
}

/* ---- Panels ---- */

static void open_debugger(mm_studio *studio) {
    studio->picture_is_stale |= studio->panel != MM_PANEL_MATRICES;
    studio->panel = MM_PANEL_MATRICES;
    studio->timeline.playing = false;
    studio->mouse.is_let_go = true;
    studio->debugger.listing.reveals = true;
}

void mm_studio_debug(mm_studio *studio, mm_move move) {
    open_debugger(studio);
    (void)mm_array_push(&studio->debugger.moves, move);
    mm_debugger_forget_point(&studio->debugger);
}

void mm_studio_pick(mm_studio *studio, mm_pixel pixel) {
    mm_shape_hit shape;
    if (mm_studio_find_shape(studio, pixel, &shape)) {
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_DRAW, .number = shape.draw});
        studio->debugger.hit = shape.point;
        studio->debugger.has_hit = studio->debugger.hit_is_new = true;
    }
}

static void step(mm_studio *studio, mm_move_kind kind) {
    if (studio->panel == MM_PANEL_MATRICES) {
        mm_studio_debug(studio, (mm_move){.kind = kind});
    } else {
        open_debugger(studio);
    }
}

static void toggle_panel(mm_studio *studio, mm_panel panel) {
    studio->shows_help = false;
    if (studio->panel == panel) {
        studio->panel = MM_PANEL_NONE;
    } else if (panel == MM_PANEL_MATRICES) {
        open_debugger(studio);
    } else {
        studio->panel = panel;
        studio->mouse.is_let_go = true;
    }
}

static void escape(mm_studio *studio) {
    if (studio->mouse.is_captured) {
        studio->mouse.is_let_go = true;
        mm_notifications_hint(&studio->notifications,
                              "Click in the scene to give the mouse back to the program");
    } else if (studio->session.is_seeking) {
        mm_timeline_go(&studio->timeline, mm_session_seek_time(&studio->session));
        mm_timeline_cut(&studio->timeline);
        studio->timeline.playing = false;
    } else if (studio->shows_help) {
        studio->shows_help = false;
    } else {
        studio->panel = MM_PANEL_NONE;
    }
}

/* ---- Time ---- */

void mm_studio_scrub(mm_studio *studio, double share) {
    studio->timeline.playing = false;
    mm_timeline_scrub(&studio->timeline, share);
}

static void shift_speed(mm_studio *studio, int doublings) {
    mm_timeline_shift_speed(&studio->timeline, doublings);
    mm_notifications_hint(
        &studio->notifications,
        mm_phrase_of("Speed %s", mm_phrase_speed(studio->timeline.speed).text).text);
}

static void flip(bool *flag) {
    *flag = !*flag;
}

void mm_studio_act(mm_studio *studio, mm_action action) {
    const bool was_debugging = studio->panel == MM_PANEL_MATRICES;
    switch (action) {
    case MM_ACTION_HELP:
        flip(&studio->shows_help);
        break;
    case MM_ACTION_VARIABLES:
        toggle_panel(studio, MM_PANEL_VARIABLES);
        break;
    case MM_ACTION_MATRICES:
        toggle_panel(studio, MM_PANEL_MATRICES);
        break;
    case MM_ACTION_SCENE:
        toggle_panel(studio, MM_PANEL_SCENE);
        break;
    case MM_ACTION_ESCAPE:
        escape(studio);
        break;
    case MM_ACTION_PLAY:
        flip(&studio->timeline.playing);
        break;
    case MM_ACTION_REWIND:
        mm_timeline_go(&studio->timeline, 0);
        break;
    case MM_ACTION_FRAME_BACK:
    case MM_ACTION_FRAME_ON:
        mm_timeline_step(&studio->timeline, action == MM_ACTION_FRAME_ON ? 1 : -1);
        break;
    case MM_ACTION_SLOWER:
    case MM_ACTION_FASTER:
        shift_speed(studio, action == MM_ACTION_FASTER ? 1 : -1);
        break;
    case MM_ACTION_OVER:
    case MM_ACTION_BACK_OVER:
        step(studio, action == MM_ACTION_OVER ? MM_MOVE_OVER : MM_MOVE_BACK_OVER);
        break;
    case MM_ACTION_INTO:
    case MM_ACTION_BACK_INTO:
        step(studio, action == MM_ACTION_INTO ? MM_MOVE_INTO : MM_MOVE_BACK_INTO);
        break;
    case MM_ACTION_NEXT_PHASE:
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_PHASE,
                                          .number = studio->debugger.stepper.phase + 1U});
        break;
    case MM_ACTION_FREE_VIEW:
        toggle_free_view(studio);
        break;
    case MM_ACTION_RESET_VIEW:
        mm_camera_reset(&studio->camera);
        studio->needs_framing = true;
        break;
    case MM_ACTION_FRAME_TIMES:
        flip(&studio->overlays.shows[MM_OVERLAY_TIMES]);
        break;
    case MM_ACTION_CELLS:
        mm_studio_show_overlay(studio, MM_OVERLAY_CELLS, !studio->overlays.shows[MM_OVERLAY_CELLS]);
        break;
    case MM_ACTION_SHOOT_WINDOW:
    case MM_ACTION_SHOOT_SCENE:
        studio->shot = action == MM_ACTION_SHOOT_SCENE ? MM_SHOT_SCENE : MM_SHOT_WINDOW;
        break;
    case MM_ACTION_COUNT:
        break;
    }
    studio->picture_is_stale |= was_debugging != (studio->panel == MM_PANEL_MATRICES);
}
