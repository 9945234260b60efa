#include "render/viewer/controls.h"

#include "render/studio/input.h"
#include "render/viewer/desktop/bindings.h"

#include <GLFW/glfw3.h>

typedef enum outcome {
    GO_ON,
    DRAW_FIRST
} outcome;

/* ---- Keys ---- */

static bool is_function_key(int code) {
    return code >= GLFW_KEY_F1 && code <= GLFW_KEY_F25;
}

/* MM_ACTION_COUNT if it has none. */
static mm_action find_action(const mm_window_event *event) {
    for (mm_action action = 0; action < MM_ACTION_COUNT; action++) {
        const mm_binding *binding = mm_action_binding(action);
        const bool is_bound = (binding->code == event->code && binding->shift == event->shift) ||
                              binding->spare_code == event->code;
        if (is_bound && (binding->repeats || !event->repeats)) {
            return action;
        }
    }
    return MM_ACTION_COUNT;
}

static bool is_quit_key(const mm_desktop *desktop, const mm_window_event *event) {
    return event->kind == MM_WINDOW_KEY && event->down && event->ctrl &&
           event->key == MM_QUIT_KEY && !mm_player_reads(&desktop->studio->player, event->key);
}

static outcome act_on_key(mm_desktop *desktop, const mm_window_event *event) {
    const mm_action action = find_action(event);
    mm_studio_act(desktop->studio, action);
    desktop->wants_to_close |= is_quit_key(desktop, event);
    return action == MM_ACTION_SHOOT_WINDOW || action == MM_ACTION_SHOOT_SCENE ? DRAW_FIRST : GO_ON;
}

static outcome on_key(mm_desktop *desktop, const mm_window_event *event) {
    const bool is_typed = mm_gui_is_typing() && !is_function_key(event->code);
    mm_gui_set_key(event->code, event->down);
    if (!event->down) {
        mm_studio_key(desktop->studio, event->key, false);
    } else if (!is_typed && !mm_player_reads(&desktop->studio->player, event->key)) {
        return act_on_key(desktop, event);
    } else if (!is_typed && !event->repeats) {
        mm_studio_key(desktop->studio, event->key, true);
    }
    return is_typed ? DRAW_FIRST : GO_ON;
}

/* ---- The mouse ---- */

static bool is_on_panel(const mm_desktop *desktop) {
    return !desktop->studio->mouse.is_captured && mm_gui_covers(desktop->pointer);
}

static void point_in_scene(mm_desktop *desktop) {
    const mm_rect scene = desktop->layout.scene;
    mm_studio_point(desktop->studio, mm_pixel_moved(desktop->pointer, -scene.x, -scene.y));
}

static outcome on_press(mm_desktop *desktop, const mm_window_event *event) {
    if (is_on_panel(desktop)) {
        mm_studio_press_panel(desktop->studio);
        mm_gui_set_button(event->code, true);
        return DRAW_FIRST;
    }
    point_in_scene(desktop); /* the scene may have moved under a still pointer */
    mm_studio_press(desktop->studio, event->key, event->shift);
    mm_desktop_settle_pointer(desktop);
    mm_gui_stop_typing();
    return GO_ON;
}

static outcome on_release(mm_desktop *desktop, const mm_window_event *event) {
    const mm_drag drag = desktop->studio->mouse.drag;
    mm_gui_set_button(event->code, false);
    mm_studio_release(desktop->studio, event->key);
    return drag == MM_DRAG_NONE ? GO_ON : DRAW_FIRST;
}

static outcome on_pointer(mm_desktop *desktop, mm_pixel pixel) {
    const mm_drag drag = desktop->studio->mouse.drag;
    desktop->pointer = pixel;
    desktop->has_pointer = true;
    point_in_scene(desktop);
    if (drag == MM_DRAG_NONE || drag == MM_DRAG_PANEL) {
        mm_gui_move_pointer(pixel);
    }
    return drag == MM_DRAG_PANEL ? DRAW_FIRST : GO_ON;
}

static void on_wheel(mm_desktop *desktop, mm_pixel turn) {
    if (is_on_panel(desktop)) {
        mm_gui_turn_wheel(turn.x, turn.y);
    } else {
        mm_studio_wheel(desktop->studio, turn.y);
    }
}

static void on_leave(mm_desktop *desktop) {
    desktop->has_pointer = false;
    if (desktop->studio->mouse.drag == MM_DRAG_NONE) {
        mm_gui_hide_pointer();
    }
}

