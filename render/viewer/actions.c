#include "render/viewer/actions.h"

#include "vm/base/number.h"
#include "vm/picking/ray.h"

#include <GLFW/glfw3.h>
#include <stdio.h>

static const double USUAL_DEPTH = 10;

#define NO_SPARE 0, MM_KEY_COUNT

/* clang-format off */
static const mm_binding BINDINGS[MM_ACTION_COUNT] = {
    [MM_ACTION_HELP]         = {GLFW_KEY_F1,     NO_SPARE,                     false, false, "this help"},
    [MM_ACTION_VARIABLES]    = {GLFW_KEY_F2,     NO_SPARE,                     false, false, "variables: sliders and curves"},
    [MM_ACTION_MATRICES]     = {GLFW_KEY_F3,     NO_SPARE,                     false, false, "matrices: step through a frame"},
    [MM_ACTION_SCENE]        = {GLFW_KEY_F4,     NO_SPARE,                     false, false, "scene: overlays, joints and paths"},
    [MM_ACTION_ESCAPE]       = {GLFW_KEY_ESCAPE, NO_SPARE,                     false, false, "free the pointer; close a panel"},
    [MM_ACTION_PLAY]         = {GLFW_KEY_F5,     GLFW_KEY_SPACE, MM_KEY_SPACE, false, false, "play or pause"},
    [MM_ACTION_REWIND]       = {GLFW_KEY_F5,     GLFW_KEY_HOME,  MM_KEY_COUNT, true,  false, "back to the start"},
    [MM_ACTION_FRAME_BACK]   = {GLFW_KEY_F6,     GLFW_KEY_LEFT,  MM_KEY_LEFT,  false, true,  "one frame back"},
    [MM_ACTION_FRAME_ON]     = {GLFW_KEY_F7,     GLFW_KEY_RIGHT, MM_KEY_RIGHT, false, true,  "one frame on"},
    [MM_ACTION_SLOWER]       = {GLFW_KEY_F6,     GLFW_KEY_MINUS, MM_KEY_COUNT, true,  false, "half the speed"},
    [MM_ACTION_FASTER]       = {GLFW_KEY_F7,     GLFW_KEY_EQUAL, MM_KEY_COUNT, true,  false, "twice the speed"},
    [MM_ACTION_OVER]         = {GLFW_KEY_F10,    NO_SPARE,                     false, true,  "next instruction, over a def"},
    [MM_ACTION_BACK_OVER]    = {GLFW_KEY_F10,    NO_SPARE,                     true,  true,  "previous instruction, over a def"},
    [MM_ACTION_INTO]         = {GLFW_KEY_F11,    GLFW_KEY_DOWN,  MM_KEY_DOWN,  false, true,  "next instruction, into a def"},
    [MM_ACTION_BACK_INTO]    = {GLFW_KEY_F11,    GLFW_KEY_UP,    MM_KEY_UP,    true,  true,  "previous instruction, into a def"},
    [MM_ACTION_FREE_VIEW]    = {GLFW_KEY_F8,     NO_SPARE,                     false, false, "free view, outside the program's camera"},
    [MM_ACTION_RESET_VIEW]   = {GLFW_KEY_F8,     NO_SPARE,                     true,  false, "frame the scene again"},
    [MM_ACTION_FRAME_TIMES]  = {GLFW_KEY_F9,     NO_SPARE,                     false, false, "frame rate"},
    [MM_ACTION_CELLS]        = {GLFW_KEY_F9,     NO_SPARE,                     true,  false, "the octree's cells"},
    [MM_ACTION_SHOOT_WINDOW] = {GLFW_KEY_F12,    NO_SPARE,                     false, false, "save a screenshot"},
    [MM_ACTION_SHOOT_SCENE]  = {GLFW_KEY_F12,    NO_SPARE,                     true,  false, "save the scene without the panels"}};
/* clang-format on */

const mm_binding *mm_action_binding(mm_action action) {
    return &BINDINGS[action];
}

/* ---- The view ---- */

static bool find_shape(const mm_studio *studio, mm_pixel share, mm_ray *ray, mm_hit *hit) {
    const mm_view view = mm_studio_view(studio);
    *ray = (mm_ray){.origin = mm_affine_origin(&view.matrix),
                    .direction = mm_view_ray(&view, mm_studio_aspect(studio), share.x, share.y),
                    .reach = INFINITY,
                    .meets_all = true};
    mm_raycaster *raycaster = mm_raycaster_new();
    const bool found =
        raycaster && mm_cast_ray(raycaster, studio->session.frame, ray, hit) && hit->found;
    mm_raycaster_free(raycaster);
    return found;
}

