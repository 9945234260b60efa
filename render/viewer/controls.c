#include "render/viewer/controls.h"

#include "render/viewer/actions.h"

#include <GLFW/glfw3.h>

static const double TURN_PER_HEIGHT = 4; /* radians, for a drag as long as the scene is high */
static const double ZOOM_PER_NOTCH = 0.88;

typedef enum outcome {
    GO_ON,
    DRAW_FIRST
} outcome;

/* New input makes a new future. */
static void note_input(mm_studio *studio, bool changes_future) {
    if (changes_future) {
        mm_timeline_cut(&studio->timeline);
    }
}

static void give_key(mm_studio *studio, const mm_window_event *event) {
    note_input(studio,
               mm_player_key(&studio->player, studio->session.world, event->key, event->down));
}

/* ---- Keys ---- */

static bool is_function_key(int code) {
    return code >= GLFW_KEY_F1 && code <= GLFW_KEY_F25;
}

static outcome act_on_key(mm_studio *studio, const mm_window_event *event) {
    for (mm_action action = 0; action < MM_ACTION_COUNT; action++) {
        const mm_binding *binding = mm_action_binding(action);
        const bool is_bound = (binding->code == event->code && binding->shift == event->shift) ||
                              binding->spare_code == event->code;
        if (is_bound && (binding->repeats || !event->repeats)) {
            mm_studio_act(studio, action);
            return DRAW_FIRST;
        }
    }
    studio->wants_to_close |= event->ctrl && event->key == MM_QUIT_KEY;
    return GO_ON;
}

static outcome on_key(mm_studio *studio, const mm_window_event *event) {
    const bool is_typed = mm_gui_is_typing() && !is_function_key(event->code);
    mm_gui_set_key(event->code, event->down);
    if (!event->down) {
        if (mm_player_holds(&studio->player, event->key)) {
            give_key(studio, event);
        }
    } else if (!is_typed && !mm_player_reads(&studio->player, event->key)) {
        return act_on_key(studio, event);
    } else if (!is_typed && !event->repeats) {
        give_key(studio, event);
    }
    return is_typed ? DRAW_FIRST : GO_ON;
}

/* ---- The mouse ---- */

static outcome on_press(mm_studio *studio, const mm_window_event *event) {
    mm_mouse *mouse = &studio->mouse;
    const bool has_captured = mm_window_has_captured(studio->window);
    const bool is_played = mm_studio_is_played(studio);
    if (!has_captured && mm_gui_covers(mouse->pixel)) {
        mouse->drag = MM_DRAG_PANEL;
        mouse->is_let_go = true;
        mm_gui_set_button(event->code, true);
        return DRAW_FIRST;
    }
    if (is_played && studio->player.reads.motion && !has_captured) {
        mouse->is_let_go = false;
        return DRAW_FIRST;
    }
    if (is_played && mm_player_reads(&studio->player, event->key)) {
        give_key(studio, event);
    } else if (!has_captured) {
        const bool pans = event->code != GLFW_MOUSE_BUTTON_LEFT || event->shift;
        mouse->drag = pans ? MM_DRAG_PAN : MM_DRAG_CLICK;
        mouse->drag_start = mouse->pixel;
        mm_gui_stop_typing();
    }
    return GO_ON;
}

static outcome on_release(mm_studio *studio, const mm_window_event *event) {
    const mm_drag drag = studio->mouse.drag;
    studio->mouse.drag = MM_DRAG_NONE;
    mm_gui_set_button(event->code, false);
    if (mm_player_holds(&studio->player, event->key)) {
        give_key(studio, event);
    }
    /* In plain play, a click may only be meant to raise the window. */
    if (drag == MM_DRAG_CLICK && (!studio->timeline.playing || studio->panel != MM_PANEL_NONE)) {
        mm_studio_pick(studio, studio->mouse.pixel);
    }
    return drag == MM_DRAG_NONE ? GO_ON : DRAW_FIRST;
}