static outcome on_event(mm_desktop *desktop, const mm_window_event *event) {
    switch (event->kind) {
    case MM_WINDOW_KEY:
        return on_key(desktop, event);
    case MM_WINDOW_BUTTON:
        return event->down ? on_press(desktop, event) : on_release(desktop, event);
    case MM_WINDOW_CHARACTER:
        mm_gui_type((uint32_t)event->code);
        break;
    case MM_WINDOW_POINTER:
        return on_pointer(desktop, event->pixel);
    case MM_WINDOW_MOTION:
        mm_studio_motion(desktop->studio, event->pixel.x, event->pixel.y);
        break;
    case MM_WINDOW_WHEEL:
        on_wheel(desktop, event->pixel);
        break;
    case MM_WINDOW_LEAVE:
        on_leave(desktop);
        break;
    case MM_WINDOW_BLUR:
        desktop->studio->mouse.is_let_go = true;
        break;
    case MM_WINDOW_DAMAGE:
        break;
    }
    return GO_ON;
}

/* A click is aimed at the panels that the keys before it opened, and a game's key belongs to the
 * time that they went to. */
static bool needs_new_frame(const mm_desktop *desktop, const mm_window_event *event) {
    const mm_studio *studio = desktop->studio;
    if (event->kind == MM_WINDOW_BUTTON && studio->panel != desktop->layout.panel) {
        return true;
    }
    const bool is_aimed =
        event->kind == MM_WINDOW_BUTTON ||
        (event->kind == MM_WINDOW_KEY && mm_player_reads(&studio->player, event->key));
    return is_aimed && event->down && studio->timeline.time != studio->session.goal;
}

static void hint_at_view(mm_desktop *desktop) {
    mm_studio *studio = desktop->studio;
    if (studio->camera.is_free != desktop->view_was_free) {
        desktop->view_was_free = studio->camera.is_free;
        mm_notifications_hint(&studio->notifications,
                              studio->camera.is_free
                                  ? "Free view. F8 goes back to the program's camera"
                                  : "The program's camera");
    }
}

bool mm_desktop_take_events(mm_desktop *desktop) {
    const bool has_any = mm_window_peek(desktop->window, 0) != NULL;
    mm_window_event event;
    while (mm_window_next_event(desktop->window, &event) && on_event(desktop, &event) == GO_ON) {
        const mm_window_event *next = mm_window_peek(desktop->window, 0);
        if (next && needs_new_frame(desktop, next)) {
            break;
        }
    }
    hint_at_view(desktop);
    return has_any;
}

static bool is_command(const mm_desktop *desktop, const mm_window_event *event) {
    const mm_studio *studio = desktop->studio;
    const bool is_programs = mm_player_reads(&studio->player, event->key);
    switch (event->kind) {
    case MM_WINDOW_KEY:
        return event->down && !event->repeats &&
               (mm_gui_is_typing() || (!is_programs && find_action(event) != MM_ACTION_COUNT));
    case MM_WINDOW_BUTTON:
        return !studio->mouse.is_captured &&
               (!is_programs || !studio->timeline.playing || studio->panel != MM_PANEL_NONE);
    default:
        return event->kind == MM_WINDOW_WHEEL;
    }
}

static bool has_event(const mm_desktop *desktop,
                      bool (*is_wanted)(const mm_desktop *, const mm_window_event *)) {
    for (size_t place = 0; mm_window_peek(desktop->window, place); place++) {
        if (is_wanted(desktop, mm_window_peek(desktop->window, place))) {
            return true;
        }
    }
    return false;
}

bool mm_desktop_has_command(const mm_desktop *desktop) {
    return has_event(desktop, is_command);
}

bool mm_desktop_has_quit_key(const mm_desktop *desktop) {
    return has_event(desktop, is_quit_key);
}

void mm_desktop_settle_pointer(mm_desktop *desktop) {
    mm_studio *studio = desktop->studio;
    const bool was_captured = studio->mouse.is_captured;
    mm_window_capture(desktop->window, mm_studio_wants_capture(studio));
    studio->mouse.is_captured = mm_window_has_captured(desktop->window);
    if (studio->mouse.is_captured && !was_captured) {
        on_leave(desktop);
        mm_notifications_hint(&studio->notifications, "Esc frees the pointer. F1 lists the keys");
    }
}