static double depth_of_view(const mm_studio *studio) {
    mm_ray ray;
    mm_hit hit;
    const bool found = find_shape(studio, (mm_pixel){0.5F, 0.5F}, &ray, &hit);
    return found && hit.distance > 0 ? hit.distance : USUAL_DEPTH;
}

static void hint_at_free_view(mm_studio *studio) {
    mm_notifications_hint(&studio->notifications,
                          "Free view. F8 goes back to the program's camera");
}

mm_orbit *mm_studio_take_orbit(mm_studio *studio) {
    double depth = 0;
    if (mm_camera_is_programs(&studio->camera, studio->session.frame)) {
        depth = depth_of_view(studio);
        hint_at_free_view(studio);
    }
    studio->picture_is_stale = true;
    return mm_camera_take(&studio->camera, studio->session.frame, mm_studio_aspect(studio), depth);
}

static void toggle_free_view(mm_studio *studio) {
    if (studio->camera.is_free) {
        mm_camera_reset(&studio->camera);
        mm_notifications_hint(&studio->notifications, "The program's camera");
    } else if (studio->session.frame->camera) {
        mm_camera_step_out(&studio->camera, studio->session.frame, mm_studio_aspect(studio),
                           depth_of_view(studio));
        hint_at_free_view(studio);
    } else {
        mm_notifications_hint(&studio->notifications,
                              "This scene has no camera, so the view is free already");
    }
}

/* ---- Panels ---- */

void mm_studio_debug(mm_studio *studio, mm_move move) {
    studio->panel = MM_PANEL_MATRICES;
    studio->timeline.playing = false;
    studio->mouse.is_let_go = true;
    studio->debugger.move = move;
    studio->debugger.has_move = true;
    studio->debugger.has_hit = false;
}

void mm_studio_pick(mm_studio *studio, mm_pixel pixel) {
    mm_ray ray;
    mm_hit hit;
    if (find_shape(studio, mm_rect_share(studio->layout.scene, pixel), &ray, &hit)) {
        mm_studio_debug(studio, (mm_move){.kind = MM_MOVE_TO_DRAW, .number = hit.draw});
        studio->debugger.hit =
            mm_vector_add(ray.origin, mm_vector_scale(ray.direction, hit.distance));
        studio->debugger.has_hit = true;
    }
}

static void open_debugger(mm_studio *studio) {
    const mm_move stay = {.kind = MM_MOVE_TO_STEP, .number = studio->debugger.stepper.index};
    mm_studio_debug(studio, stay);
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
    if (mm_window_has_captured(studio->window)) {
        studio->mouse.is_let_go = true;
        mm_notifications_hint(&studio->notifications,
                              "Click in the scene to give the mouse back to the program");
    } else if (studio->shows_help) {
        studio->shows_help = false;
    } else {
        studio->panel = MM_PANEL_NONE;
    }
}

/* ---- Time ---- */

static void shift_speed(mm_studio *studio, int doublings) {
    mm_timeline_shift_speed(&studio->timeline, doublings);
    char text[32];
    snprintf(text, sizeof text, "Speed %.8s×", mm_number_short(studio->timeline.speed).text);
    mm_notifications_hint(&studio->notifications, text);
}

static void flip(bool *flag) {
    *flag = !*flag;
}

void mm_studio_act(mm_studio *studio, mm_action action) {
    studio->picture_is_stale = true;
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
    case MM_ACTION_FREE_VIEW:
        toggle_free_view(studio);
        break;
    case MM_ACTION_RESET_VIEW:
        studio->camera = (mm_camera){.framing = mm_session_framing(&studio->session)};
        break;
    case MM_ACTION_FRAME_TIMES:
    case MM_ACTION_CELLS:
        flip(&studio->overlays
                  .shows[action == MM_ACTION_CELLS ? MM_OVERLAY_CELLS : MM_OVERLAY_TIMES]);
        break;
    case MM_ACTION_SHOOT_WINDOW:
    case MM_ACTION_SHOOT_SCENE:
        studio->shot = action == MM_ACTION_SHOOT_SCENE ? MM_SHOT_SCENE : MM_SHOT_WINDOW;
        break;
    case MM_ACTION_COUNT:
        break;
    }
}