static void drag_view(mm_studio *studio, mm_pixel to) {
    mm_mouse *mouse = &studio->mouse;
    const float height = studio->layout.scene.height;
    const double right = (to.x - mouse->drag_start.x) / height;
    const double down = (to.y - mouse->drag_start.y) / height;
    if (mouse->drag == MM_DRAG_CLICK &&
        hypot(right, down) * height < mm_screen_em(&studio->layout.screen) / 4) {
        return;
    }
    mouse->drag_start = to;
    if (mouse->drag == MM_DRAG_PAN) {
        mm_orbit_pan(mm_studio_take_orbit(studio), right, down);
    } else {
        mouse->drag = MM_DRAG_ORBIT;
        mm_orbit_turn(mm_studio_take_orbit(studio), -right * TURN_PER_HEIGHT,
                      down * TURN_PER_HEIGHT);
    }
}

static void on_pointer(mm_studio *studio, mm_pixel pixel) {
    mm_mouse *mouse = &studio->mouse;
    mouse->pixel = pixel;
    mouse->is_inside = true;
    if (mouse->drag != MM_DRAG_NONE && mouse->drag != MM_DRAG_PANEL) {
        drag_view(studio, pixel);
        return;
    }
    mm_gui_move_pointer(pixel);
    if (mm_studio_is_played(studio) && mm_rect_holds(studio->layout.scene, pixel)) {
        const mm_pixel share = mm_rect_share(studio->layout.scene, pixel);
        note_input(studio,
                   mm_player_pointer(&studio->player, studio->session.world, share.x, share.y));
    }
}

static void on_wheel(mm_studio *studio, mm_pixel turn) {
    if (mm_window_has_captured(studio->window)) {
        return;
    }
    if (mm_gui_covers(studio->mouse.pixel)) {
        mm_gui_turn_wheel(turn.x, turn.y);
    } else {
        mm_orbit_zoom(mm_studio_take_orbit(studio), pow(ZOOM_PER_NOTCH, turn.y));
    }
}

static void on_leave(mm_studio *studio) {
    studio->mouse.is_inside = false;
    if (studio->mouse.drag == MM_DRAG_NONE) {
        mm_gui_hide_pointer();
    }
}

static outcome on_event(mm_studio *studio, const mm_window_event *event) {
    switch (event->kind) {
    case MM_WINDOW_KEY:
        return on_key(studio, event);
    case MM_WINDOW_BUTTON:
        return event->down ? on_press(studio, event) : on_release(studio, event);
    case MM_WINDOW_CHARACTER:
        mm_gui_type((uint32_t)event->code);
        break;
    case MM_WINDOW_POINTER:
        on_pointer(studio, event->pixel);
        return studio->mouse.drag == MM_DRAG_PANEL ? DRAW_FIRST : GO_ON;
    case MM_WINDOW_MOTION:
        note_input(studio, mm_player_motion(&studio->player, studio->session.world, event->pixel.x,
                                            event->pixel.y));
        break;
    case MM_WINDOW_WHEEL:
        on_wheel(studio, event->pixel);
        break;
    case MM_WINDOW_LEAVE:
        on_leave(studio);
        break;
    case MM_WINDOW_BLUR:
        studio->mouse.is_let_go = true;
        break;
    case MM_WINDOW_DAMAGE:
        break;
    }
    return GO_ON;
}

bool mm_studio_take_events(mm_studio *studio) {
    const bool has_event = mm_window_has_event(studio->window);
    mm_window_event event;
    while (mm_window_next_event(studio->window, &event) && on_event(studio, &event) == GO_ON) {
    }
    return has_event;
}

void mm_studio_settle_pointer(mm_studio *studio) {
    const bool had_captured = mm_window_has_captured(studio->window);
    mm_window_capture(studio->window, studio->player.reads.motion && mm_studio_is_played(studio) &&
                                          !studio->mouse.is_let_go);
    if (mm_window_has_captured(studio->window) && !had_captured) {
        on_leave(studio);
        mm_notifications_hint(&studio->notifications, "Esc frees the pointer. F1 lists the keys");
    }
}
